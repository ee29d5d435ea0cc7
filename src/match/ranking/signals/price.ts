import { Trait } from '../../../page/traits.ts';
import { formatOf } from '../../../text/formats.ts';
import { type Comparison, gained, type Signal } from '../inquiry.ts';
import { bareText } from './captions.ts';

const WORD = /\p{Ll}{2}|%/u;
/** What follows the amount of an instalment or a unit price. */
const PER = /^ ?(\/|(a|per|pro|par|al|im) \p{L})/u;

const wasPrice = ({ example }: Comparison): boolean => formatOf(example.value) === 'price';

export const priceSignals = {
  struckOut: {
    family: 'text',
    against: true,
    prior: 10,
    measure: (it) => Number(gained(it, Trait.struck)),
    reason: 'is struck out, or marked as a former price',
  },
  holdsFormerPrice: {
    family: 'text',
    against: true,
    prior: 10,
    measure: (it) => Number(gained(it, Trait.holdsStruck) && wasPrice(it)),
    reason: 'holds a struck-out price too',
  },
  priceWithTerms: {
    family: 'text',
    against: true,
    prior: 5,
    measure(it) {
      const { was, now, example, option, inquiry } = it;
      if (!wasPrice(it) || WORD.test(example.value) || formatOf(option.text) !== 'price') return 0;
      const following = inquiry.page.text.slice(option.node.textEnd, option.node.textEnd + 8);
      return Number(WORD.test(bareText(it)) || (was.lineShare > 0.9 && now.lineShare < 0.9 && PER.test(following)));
    },
    reason: 'is a price with terms attached, unlike the example',
  },
} satisfies Record<string, Signal>;
