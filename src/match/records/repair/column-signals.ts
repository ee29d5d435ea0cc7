import { mean, spread } from '../../../common/collections.ts';
import { isPositional } from '../../../selectors/position.ts';
import { overlap } from '../../../text/likeness.ts';
import { fold } from '../../../text/words.ts';
import type { Locator } from '../../../wrapper/index.ts';
import { cosine, type Vector } from '../../evidence/names.ts';
import { failedRules } from '../../rules.ts';
import type { ColumnComparison } from './comparison.ts';
import { capped, signalsOf } from './signal.ts';

/** How much of two sets of shares is common to both. */
function common(a: Vector, b: Vector): number {
  let sum = 0;
  for (const key in a) sum += Math.min(a[key] as number, b[key] ?? 0);
  return sum;
}

/** One word starts the other, as "pub" does "published". */
const areAkin = (a: string, b: string): boolean => a.length > 2 && b.length > 2 && (a.startsWith(b) || b.startsWith(a));

/** The share of a slot's name that is among some words. */
const named = ({ slotWords }: ColumnComparison, words: string[]): number =>
  mean(slotWords, (word) => words.includes(word));

const foundBy = ({ column: { strict } }: ColumnComparison, positional: boolean): boolean =>
  Boolean(strict) && isPositional(strict?.locators[0] as Locator) === positional;

type Measured = 'length' | 'textLength' | 'digits' | 'capitals' | 'signs' | 'heading' | 'link' | 'place';
const differs =
  (key: Measured, most: number) =>
  ({ was, now }: ColumnComparison): number =>
    capped(Math.abs(now[key] - was[key]), most);

const sharedFormat = ({ was, now }: ColumnComparison): number =>
  common(was.formats, now.formats) - Math.min(was.formats.words ?? 0, now.formats.words ?? 0);

/** A date may be written in many ways, so its characters say little against it. */
const writtenDifferently =
  (key: Measured, most: number) =>
  (it: ColumnComparison): number =>
    differs(key, most)(it) * (1 - Math.min(it.was.formats.date ?? 0, it.now.formats.date ?? 0));

/** A caption tells a value wherever it stands. */
const moved = (it: ColumnComparison): number => differs('place', 1)(it) * (1 - it.sameCaption);
/** A table's columns are put in another order far more readily than a card's parts are. */
const isTabular = ({ now: { trail } }: ColumnComparison): boolean => trail[0] === 'tr';

const signal = signalsOf<ColumnComparison>();

