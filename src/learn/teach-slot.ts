import { mean, spread } from '../common/collections.ts';
import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { cellsIn, chosenCell, firstCellsIn } from '../match/cells.ts';
import { evidenceOf } from '../match/evidence/column.ts';
import { fingerprintOf } from '../match/evidence/fingerprint.ts';
import { labelledKeysOf } from '../match/evidence/keys.ts';
import { keysHolding } from '../match/evidence/metadata.ts';
import { rejects } from '../match/evidence/place.ts';
import { findsExample } from '../match/locators/column.ts';
import { locatorsFor } from '../match/locators/corrections.ts';
import type { LabelledCells } from '../match/locators/list.ts';
import { inRows } from '../match/locators/list.ts';
import type { Cell } from '../match/query.ts';
import { SAMPLE_ROWS } from '../match/records/rivals.ts';
import { suggestRules, widenRules } from '../match/rules.ts';
import { outermost } from '../page/leaves.ts';
import type { Page } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import type { Row } from '../page/rows.ts';
import { isWholePage } from '../page/rows.ts';
import { surroundingsOf } from '../page/tag-classes.ts';
import { withoutCredentials } from '../text/credentials.ts';
import { formatOf } from '../text/formats.ts';
import { inlineCaption } from '../text/inline-caption.ts';
import { shapeOf } from '../text/words.ts';
import type { Example, Locator, Rule, Slot } from '../wrapper/index.ts';
import { KEPT } from '../wrapper/index.ts';
import { contextOf, seriesOf, withoutStaleKeys } from './context.ts';

/** What a form field holds is the user's, and so are a URL's credentials. Neither goes into a wrapper. */
function shareableText({ node, attribute, text }: Cell): string {
  return attribute === 'value' && node.tag === 'input' ? '' : withoutCredentials(text);
}

/** Between slots that read "Print ISBN: …" and "Ebook ISBN: …", the prefix is all that tells the values apart. */
export function withTellingPrefixPinned(slot: Slot, slots: Slot[]): Slot {
  const split = ({ examples: [example] }: Slot): [string | undefined, string] => {
    const caption = example?.signature.captionInside ? inlineCaption(example.value) : undefined;
    return [caption, shapeOf(example?.value.slice(caption?.length) ?? '')];
  };
  const [caption, shape] = split(slot);
  const isTelling =
    caption && slots.map(split).some(([theirs, theirShape]) => theirs && theirs !== caption && theirShape === shape);
  const pin = (rule: Rule): Rule =>
    rule.kind === 'prefix' && rule.text === caption ? { pinned: true, ...rule } : rule;
  return isTelling ? { ...slot, rules: slot.rules.map(pin) } : slot;
}

/** Makes room by forgetting the oldest example of a layout that has another, so that every layout keeps one. */
function bounded(examples: Example[]): Example[] {
  if (examples.length <= KEPT.examples) return examples;
  const layoutOf = ({ signature }: Example): string => `${signature.tagClass} ${signature.trail}`;
  const spare = examples.findLastIndex(
    (example, at) => examples.findIndex((other) => layoutOf(other) === layoutOf(example)) < at,
  );
  return examples.toSpliced(spare < 0 ? -1 : spare, 1);
}

export function withLocator<Own extends Locator>(locators: Own[], locator: Own): Own[] {
  const others = locators.filter(({ xpath, attribute }) => xpath !== locator.xpath || attribute !== locator.attribute);
  return [locator, ...others].slice(0, KEPT.locators);
}

function widenedRules({ examples, rules }: Slot, cells: [Cell, ...Cell[]]): Rule[] {
  const [first] = cells;
  // Rules made from a text with its secrets cut out would not fit the real one.
  const start = examples.length ? rules : shareableText(first) === first.text ? suggestRules(first) : [];
  return cells.reduce((widened, cell) => widenRules(widened, { ...cell, text: shareableText(cell) }), start);
}

/**
 * The slot, having learnt that these are its values in some of the records. It gains locators, the `proposed` ones if
 * there are any, unless one finds the values already.
 */
