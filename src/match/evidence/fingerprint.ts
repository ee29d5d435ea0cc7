import { LONGEST_CAPTION } from '../../page/caption-strength.ts';
import { perPage } from '../../page/derived.ts';
import { leavesOf } from '../../page/leaves.ts';
import { type Page, textOf } from '../../page/page.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { hash } from '../../text/hash.ts';
import { inlineCaption } from '../../text/inline-caption.ts';
import type { Fingerprint } from '../../wrapper/index.ts';
import { looksBlocked } from './block-page.ts';
import { hashedStems, hashOfText, mainHeadingOf, titleOf } from './texts.ts';

const [SAMPLED_LOOKS, MOST_LOOKS] = [48, 400];
/** Hexadecimal digits in the filter for each text. With two bits a text, about one look-up in fifty is a false yes. */
const DIGITS_PER_TEXT = 3;
const [FEWEST_DIGITS, MOST_DIGITS] = [256, 4096];
const MOST_HASHES = MOST_DIGITS / 2;

const bitsOf = (textHash: number, digits: number): number[] =>
  [textHash, Math.imul(textHash, 0x9e3779b1) >>> 8].map((value) => value % (digits * 4));

export function filterOf(hashes: Set<number>): string {
  const digits = new Uint8Array(Math.min(MOST_DIGITS, Math.max(FEWEST_DIGITS, hashes.size * DIGITS_PER_TEXT)));
  for (const value of [...hashes].slice(0, MOST_HASHES)) {
    for (const bit of bitsOf(value, digits.length)) digits[bit >> 2] = (digits[bit >> 2] as number) | (1 << (bit & 3));
  }
  return Array.from(digits, (digit) => digit.toString(16)).join('');
}

/** Whether a text or a look, by its hash, stood on the labelled page. */
export function hadText({ texts }: Pick<Fingerprint, 'texts'>, textHash: number): boolean {
  return bitsOf(textHash, texts.length).every(
    (bit) => Number.parseInt(texts[bit >> 2] as string, 16) & (1 << (bit & 3)),
  );
}

export const titleWordsOf = perPage((page): number[] => [...new Set(hashedStems(titleOf(page)))].slice(0, 30));

export function mainHeadingHash(page: Page): number {
  const heading = mainHeadingOf(page);
  return heading ? hashOfText(textOf(page, heading)) : 0;
}

export const fingerprintOf = perPage((page): Fingerprint => {
  // The lowest hashes are a fair sample, and the same one for any page with the same looks.
  const looks = [...tagClassesOf(page).counts.keys()].sort((a, b) => a - b).slice(0, SAMPLED_LOOKS);
  const hashes = new Set([...tagClassesOf(page).counts.keys()].slice(0, MOST_LOOKS));
  for (const leaf of leavesOf(page).all) {
    if (hashes.size >= MOST_HASHES) break;
    const text = textOf(page, leaf);
    hashes.add(hashOfText(text)).add(hashOfText(inlineCaption(text.slice(0, LONGEST_CAPTION)) ?? text));
  }
  const texts = filterOf(hashes);
  return {
    id: hash(`${looks}${texts}`),
    looks,
    title: titleWordsOf(page),
    heading: mainHeadingHash(page),
    texts,
    length: page.text.length,
    barrier: looksBlocked(page),
  };
});
