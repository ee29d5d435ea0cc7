import type { Comparison, Doubt } from '../inquiry.ts';
import { placeDoubts } from './place.ts';
import { priceDoubts } from './price.ts';
import { textDoubts } from './text.ts';

const DOUBTS: Doubt[] = [...priceDoubts, ...textDoubts, ...placeDoubts];

/** What a person should check before an option is believed. These are too rare in any corpus to be left to weights. */
export function doubtAbout(comparison: Comparison): string | undefined {
  return DOUBTS.map((doubt) => doubt(comparison)).find(Boolean) || undefined;
}
