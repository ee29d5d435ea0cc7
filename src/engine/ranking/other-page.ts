import { isDelivered, type Wrapper } from '../../model/index.ts';
import { isBarrierText, looksLikeBarrier } from '../evidence/barrier.ts';
import type { Page } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import type { Ranking } from './rank.ts';

/** A page with less than this share of the labelled pages' text has lost its body. */
const SHRUNK = 0.4;

/**
 * Whether this is a login wall, a consent page or an error page. Any page has a headline, so it is judged by the
 * other slots: few are found, and the page calls itself a barrier or has shrunk to little.
 */
export function isOtherPage({ sketches = [] }: Wrapper, page: Page, rankings: readonly Ranking[]): boolean {
  const isHeadline = ({ inquiry }: Ranking): boolean =>
    inquiry.slot.examples.some(({ signature }) => signature.traits & Trait.mainHeading);
  const textOf = ({ ranked }: Ranking): string => ranked[0]?.comparison.option.text ?? '';
  const details = rankings.filter((ranking) => !isHeadline(ranking));
  const found = details.filter((ranking) => isDelivered(ranking) && !isBarrierText(textOf(ranking)));
  if (found.length * 3 > details.length) return false;
  const shrunk = sketches.length > 0 && sketches.every(({ length }) => page.text.length < SHRUNK * length);
  const headlineIsCue = rankings.some((ranking) => isHeadline(ranking) && isBarrierText(textOf(ranking)));
  const isNewBarrier = looksLikeBarrier(page) && !sketches.some(({ barrier }) => barrier);
  if (!details.length) return headlineIsCue || (isNewBarrier && shrunk);
  return headlineIsCue || isNewBarrier || (shrunk && details.length > 1 && !found.length);
}
