import type { Field, List, Slot } from '../../model/index.ts';
import { hashOfText } from '../evidence/texts.ts';
import { type Page, textOf } from '../page/page.ts';
import { optionsIn } from './cells.ts';
import { firstLeaves } from './furniture.ts';
import type { Row } from './record.ts';

/** With fewer records passed over, they may all be of one kind by chance. */
const LEAST_PASSED = 6;

const textsIn = (page: Page, row: Row): string[] => firstLeaves(page, row).map((leaf) => textOf(page, leaf));

/** The text that marks a record as being of the kind that was passed over, if it is. */
export const passedMark = (page: Page, { passedOver }: Pick<List, 'passedOver'>, row: Row): string | undefined =>
  passedOver && textsIn(page, row).find((text) => hashOfText(text) === passedOver.text);

/**
 * Someone who skips many complete records of one kind, before and between the first of another that they label, may
 * want only that other.
 */
export function passedOverIn(page: Page, slots: Slot[], rows: Row[], chosen: Row[]): List['passedOver'] {
  const last = rows.findLastIndex((row) => chosen.includes(row));
  const passed = rows.slice(0, Math.max(0, last)).filter((row) => !chosen.includes(row));
  const isInterleaved = rows.findIndex((row) => chosen.includes(row)) < passed.length;
  if (passed.length < LEAST_PASSED || !isInterleaved) return undefined;
  const onlyIn = (ours: Row[], theirs: Row[]): string | undefined =>
    textsIn(page, ours[0] as Row).find(
      (text) =>
        /\p{L}{2}/u.test(text) &&
        !/\d/.test(text) &&
        ours.every((row) => textsIn(page, row).includes(text)) &&
        !theirs.some((row) => textsIn(page, row).includes(text)),
    );
  const mark = onlyIn(chosen, passed) && onlyIn(passed, chosen);
  // A record that lacks a value is skipped only because it has nothing to click.
  const isComplete = (row: Row): boolean =>
    slots.every((slot) => slot.locators.some((locator) => optionsIn(page, slot, locator, row).length));
  return mark && passed.every(isComplete) ? { text: hashOfText(mark) } : undefined;
}

/** The list, once the user has labelled some records and left out others. One of the skipped kind decides for all. */
export function withPassedOver(page: Page, { passedOver, ...list }: List, chosen: Row[], unwanted: Row[]): List {
  const isSkipped = (row: Row): boolean => Boolean(passedMark(page, { passedOver }, row));
  if (!passedOver || chosen.some(isSkipped)) return list;
  return { ...list, passedOver: unwanted.some(isSkipped) ? { ...passedOver, excluded: true } : passedOver };
}

/** A field of a record that may not be wanted: shown with its text, and not delivered. */
export const inQuestion = ({ items: _, ...field }: Field, mark: string): Field => ({
  ...field,
  status: 'uncertain',
  value: null,
  cause: `The labels skip every record that says “${mark.slice(0, 60)}”. Label one to read them all, or leave one out to drop them all.`,
});
