import { siteOf } from './addresses.ts';
import { isTransientStatus } from './driver.ts';

/** A request of a page's own script that failed, and has not been answered since. */
export interface FailedRequest {
  address: string;
  /** Its address without the query and the numbers. */
  endpoint: string;
  /** 0 when there was no answer. */
  status: number;
  /** Other requests to its endpoint were answered. */
  isRegular: boolean;
  isOwnSite: boolean;
}

export interface Requests {
  answered: number;
  failed: FailedRequest[];
}

const MOST_FAILED = 50;
/** A request that starts within this many milliseconds of a move is taken for its answer. Others may be long polls. */
const AFTER_MOVE = 1500;
/** Scripts add the time to an address to get past caches. */
const TIMESTAMP = /\b\d{13}\b/g;

const domainOf = (address: string): string => new URL(address).hostname.split('.').slice(-2).join('.');

/** Follows the requests that one document's scripts make. */
export class RequestLog {
  #answered = 0;
  readonly #endpoints = new Set<string>();
  readonly #failed = new Map<string, Omit<FailedRequest, 'isRegular'>>();
  readonly #pending = new Set<unknown>();
  #movedAt?: number;

  /** Whether a request that a press or a scroll caused, or before any the page's own, is still on its way. */
  get isWaiting(): boolean {
    return this.#pending.size > 0;
  }

  noteMove(now: number): void {
    if (this.#movedAt === undefined) this.#pending.clear();
    this.#movedAt = now;
  }

  noteStart(request: unknown, now: number): void {
    if (now - (this.#movedAt ?? now) < AFTER_MOVE) this.#pending.add(request);
  }

  noteEnd(request: unknown): void {
    this.#pending.delete(request);
  }

  add(url: string, status: number, pageUrl: string): void {
    if (!siteOf(url) || !siteOf(pageUrl)) return;
    const address = url.replace(TIMESTAMP, '');
    const endpoint = url.replace(/[?#].*/s, '').replace(/\d+/g, '0');
    const isOwnSite = domainOf(url) === domainOf(pageUrl);
    // Another site's status is often hidden from the page, and its trackers are often blocked.
    if (!status && new URL(url).origin !== new URL(pageUrl).origin) return;
    if (!status || status === 401 || status === 403 || isTransientStatus(status)) {
      this.#failed.set(address, { address, endpoint, status, isOwnSite });
    } else {
      this.#answered++;
      this.#endpoints.add(endpoint);
      this.#failed.delete(address);
    }
  }

  summary(): Requests {
    const failed = [...this.#failed.values()].slice(-MOST_FAILED);
    return {
      answered: this.#answered,
      failed: failed.map((request) => ({ ...request, isRegular: this.#endpoints.has(request.endpoint) })),
    };
  }
}

const describe = (request: FailedRequest | undefined): string | undefined =>
  request && `A request of the page ${request.status ? `was answered ${request.status}` : 'got no answer'}.`;

const keyOf = ({ address, endpoint, isRegular }: FailedRequest): string => (isRegular ? address : endpoint);

/** Tells the failed requests that were for a list's records from those of a page's other scripts. */
export class ListRequests {
  /** What was failing while records still came: whole endpoints, and single requests to one that also answers. */
  readonly #unrelated = new Set<string>();
  /** The requests that had failed when a move brought nothing. */
  readonly #missed = new Set<string>();

  /** A script may go on to the next batch after a failure, and so leave a hole. Scripts also cancel requests at will. */
  #isHole({ address, status, isRegular, isOwnSite }: FailedRequest): boolean {
    return isRegular && ((isOwnSite && isTransientStatus(status)) || this.#missed.has(address));
  }

  #isForList(request: FailedRequest): boolean {
    return this.#isHole(request) || !this.#unrelated.has(keyOf(request));
  }

  /** In words, a failure that may be why a move brought no records. */
  failureIn({ failed }: Requests): string | undefined {
    return describe(failed.find((request) => this.#isForList(request)));
  }

  /** In words, a failure that may have cost records although later ones came. */
  missedIn(requests: Requests | undefined): string | undefined {
    return describe(requests?.failed.find((request) => this.#isHole(request)));
  }

  /** Notes whether a press or a scroll brought records. */
  noteMove({ failed }: Requests, isFruitful: boolean): void {
    for (const request of failed) {
      if (isFruitful) this.#unrelated.add(keyOf(request));
      else if (this.#isForList(request)) this.#missed.add(request.address);
    }
  }
}
