import { groupBy } from '../../common/collections.ts';
import { remembered } from '../../common/memo.ts';
import { elementOf, follow, isItem, jsonOf, keyNear, lineTo } from '../../page/json.ts';
import { firstAfter, nodesByTag } from '../../page/lookups.ts';
import { contains, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { isWholePage, type Row } from '../../page/rows.ts';
import { stepsToValue, stepsToValues } from '../../selectors/json.ts';
import { overlap, ratio } from '../../text/likeness.ts';
import { fold } from '../../text/words.ts';
import { cellAt } from '../cells.ts';
import { keyedOf, keysIn, kinshipOf, plainKey } from '../evidence/keys.ts';
import type { Cell, Column, Query, Search } from '../query.ts';

/** How many candidates get the full comparison, and how many of a record's values are looked at. */
const SHORTLIST = 24;
const MOST_VALUES = 1000;
/** A first, rough score, which only has to keep the right value in the shortlist. */
const SIEVE = { key: 3, keyAbove: 1.5, company: 2, text: 4, length: 1, item: 4 };

function valuesIn(page: Page, top: PageNode, most = MOST_VALUES): PageNode[] {
  const texts = nodesByTag(page, '#text');
  const from = firstAfter(texts, top.id);
  return texts.slice(from, Math.min(firstAfter(texts, top.end - 1), from + most)).map(elementOf);
}

/** XMLMiner's canonical tree, which in JSON is the paths that the records share. */
function columnsIn(page: Page, rows: readonly Row[], isHeading: boolean): { node: PageNode; row: Row }[][] {
  const cells = rows.flatMap((row) => {
    const [start] = row;
    const top = isHeading ? lineTo(start.parent as PageNode).findLast(isItem) : start;
    const nodes = top
      ? valuesIn(page, top).filter((node) => !isHeading || !contains(start.parent as PageNode, node))
      : [];
    return nodes.map((node) => ({
      node,
      row,
      path: `${lineTo(node, top).map((each) => jsonOf(each).key ?? each.index)}`,
    }));
  });
  return [...groupBy(cells, ({ path }) => path).values()];
}

/** Sifts the JSON values in the records, or in the page, by their keys and their texts. */
export const keyedSearch: Search = ({ page, slot, rows }, { example }) => {
  const { trail = [], picks = [], beside = [] } = example.keys ?? {};
  const [row] = rows as [Row];
  const [top] = row;
  const company = new Set(beside);
  const kinship = remembered((tag) => Math.max(...[trail.at(-1), slot.name].map((key) => kinshipOf(page, key, tag))));
  const kinshipAbove = remembered((tag) => Math.max(...trail.slice(-2).map((key) => kinshipOf(page, key, tag)), 0));
  const homeliness = remembered(
    (object: PageNode) =>
      SIEVE.keyAbove * kinshipAbove(keyNear(object) ?? '$') +
      SIEVE.company * overlap(company, new Set(keysIn(page, object))),
  );
  const isPicked = (item: PageNode): boolean =>
    !item.index ||
    item.attributes.length > 0 ||
    picks.some(
      (pick) =>
        Number.parseInt(pick, 10) === item.index ||
        item.children.some((member) => textLength(member) < 2 * pick.length && fold(textOf(page, member)) === pick),
    );
  const isAstray: (node: PageNode) => boolean = remembered(
    (node: PageNode) =>
      node.depth > top.depth && ((isItem(node) && !isPicked(node)) || isAstray(node.parent as PageNode)),
  );
  function glanceAt(node: PageNode): number {
    const keyed = isItem(node) ? keyedOf(node) : node;
    const isSame = textLength(node) === example.signature.length && textOf(page, node).startsWith(example.value);
    return (
      SIEVE.key * kinship(keyed.tag) +
      (keyed.depth > 1 ? homeliness(keyed.parent as PageNode) : 0) +
      SIEVE.item * Number(!isAstray(keyed.parent as PageNode)) +
      SIEVE.text * Number(isSame) +
      SIEVE.length * ratio(textLength(node), example.signature.length)
    );
  }
  const isPage = isWholePage(row);
  const columns = isPage
    ? valuesIn(page, page.root, Infinity).map((node) => [{ node, row }])
    : columnsIn(page, rows, slot.scope === 'heading');
  const best: { targets: (typeof columns)[number]; score: number }[] = [];
  for (const targets of columns) {
    const { node } = targets[0] as Cell;
    // The first of many values stands for them all.
    if (slot.many && isItem(node) && node.index) continue;
    const score = glanceAt(node) + targets.length / rows.length;
    if (best.length === SHORTLIST && score <= (best.at(-1)?.score ?? 0)) continue;
    best.splice(best.findLastIndex((kept) => kept.score >= score) + 1, 0, { targets, score });
    best.length = Math.min(best.length, SHORTLIST);
  }
  return best.flatMap(({ targets }): Column[] => {
    const cells = targets.flatMap((target) => cellAt(page, slot, target) ?? []);
    const [first] = cells;
    const series =
      first && slot.many && isPage ? follow(page, stepsToValues(page, page.root, [first.node]), page.root) : undefined;
    return first && (!series || series[0] === first.node) ? [{ cells: cells as [Cell], series, nearness: 0 }] : [];
  });
};

/**
 * Returns the function that looks for a value under the `usual` one's keys, in a record where its selector finds nothing.
 * One record may have a lone value where the others have an array of them. Under any other key stands another value.
 */
export function namesakeSearch(
  { page, slot }: Query,
  usual: Cell,
): (row: Row) => { cell: Cell; isSure: true } | undefined {
  const isFirst = (node: PageNode, top: PageNode): boolean =>
    stepsToValue(page, top, node).every((step) => step.kind === 'key' || (step.kind === 'index' && !step.index));
  const keys = lineTo(usual.node, usual.row[0]).flatMap((node) => (isItem(node) ? [] : plainKey(page, node.tag)));
  const unwrapped = (node?: PageNode): PageNode | undefined =>
    node && jsonOf(node).type === 'array' ? node.children[0] : node;
  const isPlain = isFirst(usual.node, usual.row[0]);
  return (row) => {
    let node = isPlain ? row[0] : undefined;
    for (const key of keys) node = unwrapped(node?.children.find(({ tag }) => plainKey(page, tag) === key));
    const cell = node && textLength(node) && isFirst(node, row[0]) && cellAt(page, slot, { node, row });
    return cell && !cell.whole ? { cell, isSure: true } : undefined;
  };
}
