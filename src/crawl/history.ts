import { count } from '../text/phrases.ts';
import type { Total } from './statements.ts';

/** What a run keeps of a list page that it has left. */
export interface Visit {
  /** Without its fragment. */
  address: string;
  /** It was a document of its own, so loading its address may bring it back. */
  isLoad: boolean;
  /** How many records it added. */
  size: number;
  /** It had the same records as the page before. */
  isRepeat?: boolean;
  /** By its pager. */
  number?: number;
  /** The pager showed a later page. */
  showsMore?: boolean;
  total?: Total;
  /** Digests of the labels of those controls that no earlier page had. */
  labels?: number[];
  /** The run left it by a link with an address. */
  hadAddress?: boolean;
  /** The run left it by a control with no words, below this path. */
  iconIn?: string;
  isUnclosed?: boolean;
  hasFooter?: boolean;
  /** Why the page before this one may have been missed. */
  gap?: string;
}

/** How many rows a list has given. Of those that it has `skipped`, the `doubtful` ones may be records. */
export interface Given {
  rows: number;
  doubtful: number;
  skipped: number;
}

/** A page to go back to, with its place among the visits and its first row. */
export interface Place {
  address: string;
  at: number;
  row: number;
}

/** The pages of one list that lie behind the run. */
export class History {
  readonly #visits: Visit[] = [];
  /** For each address, its first visit and the first row that it gave. */
  readonly #firsts = new Map<string, { at: number; row: number }>();
  readonly #labels = new Set<number>();

  get length(): number {
    return this.#visits.length;
  }

  get last(): Visit | undefined {
    return this.#visits.at(-1);
  }

  get beforeLast(): Visit | undefined {
    return this.#visits.at(-2);
  }

  /** `row` is how many rows the run had before this page's. */
  add(visit: Visit, row: number): void {
    const first = this.#firsts.get(visit.address);
    if (!first || !this.has(visit.address))
      this.#firsts.set(visit.address, { at: this.length, row: first?.row ?? row });
    this.#visits.push(visit);
    for (const label of visit.labels ?? []) this.#labels.add(label);
  }

  has(address: string): boolean {
    return this.#visits[this.#firsts.get(address)?.at ?? -1]?.address === address;
  }

  hasLabel(label: number): boolean {
    return this.#labels.has(label);
  }

  get gap(): string | undefined {
    return this.#visits.find(({ gap }) => gap)?.gap;
  }

  /** The latest page before any gap that its address brings back. The run must press its way to any later one. */
  anchor(): Place {
    const gap = this.#visits.findIndex(({ gap }) => gap);
    const visits = gap < 0 ? this.#visits : this.#visits.slice(0, gap);
    return this.placeOf(
      visits.findLastIndex(
        ({ address, isLoad, size }, at) => isLoad && size > 0 && this.#firsts.get(address)?.at === at,
      ),
    );
  }

  placeOf(at: number): Place {
    const { address } = this.#visits[Math.max(at, 0)] as Visit;
    return { address, at: 0, row: 0, ...this.#firsts.get(address) };
  }

  /** Forgets the visits from this one on, which the run is about to make again. */
  truncate(length: number): void {
    this.#visits.length = length;
  }

  /** Whether the last page was short, after full ones of one size. */
  endsShort(): boolean {
    const [last = 0, ...earlier] = this.#visits.flatMap(({ size }) => size || []).reverse();
    return earlier.length > 1 && earlier.every((size) => size === earlier[0] && size > last);
  }

  /** How many rows the list should give. It is by the first page, since one that is removed later makes another slip by. */
  #expected(current?: Total): number | undefined {
    const { records, from = 1 } = (this.#visits[0] ? this.#visits[0].total : current) ?? {};
    return records && records - from + 1;
  }

  /** A list that grows in place may go on saying "Page 1 of 5". */
  #pagesLeft({ page = 0, pages = 0 }: Total = {}): number | undefined {
    return page && page >= this.#visits.filter(({ size }) => size).length ? pages - page : undefined;
  }

  /** Whether the pages' own totals say that all has been read. */
  reachesTotal({ rows, doubtful, skipped }: Given, total = this.last?.total): boolean {
    return [0, doubtful, skipped].some((more) => rows + more === this.#expected(total)) || this.#pagesLeft(total) === 0;
  }

  /**
   * In words, what the pages' own totals say is still missing. A site may or may not count its adverts, so rows that
   * are surely no records count only if they make up the difference exactly.
   */
  shortfall({ rows, doubtful, skipped }: Given, total = this.last?.total): string | undefined {
    const expected = this.#expected(total) ?? 0;
    if (rows + doubtful < expected && rows + skipped !== expected)
      return `The list says that it has ${count(expected, 'record')}, and it gave ${rows}.`;
    return this.#pagesLeft(total) ? `The last page read says that it is ${total?.page} of ${total?.pages}.` : undefined;
  }
}
