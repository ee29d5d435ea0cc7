import { mean } from '../../common/collections.ts';
import { remembered } from '../../common/memo.ts';
import { nodesOf, startOf, steadyClasses, XML_KEY } from '../../page/builds.ts';
import { withinPage } from '../../page/derived.ts';
import { attributeOf, isElement, type Page, type PageNode, textLength } from '../../page/page.ts';
import type { Row, RowTarget } from '../../page/rows.ts';
import { digitShare } from '../../text/digits.ts';
import { inlineCaption } from '../../text/inline-caption.ts';
import { LINK_ATTRIBUTES } from '../../values/patterns.ts';
import type { Slot } from '../../wrapper/index.ts';
import { cellAt } from '../cells.ts';
import type { Cell, MatchedExample, Search } from '../query.ts';
import { Branch } from './branch.ts';

/** Where HTML may keep a value that is not shown as text. */
const VALUE_ATTRIBUTE = /^(content|datetime|alt|title|aria-label)$/;

const HEADING = /^h\d$/;
const CAPTION_TAGS = new Set(['dt', 'th', 'label']);

/** What sets a node apart from siblings of its tag: a caption, a class or, in XML, its word-like attributes. */
function nameOf(page: Page, node: PageNode, isCaptioned: boolean): string {
  if (page.cues.names) return node.attributes.flatMap(({ value }) => (XML_KEY.test(value) ? value : [])).join();
  if (isCaptioned) {
    const before = node.parent?.children[node.index - 1];
    const isCaption =
      before && textLength(before) < 40 && (CAPTION_TAGS.has(before.tag) || page.text[before.textEnd - 1] === ':');
    const start = startOf(page, node);
    const caption = isCaption ? startOf(page, before) : start.includes(':') && inlineCaption(start);
    if (caption) return caption;
  }
  return steadyClasses(page, node)[0] ?? attributeOf(node, 'data-testid') ?? attributeOf(node, 'itemprop') ?? '';
}

function isValue(page: Page, node: PageNode, name: string, value: string, wanted: ReadonlySet<string>): boolean {
  const mayBe = page.cues.attributes
    ? !name.startsWith('xmlns')
    : wanted.has(name) ||
      VALUE_ATTRIBUTE.test(name) ||
      (name.startsWith('data-') && !textLength(node) && value.length < 40) ||
      (LINK_ATTRIBUTES.includes(name) && wanted.size > 0);
  return mayBe && value.trim() !== '';
}

/** Keys that no tag can be. */
const [BY_TAG, BY_NAME, ANYWHERE, ATTRIBUTES] = [0, 1, 2, 3];

/** XMLMiner's canonical tree. Siblings are merged by tag and place, by name and place, and by name wherever it stands. */
function canonicalTree(page: Page, rows: readonly Row[], attributes: ReadonlySet<string>): RowTarget[][] {
  const root = new Branch<RowTarget>();
  for (const row of rows) {
    const ranks = new Map<Branch<RowTarget>, number>();
    const next = (branch: Branch<RowTarget>): Branch<RowTarget> => {
      const rank = ranks.get(branch) ?? 0;
      ranks.set(branch, rank + 1);
      return branch.to(rank);
    };
    const paths = new Map<PageNode | null, Branch<RowTarget>[]>();
    for (const node of nodesOf(page, row)) {
      const above = paths.get(node.parent);
      const isOutermost = textLength(node) > 0 && (!above || textLength(node.parent as PageNode) !== textLength(node));
      if (!isOutermost && !isElement(node)) continue;
      // Some records of an old page have a value in a `font` that the others lack.
      if (above && node.tag === 'font' && node.children.length > 1) {
        paths.set(node, above);
        continue;
      }
      const name = node === row[0] ? '' : nameOf(page, node, isOutermost);
      const branches = [
        next((above?.[0] ?? root.to(BY_TAG)).to(node.tag)),
        next((above?.[1] ?? root.to(BY_NAME)).to(node.tag).to(name)),
      ];
      if (name || HEADING.test(node.tag)) branches.push(next(root.to(ANYWHERE).to(node.tag).to(name)));
      paths.set(node, branches);
      if (isOutermost) for (const branch of branches) branch.add({ node, attribute: undefined, row });
      for (const { name: attribute, value } of node.attributes) {
        if (!isValue(page, node, attribute, value, attributes)) continue;
        for (const branch of branches) branch.to(ATTRIBUTES).to(attribute).add({ node, attribute, row });
      }
    }
  }
  return root.filled;
}

