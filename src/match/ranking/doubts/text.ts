import { SURE_CAPTION } from '../../../page/captions.ts';
import { bare, SAME_CAPTION } from '../../../text/caption.ts';
import { formatOf } from '../../../text/formats.ts';
import { stemsOf } from '../../../text/words.ts';
import { nameStems } from '../../evidence/names.ts';
import { isPlaceholder } from '../../evidence/texts.ts';
import type { Doubt } from '../inquiry.ts';
import { hasNeighboursCaption, likeness } from '../signals/captions.ts';
import { isFoundByName } from '../signals/selector.ts';

const placeholder: Doubt = ({ option, example }) =>
  isPlaceholder(option.text) && !isPlaceholder(example.value) && 'is a placeholder that the page has not filled in';

/** "30" out of "30 minutes", when a site gives the number an element of its own. */
const lostUnit: Doubt = ({ was, now, option, example }) =>
  was.lineShare > 0.9 &&
  now.lineShare < 0.9 &&
  formatOf(option.text) === 'number' &&
  formatOf(example.value) !== 'number' &&
  'is a number without the rest of its line';

/** On an unchanged template, a new caption more likely means another fact than a new word for the same one. */
const anotherCaption: Doubt = (comparison) => {
  const { was, now, option, sameTemplate } = comparison;
  if (was.captionStrength < SURE_CAPTION || now.captionStrength < SURE_CAPTION) return false;
  // `class="price"` vouches for a price whose caption has become "Now".
  const xpath = isFoundByName(option) ? (option.strict?.locator.xpath ?? '') : '';
  const names = xpath.includes('following-sibling') ? [] : nameStems(xpath.replace(/\W/g, ' '));
  if (stemsOf(was.caption ?? '').some((word) => names.includes(word))) return false;
  const isReworded = Boolean(sameTemplate > 0.5 || option.strict?.alone) && likeness(comparison) < SAME_CAPTION;
  return (isReworded || hasNeighboursCaption(comparison)) && `has another caption, “${bare(now.caption ?? '')}”`;
};

export const textDoubts: Doubt[] = [placeholder, lostUnit, anotherCaption];