export const COLUMN_SIGNALS = {
  foundByName: signal('structure', 5, 'is found by the stored selector', (it) => foundBy(it, false)),
  foundByPosition: signal('structure', 3, 'is in the same place in each record', (it) => foundBy(it, true)),
  shadowed: signal('structure', -4, 'a newer selector finds other values', ({ column }) =>
    Boolean(column.strict?.shadowed),
  ),
  ambiguous: signal('structure', -8, 'the selector finds several values in a record', ({ column }) =>
    capped((column.strict?.ambiguous ?? 0) - 0.2, 0.6),
  ),
  sameTags: signal('structure', 1.5, 'has the same tags as before', ({ wasTerms, nowTerms }) =>
    overlap(wasTerms.tags, nowTerms.tags),
  ),
  sameNames: signal('structure', 2, 'has the same names in the page’s code', ({ was, now }) =>
    cosine(was.self, now.self),
  ),
  similarNames: signal('structure', 3, 'has a similar name in the page’s code', ({ wasTerms, nowTerms }) =>
    wasTerms.own.some((word) => nowTerms.own.some((other) => areAkin(word, other))),
  ),
  namesAround: signal('structure', 1, 'is in a part of the record with the same names', ({ wasTerms, nowTerms }) =>
    cosine(wasTerms.around, nowTerms.around),
  ),
  slotName: signal(
    'structure',
    3,
    ({ slot }) => `is named like “${slot.name}”`,
    (it) => named(it, it.nowTerms.naming),
  ),
  slotTag: signal(
    'structure',
    6,
    ({ slot }) => `is an element called “${slot.name}”`,
    ({ slot, nowTerms }) => nowTerms.tags.has(fold(slot.name)),
  ),
  otherNamespace: signal(
    'structure',
    -1,
    'is in another namespace',
    ({ wasTerms, nowTerms: { prefix } }) => Boolean(prefix) && prefix !== wasTerms.prefix,
  ),
  deeper: signal('structure', -1, 'lies deeper in the record', ({ was, now }) =>
    capped(now.trail.length - was.trail.length, 4),
  ),
  slotNameAround: signal(
    'structure',
    1,
    ({ slot }) => `is in a part named like “${slot.name}”`,
    (it) => named(it, Object.keys(it.now.ancestors)),
  ),
  sameCaption: signal(
    'structure',
    4,
    ({ now }) => `is captioned “${now.caption}”, as before`,
    ({ sameCaption }) => sameCaption,
  ),
  otherCaption: signal(
    'structure',
    -4,
    ({ was, now }) => `is captioned “${now.caption}”, and not “${was.caption}”`,
    ({ was, now, sameCaption }) => (was.caption && now.caption ? (1 - sameCaption) ** 2 : 0),
  ),
  captionReplaced: signal('structure', -8, 'is in the old place, under another header', (it) =>
    foundBy(it, true) && it.was.caption && it.now.caption ? capped(0.5 - it.sameCaption, 0.5) : 0,
  ),
  neighboursCaption: signal(
    'structure',
    -8,
    'has the caption of another slot',
    ({ was, now, others }) =>
      Boolean(now.caption && now.caption !== was.caption) &&
      others.some(({ profiles }) => profiles?.some(({ caption }) => caption === now.caption)),
  ),
  headingDiffers: signal('structure', -1.5, 'only one of them is a heading', differs('heading', 1)),
  linkDiffers: signal('structure', -1.5, 'only one of them is a link', differs('link', 1)),
  otherPlace: signal('structure', -1.5, 'is in another part of the record', (it) => (isTabular(it) ? 0 : moved(it))),
  otherColumn: signal('structure', -1, 'is in another part of the row', (it) => (isTabular(it) ? moved(it) : 0)),
  wholeRecord: signal('structure', -8, 'is the whole record', ({ was, now }) =>
    now.trail.length === 1 && !now.attribute ? capped(now.blocks - was.blocks, 1) : 0,
  ),
  unseen: signal('structure', -8, 'is hidden or struck out', ({ was, now }) => capped(now.unseen - was.unseen, 1)),
  oneOfSeveral: signal('structure', -2, 'is one of several like it', ({ was, now }) =>
    capped(now.twins - was.twins, 1),
  ),
  movedToAttribute: signal(
    'structure',
    -2,
    'has moved between text and an attribute',
    ({ was, now }) => was.attribute !== now.attribute,
  ),
  sameValues: signal('text', 6, 'has the values that were labelled', ({ was, now }) =>
    capped(now.values.filter((value) => was.values.includes(value)).length, Math.max(2, was.values.length / 4)),
  ),
  sameFormat: signal('text', 3, 'has values of the same format', sharedFormat),
  otherFormat: signal(
    'text',
    -5,
    'has values of another format',
    ({ was, now }) => 1 - common(was.formats, now.formats),
  ),
  sameShape: signal('text', 2, 'has values of the same shape', ({ was, now }) => common(was.shapes, now.shapes)),
  lostShape: signal('text', -2, 'has values of another shape', ({ was, now }) =>
    was.formats.date || was.formats.words
      ? 0
      : capped(Math.max(...Object.values(was.shapes)) - common(was.shapes, now.shapes), 1),
  ),
  sameWords: signal('text', 2, 'has the same recurring words and signs', ({ was, now }) =>
    cosine(was.words, now.words),
  ),
  longer: signal('text', -4, 'has much longer values', ({ was, now }) => capped(now.length - was.length - 0.2, 2)),
  shorter: signal('text', -4, 'has much shorter values', ({ was, now }) => capped(was.length - now.length - 0.2, 2)),
  otherLinkText: signal('text', -2, 'is on a link with other text', (it) =>
    it.was.attribute && it.now.attribute ? differs('textLength', 2.5)(it) : 0,
  ),
  pointsInside: signal('text', -3, 'links to a part of a page', ({ was, now }) =>
    capped(now.fragments - was.fragments, 1),
  ),
  digitsDiffer: signal('text', -3, 'has another share of digits', writtenDifferently('digits', 0.6)),
  capitalsDiffer: signal('text', -1, 'is capitalised differently', writtenDifferently('capitals', 1)),
  signsDiffer: signal('text', -1, 'is punctuated differently', writtenDifferently('signs', 0.2)),
  repetitive: signal('text', -4, 'says the same in most records', ({ was, now }) =>
    now.distinct < 0 ? 0 : capped((was.distinct < 0 ? 0.7 : was.distinct) - now.distinct, 1),
  ),
  sparse: signal('text', -4, 'is absent from many records', ({ was, now }) => capped(was.filled - now.filled, 1)),
  fragment: signal('text', -2, 'is only part of a line', ({ was, now }) =>
    now.attribute ? 0 : capped(was.lineShare - now.lineShare, 1),
  ),
  manyBlocks: signal('text', -3, 'holds several values', ({ was, now }) =>
    now.attribute ? 0 : capped(now.blocks - was.blocks, 1),
  ),
  failsRules: signal('text', -1, 'fails the slot’s text rules', ({ slot: { rules }, column }) =>
    mean(spread(column.values, 2), (value) => failedRules(rules, value).length / (rules.length || 1)),
  ),
  /** The odds of any column against the slot's being gone. */
  always: signal('text', 0, '', () => 1),
};
