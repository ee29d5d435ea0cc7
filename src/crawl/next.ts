import type { Page } from '../page/page.ts';
import { isNumberLabel, numberAfter } from '../selectors/pager.ts';
import { BACKWARD, ONWARD } from '../text/lexicon/paging.ts';
import { quote } from '../text/phrases.ts';
import { type Extraction, isDelivered, sourceOf, type Wrapper } from '../wrapper/index.ts';
import { fragmentOf, withoutFragment } from './addresses.ts';
import type { Control, Pager } from './controls.ts';
import { digest } from './digest.ts';
import { type End, endingWithoutNext } from './ending.ts';
import { History, type Visit } from './history.ts';
import { changedNumbers, isSameList, pagesAhead } from './page-numbers.ts';
import { type Snapshot, snapshotOf } from './snapshot.ts';
import type { Total } from './statements.ts';

/** Whether the wrapper's control was a page's number, which is another node on each page. */
export function isNumbered({ paging }: Wrapper): boolean {
  return (
    paging?.kind === 'next' && sourceOf(paging.slot) !== 'json' && isNumberLabel(paging.slot.examples[0]?.value ?? '')
  );
}

const labelDigest = ({ label }: Control): number => digest(label.replace(/\d+/g, ''));
/** The path of what holds a control and its siblings, or their list items. */
const boxOf = ({ path }: Control): string => path.replace(/(?:\/li\[\d+\])?\/[^/]*$/, '');
const WORDLESS = /^[^\p{L}\p{N}]*$/u;

/** One page's way to the next records, in the light of the pages before it. */
export class Paging {
  readonly #snapshot: Snapshot;
  readonly #history: History;
  readonly #isNumbered: boolean;
  readonly #here: string;
  readonly #pager: Pager | undefined;
  /** This page's, by its pager. */
  readonly number: number | undefined;

  constructor(snapshot: Snapshot, history: History, isNumbered: boolean) {
    const { pagers, url } = snapshot;
    this.#snapshot = snapshot;
    this.#history = history;
    this.#isNumbered = isNumbered;
    this.#here = withoutFragment(url);
    const reached = history.last?.number ?? history.length;
    // Sizes, slides and days are rows of numbers too. The list's own was labelled, or keeps step with the run.
    const inStep = pagers.find(({ numbers, current }) => current && current === numberAfter(numbers, reached)?.last);
    const labelled = pagers.find(({ isLabelled }) => isLabelled);
    const unmarked = pagers.find(({ current }) => current === undefined);
    this.#pager = !isNumbered ? inStep : history.length ? (inStep ?? labelled ?? unmarked) : labelled;
    this.number =
      this.#pager && (this.#pager.current ?? numberAfter(this.#pager.numbers, reached)?.last ?? reached + 1);
  }

  get showsMore(): boolean {
    return Boolean(this.#pager?.numbers.some(({ first, control }) => control && first > (this.number as number)));
  }

  /** Whether the page says that it is further on than the one after the last. */
  get hasJumped(): boolean {
    const { number = Infinity, total } = this.#history.last ?? {};
    const own = this.#pager?.numbers.find(({ last }) => last === this.number);
    return (own?.first ?? 0) > number + 1 || (this.#snapshot.total.page ?? 0) > (total?.page ?? Infinity) + 1;
  }

  /** A count of the whole list says nothing of a run that begins in its middle. */
  get total(): Total {
    const { total, pagers, controls } = this.#snapshot;
    const hasPrevious = controls.some(
      (control) =>
        control.address &&
        !control.isDisabled &&
        BACKWARD.test(control.label) &&
        control.address !== this.#here &&
        this.#staysInList(control),
    );
    const isLater = hasPrevious || total.isLater || (total.page ?? pagers[0]?.current ?? 1) > 1;
    const page = total.page ?? this.#countedPage(total);
    return isLater && !total.from ? { ...total, page, records: undefined } : { ...total, page };
  }

  /** APIs number their pages from 0 or from 1, so a run that began at the first counts them itself. */
  #countedPage({ pages = 0, isLater }: Total): number | undefined {
    const { last } = this.#history;
    const before = last ? last.total?.page : isLater ? undefined : 0;
    return before !== undefined && before < pages ? before + 1 : undefined;
  }

  #pagesAhead({ address = '' }: Control): number {
    const before = this.#history.last?.address;
    return before === undefined ? 0 : pagesAhead(before, this.#here, withoutFragment(address));
  }

  #leadsBack({ address = '' }: Control): boolean {
    return withoutFragment(address) !== this.#here && this.#history.has(withoutFragment(address));
  }

  #isUsable(control: Control | undefined): control is Control {
    if (!control || control.isDisabled || this.#leadsBack(control)) return false;
    // Among links that had addresses, one that has none and runs no script is only a word.
    return Boolean(control.address) || control.isScripted || !this.#history.last?.hadAddress;
  }

  /** The control that the pager's numbers, or the numbers in the addresses, show to be the next page's. */
  #successor(): Control | undefined {
    const numbered = this.#pager && numberAfter(this.#pager.numbers, this.number as number)?.control;
    const addressed = this.#snapshot.controls.filter((control) => this.#pagesAhead(control) === 1);
    return [numbered, ...addressed].find((control) => this.#isUsable(control));
  }

