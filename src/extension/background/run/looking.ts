import browser from 'webextension-polyfill';
import { recordKeys } from '../../../crawl/index.ts';
import type { Wrapper } from '../../../wrapper/index.ts';
import { askPage, UnreachableError } from '../../protocol/index.ts';
import type { Sight } from '../../protocol/sight.ts';
import { inject } from '../tabs.ts';
import { type Job, nap, RunEnd } from './job.ts';

/** In milliseconds. */
export const PATIENCE = {
  /** Records have settled when two looks this far apart agree. */
  look: 300,
  /** For the rest of a page that has come but lacks something. */
  short: 3000,
  /** For a page to answer a press or a scroll. */
  long: 10_000,
  /** For either, while the page shows that it is busy. */
  busy: 20_000,
  load: 45_000,
};

export interface Look extends Sight {
  keys: string[];
  /** The same for the same records. */
  content: string;
}

/** Why a page could not be read. */
export class Unreadable extends RunEnd {
  constructor(cause: string) {
    super('unreadable', cause);
  }
}

const ELSEWHERE = 'The page did not load, is not a web page, or is on a site that this run may not read.';

/** Undefined while the tab holds no document that Limpet can read. */
export async function lookAt(tabId: number, wrapper: Wrapper): Promise<Look | undefined> {
  try {
    await inject(tabId);
  } catch {
    return undefined;
  }
  const sight = await askPage(tabId, 'survey', { wrapper }).catch((error) => {
    if (!(error instanceof UnreachableError)) throw new Unreadable(error.message);
  });
  if (!sight) return undefined;
  const keys = recordKeys(wrapper, sight.extraction);
  return { ...sight, keys, content: keys.join() };
}

/** A page that hangs, or shows a dialog, never answers. */
export async function inTime<Result>({ signal }: Job, work: Promise<Result>): Promise<Result> {
  const done = new AbortController();
  const late = nap(PATIENCE.load, AbortSignal.any([signal, done.signal])).then(() => {
    throw new Unreadable('The page does not respond.');
  });
  return Promise.race([work, late]).finally(() => done.abort());
}

export interface Wait {
  tabId: number;
  wrapper: Wrapper;
  /** A document that is on its way out, and does not count. */
  left?: number;
  /** How long a look like this one is worth waiting on, in the hope of a better. Zero takes it. */
  patienceWith(look: Look): number;
}

/** Looks at a tab until its records have settled, and are either what was hoped for or all that is coming. */
export async function settle(job: Job, { tabId, wrapper, left, patienceWith }: Wait): Promise<Look> {
  const began = Date.now();
  let [loaded, changed] = [began, began];
  let last: Look | undefined;
  for (let rest = 0; ; rest = PATIENCE.look) {
    await nap(rest, job.signal);
    const tab = await browser.tabs.get(tabId).catch(() => undefined);
    if (!tab) throw new RunEnd('closed');
    const isLoading = tab.status === 'loading';
    const isLate = Date.now() - began > PATIENCE.load;
    if (isLoading) loaded = Date.now();
    // One picture or tracker can keep a page loading long after its records are there.
    if (isLoading && Date.now() - began < PATIENCE.short) continue;

    const found = await inTime(job, lookAt(tabId, wrapper));
    const look = found && found.document !== left && job.allows(found.url) ? found : undefined;
    const isSteady = look?.document === last?.document && look?.content === last?.content;
    if (!isSteady) changed = Date.now();
    last = look;
    if (look && look.status >= 400) throw new Unreadable(`The server answered ${look.status}.`);
    const patience = look ? patienceWith(look) : PATIENCE.short;
    if (look && !patience && (isSteady || Date.now() - loaded > PATIENCE.short)) return look;
    // A loaded document in a tab that is still loading is the old one.
    if (isLoading && isLate && (!look || look.isLoaded)) throw new Unreadable('The page took too long to load.');
    if (!isLate && (!patience || Date.now() - Math.max(loaded, changed) < (look?.isBusy ? PATIENCE.busy : patience)))
      continue;
    if (!look) throw new Unreadable(ELSEWHERE);
    return look;
  }
}
