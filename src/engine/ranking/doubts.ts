import { SURE_CAPTION } from '../evidence/captions.ts';
import { isFormerPrice } from '../evidence/former-price.ts';
import { areInCard } from '../evidence/items.ts';
import { nameStems } from '../evidence/names.ts';
import { hashOfText } from '../evidence/texts.ts';
import { leavesOf } from '../page/leaves.ts';
import { Trait } from '../page/traits.ts';
import { formatOf } from '../rules/format.ts';
import { shapeOf, stemsOf } from '../text/words.ts';
import type { Comparison } from './inquiry.ts';
import { bare, hasNeighboursCaption, likeness } from './signals/captions.ts';
import { isFoundByName } from './signals/selector.ts';
import { hasTerms } from './signals/text.ts';

/** "Colour" and "Color" are above this likeness, and "Weight" and "Shipping weight" below. */
const SAME_CAPTION = 0.8;
/** In texts. */
const ADJACENT = 2;

type Doubt = (comparison: Comparison) => string | false;

const formerValue: Doubt = ({ was, now }) =>
  Boolean(~was.traits & now.traits & Trait.struck) && 'is struck out, or marked as a former price';

/** On an unchanged template, a new caption more likely means another fact than a new word for the same one. */
const anotherCaption: Doubt = (comparison) => {
  const { was, now, option, sameTemplate } = comparison;
  if (was.captionStrength < SURE_CAPTION || now.captionStrength < SURE_CAPTION) return false;
  // `class="price"` vouches for a price whose caption has become "Now".
  const xpath = isFoundByName(option) ? (option.strict?.locator.xpath ?? '') : '';
  if (
    !xpath.includes('following-sibling') &&
    stemsOf(was.caption ?? '').some((word) => nameStems(xpath.replace(/\W/g, ' ')).includes(word))
  )
    return false;
  const isReworded = (sameTemplate > 0.5 || option.strict?.alone) && likeness(comparison) < SAME_CAPTION;
  const isAnother = hasNeighboursCaption(comparison) || Boolean(isReworded);
  return isAnother && `has another caption, “${bare(now.caption ?? '')}”`;
};

/** Two prices side by side under one selector: only a style sheet tells which is charged. */
const rivalBeside: Doubt = ({ option, now, inquiry: { page, strict } }) => {
  const { before } = leavesOf(page);
  const isRival = ({ node, text }: Comparison['option']): boolean =>
    text !== option.text &&
    Math.abs((before[node.id] as number) - now.place) <= ADJACENT &&
    shapeOf(text.slice(0, 1)) === shapeOf(option.text.slice(0, 1)) &&
    formatOf(text) === 'price' &&
    !(node.traits & Trait.struck || isFormerPrice(page, node, text));
  return (
    option.strict?.alone === false &&
    now.itemCount === 1 &&
    strict.some(isRival) &&
    'stands beside another price that the selector finds too'
  );
};

const priceWithTerms: Doubt = (comparison) =>
  hasTerms(comparison) > 0 && 'is a price with terms attached, unlike the example';

/** When a value is removed, the one after it slides into its place. */
const slidUp: Doubt = ({ was, now, option, example, sameTemplate }) =>
  sameTemplate > 0.5 &&
  !isFoundByName(option) &&
  option.text !== example.value &&
  was.after !== now.after &&
  hashOfText(option.text) === was.after &&
  'is what used to come after the value';

/** "30" out of "30 minutes", when a site gives the number an element of its own. */
const lostUnit: Doubt = ({ was, now, option, example }) =>
  was.lineShare > 0.9 &&
  now.lineShare < 0.9 &&
  formatOf(option.text) === 'number' &&
  formatOf(example.value) !== 'number' &&
  'is a number without the rest of its line';

export const isNowOneOfMany = ({ was, now }: Comparison): boolean =>
  was.lookCount <= 2 && was.itemCount === 1 && now.lookCount > 2 && now.captionStrength < SURE_CAPTION;

/** The price of a related product, or of the first in a listing. */
const inCard: Doubt = (comparison) => {
  const { option, inquiry } = comparison;
  const isSuspect = isNowOneOfMany(comparison) && (option.strict?.alone === false || formatOf(option.text) === 'price');
  return isSuspect && areInCard(inquiry.page, [option.node]) && 'belongs to one item of a list, and stood alone before';
};

const DOUBTS = [formerValue, inCard, lostUnit, slidUp, priceWithTerms, anotherCaption, rivalBeside];

/** What a person should check before an option is believed. These are too rare in any corpus to be left to weights. */
export function doubtAbout(comparison: Comparison): string | undefined {
  return DOUBTS.map((doubt) => doubt(comparison)).find(Boolean) || undefined;
}
