import { STATUS_CODES } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  BasicCrawler,
  type BasicCrawlingContext,
  Configuration,
  GotScrapingHttpClient,
  LogLevel,
  log,
  NonRetryableError,
} from '@crawlee/http';
import { InputError } from '../../common/errors.ts';
import { collect } from '../files.ts';
import type { PageOptions } from '../options.ts';

/** A page's bytes, or where it redirects to. */
export type Reply = { bytes: Uint8Array; contentType: string } | { location: string };

export type Crawler = (url: string) => Promise<Reply>;

interface Waiting {
  url: string;
  resolve(reply: Reply): void;
  reject(error: Error): void;
}

const AT_ONCE = 4;
const TIMEOUT_MS = 30_000;
const FIRST_BACKOFF_MS = 500;
const LONGEST_BACKOFF_MS = 60_000;
const HOUR_SECONDS = 3600;

const isTransient = (status: number): boolean => status >= 500 || status === 408 || status === 429;

/**
 * Requests through Crawlee, which queues, retries, keeps cookies and obeys robots.txt. It is the basic crawler
 * because the HTTP one reads a body of any size, decodes it by its own rules and follows redirects anywhere.
 */
export function startCrawler({ delay, retries }: PageOptions): Crawler {
  const waiting = new Map<string, Waiting>();
  const turns = new Map<string, number>();
  let requests = 0;

  function settle(key: string): Waiting | undefined {
    const request = waiting.get(key);
    waiting.delete(key);
    return request;
  }

  /** Crawlee's own delay passes over a host that has no public domain, and its retries do not wait. */
  async function takeTurn(host: string): Promise<void> {
    const wait = (): number => (turns.get(host) ?? 0) - Date.now();
    while (wait() > 0) await sleep(wait());
    turns.set(host, Date.now() + delay * 1000);
  }

  function backOff(host: string, milliseconds: number): void {
    turns.set(host, Math.max(turns.get(host) ?? 0, Date.now() + Math.min(milliseconds, LONGEST_BACKOFF_MS)));
  }

  async function download({ request: { url }, session }: BasicCrawlingContext): Promise<Reply> {
    const { host } = new URL(url);
    await takeTurn(host);
    const { stream, statusCode, headers } = await client.stream({
      url,
      headers: { cookie: session?.getCookieString(url) || undefined },
      sessionToken: session,
      followRedirect: false,
      timeout: { request: TIMEOUT_MS },
      https: { rejectUnauthorized: true },
    });
    try {
      for (const cookie of [headers['set-cookie'] ?? []].flat()) session?.setCookie(cookie, url);
      if (statusCode < 300) return { bytes: await collect(stream), contentType: String(headers['content-type']) };
      if (statusCode < 400 && headers.location) return { location: String(headers.location) };
      const answer = `The server answered ${statusCode} ${STATUS_CODES[statusCode] ?? ''}`.trim();
      if (!isTransient(statusCode)) throw new InputError(`${answer}.`);
      backOff(host, (Number(headers['retry-after']) || 0) * 1000);
      throw new Error(`${answer}.`);
    } catch (error) {
      throw error instanceof InputError ? new NonRetryableError(error.message) : error;
    } finally {
      stream.destroy();
    }
  }

  const client = new GotScrapingHttpClient();
  const configuration = new Configuration({ persistStorage: false, purgeOnStart: false });
  log.setLevel(LogLevel.OFF);
  const crawler = new BasicCrawler(
    {
      keepAlive: true,
      respectRobotsTxtFile: { userAgent: 'Limpet' },
      maxRequestRetries: retries,
      minConcurrency: AT_ONCE,
      maxConcurrency: AT_ONCE,
      requestHandlerTimeoutSecs: HOUR_SECONDS + AT_ONCE * delay,
      autoscaledPoolOptions: { maybeRunIntervalSecs: 0.02 },
      // One session for the whole run, as one browser would have: pagers often lean on a cookie.
      sessionPoolOptions: {
        maxPoolSize: 1,
        sessionOptions: { maxUsageCount: Infinity, maxErrorScore: Infinity, maxAgeSecs: 1000 * HOUR_SECONDS },
      },
      async requestHandler(context) {
        const reply = await download(context);
        settle(context.request.uniqueKey)?.resolve(reply);
      },
      errorHandler: ({ request }) => backOff(new URL(request.url).host, FIRST_BACKOFF_MS * 2 ** request.retryCount),
      failedRequestHandler: ({ request }, error) => settle(request.uniqueKey)?.reject(new InputError(error.message)),
      onSkippedRequest({ url }) {
        for (const [key, request] of waiting) {
          if (request.url === url) settle(key)?.reject(new InputError('The site’s robots.txt does not allow it.'));
        }
      },
    },
    configuration,
  );
  // It runs until the process ends.
  crawler.run().catch((error) => {
    for (const key of waiting.keys()) settle(key)?.reject(error);
  });

  return (url) =>
    new Promise((resolve, reject) => {
      const uniqueKey = String(requests++);
      waiting.set(uniqueKey, { url, resolve, reject });
      crawler.addRequests([{ url, uniqueKey }]).catch(reject);
    });
}
