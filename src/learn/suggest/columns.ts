import { mean } from '../../common/collections.ts';
import { columnsIn } from '../../match/searches/canonical-columns.ts';
import { innermost } from '../../page/leaves.ts';
import { type Page, textLength } from '../../page/page.ts';
import { byPlace, lengthOf, type Row, type RowTarget, rowHolding, rowsFrom } from '../../page/rows.ts';
import { readTarget } from '../../page/shown-text.ts';
import { Trait } from '../../page/traits.ts';
import { imageAddress, imageTarget } from '../../values/image.ts';
import { IMAGE_ATTRIBUTES } from '../../values/patterns.ts';
import { priceColumns } from './price-columns.ts';
import { isMost, LEAST_FILLED, type SuggestedColumn, UNSEEN } from './suggestion.ts';
import { seriesFrom, textColumns } from './text-columns.ts';

const ADDRESSES = new Set(['href', ...IMAGE_ATTRIBUTES]);
/** Outside a table, whose every column is wanted. */
const [MOST_TEXTS, MOST_LINKS] = [12, 2];
const MOST_TABLE_COLUMNS = 40;
/** In characters: a link on a text this long is surely the record's own. */
const TITLE_LENGTH = 40;

/** A table whose records run over several rows only lays them out. */
const isInTable = (cells: RowTarget[]): boolean =>
  isMost(cells, ({ row }) => row[0].tag === 'tr' && lengthOf(row) === textLength(row[0]));

/** The links that lead to a page of each record's own, that on its title first. Each address is taken once. */
function linkColumns(page: Page, all: RowTarget[][], texts: SuggestedColumn[]): SuggestedColumn[] {
  const titleLikeness = ({ node }: RowTarget): number =>
    Math.min(textLength(node) / TITLE_LENGTH, 1) + Number(Boolean(node.textTraits & Trait.heading));
  const worthOf = (cells: RowTarget[]): number => cells.length * (1 + mean(cells, titleLikeness) / 10);
  const [series, values] = [texts.filter(({ many }) => many), texts].map((columns) => {
    const nodes = columns.flatMap(({ cells, many }) =>
      cells.flatMap((cell) => (many ? seriesFrom(page, cell) : cell.node)),
    );
    return rowsFrom(nodes.sort(byPlace), false);
  }) as [Row[], Row[]];
  const isOn = (spans: Row[], { node }: RowTarget): boolean => rowHolding(spans, innermost(node)) !== undefined;
  const seen = new Set<string>();
  const columns: SuggestedColumn[] = [];
  for (const cells of all.toSorted((a, b) => worthOf(b) - worthOf(a))) {
    const addresses = cells.map((cell) => readTarget(page, cell)).filter((each) => !/^(?:#|javascript:)/.test(each));
    const isNew = 2 * new Set(addresses).size > cells.length && !isMost(addresses, (each) => seen.has(each));
    const isAside = isMost(
      cells,
      (cell) => Boolean(cell.node.traits & ~cell.row[0].traits & UNSEEN) || isOn(series, cell),
    );
    const isWanted =
      !columns.length ||
      isInTable(cells) ||
      (columns.length < MOST_LINKS && isMost(cells, (cell) => isOn(values, cell)));
    if (!isNew || isAside || !isWanted) continue;
    for (const address of addresses) seen.add(address);
    columns.push({ cells: cells as [RowTarget] });
  }
  return columns;
}

/** The fullest column of pictures that differ from record to record, as icons do not. */
function imageColumn(page: Page, all: RowTarget[][]): SuggestedColumn[] {
  const cells = all.find((own) => 3 * new Set(own.map(({ node }) => imageAddress(page, node))).size > 2 * own.length);
  return cells ? [{ cells: cells.map((cell) => ({ ...cell, ...imageTarget(cell.node) })) as [RowTarget] }] : [];
}

/** The columns that a reader would want of some records: texts in page order, then links and a picture. */
export function usefulColumns(page: Page, rows: Row[]): SuggestedColumn[] {
  const all = columnsIn(page, rows, ADDRESSES).filter(
    ({ length }) => length >= Math.max(2, LEAST_FILLED * rows.length),
  );
  const whose = (fits: (cell: RowTarget) => boolean): RowTarget[][] => all.filter(([cell]) => fits(cell as RowTarget));
  const placeOf = ({ cells }: SuggestedColumn): number =>
    mean(cells, ({ node, row }) => (node.textStart - row[0].textStart) / (lengthOf(row) + 1));
  const hasCards = page.cues.layout && !isInTable(rows.map((row) => ({ node: row[0], row })));
  const prices = priceColumns(page, hasCards ? rows : []);
  const shown = whose(({ attribute }) => !attribute);
  const texts = [...prices.columns, ...textColumns(page, shown, prices.claimed)]
    .filter(({ cells }, at) => at < (isInTable(cells) ? MOST_TABLE_COLUMNS : MOST_TEXTS))
    .sort((a, b) => placeOf(a) - placeOf(b));
  const links = whose(({ attribute }) => attribute === 'href');
  const images = whose(({ node, attribute = '' }) => node.tag === 'img' && ADDRESSES.has(attribute));
  return [...texts, ...linkColumns(page, links, texts), ...imageColumn(page, images)];
}
