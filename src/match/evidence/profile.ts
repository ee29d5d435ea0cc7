import { groupBy, mean } from '../../common/collections.ts';
import { withinPage } from '../../page/derived.ts';
import type { Page } from '../../page/page.ts';
import { textLength } from '../../page/page.ts';
import { lengthOf } from '../../page/rows.ts';
import { digitShare } from '../../text/digits.ts';
import { hash } from '../../text/hash.ts';
import { shapeOf, tokensOf } from '../../text/words.ts';
import { LINK_ATTRIBUTES } from '../../values/patterns.ts';
import type { Example, Profile, Slot } from '../../wrapper/index.ts';
import type { Cell } from '../query.ts';
import { textKind } from './appearance.ts';
import type { Vector } from './names.ts';

const MOST_KEYS = 6;
const MOST_VALUES = 12;
/** A longer text is read at its start and its end. */
const READ_LENGTH = 100;
const SHAPED_LENGTH = 40;
const UNCASED = /\p{Lo}/u;
const SIGN = /[^\p{L}\p{N}\s]/u;

export const factsOf = withinPage((_, text: string) => {
  const read = text.length > READ_LENGTH ? `${text.slice(0, READ_LENGTH - 20)} ${text.slice(-20)}` : text;
  let [words, capitals, signs] = [0, 0, 0];
  for (const token of tokensOf(read)) {
    if (token.length < 3 && SIGN.test(token)) signs++;
    else if (
      token.toLowerCase() !== token.toUpperCase() &&
      ++words &&
      token.toLowerCase().charCodeAt(0) !== token.charCodeAt(0)
    )
      capitals++;
  }
  return {
    kind: textKind(text),
    // The prefix keeps a hash from being an array index.
    shape: `#${hash(shapeOf(text.slice(0, SHAPED_LENGTH)).slice(0, 12)).toString(36)}`,
    hash: hash(read),
    digits: digitShare(read),
    capitals: capitals / (words || 1),
    isCaseless: UNCASED.test(read),
    signs: signs / (read.length || 1),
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
  const length = rounded(mean(texts, (text) => Math.log1p(text.length)));
  return {
    formats: isLink ? { url: 1 } : sharesOf(facts.map(({ kind }) => kind)),
    shapes: sharesOf(facts.map(({ shape }) => shape)),
    values: [...new Set(facts.map((each) => each.hash))].slice(0, MOST_VALUES),
    filled: 1,
    distinct: texts.length > 1 ? rounded((new Set(texts).size - 1) / (texts.length - 1)) : -1,
    length,
    textLength: length,
    digits: rounded(mean(facts, ({ digits }) => digits)),
    capitals: mean(facts, ({ isCaseless }) => isCaseless) > 0.5 ? -1 : rounded(mean(facts, ({ capitals }) => capitals)),
    signs: rounded(mean(facts, ({ signs }) => signs)),
    fragments: rounded(mean(texts, (text) => text.includes('#') && /^\S*#\S+$/.test(text))),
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

/** From 0 to 1: how alike two texts are in their kind, shape and digits. */
export function textLikeness(page: Page, one: string, other: string): number {
  const [a, b] = [factsOf(page, one), factsOf(page, other)];
  return mean([a.kind === b.kind, a.shape === b.shape, a.digits > 0 === b.digits > 0], Number);
}