  /** The "…" or the arrow after the last of the numbers that a pager shows at a time. */
  #nextBlock(): Control | undefined {
    const beyond = this.#isNumbered && !this.showsMore ? this.#pager?.beyond : undefined;
    const isOnward = beyond && (WORDLESS.test(beyond.label) || ONWARD.test(beyond.label));
    return isOnward && beyond.address !== this.#here ? beyond : undefined;
  }

  /** The controls that no earlier page had beside a working Next, and that do not lead back. */
  #newControls(): Control[] {
    if (!this.#history.length) return [];
    return this.#snapshot.controls.filter(
      (control) =>
        this.#isUsable(control) &&
        !this.#history.hasLabel(labelDigest(control)) &&
        !BACKWARD.test(control.label) &&
        !isNumberLabel(control.label) &&
        this.#pagesAhead(control) >= 0,
    );
  }

  #staysInList({ address }: Control): boolean {
    return !address || isSameList(this.#here, address);
  }

  /** A control that has taken the place of Next or of scrolling, as "Load more" may. */
  replacement(): Control | undefined {
    return this.#newControls().find((control) => ONWARD.test(control.label) && this.#staysInList(control));
  }

  /** The control that leads to the next records. */
  control(): Control | undefined {
    const { next, controls, extraction } = this.#snapshot;
    const successor = this.#successor();
    const isWorded = next && !this.#isNumbered && !isNumberLabel(next.label);
    if (isWorded && extraction.next && isDelivered(extraction.next) && this.#isUsable(next)) {
      // Of several like arrows, the wrapper may have found the one to an earlier page, or to the last.
      const isOtherPage =
        next.address && successor?.address && changedNumbers(next.address, successor.address)?.length === 1;
      return isOtherPage ? successor : next;
    }
    if (!this.#isNumbered && !this.#history.length)
      return controls.find((control) => control.isNext && this.#isUsable(control));
    const related = next?.isDisabled ? undefined : controls.find(({ isNext }) => isNext);
    return [successor, related, this.#nextBlock(), this.replacement()].find((control) => this.#isUsable(control));
  }

  /** Whether only a browser can follow a control. */
  needsScript({ address }: Control): boolean {
    return (
      !address ||
      (withoutFragment(address) === this.#here && fragmentOf(address) !== '' && address !== this.#snapshot.url)
    );
  }

  /** What it means that the page has no control to follow. `hasAll` says that it has reached its own total. */
  ending(hasAll: boolean): End {
    const { next, controls, extraction, isUnclosed, hasFooter } = this.#snapshot;
    const before = this.#history.last;
    if (this.showsMore) return { ending: 'lost', cause: 'The pager shows a later page.' };
    if (hasAll || (next?.isDisabled && extraction.next && (isDelivered(extraction.next) || extraction.next.isNonValue)))
      return { ending: 'last' };
    // The last Next may wrap round, and a lone arrow is Previous. But a page whose Next names the second is the first.
    const isStartAgain = before && next?.address && withoutFragment(next.address) !== this.#history.placeOf(0).address;
    if (isStartAgain && this.#leadsBack(next) && !this.#isNumbered && ONWARD.test(next.label))
      return { ending: 'looped' };
    if (extraction.next?.status === 'uncertain' && !this.#pager && this.#isUsable(next) && !BACKWARD.test(next.label))
      return { ending: 'unsure' };
    if (before && !next && ((isUnclosed && !before.isUnclosed) || (!hasFooter && before.hasFooter)))
      return { ending: 'unreadable', cause: 'The page is cut off after its list.' };
    const isLikeIcon = (control: Control): boolean =>
      !control.label && !control.address && boxOf(control) === before?.iconIn;
    if (!next && controls.some((control) => this.#isUsable(control) && isLikeIcon(control)))
      return { ending: 'unsure' };
    // Previous is new on the second page, in whatever language.
    const isSuspect = (control: Control): boolean =>
      ONWARD.test(control.label) ||
      (this.#history.length > 1 && !WORDLESS.test(control.label) && this.#staysInList(control));
    const suspect = this.#newControls().find(isSuspect);
    if (suspect) return { ending: 'lost', cause: `The page offers ${quote(suspect.label)} in its place.` };
    if (this.#isNumbered && this.#pager) return { ending: 'last' };
    const links = () => controls.flatMap((control) => (this.#isUsable(control) && control.address) || []);
    const visited = before ? [before.address, this.#here] : [this.#here];
    return { ending: endingWithoutNext({ extraction, fresh: 0, visited, links }) };
  }

  /** What to remember of the page, which the run leaves by this control, by scrolling or not at all. */
  visit(way: Control | 'scroll' | undefined): Omit<Visit, 'isLoad' | 'size'> {
    const { controls, isUnclosed, hasFooter } = this.#snapshot;
    const own = typeof way === 'object' ? labelDigest(way) : undefined;
    const labels = new Set(way ? controls.map(labelDigest) : []);
    return {
      address: this.#here,
      number: this.number,
      showsMore: this.showsMore,
      total: this.total,
      labels: [...labels].filter((label) => label !== own && !this.#history.hasLabel(label)),
      hadAddress: typeof way === 'object' && way.address !== undefined,
      iconIn: typeof way === 'object' && !way.label ? boxOf(way) : undefined,
      isUnclosed,
      hasFooter,
    };
  }
}

/** Where the wrapper's Next link, or the next of a pager's numbers, leads. Undefined when only a script knows. */
export function nextAddress(page: Page, extraction: Extraction): string | undefined {
  const snapshot = snapshotOf(page, extraction);
  return new Paging(snapshot, new History(), isNumberLabel(snapshot.next?.label ?? '')).control()?.address;
}
