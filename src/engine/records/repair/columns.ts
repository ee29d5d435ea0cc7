import { inlineCaption, LINK_ATTRIBUTES } from '../../../model/index.ts';
import { attributeOf, isElement, type Page, type PageNode, textLength } from '../../page/page.ts';
import { nodesOf, startOf, steadyClasses, XML_KEY } from '../likeness.ts';
import type { Cell, Row } from '../record.ts';

/** Where HTML may keep a value that is not shown as text. */
const VALUE_ATTRIBUTE = /^(content|datetime|alt|title|aria-label)$/;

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

function attributesOf(page: Page, node: PageNode, wanted: ReadonlySet<string>): string[] {
  const isValue = (name: string, value: string): boolean =>
    page.kind === 'xml'
      ? !name.startsWith('xmlns')
      : wanted.has(name) ||
        VALUE_ATTRIBUTE.test(name) ||
        (name.startsWith('data-') && !textLength(node) && value.length < 40) ||
        (LINK_ATTRIBUTES.includes(name) && wanted.size > 0);
  return node.attributes.flatMap(({ name, value }) => (value.trim() && isValue(name, value) ? name : []));
}

/**
 * XMLMiner's canonical tree of some records: each of its nodes is a column, with at most one cell in a record.
 * Siblings are merged in three ways: by tag and place, by name and place, and by name wherever it stands.
 */
export function columnsIn(page: Page, rows: Row[], attributes: ReadonlySet<string>): Cell[][] {
  const ids = new Map<string, number>();
  const idOf = (key: string): number => ids.get(key) ?? (ids.set(key, ids.size + 1).get(key) as number);
  const columns = new Map<string | number, Cell[]>();
  for (const row of rows) {
    const paths = new Map<PageNode | null, [plain: number, named: number]>();
    const ranks = new Map<string, number>();
    const ranked = (key: string): number => {
      const rank = (ranks.get(key) ?? 0) + 1;
      ranks.set(key, rank);
      return idOf(rank > 1 ? `${key} ${rank}` : key);
    };
    for (const node of nodesOf(page, row)) {
      const above = paths.get(node.parent);
      const hasText = textLength(node) > 0;
      const isOutermost = hasText && (!above || textLength(node.parent as PageNode) !== textLength(node));
      if (!isOutermost && !isElement(node)) continue;
      const name = node === row[0] ? '' : nameOf(page, node, isOutermost);
      const plain = ranked(`${above?.[0]} ${node.tag}`);
      const named = ranked(`${above?.[1]} ${node.tag}.${name}`);
      paths.set(node, [plain, named]);
      const keys = name || /^h\d$/.test(node.tag) ? [plain, named, ranked(`${node.tag}.${name}`)] : [plain, named];
      const add = (key: string | number, cell: Cell): void => {
        if (!columns.get(key)?.push(cell)) columns.set(key, [cell]);
      };
      if (isOutermost) for (const key of keys) add(key, { node, row });
      for (const attribute of attributesOf(page, node, attributes))
        for (const key of keys) add(`${key}@${attribute}`, { node, attribute, row });
    }
  }
  // A column that is only part of another is the same value in some of the records.
  const holders = new Map<string, Set<PageNode>[]>();
  const keyOf = ({ node, attribute }: Cell): string => `${node.id}@${attribute}`;
  const least = rows.length > 5 ? 2 : 1;
  return [...columns.values()]
    .filter(({ length }) => length >= least)
    .sort((a, b) => b.length - a.length)
    .filter((cells) => {
      const isPart = (nodes: Set<PageNode>): boolean =>
        (nodes.size === cells.length || cells.length < 0.5 * nodes.size) && cells.every(({ node }) => nodes.has(node));
      if (holders.get(keyOf(cells[0] as Cell))?.some(isPart)) return false;
      const own = new Set(cells.map(({ node }) => node));
      for (const cell of cells) holders.set(keyOf(cell), [...(holders.get(keyOf(cell)) ?? []), own]);
      return true;
    });
}
