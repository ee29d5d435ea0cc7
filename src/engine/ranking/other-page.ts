import { isDelivered, type Sketch, type Wrapper } from '../../model/index.ts';
import { isBarrierText, looksLikeBarrier } from '../evidence/barrier.ts';
import { hadText } from '../evidence/sketch.ts';
import { hashOfText } from '../evidence/texts.ts';
import { leavesOf } from '../page/leaves.ts';
import { type Page, textOf } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import type { Ranking } from './rank.ts';

/** A page with less than this share of the labelled pages' text has lost its body. */
const SHRUNK = 0.4;

/** Whether nearly all the page's texts are the site's menus and footer, which the labelled page had too. */
function isBareFrame(page: Page, sketches: Sketch[]): boolean {
  const { all } = leavesOf(page);
  const fresh = all.filter((leaf) => !sketches.some((sketch) => hadText(sketch, hashOfText(textOf(page, leaf)))));
  return fresh.length <= 5 && all.length >= 3 * fresh.length;
}

/**
 * Whether this is a login wall, a consent page or an error page. Any page has a headline, so it is judged by the
 * other slots: few are found, and the page calls itself a barrier or has shrunk to little.
 */
export function isOtherPage({ sketches = [] }: Wrapper, page: Page, rankings: readonly Ranking[]): boolean {
  const isHeadline = ({ inquiry }: Ranking): boolean =>
    inquiry.slot.examples.some(({ signature }) => signature.traits & Trait.mainHeading);
  const bestText = ({ ranked }: Ranking): string => ranked[0]?.comparison.option.text ?? '';
  const details = rankings.filter((ranking) => !isHeadline(ranking));
  const found = details.filter((ranking) => isDelivered(ranking) && !isBarrierText(bestText(ranking)));
  if (found.length * 3 > details.length) return false;
  const shrunk = sketches.length > 0 && sketches.every(({ length }) => page.text.length < SHRUNK * length);
  const headlineIsCue = rankings.some((ranking) => isHeadline(ranking) && isBarrierText(bestText(ranking)));
  const isNewBarrier = looksLikeBarrier(page) && !sketches.some(({ barrier }) => barrier);
  if (!details.length) return headlineIsCue || (shrunk && (isNewBarrier || isBareFrame(page, sketches)));
  return headlineIsCue || isNewBarrier || (shrunk && details.length > 1 && !found.length);
}
