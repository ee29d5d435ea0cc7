import { filterInSteps, type Task } from '../../../common/task.ts';
import { meaningsOf } from '../../../match/evidence/metadata.ts';
import { perPage } from '../../../page/derived.ts';
import { isItem, isScalar, jsonOf, jsonPathOf, lineTo, topOf } from '../../../page/json.ts';
import { leavesOf, outermost } from '../../../page/leaves.ts';
import { attributeOf, type Page, type PageNode, textLength, textOf } from '../../../page/page.ts';
import { Trait } from '../../../page/traits.ts';
import { pageFor } from '../../../sources/embedded.ts';
import { count } from '../../../text/phrases.ts';
import type { Picked } from '../draft/draft.ts';
import { pickedOf } from '../draft/evaluation.ts';

/** One line of the tree of a page's JSON. */
export interface DataRow {
  path: string;
  depth: number;
  /** Its key, or its number in its array. */
  name: string;
  /** The start of a value, or what an object or an array holds. */
  text: string;
  /** Absent for a value. */
  isOpen?: boolean;
  /** What a click labels. Absent for an object, an array and null. */
  picked?: Picked;
  /** The page shows this value too. */
  isShown?: boolean;
  /** How many of its children are left out after those that follow it. */
  hidden?: number;
}

export interface DataRows {
  rows: DataRow[];
  /** How many values a search finds, of which only the first are among the rows. */
  found?: number;
}

const MOST_FOUND = 100;
const MOST_CHILDREN = 100;
const SUMMARISED = 8;
const LONGEST_TEXT = 120;
/** A shorter text stands on any page, and one of the second length is the same text when it stands within another. */
const [LEAST_SHOWN, LEAST_WITHIN] = [3, 8];
const LONGEST_AMOUNT = 40;

/** What a page's short texts with a digit mean, so that `19.9` is found as "19,90 €". */
const shownMeanings = perPage((page) => {
  const texts = shownLeaves(page).map((leaf) => textOf(page, outermost(leaf)));
  return new Set(
    texts.flatMap((text) => (text.length <= LONGEST_AMOUNT && /\d/.test(text) ? meaningsOf(page, text) : [])),
  );
});
const shownLeaves = perPage((page) =>
  leavesOf(page).all.filter(({ traits }) => !(traits & (Trait.hidden | Trait.head))),
);
const shownText = perPage(
  (page) =>
    `\n${shownLeaves(page)
      .map((leaf) => textOf(page, leaf))
      .join('\n')}\n`,
);

const isShownOn = (page: Page, text: string): boolean =>
  text.length >= LEAST_SHOWN &&
  (shownText(page).includes(text.length < LEAST_WITHIN ? `\n${text}\n` : text) ||
    (text.length <= LONGEST_AMOUNT && meaningsOf(page, text).some((meaning) => shownMeanings(page).has(meaning))));

/** What the user knows a closed object by: its class, its size or, for an item, which has no key, its first texts. */
function summaryOf(data: Page, node: PageNode): string {
  if (jsonOf(node).type === 'array') return count(node.children.length, 'item');
  const texts = node.children
    .slice(0, isItem(node) ? SUMMARISED : 0)
    .filter((child) => isScalar(child) && textLength(child));
  return (
    attributeOf(node, 'class') ??
    (texts.map((child) => textOf(data, child).slice(0, LONGEST_TEXT)).join(', ') || count(node.children.length, 'key'))
  );
}

/**
 * The lines of a page's JSON: those within the paths that are `open` or, with a `query`, the values whose keys or text
 * have all its words, and what holds them.
 */
export function* dataRowsOf(page: Page, query: string, open: readonly string[]): Task<DataRows> {
  const data = yield* pageFor(page, 'json');
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  const hasWords = (leaf: PageNode): boolean => {
    const text = `${lineTo(leaf)
      .map((node) => (isItem(node) ? (attributeOf(node, 'class') ?? '') : node.tag))
      .join('')} ${textOf(data, leaf)}`.toLowerCase();
    return words.every((word) => text.includes(word));
  };
  const found = words.length ? yield* filterInSteps(data.nodes, (node) => node.tag === '#text' && hasWords(node)) : [];
  const wanted = new Set(found.slice(0, MOST_FOUND).flatMap((leaf) => lineTo(leaf)));
  const rows: DataRow[] = [];
  function* addWithin(parent: PageNode): Task<void> {
    const children = words.length ? parent.children.filter((child) => wanted.has(child)) : parent.children;
    for (const node of children.slice(0, MOST_CHILDREN)) {
      const line = { path: jsonPathOf(data, node), depth: node.depth - 2, name: jsonOf(node).key ?? `${node.index}` };
      if (isScalar(node)) {
        const text = textOf(data, node);
        const picked = text ? pickedOf(data, { node }) : undefined;
        rows.push({
          ...line,
          text: text.slice(0, LONGEST_TEXT) || (jsonOf(node).type === 'null' ? 'null' : 'empty'),
          picked,
          isShown: page !== data && isShownOn(page, text),
        });
      } else {
        const isOpen = words.length > 0 || open.includes(line.path);
        const hidden = isOpen && !words.length ? Math.max(0, node.children.length - MOST_CHILDREN) : 0;
        rows.push({ ...line, text: summaryOf(data, node).slice(0, LONGEST_TEXT), isOpen, hidden });
        if (isOpen) yield* addWithin(node);
      }
      yield;
    }
  }
  if (!isScalar(topOf(data))) yield* addWithin(topOf(data));
  return { rows, found: words.length ? found.length : undefined };
}
