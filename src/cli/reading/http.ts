import { STATUS_CODES } from 'node:http';
import { createRequire } from 'node:module';
import { type Dispatcher, EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { InputError } from '../../common/errors.ts';
import { isTransientStatus } from '../../crawl/driver.ts';
import { causeOf } from '../files.ts';

/** The name that robots.txt is read under. */
export const AGENT = 'Limpet';

const { version } = createRequire(import.meta.url)('limpet/package.json');
const HEADERS = {
  'user-agent': `Mozilla/5.0 (compatible; ${AGENT}/${version})`,
  accept: 'text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8',
};
/** What browsers accept. Node's own limit is 16 kB. */
const HEADER_BYTES = 256 * 1024;

/** A request that failed. */
export class HttpError extends InputError {
  status?: number;
  /** Another try may go better. */
  mayPass = false;
  /** The milliseconds that the server asks to be left alone for. */
  retryAfter?: number;
}

/** `Retry-After` is a number of seconds or a date, by the server's own clock. */
function retryAfterIn({ headers }: Response, now: number): number | undefined {
  const text = headers.get('retry-after') ?? '';
  const wait = /^\d+$/.test(text)
    ? Number(text) * 1000
    : Date.parse(text) - (Date.parse(headers.get('date') ?? '') || now);
  return wait > 0 ? wait : undefined;
}

export function statusErrorOf(status: number): HttpError {
  const error = new HttpError(`${`The server answered ${status} ${STATUS_CODES[status] ?? ''}`.trim()}.`);
  return Object.assign(error, { status, mayPass: isTransientStatus(status) });
}

export const refusalOf = (response: Response, now: number): HttpError =>
  Object.assign(statusErrorOf(response.status), { retryAfter: retryAfterIn(response, now) });

/** Any error on the way to a server and back. The cause that names it is the innermost. */
export function failureOf(error: Error): InputError {
  if (error instanceof InputError) return error;
  let cause = error;
  while (cause.cause instanceof Error) cause = cause.cause;
  const words = causeOf(cause instanceof AggregateError ? cause.errors[0] : cause).replace(/\.$/, '');
  return Object.assign(new HttpError(`The request failed: ${words}.`), { mayPass: true });
}

/** Where a response redirects to. Servers write it in UTF-8, and a header is read byte by byte. */
export function locationIn({ status, headers }: Response): string | undefined {
  const location = status >= 300 && status < 400 ? headers.get('location') : null;
  return location?.replace(/[\x80-\xff]/g, (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase()}`);
}

/** The proxy that the user `named`, or a proxy variable as curl reads it. One that cannot be used must not let requests go out directly. */
export function proxyFor(scheme: 'http' | 'https', named?: string): string | undefined {
  const name = [`${scheme}_proxy`, 'all_proxy']
    .flatMap((each) => [each, each.toUpperCase()])
    .find((each) => process.env[each]);
  const written = named ?? (name && process.env[name]);
  if (written === undefined) return undefined;
  const address = written.includes('://') ? written.replace(/^socks5h:/, 'socks5:') : `http://${written}`;
  if (/^(?:https?|socks5):/.test(address) && URL.canParse(address)) return address;
  throw new InputError(`${named === undefined ? name : '--proxy'} is not the address of an HTTP or SOCKS 5 proxy.`);
}

/** Connections that give up after `silence` milliseconds with no byte, however long a steady download takes. */
export const openConnections = (silence: number, connections: number, proxy?: string): Dispatcher =>
  new EnvHttpProxyAgent({
    httpProxy: proxyFor('http', proxy),
    httpsProxy: proxyFor('https', proxy),
    ...(proxy && { noProxy: '' }),
    // Many proxies tunnel only to port 443.
    proxyTunnel: false,
    connections,
    maxHeaderSize: HEADER_BYTES,
    headersTimeout: silence,
    bodyTimeout: silence,
  });

/** One request, which follows no redirect and gives up after `patience` milliseconds in all. */
export function get(address: string, dispatcher: Dispatcher, patience: number, own = {}): Promise<Response> {
  const headers = { ...HEADERS, ...own };
  return fetch(address, { dispatcher, headers, redirect: 'manual', signal: AbortSignal.timeout(patience) });
}
