/** A run's only source of time, so that a test can make it pass at once. Times are in milliseconds. */
export interface Clock {
  now(): number;
  /** Rejects with the signal's reason as soon as it is aborted. */
  sleep(milliseconds: number, signal?: AbortSignal): Promise<void>;
}

/** Gives up waiting for the work when the signal is aborted. */
export function unlessAborted<Result>(work: Promise<Result>, signal?: AbortSignal): Promise<Result> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort, { once: true });
    work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

export const systemClock: Clock = {
  now: () => Date.now(),
  sleep(milliseconds, signal) {
    let timer: ReturnType<typeof setTimeout>;
    const passing = new Promise<void>((resolve) => {
      timer = setTimeout(resolve, milliseconds);
    });
    return unlessAborted(passing, signal).finally(() => clearTimeout(timer));
  },
};

const FIRST_BACKOFF = 1000;
const LONGEST_BACKOFF = 60_000;

/** The wait before a retry, counted from 0. */
export const backoffBefore = (retry: number): number => Math.min(FIRST_BACKOFF * 2 ** retry, LONGEST_BACKOFF);