export function* withValues(
  page: Page,
  rows: readonly Row[],
  { slot, targets }: LabelledCells,
  proposed?: Locator[],
): Task<Slot> {
  const chosen = inRows(rows, targets, slot.scope).map((target) => chosenCell(page, slot, target)) as [Cell, ...Cell[]];
  if (!chosen.length) throw new InputError(`The label for "${slot.name}" heads no record.`);
  const lenient = { ...slot, rules: [], examples: chosen[0].text ? slot.examples : [] };
  const known = slot.locators.find((locator) => chosen.every((cell) => findsExample(page, lenient, locator, cell)));
  yield;
  const locators = proposed ?? (known ? [known] : locatorsFor(page, slot, rows, chosen));
  yield;
  // The same sample as in extraction, so that a page agrees with itself.
  const sample = [...new Set([...spread(rows, SAMPLE_ROWS), ...chosen.slice(0, 2).map(({ row }) => row)])];
  // Where the new locator finds little, it is a second form, and the column is what all of them find.
  const own = sample.map((row) => firstCellsIn(page, lenient, locators, row));
  const isSecondForm = mean(own, ({ length }) => length > 0) <= 0.5 && rows.length > 1;
  const found = isSecondForm
    ? sample.map((row) => firstCellsIn(page, lenient, [...locators, ...slot.locators], row))
    : own;
  const column = found.flatMap(([first]) => first ?? []);
  const isPage = isWholePage(chosen[0].row);
  if (!column.length && !isPage) throw new InputError(`The label for "${slot.name}" holds no text.`);
  // The first of many values is the example, since ranking looks for the first.
  const isWord = ({ text, attribute }: Cell): boolean =>
    !attribute && !/\d/.test(text) && !isPage && mean(column, (cell) => formatOf(cell.text) !== undefined) > 0.5;
  const first = (slot.many && isPage ? column[0] : [...chosen, ...column].find((cell) => !isWord(cell))) ?? chosen[0];
  const literals = [...new Set([...chosen.filter(isWord).map(({ text }) => text), ...(slot.literals ?? [])])].slice(
    0,
    KEPT.rejections,
  );
  // A locator goes first only when it must, so that the order of layouts stays.
  const isAhead =
    known &&
    !proposed &&
    chosen.every(({ row }) => slot.locators.find((each) => cellsIn(page, lenient, each, row).length) === known);
  const { signature, profile } = evidenceOf(page, slot, isPage ? [first] : (column as [Cell]), sample.length);
  const { id } = fingerprintOf(page);
  const keys = isPage && shareableText(first) ? keysHolding(page, first.text) : [];
  const example: Example = {
    value: shareableText(first).slice(0, KEPT.exampleLength),
    ...(first.attribute && { attribute: first.attribute }),
    path: absolutePath(page, first.node),
    page: id,
    surroundings: surroundingsOf(page, outermost(first.node)),
    ...(page.cues.keys
      ? { keys: labelledKeysOf(page, first.node, first.row, sample) }
      : contextOf(page, first, [...chosen, ...found.flat()])),
    // Through JSON, so that a wrapper equals its file and shares nothing with the page's caches.
    signature: JSON.parse(
      JSON.stringify({
        ...signature,
        series: isPage && slot.many ? seriesOf(page, found.flat()) : undefined,
        metadata: [...signature.metadata, ...keys],
      }),
    ),
  };
  const examples = bounded([
    example,
    ...slot.examples
      .filter((other) => other.page !== id || other.path !== example.path)
      .map((other) => (isPage ? withoutStaleKeys(page, other, first) : other)),
  ]);
  const profiles = slot.profiles?.filter(
    (other) => other.page !== id && examples.some((each) => each.page === other.page),
  );
  const rejected = slot.rejected?.filter(
    (rejection) => ![...chosen, ...column].some((cell) => rejects(page, rejection, cell)),
  );
  return {
    ...slot,
    locators: isAhead ? slot.locators : locators.reduceRight(withLocator, slot.locators),
    rules: widenedRules(slot, [first, ...[...chosen, ...found.flat()].filter((cell) => !literals.includes(cell.text))]),
    examples,
    ...(!isPage && { profiles: [{ ...structuredClone(profile), page: id }, ...(profiles ?? [])] }),
    ...(literals.length && { literals }),
    ...(rejected && { rejected }),
  };
}
