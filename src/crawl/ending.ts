import { type Extraction, isDelivered } from '../wrapper/index.ts';
import { pagesAhead } from './page-numbers.ts';

/** Why a run over pages ends. Each reason completes "The run ended because …". */
export const ENDINGS = {
  last: { complete: true, reason: 'it reached the last page' },
  repeated: { complete: true, reason: 'Next led to nothing new' },
  limit: { complete: false, reason: 'it reached the page limit' },
  stopped: { complete: false, reason: 'it was stopped' },
  lost: { complete: false, reason: 'Next could not be found, so there may be more pages' },
  unsure: { complete: false, reason: 'Next has changed and needs a repair, so there may be more pages' },
  unreadable: { complete: false, reason: 'a page could not be read' },
  scripted: { complete: false, reason: 'the next page has no address, and takes a browser to reach' },
  bottom: { complete: true, reason: 'scrolling brought nothing new' },
  stalled: { complete: false, reason: 'the next records did not load' },
  looped: { complete: false, reason: 'the site gave an earlier page in place of the next' },
  skipped: { complete: false, reason: 'it came to the end with a page missed on the way' },
  short: { complete: false, reason: 'the pages gave out with records still missing' },
  changed: { complete: false, reason: 'the list is no longer the one that it was reading' },
  elsewhere: { complete: false, reason: 'Next leads to another site' },
  left: { complete: false, reason: 'its tab went to another page' },
  closed: { complete: false, reason: 'its tab was closed, or the browser or Limpet was restarted' },
  unstored: { complete: false, reason: 'what it read could not be stored' },
  denied: { complete: false, reason: 'Limpet has no access to the site' },
} as const;

export type Ending = keyof typeof ENDINGS;

/** An ending, with what the page showed of its cause. */
export interface End {
  ending: Ending;
  cause?: string;
}

/** Why a run ended, in one or two sentences that follow "because". */
export const explain = ({ ending, cause }: End): string => `${ENDINGS[ending].reason}.${cause ? ` ${cause}` : ''}`;

/** Thrown to end a run from wherever it stands. A driver may throw it too. */
export class RunEnd extends Error {
  readonly ending: Ending;

  constructor(ending: Ending, cause = '') {
    super(cause);
    this.ending = ending;
  }
}

/** Where a run stands after reading a page. */
export interface PageState {
  /** With the records that were seen before. */
  extraction: Extraction;
  /** How many of its records are new. */
  fresh: number;
  /** The addresses of the run's pages so far, this one last. */
  visited: string[];
  /** The absolute addresses of this page's links. Asked for only when Next is missing. */
  links(): string[];
}

/** Whether a link is this page's address with its page number raised, as a pager's links are. */
function pointsOnward({ visited, links }: PageState): boolean {
  const [before = '', here = ''] = visited.slice(-2);
  return links().some((link) => pagesAhead(before, here, link) > 0 && !visited.includes(link));
}

/** What it means that a page has no usable Next. It is the last only if Next worked before and no link says otherwise. */
export const endingWithoutNext = (state: PageState): Ending =>
  state.visited.length > 1 && !pointsOnward(state) ? 'last' : 'lost';

export const isReadable = ({ page, list }: Extraction): boolean =>
  page === 'expected' && (!list || (isDelivered(list) && !list.isCutOff));

/** Why the run ends at this page, by its extraction alone, or undefined when its Next can be followed. */
export function endingAt(state: PageState): Ending | undefined {
  const { records, next } = state.extraction;
  if (!isReadable(state.extraction)) return 'unreadable';
  if (records.length > 0 && state.fresh === 0) return pointsOnward(state) ? 'looped' : 'repeated';
  if (next?.status === 'uncertain') return 'unsure';
  return next && isDelivered(next) ? undefined : endingWithoutNext(state);
}