/** The columns of some records, each with at most one cell in a record. The fullest come first. */
export function columnsIn(page: Page, rows: readonly Row[], attributes: ReadonlySet<string>): RowTarget[][] {
  const least = rows.length > 5 ? 2 : 1;
  const holders = new Map<PageNode, RowTarget[][]>();
  return canonicalTree(page, rows, attributes)
    .filter(({ length }) => length >= least)
    .sort((a, b) => b.length - a.length)
    .filter((cells) => {
      const [{ node, attribute }] = cells as [RowTarget];
      // A column that is only part of another is the same value in some of the records.
      const isPartOf = (other: RowTarget[]): boolean =>
        other[0]?.attribute === attribute &&
        (other.length === cells.length || cells.length < 0.5 * other.length) &&
        cells.every((cell) => other.some((theirs) => theirs.node === cell.node));
      if (holders.get(node)?.some(isPartOf)) return false;
      for (const cell of cells) if (!holders.get(cell.node)?.push(cells)) holders.set(cell.node, [cells]);
      return true;
    });
}

/** Columns that differ from the slot's by this much at a glance are not looked into. */
const FARTHEST = 3.5;
/** Nor are those that differ by this much more than the likest does. */
const LAG = 1.75;
const ROUGH_LAG = 1;
const MOST_COLUMNS = 9;
const MOST_ROUGH_COLUMNS = 5;

/** Unless attributes hold data, an address stays an address, and text never becomes one. */
function mayHold(page: Page, { example, profile }: MatchedExample, attribute: string | undefined): boolean {
  if (page.cues.attributes || example.attribute === attribute) return true;
  const isLink = LINK_ATTRIBUTES.includes(attribute ?? '');
  if (LINK_ATTRIBUTES.includes(example.attribute ?? ''))
    return isLink && (example.attribute === 'href') === (attribute === 'href');
  return !isLink || (profile.formats.url ?? 0) > 0.5;
}

/** A column as a slot reads it, with what is quick to tell of it. */
function glanceAt(page: Page, slot: Pick<Slot, 'part' | 'rules'>, targets: RowTarget[]) {
  const all = targets.map((target) => cellAt(page, slot, target)).filter((cell): cell is Cell => Boolean(cell?.text));
  const cells = slot.part && all.some(({ whole }) => !whole) ? all.filter(({ whole }) => !whole) : all;
  return {
    cells,
    length: mean(cells, ({ text }) => Math.log1p(text.length)),
    textLength: mean(cells, ({ node }) => Math.log1p(textLength(node))),
    digits: mean(cells, ({ text }) => digitShare(text.slice(0, 100))),
    distinct: Number(cells.length < 2 || cells.some(({ text }) => text !== cells[0]?.text)),
  };
}

/** All slots of a scope search one tree. */
const trees = withinPage((page, rows: readonly Row[]) =>
  remembered((slots: readonly Slot[]) => {
    const attributes = slots.flatMap(({ examples }) => examples.flatMap(({ attribute }) => attribute ?? []));
    return columnsIn(page, rows, new Set(attributes));
  }),
);
const plainGlance = withinPage((page, targets: RowTarget[]) => glanceAt(page, { rules: [] }, targets));

/** XMLMiner's search: of the columns of the records' canonical tree, those that are most like the slot's at a glance. */
export const canonicalColumns: Search = ({ page, slot, slots, rows, isRough }, matched) => {
  if (slot.scope) return [];
  const { example, profile: was } = matched;
  const isPlain = !slot.part && !slot.rules.some(({ pinned }) => pinned);
  const near = trees(
    page,
    rows,
  )(slots).flatMap((targets) => {
    const attribute = targets[0]?.attribute;
    if (!mayHold(page, matched, attribute)) return [];
    const now = isPlain ? plainGlance(page, targets) : glanceAt(page, slot, targets);
    const lengths = Math.abs(was.length - now.length);
    const distance =
      (example.attribute ? (lengths + Math.abs(was.textLength - now.textLength)) / 3 : lengths) +
      (example.attribute || was.formats.date ? 0.5 : 2) * Math.abs(was.digits - now.digits) +
      2 * Math.max(0, was.filled - now.cells.length / rows.length) +
      Math.max(0, was.distinct - now.distinct) +
      (example.attribute === attribute ? 0 : 0.5);
    return now.cells.length && distance < FARTHEST ? { cells: now.cells as [Cell], distance } : [];
  });
  // Where tags are names, one may tell a value that looks nothing like the labelled ones.
  const most = (isRough ? MOST_ROUGH_COLUMNS : MOST_COLUMNS) * (page.cues.names ? 3 : 1);
  near.sort((a, b) => a.distance - b.distance);
  const farthest = (near[0]?.distance ?? 0) + (isRough ? ROUGH_LAG : LAG);
  return near
    .slice(0, most)
    .filter(({ distance }) => distance < farthest || page.cues.names || rows.length < 2)
    .map(({ cells, distance }) => ({ cells, nearness: 1 - distance / FARTHEST }));
};
