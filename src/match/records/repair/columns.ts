import { attributeOf, isElement, type Page, type PageNode, textLength } from '../../../page/page.ts';
import { inlineCaption } from '../../../text/inline-caption.ts';
import { LINK_ATTRIBUTES } from '../../../values/patterns.ts';
import { nodesOf, startOf, steadyClasses, XML_KEY } from '../likeness.ts';
import type { Cell, Row } from '../record.ts';
import { Branch } from './branch.ts';

/** Where HTML may keep a value that is not shown as text. */
const VALUE_ATTRIBUTE = /^(content|datetime|alt|title|aria-label)$/;

const HEADING = /^h\d$/;
const CAPTION_TAGS = new Set(['dt', 'th', 'label']);

/** What sets a node apart from siblings of its tag: a caption, a class or, in XML, its word-like attributes. */
function nameOf(page: Page, node: PageNode, isCaptioned: boolean): string {
  if (page.kind === 'xml') return node.attributes.flatMap(({ value }) => (XML_KEY.test(value) ? value : [])).join();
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
  const mayBe =
    page.kind === 'xml'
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
function canonicalColumns(page: Page, rows: Row[], attributes: ReadonlySet<string>): Cell[][] {
  const root = new Branch<Cell>();
  for (const row of rows) {
    const ranks = new Map<Branch<Cell>, number>();
    const next = (branch: Branch<Cell>): Branch<Cell> => {
      const rank = ranks.get(branch) ?? 0;
      ranks.set(branch, rank + 1);
      return branch.to(rank);
    };
    const paths = new Map<PageNode | null, Branch<Cell>[]>();
    for (const node of nodesOf(page, row)) {
      const above = paths.get(node.parent);
      const isOutermost = textLength(node) > 0 && (!above || textLength(node.parent as PageNode) !== textLength(node));
      if (!isOutermost && !isElement(node)) continue;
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
export function columnsIn(page: Page, rows: Row[], attributes: ReadonlySet<string>): Cell[][] {
  const least = rows.length > 5 ? 2 : 1;
  const holders = new Map<PageNode, Cell[][]>();
  return canonicalColumns(page, rows, attributes)
    .filter(({ length }) => length >= least)
    .sort((a, b) => b.length - a.length)
    .filter((cells) => {
      const [{ node, attribute }] = cells as [Cell];
      // A column that is only part of another is the same value in some of the records.
      const isPartOf = (other: Cell[]): boolean =>
        other[0]?.attribute === attribute &&
        (other.length === cells.length || cells.length < 0.5 * other.length) &&
        cells.every((cell) => other.some((theirs) => theirs.node === cell.node));
      if (holders.get(node)?.some(isPartOf)) return false;
      for (const cell of cells) if (!holders.get(cell.node)?.push(cells)) holders.set(cell.node, [cells]);
      return true;
    });
}
