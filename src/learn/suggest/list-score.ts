import { mean, spread } from '../../common/collections.ts';
import { namesOf } from '../../match/evidence/names.ts';
import { perPage } from '../../page/derived.ts';
import { leavesOf } from '../../page/leaves.ts';
import { ancestorsOf, type Page, type PageNode, type Target, textLength } from '../../page/page.ts';
import { endOf, type Row } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import { MARGIN_NAME } from '../../text/lexicon/class-names.ts';
import { isMost, type SuggestedColumn } from './suggestion.ts';

/** In characters: what a value is worth for being one, the most that its text adds, and the worth of an address. */
const [ANY_VALUE, FULL_VALUE, ADDRESS] = [5, 60, 30];
/** More columns than this make a record no more of one, since a section of the page has very many. */
const MOST_SCORED = 7;
const LONG_LIST = 10;
const GLANCED_ROWS = 16;

/** What is left of a score for each reason to doubt that some records are what the page is for. */
const SHARES = { aside: 0.1, namedMargin: 0.3, oneColumn: 0.3, onlyLinks: 0.4, oneText: 0.5 };

const shareOf = ({ traits }: PageNode): number =>
  traits & (Trait.margin | Trait.hidden | Trait.control | Trait.head) ? SHARES.aside : 1;

/** Two records are hardly a list, and a long list is little more of one for being longer. */
const countOf = ({ length }: Row[]): number => LONG_LIST * Math.log1p((length - 1.5) / LONG_LIST);

/** For each leaf, and one past the last, the worth of the text before it. */
const worthBefore = perPage((page): Float64Array => {
  const { all } = leavesOf(page);
  const sums = new Float64Array(all.length + 1);
  for (const [at, leaf] of all.entries())
    sums[at + 1] = (sums[at] as number) + Math.min(textLength(leaf), FULL_VALUE) * shareOf(leaf);
  return sums;
});

/** A cheap guess at the score of some records, from the text of the middling one. */
export function glanceAt(page: Page, rows: Row[]): number {
  const [sums, { before }] = [worthBefore(page), leavesOf(page)];
  const upTo = (id: number): number => sums[before[id] as number] as number;
  const worths = spread(rows, GLANCED_ROWS).map((row) => upTo(endOf(row)) - upTo(row[0].id));
  const median = worths.sort((a, b) => a - b)[(worths.length - 1) >> 1] as number;
  return Math.min(median, MOST_SCORED * FULL_VALUE) * countOf(rows);
}

/** Whether the markup gives a name to a node, or to a part of the page that holds it. */
export function isNamedAround(page: Page, start: PageNode, name: RegExp): boolean {
  const parts = ancestorsOf(start).filter((node) => 2 * textLength(node) < page.text.length || node === start.parent);
  return [start, ...parts].some(({ id }) => namesOf(page).words[id]?.some((word) => name.test(word)));
}

/** Roughly how many characters of data a list holds. Columns that few of the `sampled` records fill count little. */
export function scoreOf(page: Page, rows: Row[], columns: SuggestedColumn[], sampled: number): number {
  const worthOf = ({ node, attribute }: Target): number =>
    shareOf(node) * (attribute ? ADDRESS : ANY_VALUE + Math.min(textLength(node), FULL_VALUE));
  const worths = columns.map(({ cells }) => mean(cells, worthOf) * (cells.length / sampled) ** 2).sort((a, b) => b - a);
  const texts = columns.filter(({ cells }) => !cells[0].attribute && 2 * cells.length > sampled);
  const doubts = [
    isNamedAround(page, (rows[0] as Row)[0], MARGIN_NAME) && SHARES.namedMargin,
    columns.length < 2 && SHARES.oneColumn,
    texts.every(({ cells }) => isMost(cells, ({ node }) => Boolean(node.textTraits & Trait.link))) && SHARES.onlyLinks,
    texts.length < 2 && SHARES.oneText,
  ];
  const worth = worths.slice(0, MOST_SCORED).reduce((sum, each) => sum + each, 0) * countOf(rows);
  return doubts.reduce((left: number, share) => left * (share || 1), worth);
}
