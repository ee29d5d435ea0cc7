import { groupBy, mean } from '../../common/collections.ts';
import { withinPage } from '../../page/derived.ts';
import type { Page } from '../../page/page.ts';
import { textLength } from '../../page/page.ts';
import { lengthOf } from '../../page/rows.ts';
import { digitShare } from '../../text/digits.ts';
import { hash } from '../../text/hash.ts';
import { letteringOf } from '../../text/lettering.ts';
import { shapeOf } from '../../text/words.ts';
import { LINK_ATTRIBUTES } from '../../values/patterns.ts';
import type { Example, Profile, Slot } from '../../wrapper/index.ts';
import type { Cell } from '../query.ts';
import { kindIn } from './appearance.ts';
import type { Vector } from './names.ts';

const MOST_KEYS = 6;
const MOST_VALUES = 12;
/** A longer text is read at its start and its end. */
const READ_LENGTH = 100;
const SHAPED_LENGTH = 40;

export const factsOf = withinPage((page, text: string) => {
  const read = text.length > READ_LENGTH ? `${text.slice(0, READ_LENGTH - 20)} ${text.slice(-20)}` : text;
  const { words, capitals, signs, isCaseless } = letteringOf(read);
  return {
    kind: kindIn(page, text),
    // The prefix keeps a hash from being an array index.
    shape: `#${hash(shapeOf(text.slice(0, SHAPED_LENGTH)).slice(0, 12)).toString(36)}`,
    hash: hash(read),
    digits: digitShare(read),
    capitals: capitals / (words || 1),
    isCaseless,
    signs: signs / (read.length || 1),
    length: Math.log1p(text.length),
    isFragment: text.includes('#') && /^\S*#\S+$/.test(text),
  };
});

export const rounded = (value: number): number => Math.round(value * 100) / 100;

/** The share of each of the commonest keys. */
function sharesOf(keys: string[]): Vector {
  const shares: Vector = Object.create(null);
  const groups = [...groupBy(keys, String)].sort((a, b) => b[1].length - a[1].length);
  for (const [key, { length }] of groups.slice(0, MOST_KEYS)) shares[key] = rounded(length / keys.length);
  return shares;
}

function profileOfTexts(page: Page, texts: string[], attribute: string | undefined): Profile {
  const facts = texts.map((text) => factsOf(page, text));
  const isLink = !page.cues.attributes && LINK_ATTRIBUTES.includes(attribute ?? '');
  const values: number[] = [];
  const sums = { length: 0, digits: 0, capitals: 0, caseless: 0, signs: 0, fragments: 0 };
  for (const each of facts) {
    if (values.length < MOST_VALUES && !values.includes(each.hash)) values.push(each.hash);
    sums.length += each.length;
    sums.digits += each.digits;
    sums.capitals += each.capitals;
    sums.caseless += Number(each.isCaseless);
    sums.signs += each.signs;
    sums.fragments += Number(each.isFragment);
  }
  const count = texts.length || 1;
  return {
    formats: sharesOf(isLink ? ['url'] : facts.map(({ kind }) => kind)),
    shapes: sharesOf(facts.map(({ shape }) => shape)),
    values,
    filled: 1,
    distinct: count > 1 ? rounded((new Set(facts).size - 1) / (count - 1)) : -1,
    length: rounded(sums.length / count),
    textLength: rounded(sums.length / count),
    digits: rounded(sums.digits / count),
    capitals: sums.caseless / count > 0.5 ? -1 : rounded(sums.capitals / count),
    signs: rounded(sums.signs / count),
    fragments: rounded(sums.fragments / count),
    place: 0,
  };
}

/** What a column's values have in common. `records` is how many records they were looked for in. */
export function profileOf(page: Page, cells: readonly Cell[], records: number): Profile {
  const place = ({ node, row }: Cell): number =>
    Math.max(0, node.textStart - row[0].textStart) / Math.max(1, lengthOf(row) - textLength(node) + 1);
  const profile = profileOfTexts(
    page,
    cells.map(({ text }) => text),
    cells[0]?.attribute,
  );
  profile.filled = rounded(cells.length / records);
  profile.textLength = rounded(mean(cells, ({ node }) => Math.log1p(textLength(node))));
  profile.place = rounded(mean(cells, place));
  return profile;
}

/** The profile of an example's column. Outside a list the example is all of it. */
export function profileOfExample(
  page: Page,
  { profiles }: Slot,
  { page: id, value, attribute, signature }: Example,
): Profile {
  const known = profiles?.find((profile) => profile.page === id) ?? profiles?.at(-1);
  return known ?? { ...profileOfTexts(page, [value], attribute), length: Math.log1p(signature.length) };
}

/** How much of two sets of shares is common to both. */
export function commonShare(a: Vector, b: Vector): number {
  let sum = 0;
  for (const key in a) sum += Math.min(a[key] as number, b[key] ?? 0);
  return sum;
}

const TELLING_FORMATS = ['email', 'url', 'price', 'date'];

/** How much of two columns is in one format that says more than words or a number do. */
export const typedShare = (a: Profile, b: Profile): number =>
  TELLING_FORMATS.reduce((sum, format) => sum + Math.min(a.formats[format] ?? 0, b.formats[format] ?? 0), 0);

/** From 0 to 1: how alike two texts are in their kind, shape and digits. */
export function textLikeness(page: Page, one: string, other: string): number {
  const [a, b] = [factsOf(page, one), factsOf(page, other)];
  return mean([a.kind === b.kind, a.shape === b.shape, a.digits > 0 === b.digits > 0], Number);
}
