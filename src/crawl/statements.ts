import { firstAfter, nodesByTag } from '../page/lookups.ts';
import { ancestorsOf, contains, type Page, type PageNode, textLength, textOf } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import { FOUND, LIST_END, OF, PAGE, REFUSAL, RESULTS, ROUGHLY, SHOWING, TO } from '../text/lexicon/paging.ts';
import type { ListRegion } from './region.ts';

/** What a page says about the size of its list. */
export interface Total {
  /** How many records the whole list has, and the place in it of this page's first. */
  records?: number;
  from?: number;
  /** How many pages it has, and which this is. */
  pages?: number;
  page?: number;
  /** It is not the list's first page, though it does not say which. */
  isLater?: boolean;
}

export interface Statements {
  total: Total;
  /** The lines that say that the list has ended, and those that say that it could not be served. */
  endNotices: string[];
  refusals: string[];
}

/** How many texts on either side of the list are read. */
const NEAR = 80;
const LONGEST_LINE = 160;

const COUNT = "(\\d{1,3}(?:[,.'’ ]\\d{3})+(?!\\d)|\\d+)";
const RANGE = new RegExp(`${COUNT} ?${TO} ?${COUNT} (?:\\p{L}+ )?${OF} ${COUNT}`, 'iu');
const PAGES = new RegExp(`${PAGE} ${COUNT} ?${OF} ?${COUNT}`, 'iu');
const SO_FAR = new RegExp(`${SHOWING} ${COUNT} (?:\\p{L}+ )?${OF} ${COUNT}|${COUNT} ${OF} ${COUNT} ${RESULTS}`, 'iu');
const WHOLE = new RegExp(
  `^\\(?(?:(?:${SHOWING}|${FOUND}) )?${COUNT} ${RESULTS}(?:\\W*$| (?:found|for|in|match))`,
  'iu',
);
const SHOWN = new RegExp(`${SHOWING} ${COUNT} ${RESULTS}`, 'iu');

const countsIn = (pattern: RegExp, line: string): number[] =>
  (pattern.exec(line)?.slice(1) ?? []).flatMap((count) => (count ? Number(count.replace(/\D/g, '')) : []));

/** Each form is checked against the records on the page, since a page counts many other things. */
function totalIn(lines: string[], shown: number): Total {
  const exact = lines.filter((line) => /\d/.test(line) && !ROUGHLY.test(line));
  const all = (pattern: RegExp): number[][] =>
    exact.map((line) => countsIn(pattern, line)).filter(({ length }) => length);
  const isAboutShown = (count: number): boolean => Math.abs(count - shown) <= shown / 5;
  const [page, pages] = all(PAGES).find(([page = 0, pages = 0]) => page <= pages) ?? [];
  const [from, , ranged] = all(RANGE).find(([from = 0, to = 0]) => isAboutShown(to - from + 1)) ?? [];
  const [, soFar] = all(SO_FAR).find(([count = 0]) => isAboutShown(count)) ?? [];
  // "Showing 20 products" may count this page's alone.
  const least = all(SHOWN).length ? shown + 1 : shown;
  const [whole, rival] = new Set(all(WHOLE).flatMap(([count = 0]) => (count >= least ? count : [])));
  return { records: ranged ?? soFar ?? (rival ? undefined : whole), from, pages, page };
}

/** Leaves out a line that says it only by holding a shorter one. */
function linesSaying(words: RegExp, lines: string[]): string[] {
  const saying = lines.filter((line) => words.test(line));
  return saying.filter((line) => !saying.some((other) => other !== line && line.includes(other)));
}

/** What the text around the list says of it. `isShown` is the browser's word on a node, where there is one. */
export function statementsOf(page: Page, region: ListRegion, isShown: (node: PageNode) => boolean): Statements {
  const texts = nodesByTag(page, '#text').filter(
    (text) => !(text.traits & (Trait.hidden | Trait.link | Trait.control | Trait.head)) && !region.holds(text),
  );
  const at = firstAfter(texts, region.first?.id ?? 0);
  const near = region.first ? texts.slice(Math.max(0, at - NEAR), at + NEAR) : texts;
  // A line is often in pieces, as in "<b>1–20</b> of <b>294</b>".
  const isLine = (node: PageNode): boolean =>
    textLength(node) <= LONGEST_LINE && !(region.first && contains(node, region.first));
  const nodes = near.filter(isShown).flatMap((text) => [text, ...ancestorsOf(text).slice(0, 2)].filter(isLine));
  const lines = [...new Set(nodes.map((node) => textOf(page, node)))];
  return {
    total: region.first ? totalIn(lines, region.records.length) : {},
    endNotices: linesSaying(LIST_END, lines),
    refusals: linesSaying(REFUSAL, lines),
  };
}
