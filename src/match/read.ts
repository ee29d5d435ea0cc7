import { mean, spread } from '../common/collections.ts';
import { isCell } from '../page/grid.ts';
import { outermost } from '../page/leaves.ts';
import type { Page } from '../page/page.ts';
import { ancestorsOf, contains, isElement, textLength } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { isWholePage } from '../page/rows.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import { quote } from '../text/phrases.ts';
import { columnFor } from '../values/clean.ts';
import type { Field, Locator } from '../wrapper/index.ts';
import { isDelivered } from '../wrapper/index.ts';
import { mayShare } from './assign.ts';
import { cellsIn, firstCellsIn, followed, isNonValue } from './cells.ts';
import { appearanceOf, resemblance } from './evidence/appearance.ts';
import { isRejected, placeOf } from './evidence/place.ts';
import { textLikeness } from './evidence/profile.ts';
import { deliver, emptyField, withCaptionDropped } from './fields.ts';
import { correctedColumn } from './locators/corrections.ts';
import type { Cell, Column, Comparison } from './query.ts';
import type { Ranking } from './rank.ts';
import { recordSearch } from './records/search-record.ts';
import { shiftFinder } from './records/shifts.ts';
import { unitChecker } from './records/units.ts';
import type { Matcher } from './strategies.ts';
import { NOT_SHOWN } from './vetoes/cells.ts';
import { objectionToCell, settled } from './vetting.ts';

/** What a record has for a slot: its cells, why they are withheld, or neither. */
interface Content {
  readonly cells: Cell[];
  readonly objection?: string;
}

/** How one slot is read from each record. */
export interface Reader {
  readonly ranking: Ranking;
  /** None when the slot is withheld in all of them. */
  readonly locators: Locator[];
  /** Nearly every labelled record had the slot. */
  readonly isUsual?: boolean;
  find(row: Row): Content;
  /** Looks further in a record that seems to lack the slot. `taken` are the other slots' values there. */
  search(row: Row, taken: Cell[]): Content | undefined;
  fieldOf(content: Content): Field;
}

/** How much more like the column one of a record's several matches must be than the rest. */
const CLEAR_LEAD = 0.3;
const MOST_MATCHES = 12;
const USUAL = 0.9;

/** Of several matches in one record, the one that is clearly most like the column. */
function likest(page: Page, cells: Cell[], column: Column): Cell | undefined {
  const usual = column.cells.slice(0, 5).map((cell) => appearanceOf(page, cell));
  const likenessOf = (cell: Cell): number => mean(usual, (each) => resemblance(appearanceOf(page, cell), each, false));
  const [best, next] = cells
    .slice(0, MOST_MATCHES)
    .map((cell) => ({ cell, likeness: likenessOf(cell) }))
    .sort((a, b) => b.likeness - a.likeness);
  return best && next && best.likeness - next.likeness >= CLEAR_LEAD ? best.cell : undefined;
}

/** `isMoved`: the records themselves were repaired, and so is each value in them. */
export function readerFor(matcher: Matcher, ranking: Ranking, rows: readonly Row[], isMoved: boolean): Reader {
  const {
    page,
    strategy: { vetoes },
  } = matcher;
  const { comparison } = ranking.ranked[0] ?? {};
  const locators = comparison && isDelivered(ranking) ? correctedColumn(comparison, rows) : [];
  const [main] = locators;
  if (!comparison || !main) {
    const fieldOf = (): Field => emptyField(isDelivered(ranking) ? 'uncertain' : ranking.status);
    return { ranking, locators, find: () => ({ cells: [] }), search: () => undefined, fieldOf };
  }
  const { column, nowProfile, profile } = comparison;
  const slot = withCaptionDropped(ranking.query.slot, comparison.cell);
  const isVetted = vetoes.length > 0 && !isWholePage(comparison.cell.row);
  const isOwn = isVetted && !slot.many && !slot.scope;
  const context = { page, slot: ranking.query.slot, profile: column.cells.length > 3 ? nowProfile : profile };
  const shiftIn =
    isOwn && locators.length === 1 ? shiftFinder(page, main, column.cells, comparison.fingerprint) : undefined;
  const searchIn = isOwn ? recordSearch(matcher, comparison) : undefined;
  const otherUnit = isOwn ? unitChecker(page, column.cells) : undefined;
  const texts = columnFor(slot, () =>
    rows.flatMap((row) => firstCellsIn(page, slot, locators, row)).map(({ text }) => text),
  );

  function vetted(matches: Cell[]): Content {
    const cells = settled(vetoes, context, matches);
    if (slot.many || !cells.length) return { cells };
    const cell = cells.length === 1 ? cells[0] : isVetted && likest(page, cells, column);
    if (!cell) return { cells, objection: `is one of ${cells.length} matches in its record` };
    const objection = isVetted ? (objectionToCell(vetoes, cell, context)?.reason ?? otherUnit?.(cell)) : undefined;
    // For a reader, a record whose value is hidden has none.
    return objection === NOT_SHOWN || isRejected(page, slot, cell) ? { cells: [] } : { cells: [cell], objection };
  }

  function find(row: Row): Content {
    const shift = shiftIn?.(row);
    const targets = shift?.nodes?.map((node) => ({ node, attribute: main?.attribute }));
    if (targets) return vetted(cellsIn(page, slot, main as Locator, row, targets).map(followed));
    const cells = firstCellsIn(page, slot, locators, row);
    return shift
      ? { cells, objection: 'may be a neighbour’s, since its record has more or fewer parts than the others' }
      : vetted(cells);
  }

  function search(row: Row, taken: Cell[]): Content | undefined {
    const found = searchIn?.(row, taken);
    if (found && !found.isSure && !taken.length) return undefined;
    if (found && !found.isSure)
      return { cells: [found.cell], objection: 'may be the value, in a record that is built unlike the others' };
    return found && vetted([followed(found.cell)]);
  }

  function fieldOf({ cells, objection }: Content): Field {
    const [cell] = cells;
    if (!cell) return emptyField(objection ? 'uncertain' : 'missing');
    if (isNonValue(slot, cell.text))
      return {
        ...deliver(page, slot, [cell], 'ok'),
        status: 'missing',
        value: null,
        cause: undefined,
        isNonValue: true,
      };
    if (objection) {
      const field = deliver(page, { ...slot, many: false }, [cell], 'ok');
      return {
        ...field,
        status: 'uncertain',
        value: null,
        cause: `${quote(cell.text)} ${objection}.`,
        text: cell.text,
      };
    }
    const isAway = cell.isFollowed && !slot.accepted?.includes(placeOf(page, cell));
    return deliver(page, slot, cells as [Cell], isMoved || isAway ? 'repaired' : ranking.status, texts);
  }

  return { ranking, locators, isUsual: isOwn && profile.filled >= USUAL, find, search, fieldOf };
}

