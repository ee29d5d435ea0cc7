import { isIP } from 'node:net';
import { Cookie, CookieJar } from 'tough-cookie';
import { InputError } from '../../common/errors.ts';
import { backoffBefore, type Clock, systemClock } from '../../crawl/clock.ts';
import { count } from '../../text/phrases.ts';
import { collect } from '../files.ts';
import type { PageOptions } from '../options.ts';
import { say } from '../terminal.ts';
import type { StorageState } from './cookie-file.ts';
import { failureOf, get, HttpError, locationIn, openConnections, refusalOf } from './http.ts';
import { type Robots, readRobots } from './robots.ts';

/** A page's bytes, or where it redirects to. */
export type Reply = { bytes: Uint8Array; contentType: string } | { location: string };

export interface Crawler {
  download(address: string): Promise<Reply>;
  /** For a browser, which makes the request itself: waits for its turn, if robots.txt allows it. */
  admit(address: string): Promise<void>;
  /** Does such a request again while its failure may pass. */
  retrying<Result>(address: string, request: () => Promise<Result>): Promise<Result>;
}

interface CrawlerOptions extends Pick<PageOptions, 'delay' | 'retries' | 'proxy'> {
  login?: StorageState;
  headersFor?(address: string): Record<string, string>;
}

/** In milliseconds. */
const PATIENCE = {
  silence: 30_000,
  robots: 10_000,
  /** For a server that trickles without end. */
  download: 30 * 60_000,
  retryAfter: 10 * 60_000,
};

const AT_ONCE = 4;

function jarOf({ cookies = [] }: Partial<StorageState> = {}): CookieJar {
  const jar = new CookieJar(undefined, { looseMode: true });
  for (const { name: key, value, domain, path, secure } of cookies) {
    const host = domain.replace(/^\./, '');
    const isShared = host !== domain && !isIP(host);
    const cookie = new Cookie({ key, value, path, secure, domain: isShared ? host : undefined });
    jar.setCookieSync(cookie, `https://${host}/`, { ignoreError: true });
  }
  return jar;
}

/** Makes requests as a polite visitor does: in turn, with its cookies, by robots.txt, and again when they fail. */
export function startCrawler(
  { delay, retries, proxy, login, headersFor }: CrawlerOptions,
  clock: Clock = systemClock,
  patience = PATIENCE,
): Crawler {
  const connections = openConnections(patience.silence, AT_ONCE, proxy);
  const cookies = jarOf(login);
  const robots = new Map<string, Promise<Robots>>();
  /** By host, the time before which it is not asked again. */
  const turns = new Map<string, number>();
  /** By host, its answer that it wants a longer wait than a run can give. */
  const refusals = new Map<string, InputError>();

  async function takeTurn(host: string, seconds: number): Promise<void> {
    const wait = (): number => (turns.get(host) ?? 0) - clock.now();
    while (wait() > 0) await clock.sleep(wait());
    turns.set(host, clock.now() + seconds * 1000);
  }

  async function withRetries<Result>(host: string, seconds: number, request: () => Promise<Result>): Promise<Result> {
    for (let retry = 0; ; retry++) {
      await takeTurn(host, seconds);
      if (refusals.has(host)) throw refusals.get(host);
      try {
        return await request();
      } catch (thrown) {
        const error = failureOf(thrown as Error);
        if (!(error instanceof HttpError && error.mayPass)) throw error;
        const { retryAfter = 0, message } = error;
        const asked = `${message} It asks for a wait of ${count(Math.ceil(retryAfter / 1000), 'second')}.`;
        const isLast = retry >= retries || (thrown as Error).name === 'TimeoutError';
        if (retryAfter > patience.retryAfter) throw refusals.set(host, new InputError(asked)).get(host);
        if (retryAfter) say(`${host}: ${asked}`);
        const wait = isLast ? retryAfter : Math.max(retryAfter, backoffBefore(retry));
        turns.set(host, Math.max(turns.get(host) ?? 0, clock.now() + wait));
        if (isLast) throw error;
      }
    }
  }

  async function robotsOf({ origin, host }: URL): Promise<Robots> {
    const read = await withRetries(host, 0, () => readRobots(origin, connections, patience.robots)).catch(
      ({ message }) => {
        throw new InputError(`${message} That was for robots.txt, without which the site may not be read.`);
      },
    );
    if (read.delay > delay) say(`${host}: Its robots.txt asks for ${count(read.delay, 'second')} between requests.`);
    return read;
  }

  async function download(url: string): Promise<Reply> {
    const headers = headersFor?.(url);
    const cookie = [headers?.cookie, await cookies.getCookieString(url)].filter(Boolean).join('; ');
    const response = await get(url, connections, patience.download, { ...headers, ...(cookie && { cookie }) });
    for (const cookie of response.headers.getSetCookie()) await cookies.setCookie(cookie, url, { ignoreError: true });
    if (response.ok) {
      const bytes = response.body ? await collect(response.body) : new Uint8Array();
      return { bytes, contentType: response.headers.get('content-type') ?? '' };
    }
    await response.body?.cancel();
    const location = locationIn(response);
    if (location === undefined) throw refusalOf(response, clock.now());
    return { location };
  }

  /** The seconds to leave after a request for this address. */
  async function delayFor(url: URL): Promise<number> {
    if (!robots.has(url.origin)) robots.set(url.origin, robotsOf(url));
    const rules = (await robots.get(url.origin)) as Robots;
    if (!rules.allows(url.origin + url.pathname + url.search))
      throw new InputError('The site’s robots.txt does not allow it.');
    return Math.max(delay, rules.delay);
  }

  const hostOf = (address: string): string => new URL(address).host;
  return {
    download: async (address) =>
      withRetries(hostOf(address), await delayFor(new URL(address)), () => download(address)),
    admit: async (address) => takeTurn(hostOf(address), await delayFor(new URL(address))),
    retrying: (address, request) => withRetries(hostOf(address), 0, request),
  };
}
