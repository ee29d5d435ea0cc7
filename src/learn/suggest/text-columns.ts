import { commonest, mean } from '../../common/collections.ts';
import { areNested } from '../../match/cells.ts';
import { isFormerPrice } from '../../match/evidence/prices.ts';
import { isPlaceholder } from '../../match/evidence/texts.ts';
import { EMPHASIS, nodesOf, steadyClasses } from '../../page/builds.ts';
import { SURE_CAPTION } from '../../page/caption-strength.ts';
import { captionOf } from '../../page/captions.ts';
import { isCell } from '../../page/grid.ts';
import { isScalar } from '../../page/json.ts';
import { innermost, leafCount, nestOf } from '../../page/leaves.ts';
import { attributeOf, contains, isElement, type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { holds, lengthOf, type Row, type RowTarget } from '../../page/rows.ts';
import { isWholly, readTarget, shownText } from '../../page/shown-text.ts';
import { INLINE_TAGS } from '../../page/tags.ts';
import { Trait } from '../../page/traits.ts';
import { formatOf } from '../../text/formats.ts';
import { fieldInMarkup } from '../suggest-name.ts';
import { isMost, LEAST_FILLED, type SuggestedColumn, UNSEEN } from './suggestion.ts';

/** The share of a column's cells that must be built alike for their parts to be columns. */
const REGULAR = 0.6;
/** The share of the records that have one text, from which on it is no data. */
const CONSTANT = 0.9;
const LONGEST_AMOUNT = 24;
const SHORTEST_PROSE = 80;
/** Many values with fewer different texts than this are each record's buttons. */
const LEAST_TAGS = 4;
const CUT = /(?<=\S)\s?(?:\.{3}|…)$/;
/** What is often the same all over one page, and differs on the next. */
const STATE = /^(?:availability|stock|status)$/;

const partsOf = (node: PageNode): PageNode[] => innermost(node).children.filter(textLength);
export const kindOf = (page: Page, node: PageNode): string => `${node.tag} ${steadyClasses(page, node)[0]}`;
const isFootnoteMark = (node: PageNode): boolean =>
  ['sup', 'a'].every((tag) => nestOf(node).some((each) => each.tag === tag));

/** A value and the siblings after it that are built like it, as tags and authors are. */
export function seriesFrom(page: Page, { node, row }: RowTarget): PageNode[] {
  if (!isElement(node) || isCell(node) || EMPHASIS.has(node.tag)) return [node];
  const series = [node];
  const siblings = (node.parent as PageNode).children;
  for (let next = siblings[node.index + 1]; next && holds(row, next); next = siblings[next.index + 1]) {
    if (!leafCount(page, next)) continue;
    if (kindOf(page, next) !== kindOf(page, node)) break;
    series.push(next);
  }
  return series;
}

/** Whether the cells each start a series, whose length differs from record to record or whose tag names its items. */
function areSeries(page: Page, cells: RowTarget[]): boolean {
  const counts = cells.map((cell) => seriesFrom(page, cell).length);
  const isVaried = page.cues.names || commonest(counts, Number).length < CONSTANT * counts.length;
  return isVaried && mean(counts, (count) => count > 1) >= LEAST_FILLED;
}

/** Whether the parts of a node are the words of one sentence, or the digits and sign of one amount. */
export function isOneText(page: Page, node: PageNode): boolean {
  if (leafCount(page, node) < 2) return true;
  const [parts, text] = [partsOf(node), shownText(page, node)];
  const formats = parts.flatMap((part) => formatOf(shownText(page, part)) ?? []);
  if (formats.filter((format) => format === 'price').length > 1) return false;
  if (text.length <= LONGEST_AMOUNT && formatOf(text) && formats.every((format) => format === 'number')) return true;
  // A bold line above others is their title.
  const isTitled = isElement(parts[0] as PageNode) && innermost(node).children.some(({ tag }) => tag === 'br');
  // Within a link's own words, any inline element only marks some of them.
  const isLinkText = innermost(node).tag === 'a' && !parts.every(isElement);
  return !isTitled && parts.every((part) => !isElement(part) || (isLinkText ? INLINE_TAGS : EMPHASIS).has(part.tag));
}

/** Whether a column's texts are read whole. If not, their parts are columns. */
function areWhole(page: Page, cells: RowTarget[]): boolean {
  const nodes = cells.map(({ node }) => node);
  if (!page.cues.layout)
    return nodes.every((node) => (page.cues.keys ? isScalar(node) : !innermost(node).children.length));
  const firstParts = cells.flatMap(({ node, row }) =>
    partsOf(node)
      .slice(0, 1)
      .map((part) => ({ node: part, row })),
  );
  const isShort = mean(nodes, textLength) < SHORTEST_PROSE;
  const isLine = isMost(nodes, (node) => Boolean(innermost(node).traits & Trait.heading));
  if (isShort && !isLine && firstParts.length >= LEAST_FILLED * cells.length && areSeries(page, firstParts))
    return false;
  if (isMost(nodes, (node) => isOneText(page, node))) return true;
  const isFlowing = (node: PageNode): boolean =>
    partsOf(node).every((part) => !isElement(part) || INLINE_TAGS.has(part.tag) || part.tag === 'p');
  const isRegular =
    commonest(nodes, (node) => `${partsOf(node).map(({ tag }) => tag)}`).length >= REGULAR * nodes.length;
  return !isRegular && (!isShort || isLine) && isMost(nodes, isFlowing);
}

/** Whether most are links that say the same and lead to different places, as "Add to cart" does. */
function areButtons(page: Page, nodes: PageNode[]): boolean {
  const alike = commonest(nodes, (node) => shownText(page, node));
  const addresses = new Set(alike.flatMap(nestOf).flatMap((node) => attributeOf(node, 'href') ?? []));
  return (
    2 * alike.length > nodes.length &&
    addresses.size >= Math.max(LEAST_TAGS, alike.length) &&
    !/\d/.test(shownText(page, alike[0] as PageNode)) &&
    !isMost(alike, ({ textTraits }) => Boolean(textTraits & Trait.heading))
  );
}

/** A text that is the same in every record is a caption or a button, unless its cell, format or class makes it data. */
function isData(page: Page, { cells, many }: SuggestedColumn): boolean {
  const nodes = cells.flatMap((cell) => (many ? seriesFrom(page, cell) : cell.node));
  const texts = nodes.map((node) => shownText(page, node));
  if (isMost(texts, (text) => isPlaceholder(text) || !/[\p{L}\p{N}]/u.test(text) || /[:：]$/.test(text))) return false;
  if (isMost(cells, ({ node, row }) => isWholly(page, node, UNSEEN & ~row[0].traits))) return false;
  if (isMost(nodes, isFootnoteMark)) return false;
  if (page.cues.keys) return true;
  if (many) return new Set(texts).size >= LEAST_TAGS;
  const isCaptions = isMost(nodes, ({ tag }) => tag === 'dt') && new Set(texts).size < texts.length;
  if (isCaptions || areButtons(page, nodes)) return false;
  const [{ node }] = cells;
  const mayRepeat =
    node.tag === 'td' ||
    /^(?:date|price)$/.test(formatOf(texts[0] as string) ?? '') ||
    STATE.test(fieldInMarkup(nestOf(node)) ?? '');
  return (
    commonest(texts, String).length <= CONSTANT * texts.length || (mayRepeat && !(innermost(node).traits & Trait.link))
  );
}

/** The attribute of a cell, or of an element around it, that fits. */
function inAttribute(cell: RowTarget, attribute: string, fits: (value: string) => boolean): RowTarget[] {
  const node = nestOf(cell.node).find((each) => fits(attributeOf(each, attribute) ?? ''));
  return node ? [{ ...cell, node, attribute }] : [];
}

/** Titles that are cut short, or times such as "2 hours ago", may stand in full in an attribute. */
function inFull(page: Page, cells: RowTarget[]): RowTarget[] {
  const textIn = (cell: RowTarget): string => readTarget(page, cell);
  const titles = cells.flatMap((cell) =>
    inAttribute(cell, 'title', (title) => title.startsWith(textIn(cell).replace(CUT, ''))),
  );
  // Where only the cut ones have it, the attribute would lose the others.
  if (titles.length >= CONSTANT * cells.length && cells.some((cell) => CUT.test(textIn(cell)))) return titles;
  const times = cells.flatMap((cell) =>
    inAttribute(cell, 'datetime', (time) => time !== '' && formatOf(textIn(cell)) !== 'date'),
  );
  return times.length >= LEAST_FILLED * cells.length ? times : cells;
}

/**
 * A column's values in the records where they fill their box alone, as a price does that has no former price beside
 * it. `split` holds the columns of such boxes, the innermost first.
 */
function loneCells(page: Page, cells: RowTarget[], split: RowTarget[][]): RowTarget[] {
  const [{ node }] = cells as [RowTarget];
  const isCharged = (each: PageNode): boolean => {
    const text = shownText(page, each);
    return formatOf(text) === 'price' && !isFormerPrice(page, { node: each, text });
  };
  const isLike = (box: PageNode): boolean =>
    formatOf(shownText(page, node)) === 'price'
      ? isCharged(node) && isCharged(box)
      : nestOf(box).some((each) => kindOf(page, each) === kindOf(page, node));
  const boxes = split.find((own) => own.some((box) => contains(box.node, node))) ?? [];
  return boxes.filter(
    (box) =>
      // What fills its whole row is a notice among the records, such as "Free delivery over £50".
      textLength(box.node) < lengthOf(box.row) &&
      isOneText(page, box.node) &&
      cells.every(({ row }) => row !== box.row) &&
      isLike(box.node),
  );
}

/** Whether cells that only share a place have different captions, as when some records lack a fact or have it later. */
function mixesFacts(page: Page, cells: RowTarget[]): boolean {
  const captioned = cells.flatMap(({ node, row }) => {
    const caption = page.cues.layout ? captionOf(page, node) : undefined;
    return caption && caption.strength >= SURE_CAPTION && holds(row, caption.node) ? { row, text: caption.text } : [];
  });
  const usual = commonest(captioned, ({ text }) => text);
  const name = usual.length > 1 ? usual[0]?.text : undefined;
  // "Author" and "Authors" are one fact, as no record has both.
  const hasUsual = (row: Row): boolean =>
    nodesOf(page, row).some((node) => textLength(node) === name?.length && textOf(page, node) === name);
  return 2 * captioned.length > cells.length && captioned.some(({ row, text }) => text !== name && hasUsual(row));
}

/** Among prices, dates or numbers, a label on "Sold out" would make that a value, which is for the user to say. */
function rowsWithFigures(page: Page, cells: RowTarget[]): Row[] | undefined {
  const figures = cells.filter((cell) => /\d/.test(readTarget(page, cell)));
  const isOfFigures = isMost(cells, (cell) => /^(?:price|date|number)$/.test(formatOf(readTarget(page, cell)) ?? ''));
  return isOfFigures && figures.length < cells.length ? figures.map(({ row }) => row) : undefined;
}

/** Of all the columns of text in some records, those that hold each value once, and none that is `claimed`. */
export function textColumns(page: Page, all: RowTarget[][], claimed: RowTarget[]): SuggestedColumn[] {
  const taken = new Map<Row, PageNode[]>();
  const take = (row: Row, nodes: PageNode[]) => taken.set(row, [...(taken.get(row) ?? []), ...nodes]);
  for (const { row, node } of claimed) take(row, [node]);
  const isTaken = (cell: RowTarget): boolean => Boolean(taken.get(cell.row)?.some((node) => areNested({ node }, cell)));
  const split: RowTarget[][] = [];
  const depthOf = (cells: RowTarget[]): number => mean(cells, ({ node }) => node.depth);
  const outerFirst = all.toSorted((a, b) => b.length - a.length || depthOf(a) - depthOf(b));
  return outerFirst.flatMap((own): SuggestedColumn[] => {
    if (mean(own, isTaken) >= LEAST_FILLED || mixesFacts(page, own)) return [];
    if (!areWhole(page, own)) {
      split.unshift(own);
      return [];
    }
    const free = own.filter((cell) => !isTaken(cell)) as [RowTarget];
    const lone = isData(page, { cells: free }) ? loneCells(page, own, split).filter((cell) => !isTaken(cell)) : [];
    const cells = [...free, ...lone] as [RowTarget];
    const many = areSeries(page, cells);
    for (const cell of cells) take(cell.row, many ? seriesFrom(page, cell) : [cell.node]);
    if (!isData(page, { cells, many })) return [];
    if (many) return [{ cells, many, odd: lone[0]?.row }];
    const full = inFull(page, cells) as [RowTarget];
    return [{ cells: full, examples: rowsWithFigures(page, full), odd: lone[0]?.row }];
  });
}