/** Of two slots that read one value in a record, the one whose column it is less like has none there. */
function withoutClashes(page: Page, readers: readonly Reader[], contents: Content[]): Content[] {
  const comparisonOf = (at: number): Comparison => (readers[at] as Reader).ranking.ranked[0]?.comparison as Comparison;
  const fitOf = (cell: Cell, at: number): number =>
    mean(spread(comparisonOf(at).column.cells, 5), (usual) => textLikeness(page, cell.text, usual.text));
  return contents.map((content, at) => {
    const [cell] = content.cells;
    const isRival = ({ cells: [other] }: Content, theirs: number): boolean =>
      theirs !== at &&
      other !== undefined &&
      other.node === cell?.node &&
      other.attribute === cell.attribute &&
      other.text === cell.text &&
      !isCell(other.node) &&
      !mayShare(comparisonOf(at), comparisonOf(theirs));
    const rival = contents.findIndex(isRival);
    if (!cell || rival < 0) return content;
    const lead = fitOf(cell, at) - fitOf(cell, rival);
    return lead >= CLEAR_LEAD
      ? content
      : lead <= -CLEAR_LEAD
        ? { cells: [] }
        : { cells: [cell], objection: 'fits another slot as well' };
  });
}

const countOf = (contents: readonly Content[]): number => contents.filter(({ cells }) => cells.length).length;

/** What the selectors find in a record. In one that has been put in a wrapper, they find more from within that. */
function foundIn(readers: readonly Reader[], row: Row): Content[] {
  const found = readers.map((reader) => reader.find(row));
  const [only, ...others] = row[0].children.filter(textLength);
  const isWrapped = row.length === 1 && !row.holes && !isWholePage(row) && only && isElement(only) && !others.length;
  if (!isWrapped || readers.every(({ isUsual }, at) => !isUsual || found[at]?.cells.length)) return found;
  const inner = foundIn(readers, [only]);
  return countOf(inner) > countOf(found)
    ? inner.map(({ cells, objection }) => ({ cells: cells.map((cell) => followed({ ...cell, row })), objection }))
    : found;
}

/** Whether a cell is in a box that has a second value of another slot, as a reply has its own author and text. */
function isOfInnerRecord(page: Page, { node, row }: Cell, readers: readonly Reader[], contents: Content[]): boolean {
  const { tagClass } = tagClassesOf(page);
  const boxes = ancestorsOf(outermost(node)).filter(({ depth }) => depth > row[0].depth);
  return readers.some((reader, at) => {
    const [own] = (contents[at] as Content).cells;
    const { many, scope } = reader.ranking.query.slot;
    if (!own || many || scope) return false;
    const isTwin = (other: Cell): boolean => other.node !== node && tagClass[other.node.id] === tagClass[own.node.id];
    return boxes.some((box) => !contains(box, own.node) && reader.find([box]).cells.some(isTwin));
  });
}

/** Each reader's field in one record. */
export function fieldsIn(page: Page, readers: readonly Reader[], row: Row): Field[] {
  const found = foundIn(readers, row);
  const contents = isWholePage(row) ? [...found] : withoutClashes(page, readers, found);
  for (const [at, reader] of readers.entries()) {
    const { cells, objection } = contents[at] as Content;
    const sought =
      !cells.length &&
      !objection &&
      reader.search(
        row,
        contents.flatMap((each) => each.cells),
      );
    if (sought) contents[at] = sought;
    const [cell] = (contents[at] as Content).cells;
    const { status, query } = reader.ranking;
    const isNew = sought || (status === 'repaired' && query.examples[0].sameTemplate === 1);
    if (cell && isNew && !isWholePage(row) && !query.slot.scope && isOfInnerRecord(page, cell, readers, found))
      contents[at] = { cells: [cell], objection: 'seems to belong to another record within this one' };
  }
  const usual = contents.filter((_, at) => readers[at]?.isUsual);
  const sure = usual.filter(({ objection }) => !objection);
  const isOwn = (at: number): boolean => !readers[at]?.ranking.query.slot.scope;
  const isFound = found.some(({ cells }, at) => isOwn(at) && cells.length);
  // A row that the selectors find nothing in, is a record only if it has most of the usual values.
  const isRecord = isFound || !usual.length || (2 * countOf(usual) > usual.length && 2 * countOf(sure) >= usual.length);
  return readers.map((reader, at) =>
    reader.fieldOf(isRecord || !isOwn(at) ? (contents[at] as Content) : { cells: [] }),
  );
}
