import { mean } from '../../common/collections.ts';
import { firstLeaves, nodesOf } from '../../page/builds.ts';
import { spanOf } from '../../page/grid.ts';
import { columnHeader } from '../../page/headers.ts';
import { leafCount } from '../../page/leaves.ts';
import { attributeOf, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { type Row, rowText } from '../../page/rows.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { ADVERT_BADGE, ADVERT_NAME } from '../../text/lexicon/adverts.ts';
import { ONWARD } from '../../text/lexicon/paging.ts';
import { isPlaceholder } from '../evidence/texts.ts';
import { totalsIn } from './totals.ts';

/** Whether the element, or one that it only wraps, is named as an advert. */
export function isNamedAdvert(node: PageNode): boolean {
  const length = textLength(node);
  for (let at: PageNode | undefined = node; at; at = at.children.find((child) => textLength(child) === length))
    if (ADVERT_NAME.test(attributeOf(at, 'class') ?? '')) return true;
  return false;
}

const NEIGHBOURS = 3;
/** What carousels call the slides that they repeat at either end. */
const CLONE = /clone|duplicate/;

/** Whether a record has a text that calls it an advert, where the records around it do not have a value. */
export function hasAdvertBadge(page: Page, row: Row): boolean {
  const isBadge = (node: PageNode): boolean => textLength(node) < 14 && ADVERT_BADGE.test(textOf(page, node));
  return firstLeaves(page, [row[0]]).some((leaf) => {
    const element = leaf.parent as PageNode;
    if (leaf.traits & (Trait.hidden | Trait.link) || element.tag === 'td' || !isBadge(element)) return false;
    const { tagClass } = tagClassesOf(page);
    const { parent, index, tag } = row[0];
    const near = parent?.children.slice(Math.max(0, index - NEIGHBOURS), index + NEIGHBOURS + 1) ?? [];
    const isValue = (node: PageNode): boolean =>
      tagClass[node.id] === tagClass[element.id] && node.index === element.index && !isBadge(node);
    return (
      mean(
        near.filter((other) => other !== row[0] && other.tag === tag),
        (other) => nodesOf(page, [other]).some(isValue),
      ) <= 0.5
    );
  });
}

/** What may stand among the records and be built like them, without being one. */
const NON_DATA = {
  advert: (page: Page, row: Row): boolean => isNamedAdvert(row[0]) || hasAdvertBadge(page, row),
  /** A table row of header cells, or all in bold with no figure and no link. */
  header: (page: Page, row: Row): boolean =>
    row[0].children.some((cell) => attributeOf(cell, 'role') === 'columnheader') ||
    (row[0].tag === 'tr' &&
      textLength(row[0]) > 0 &&
      ((row[0].children.length > 1 && row[0].children.every(({ tag }) => tag === 'th') && row.length === 1) ||
        (firstLeaves(page, row).every(({ traits }) => (traits & (Trait.bold | Trait.link)) === Trait.bold) &&
          !/\d/.test(textOf(page, row[0]))))),
  /** A table row of one cell that runs across the others' columns, or a last row that only offers more. */
  note(page: Page, [node, next]: Row): boolean {
    const [only, other] = node.children;
    const above = node.parent?.children.at(-1) === node ? node.parent.children.at(-2) : undefined;
    const offersMore =
      above && leafCount(page, above) > 2 && leafCount(page, node) === 1 && ONWARD.test(textOf(page, node));
    return !next && Boolean(offersMore || (node.tag === 'tr' && only && !other && spanOf(only, 'colspan') > 1));
  },
  total: (page: Page, [node, next]: Row): boolean =>
    !next && node.parent !== null && totalsIn(page, node.parent).has(node),
  footer: (_: Page, [node]: Row): boolean => node.parent?.tag === 'tfoot',
};

export type NonDataKind = keyof typeof NON_DATA;
const KINDS = Object.keys(NON_DATA) as NonDataKind[];

/** The kinds of non-data row that some records look like. On a classifieds site, every record is an advert. */
export const nonDataKindsAmong = (page: Page, rows: readonly Row[]): NonDataKind[] =>
  KINDS.filter((kind) => rows.some((row) => NON_DATA[kind](page, row)));

export const nonDataKindOf = (page: Page, row: Row, allowed: readonly string[] = []): NonDataKind | undefined =>
  page.cues.layout ? KINDS.find((kind) => !allowed.includes(kind) && NON_DATA[kind](page, row)) : undefined;

/** Whether a table's row says what its header does. */
function repeatsHeader(page: Page, [row]: Row): boolean {
  const [first] = row.children;
  const header = row.tag === 'tr' && first && columnHeader(first);
  return Boolean(
    header && textLength(header) === textLength(first) && textOf(page, header.parent as PageNode) === textOf(page, row),
  );
}

/** The records, without a repeated header, and without unseen ones that are a script's pattern or a copy of a shown one. */
export function withoutCopies(page: Page, all: Row[]): Row[] {
  const rows = all.filter((row) => !repeatsHeader(page, row));
  const isUnseen = ([node]: Row): boolean =>
    Boolean(node.traits & (Trait.hidden | Trait.decorative)) || CLONE.test(attributeOf(node, 'class') ?? '');
  if (!rows.some(isUnseen)) return rows;
  const seen = new Set(rows.flatMap((row) => (isUnseen(row) ? [] : rowText(page, row))));
  const isPattern = (row: Row): boolean => firstLeaves(page, row).some((leaf) => isPlaceholder(textOf(page, leaf)));
  return rows.filter((row) => {
    if (!isUnseen(row)) return true;
    const isCopy = seen.has(rowText(page, row));
    seen.add(rowText(page, row));
    return !isCopy && !isPattern(row);
  });
}
