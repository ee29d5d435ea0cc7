import { SURE_CAPTION } from '../page/captions.ts';
import { leavesOf } from '../page/leaves.ts';
import { type Page, textOf } from '../page/page.ts';
import { Trait } from '../page/traits.ts';
import { type Fingerprint, isDelivered, type Wrapper } from '../wrapper/index.ts';
import { callsItselfBlocked, isBlockText, looksBlocked } from './evidence/block-page.ts';
import { hadText } from './evidence/fingerprint.ts';
import { areInCard } from './evidence/items.ts';
import { hashOfText } from './evidence/texts.ts';
import type { Comparison } from './query.ts';
import type { Ranking } from './rank.ts';

/** A page with less than this share of the labelled pages' text has lost its body. */
const SHRUNK = 0.4;
/** In characters: a menu, a footer and a few lines between. */
const SLIGHT = 3000;

/** Whether nearly all the page's texts are the site's menus and footer, which the labelled page had too. */
function isBareFrame(page: Page, sketches: Fingerprint[]): boolean {
  const { all } = leavesOf(page);
  const fresh = all.filter(
    (leaf) => !sketches.some((fingerprint) => hadText(fingerprint, hashOfText(textOf(page, leaf)))),
  );
  return fresh.length <= 5 && all.length >= 3 * fresh.length;
}

const isNowOneOfMany = ({ was, now }: Comparison): boolean =>
  was.tagClassCount <= 2 && was.itemCount === 1 && now.tagClassCount > 2 && now.captionStrength < SURE_CAPTION;

/** Whether most slots that stood alone now turn up together in a card: this is a list of such things, not one of them. */
function isListOfThem(page: Page, rankings: readonly Ranking[]): boolean {
  const placed = rankings.flatMap(({ ranked: [best], status }) =>
    best && status !== 'missing' ? best.comparison : [],
  );
  const nodes = placed.filter(isNowOneOfMany).map(({ cell }) => cell.node);
  return nodes.length >= 2 && nodes.length * 2 > placed.length && areInCard(page, nodes);
}

/**
 * Whether this is a login wall, a consent page, an error page or a listing. Any page has a headline, so it is judged by the
 * other slots: few are found, and the page calls itself a barrier or has shrunk to little.
 */
export function isOtherPage({ sketches = [] }: Wrapper, page: Page, rankings: readonly Ranking[]): boolean {
  const isHeadline = ({ query }: Ranking): boolean =>
    query.slot.examples.some(({ signature }) => signature.traits & Trait.mainHeading);
  const isNewCue = ({ ranked, query }: Ranking): boolean =>
    isBlockText(ranked[0]?.comparison.cell.text ?? '') && !query.slot.examples.some(({ value }) => isBlockText(value));
  const details = rankings.filter((ranking) => !isHeadline(ranking));
  const found = details.filter((ranking) => isDelivered(ranking) && !isNewCue(ranking));
  const shrunk = sketches.length > 0 && sketches.every(({ length }) => page.text.length < SHRUNK * length);
  const wasBarrier = sketches.some(({ barrier }) => barrier);
  if (isListOfThem(page, rankings)) return true;
  if (found.length * 3 > details.length) {
    // A paywall shows a price too. One or two finds on a strange template do not outweigh what the page says it is.
    const isFamiliar = found.some(({ ranked }) => ranked[0]?.comparison.sameTemplate);
    return found.length <= 2 && !isFamiliar && shrunk && !wasBarrier && callsItselfBlocked(page);
  }
  if (rankings.some((ranking) => isHeadline(ranking) && isNewCue(ranking))) return true;
  const isSlight = page.text.length < SLIGHT;
  // Many a full page has a password field in its header.
  const isBlockPage = !wasBarrier && (isSlight || shrunk ? looksBlocked(page) : callsItselfBlocked(page));
  if (isBlockPage) return shrunk || details.length > 0;
  return shrunk && !found.length && ((isSlight && details.length > 1) || isBareFrame(page, sketches));
}
