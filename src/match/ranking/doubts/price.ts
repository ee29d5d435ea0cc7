import { leavesOf } from '../../../page/leaves.ts';
import { Trait } from '../../../page/traits.ts';
import { formatOf } from '../../../text/formats.ts';
import { isFormerPrice } from '../../evidence/former-price.ts';
import type { Doubt, Option } from '../inquiry.ts';
import { priceSignals } from '../signals/price.ts';

/** In texts. */
const ADJACENT = 2;

/** Two prices side by side under one selector: only a style sheet tells which is charged. */
const rivalBeside: Doubt = ({ option, now, inquiry: { page, strict } }) => {
  const { before } = leavesOf(page);
  const isRival = ({ node, text }: Option): boolean =>
    text !== option.text &&
    Math.abs((before[node.id] as number) - now.place) <= ADJACENT &&
    formatOf(text) === 'price' &&
    !/\p{Ll}{4}/u.test(text) &&
    !(node.traits & (Trait.struck | Trait.hidden) || isFormerPrice(page, node, text));
  const isAmbiguous = option.strict?.alone === false && now.itemCount === 1;
  return isAmbiguous && strict.some(isRival) && 'stands beside another price that the selector finds too';
};

/** Each of these signals also stops an option that wins in spite of it. */
const decisive = Object.values(priceSignals).map(
  ({ measure, reason }): Doubt =>
    (comparison) =>
      measure(comparison) > 0 && reason,
);

export const priceDoubts: Doubt[] = [...decisive, rivalBeside];
