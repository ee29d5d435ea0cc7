import { remembered } from '../../../common/memo.ts';
import { withinPage } from '../../../page/derived.ts';
import type { Page } from '../../../page/page.ts';
import { captionLikeness, SAME_CAPTION } from '../../../text/caption.ts';
import { fold } from '../../../text/words.ts';
import type { Locator, Profile, Slot } from '../../../wrapper/index.ts';
import { nameStems, type Vector } from '../../evidence/names.ts';
import { stemsIn } from '../../evidence/texts.ts';
import type { CellValue } from './profile.ts';

/** A column of some records that might be a slot's. */
export interface Column {
  /** In a sample of the records. */
  readonly values: CellValue[];
  readonly profile: Profile;
  /** Set when one of the slot's locators finds it. `shadowed`: a newer locator finds other values. */
  readonly strict?: { locators: Locator[]; shadowed: boolean; ambiguous: number };
}

/** The words of a profile, in the forms in which they are compared. */
interface Terms {
  /** The names of the value's own elements and attribute. */
  readonly own: string[];
  /** Those names, and its caption's words. */
  readonly naming: string[];
  readonly around: Vector;
  readonly tags: Set<string>;
  readonly prefix: string | undefined;
}

/** A column beside what a slot's values were like: what a signal measures. */
export interface ColumnComparison {
  readonly slot: Slot;
  /** The stems of the slot's name. */
  readonly slotWords: string[];
  /** The wrapper's other columns. */
  readonly others: readonly Slot[];
  readonly column: Column;
  readonly was: Profile;
  readonly now: Profile;
  readonly wasTerms: Terms;
  readonly nowTerms: Terms;
  /** From 0 to 1: how alike their captions are. */
  readonly sameCaption: number;
}

const LONGEST_ABBREVIATION = 4;

/** Whether a header is cut short, as "W" and "Pts" are from "Won" and "Points". */
function abbreviates(short: string, long: string): boolean {
  const [letters, word] = [fold(short), fold(long)];
  if (!letters || letters.length > LONGEST_ABBREVIATION) return false;
  return (
    word.startsWith(letters) ||
    (!/.[aeiou]/.test(letters) && new RegExp(`^${[...letters].join('.*?')}`, 'u').test(word))
  );
}

const likenessTo = withinPage((_, old: string) =>
  remembered((caption) =>
    Math.max(captionLikeness(old, caption), abbreviates(old, caption) || abbreviates(caption, old) ? SAME_CAPTION : 0),
  ),
);

const localName = withinPage((_, tag: string) => fold(tag.slice(tag.indexOf(':') + 1)));

const termsOf = withinPage((page, { self, ancestors, attribute, caption, trail }: Profile): Terms => {
  const own = attribute ? [...Object.keys(self), ...nameStems(attribute)] : Object.keys(self);
  const tags = new Set<string>();
  for (const tag of trail.slice(1)) tags.add(localName(page, tag));
  if (attribute) tags.add(localName(page, attribute));
  return {
    own,
    naming: caption ? [...own, ...stemsIn(page, caption)] : own,
    around: Object.assign(Object.create(null), ancestors, self),
    tags,
    prefix: /^[^:]+(?=:)/.exec(trail.at(-1) ?? '')?.[0],
  };
});

/** Returns the function that sets a column beside each of a slot's profiles. */
export function comparerFor(page: Page, slot: Slot, slots: Slot[]): (column: Column) => ColumnComparison[] {
  const others = slots.filter((other) => other !== slot);
  const slotWords = nameStems(slot.name);
  return (column) => {
    const now = column.profile;
    return (slot.profiles?.length ? slot.profiles : [now]).map((was) => {
      const sameCaption =
        was.caption && now.caption ? (was.caption === now.caption ? 1 : likenessTo(page, was.caption)(now.caption)) : 0;
      const [wasTerms, nowTerms] = [termsOf(page, was), termsOf(page, now)];
      return { slot, slotWords, others, column, was, now, wasTerms, nowTerms, sameCaption };
    });
  };
}
