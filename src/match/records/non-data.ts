import { firstLeaves } from '../../page/builds.ts';
import { spanOf } from '../../page/grid.ts';
import { attributeOf, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { type Row, rowText } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import { isPlaceholder } from '../evidence/texts.ts';

const ADVERT_NAME = /(?:^|[\s_-])(?:ads?|advert(?:isement|ising)?|sponsored|promoted|anzeige|werbung)(?:$|[\s_-])/i;
const ADVERT_BADGE =
  /^(?:ad|advert(?:isement)?|sponsored|promoted|anzeige|gesponsert|annonce|sponsorisé|广告|広告|реклама)$/i;

/** Whether the element, or one that it only wraps, is named as an advert. */
export function isNamedAdvert(node: PageNode): boolean {
  const length = textLength(node);
  for (let at: PageNode | undefined = node; at; at = at.children.find((child) => textLength(child) === length))
    if (ADVERT_NAME.test(attributeOf(at, 'class') ?? '')) return true;
  return false;
}

/** What may stand among the records and be built like them, without being one. */
const NON_DATA = {
  advert: (page: Page, row: Row): boolean =>
    isNamedAdvert(row[0]) ||
    firstLeaves(page, row).some(
      (leaf) =>
        textLength(leaf) < 14 &&
        !(leaf.traits & (Trait.hidden | Trait.link)) &&
        leaf.parent?.tag !== 'td' &&
        ADVERT_BADGE.test(textOf(page, leaf)) &&
        textLength(leaf.parent as PageNode) === textLength(leaf),
    ),
  /** A table row all in bold, with no figure and no link. */
  header: (page: Page, row: Row): boolean =>
    row[0].tag === 'tr' &&
    textLength(row[0]) > 0 &&
    firstLeaves(page, row).every(({ traits }) => (traits & (Trait.bold | Trait.link)) === Trait.bold) &&
    !/\d/.test(textOf(page, row[0])),
  /** A table row of one cell that runs across the others' columns. */
  note: (_: Page, [node, next]: Row): boolean =>
    !next && node.tag === 'tr' && node.children.length === 1 && spanOf(node.children[0] as PageNode, 'colspan') > 1,
  footer: (_: Page, [node]: Row): boolean => node.parent?.tag === 'tfoot',
};

type NonDataKind = keyof typeof NON_DATA;
const KINDS = Object.keys(NON_DATA) as NonDataKind[];

/** The kinds of furniture that some records look like. On a classifieds site, every record is an advert. */
export const nonDataKindsAmong = (page: Page, rows: readonly Row[]): NonDataKind[] =>
  KINDS.filter((kind) => rows.some((row) => NON_DATA[kind](page, row)));

export const isNonData = (page: Page, row: Row, allowed: readonly string[] = []): boolean =>
  page.cues.layout && KINDS.some((kind) => !allowed.includes(kind) && NON_DATA[kind](page, row));

/** The records, without hidden ones that are a script's blank pattern or a copy of one that is shown. */
export function withoutHiddenCopies(page: Page, rows: Row[]): Row[] {
  const isHidden = ([{ traits }]: Row): boolean => Boolean(traits & Trait.hidden);
  if (!rows.some(isHidden)) return rows;
  const shown = new Set(rows.flatMap((row) => (isHidden(row) ? [] : rowText(page, row))));
  const isPattern = (row: Row): boolean => firstLeaves(page, row).some((leaf) => isPlaceholder(textOf(page, leaf)));
  return rows.filter((row) => !isHidden(row) || !(shown.has(rowText(page, row)) || isPattern(row)));
}
