import { mapInSteps, type Task } from '../../common/task.ts';
import { clicked, type Place } from '../../learn/occurrences.ts';
import { isElement, type Page, type PageNode, rawOf, type Target, textLength, textOf } from '../../page/page.ts';
import { readTarget } from '../../page/shown-text.ts';
import { MONTH_LANGUAGES } from '../../text/lexicon/calendar.ts';
import { isLink } from '../../values/address.ts';
import { cleanValue } from '../../values/clean.ts';
import { readDate } from '../../values/date.ts';
import { monthNames } from '../../values/locale.ts';
import { readNumber } from '../../values/number.ts';
import type { Clean } from '../../wrapper/index.ts';

/** A place that shows a cell's value. */
export interface Hit extends Place {
  /** It does so only once it is read as this type. */
  type?: Clean['type'];
  /** It is the first of the cell's many values. */
  many?: boolean;
}

const LONGEST = { value: 3000, typed: 40 };
const PARTS_PER_CELL = 50;
const TARGETS_PER_STEP = 100;
const UNREAD_ATTRIBUTES = /^(class|style|on.*)$/;
const WORD = /[\p{L}\p{N}]/u;

/** Scrapers differ in the spaces and Unicode forms that they keep, and people change case. */
export const cellKey = (text: string): string =>
  text
    .normalize('NFKC')
    .replace(/[\s\u200b-\u200d\u2060]/g, '')
    .toLowerCase();

/** A cell that holds only a number, as a spreadsheet writes it with either decimal mark. */
export function numberIn(cell: string): number | undefined {
  const read = /^-?[\d.,' ０-９．]+$/.test(cell) ? readNumber(cell, { locale: 'en' }) : undefined;
  return read && 'value' in read ? read.value : undefined;
}

/** The days that a cell may mean, since a spreadsheet saves a date in its user's own order. */
export function datesIn(cell: string): string[] {
  const locales = cell.length <= LONGEST.typed && /\d{4}/.test(cell) && !/:/.test(cell) ? ['en-US', 'en-GB'] : [];
  const readings = locales.map((locale) => readDate(cell, { locale }));
  return [...new Set(readings.flatMap((read) => ('value' in read ? read.value : [])))];
}

function targetsOf(node: PageNode): Target[] {
  const attributes = node.attributes.filter(({ name, value }) => value && !UNREAD_ATTRIBUTES.test(name));
  const length = textLength(node);
  // Of nested nodes with the same text, the innermost element stands for all.
  const isValue = length > 0 && length <= LONGEST.value && node === clicked(node);
  return [...(isValue ? [{ node }] : []), ...attributes.map(({ name }) => ({ node, attribute: name }))];
}

const digitsOf = (text: string): string => text.replace(/\D/g, '');

/** Whether no element inside the target holds all its digits, and so is the number's better place. */
function ownsDigits(page: Page, { node, attribute }: Target): boolean {
  const digits = digitsOf(textOf(page, node));
  return (
    Boolean(attribute) || !node.children.some((child) => isElement(child) && digitsOf(textOf(page, child)) === digits)
  );
}

/** The page's values, by the key of each text that a cell could hold for them. */
export type HitIndex = Map<string, Hit[]>;

export function* indexHits(page: Page): Task<HitIndex> {
  yield* mapInSteps(MONTH_LANGUAGES, 1, monthNames);
  const hits: HitIndex = new Map();
  const add = (key: string, hit: Hit): void => void (hits.get(key)?.push(hit) ?? hits.set(key, [hit]));
  for (const [at, target] of (yield* mapInSteps(page.nodes, 10 * TARGETS_PER_STEP, targetsOf)).flat().entries()) {
    if (at % TARGETS_PER_STEP === 0) yield;
    const text = readTarget(page, target);
    add(cellKey(text), target);
    const canBeTyped = text.length <= LONGEST.typed && /\d/.test(text) && !isLink(target) && ownsDigits(page, target);
    for (const type of canBeTyped ? (['number', 'date'] as const) : isLink(target) ? [undefined] : []) {
      const read = cleanValue(page, { clean: { type } }, text, target);
      const key = 'value' in read ? cellKey(String(read.value)) : undefined;
      if (key && key !== cellKey(text)) add(key, { ...target, type });
    }
  }
  return hits;
}

/** The smallest node that holds a stretch of the page's text, with the stretch as a range of its raw text. */
function placeOfStretch(page: Page, start: number, end: number): Place {
  let node = page.root;
  while (node.children.length) node = node.children.find(({ textEnd }) => textEnd > start) as PageNode;
  while (node.parent && (node.textEnd < end || node.parent.children.length === 1)) {
    if (isElement(node) && node.textEnd >= end) break;
    node = node.parent;
  }
  const printed = [...rawOf(page, { node }).matchAll(/\S/g)];
  const rawAt = (offset: number): number =>
    printed[page.text.slice(node.textStart, offset).replaceAll(' ', '').length]?.index ?? 0;
  return { node, range: [rawAt(start), rawAt(end - 1) + 1] };
}

/** Where a cell stands as whole words within a longer text. */
export function partHits(page: Page, cell: string): Hit[] {
  const hits: Hit[] = [];
  const { text } = page;
  for (let at = text.indexOf(cell); at >= 0 && hits.length < PARTS_PER_CELL; at = text.indexOf(cell, at + 1)) {
    if (WORD.test((text[at - 1] ?? '') + (text[at + cell.length] ?? ''))) continue;
    const place = placeOfStretch(page, at, at + cell.length);
    if (textLength(place.node) <= LONGEST.value && textLength(place.node) > cell.length) hits.push(place);
  }
  return hits;
}

/** The nodes and attributes whose whole value is the cell's, or is the first in its list of values. */
export function wholeHits(index: HitIndex, cell: string): Hit[] {
  const at = (key: string): Hit[] => index.get(cellKey(key)) ?? [];
  const number = String(numberIn(cell) ?? cell);
  const [first = '', ...more] = cell.split(/; | \| |, ?/);
  const isList = more.length > 0 && number === cell && [first, ...more].every((piece) => at(piece).length);
  return [
    ...at(cell),
    ...(number === cell ? [] : at(number).map((hit) => ({ ...hit, type: 'number' as const }))),
    ...(at(cell).length ? [] : datesIn(cell).flatMap(at)).map((hit) => ({ ...hit, type: 'date' as const })),
    ...(isList ? at(first).map((hit) => ({ ...hit, many: true })) : []),
  ];
}
