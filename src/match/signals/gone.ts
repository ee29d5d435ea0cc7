import { Trait } from '../../page/traits.ts';
import { hasEmptyNamesake } from '../evidence/vacancy.ts';
import type { MatchedExample, Query } from '../query.ts';
import type { Weights } from '../score.ts';
import { blendOf, weighed } from '../score.ts';
import { named } from './slot-name.ts';

type GoneSignal = (matched: MatchedExample, query: Query) => number;

/**
 * How well a candidate must score to beat "the value is gone". Most of these say what evidence the example had:
 * the more it had, the more its successor should show.
 */
export const GONE_SIGNALS: Record<string, GoneSignal> = {
  gone: () => 1,
  hadSameContent: ({ sameContent, example }) => (example.value ? sameContent : 0),
  textIsStillThere: ({ sameContent, example }, { page }) =>
    example.value && page.text.includes(example.value.slice(0, 60)) ? sameContent : 0,
  leftEmpty: ({ example }, query) => Number(hasEmptyNamesake(query, example)),
  hadNames: ({ example }) => Math.max(0, ...Object.values(example.signature.names)),
  hadMarks: ({ example }) => Number(example.signature.marks.length > 0 && !example.attribute),
  wasAttribute: ({ example }) => Number(example.attribute !== undefined),
  hadTellingName: ({ example: { signature } }, query) => named({ query }, (word) => word in signature.names),
  hadMetadata: ({ example }) => Number(example.signature.metadata.length > 0),
  wasMainHeading: ({ example }) => Number(Boolean(example.signature.traits & Trait.mainHeading)),
  wasFirstItem: ({ example: { signature } }) => Number(signature.itemCount > 1 && signature.itemRank === 0),
};

/** The log-odds that a candidate must pass to beat "the value is gone". */
export function goneOdds(query: Query, weights: Weights): number {
  const [matched] = query.examples;
  const blend = blendOf(query, matched.sameTemplate);
  return Object.entries(GONE_SIGNALS).reduce((sum, [name, measure]) => {
    const weight = weighed(weights[name], blend);
    return weight ? sum + weight * measure(matched, query) : sum;
  }, 0);
}
