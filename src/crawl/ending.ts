import { type Extraction, isDelivered } from '../wrapper/index.ts';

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
  elsewhere: { complete: false, reason: 'Next leads to another site' },
  left: { complete: false, reason: 'its tab went to another page' },
  closed: { complete: false, reason: 'its tab was closed, or the browser or Limpet was restarted' },
  denied: { complete: false, reason: 'Limpet has no access to the site' },
} as const;

export type Ending = keyof typeof ENDINGS;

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

const NUMBERS = /\d+/g;
const numbersIn = (address: string): number[] => (address.match(NUMBERS) ?? []).map(Number);
const shapeOf = (address: string): string => address.replace(NUMBERS, '0');

/** Whether a link is this page's address with its page number raised, as a pager's links are. */
function pointsOnward({ visited, links }: PageState): boolean {
  const [here = '', before = ''] = visited.toReversed();
  const numbers = numbersIn(here);
  const earlier = shapeOf(before) === shapeOf(here) ? numbersIn(before) : [];
  // The page number is one that the last address did not have.
  const isPageNumber = (at: number): boolean =>
    earlier.length
      ? earlier[at] !== numbers[at]
      : at === numbers.length - 1 || !numbersIn(before).includes(numbers[at] as number);
  return links().some((link) => {
    if (shapeOf(link) !== shapeOf(here) || visited.includes(link)) return false;
    const changes = numbersIn(link).flatMap((number, at) => (number === numbers[at] ? [] : [{ number, at }]));
    return (
      changes.length > 0 && changes.every(({ number, at }) => isPageNumber(at) && number > (numbers[at] as number))
    );
  });
}

/** What it means that a page has no usable Next. It is the last only if Next worked before and no link says otherwise. */
export const endingWithoutNext = (state: PageState): Ending =>
  state.visited.length > 1 && !pointsOnward(state) ? 'last' : 'lost';

/** Why the run ends at this page, or undefined when its Next can be followed. */
export function endingAt(state: PageState): Ending | undefined {
  const { page, list, records, next } = state.extraction;
  if (page === 'other' || (list && (!isDelivered(list) || list.isCutOff))) return 'unreadable';
  if (records.length > 0 && state.fresh === 0) return 'repeated';
  if (next?.status === 'uncertain') return 'unsure';
  return next && isDelivered(next) ? undefined : endingWithoutNext(state);
}
