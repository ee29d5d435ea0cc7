import { SURE_CAPTION } from '../../../page/captions.ts';
import { Trait } from '../../../page/traits.ts';
import { formatOf } from '../../../text/formats.ts';
import type { Inquiry, Precedent } from '../inquiry.ts';
import { named } from './slot-name.ts';

type GoneSignal = (precedent: Precedent, inquiry: Inquiry) => number;

/**
 * How well an option must score to beat "the value is gone". Most of these say what evidence the example had:
 * the more it had, the more its successor should show.
 */
export const GONE_SIGNALS: Record<string, GoneSignal> = {
  always: () => 1,
  sameContent: ({ sameContent, example }) => (example.value ? sameContent : 0),
  textIsStillThere: ({ sameContent, example }, { page }) =>
    example.value && page.text.includes(example.value.slice(0, 60)) ? sameContent : 0,
  hadFormat: ({ example }) => Number((formatOf(example.value) ?? 'number') !== 'number'),

  hadCaption: ({ example }) => example.signature.captionStrength,
  hadNames: ({ example }) => Math.max(0, ...Object.values(example.signature.names)),
  hadMarks: ({ example }) => Number(example.signature.marks.length > 0 && !example.attribute),
  wasAttribute: ({ example }) => Number(example.attribute !== undefined),
  hadTellingName: ({ example: { signature } }, inquiry) => named({ inquiry }, (word) => word in signature.names),
  hadEchoes: ({ example }) => Number(example.signature.echoes.length > 0),
  wasMainHeading: ({ example }) => Number(Boolean(example.signature.traits & Trait.mainHeading)),
  wasFirstItem: ({ example: { signature } }) => Number(signature.itemCount > 1 && signature.itemRank === 0),
  captionIsGone: ({ example: { signature } }, { page }) =>
    Number(signature.captionStrength >= SURE_CAPTION && !page.text.includes(signature.caption ?? '')),
};
