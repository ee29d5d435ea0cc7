import { leavesOf } from '../page/leaves.ts';
import { type Page, textOf } from '../page/page.ts';
import { shareStillThere } from '../page/tag-classes.ts';
import { Trait } from '../page/traits.ts';
import { SAME_CAPTION } from '../text/caption.ts';
import { formatOf } from '../text/formats.ts';
import { type Fingerprint, isDelivered, type Wrapper } from '../wrapper/index.ts';
import { callsItselfBlocked, isBlockText, looksBlocked } from './evidence/block-page.ts';
import { hadText } from './evidence/fingerprint.ts';
import { areInCard } from './evidence/items.ts';
import { secondSourceOn } from './evidence/metadata.ts';
import { hashOfText } from './evidence/texts.ts';
import type { Comparison } from './query.ts';
import type { Ranking } from './rank.ts';
import { likeness } from './signals/captions.ts';
import { isNowOneOfMany } from './vetoes/places.ts';

/** A page with less than this share of the labelled pages' text has lost its body. */
const SHRUNK = 0.4;
/** In characters: a menu, a footer and a few lines between. */
const SLIGHT = 3000;
/** Shares of the labelled page's tag and class pairs: a product that is only sold out keeps more than the first. */
const MOSTLY_KEPT = 0.85;
const PARTLY_KEPT = 0.6;

/** Whether nearly all the page's texts are the site's menus and footer, which the labelled page had too. */
function isBareFrame(page: Page, sketches: Fingerprint[]): boolean {
  const { all } = leavesOf(page);
  const fresh = all.filter(
    (leaf) => !sketches.some((fingerprint) => hadText(fingerprint, hashOfText(textOf(page, leaf)))),
  );
  return fresh.length <= 5 && all.length >= 3 * fresh.length;
}

/** Whether most slots that stood alone now turn up together in a card: this is a list of such things, not one of them. */
function isListOfThem(page: Page, rankings: readonly Ranking[]): boolean {
  const placed = rankings.flatMap(({ ranked: [best], status }) =>
    best && status !== 'missing' ? best.comparison : [],
  );
  const nodes = placed.filter(isNowOneOfMany).map(({ cell }) => cell.node);
  // With a headline that has changed its markup too, one card is enough.
  const least = rankings.some(({ status }) => status === 'ok') ? 2 : 1;
  return (
    nodes.length >= least &&
    nodes.length * 2 > placed.length - (2 - least) &&
    placed.length > 1 &&
    areInCard(page, nodes)
  );
}

/** Whether more than its place and its looks says that a value is the slot's. */
function isAnchored({ ranked: [best] }: Ranking): boolean {
  const it = best?.comparison as Comparison;
  return (
    Boolean(secondSourceOn(it.query.page, it.query.slot, it.cell.text)) ||
    likeness(it) >= SAME_CAPTION ||
    (formatOf(it.cell.text) ?? 'number') !== 'number'
  );
}

/** Whether the site's frame is there with most of the labelled page's middle gone: a notice in the shop's own layout. */
function isHollow(page: Page, sketches: Fingerprint[], details: readonly Ranking[]): boolean {
  const missing = details.filter(({ status, query }) => status === 'missing' && !query.slot.optional).length;
  const kept = Math.max(...sketches.map(({ looks }) => shareStillThere(page, looks)));
  const isSmaller = (share: number): boolean => sketches.every(({ length }) => page.text.length < share * length);
  if (details.some((ranking) => isDelivered(ranking) && isAnchored(ranking)) || !isSmaller(1)) return false;
  const rich = details.filter(({ query }) =>
    query.slot.examples.some(({ value, signature }) => formatOf(value) || signature.caption),
  );
  if (!rich.length || !(page.text.length < SLIGHT || kept > 0.5)) return false;
  // Plain texts that are still found may be the notice's own.
  const isMostlyGone =
    3 * missing >= 2 * details.length || (rich.length > 2 && rich.every(({ status }) => status === 'missing'));
  return missing > 1
    ? isMostlyGone && kept < MOSTLY_KEPT
    : missing === 1 && details.length < 3 && kept < PARTLY_KEPT && isSmaller(0.8);
}

/**
 * Whether this is a login wall, a consent page, an error page or a listing. Any page has a headline, so it is judged by the
 * other slots: few are found, and the page calls itself blocked or has shrunk to little.
 */
export function isOtherPage({ sketches = [] }: Wrapper, page: Page, rankings: readonly Ranking[]): boolean {
  const isHeadline = ({ query }: Ranking): boolean =>
    query.slot.examples.some(({ signature }) => signature.traits & Trait.mainHeading);
  const isNewCue = ({ ranked, query }: Ranking): boolean =>
    isBlockText(ranked[0]?.comparison.cell.text ?? '') && !query.slot.examples.some(({ value }) => isBlockText(value));
  const details = rankings.filter((ranking) => !isHeadline(ranking));
  const found = details.filter((ranking) => isDelivered(ranking) && !isNewCue(ranking));
  const shrunk = sketches.length > 0 && sketches.every(({ length }) => page.text.length < SHRUNK * length);
  const wasBlocked = sketches.some(({ barrier }) => barrier);
  if (found.some(({ query: { slot }, ranked }) => secondSourceOn(page, slot, ranked[0]?.comparison.cell.text ?? '')))
    return false;
  const isEmptied =
    details.length > 2 &&
    details.every(
      ({ status, query }) => status === 'missing' && !query.slot.optional && query.examples[0].sameTemplate === 1,
    );
  if (isEmptied || isListOfThem(page, rankings) || (page.cues.layout && isHollow(page, sketches, details))) return true;
  if (found.length * 3 > details.length) {
    // A paywall shows a price too. One or two finds on a strange template do not outweigh what the page says it is.
    const isFamiliar = found.some(({ ranked }) => ranked[0]?.comparison.sameTemplate);
    return found.length <= 2 && !isFamiliar && shrunk && !wasBlocked && callsItselfBlocked(page);
  }
  if (rankings.some((ranking) => isHeadline(ranking) && isNewCue(ranking))) return true;
  const isSlight = page.text.length < SLIGHT;
  // Many a full page has a password field in its header.
  const isBlocked = !wasBlocked && (isSlight || shrunk ? looksBlocked(page) : callsItselfBlocked(page));
  if (isBlocked) return shrunk || details.length > 0;
  return shrunk && !found.length && ((isSlight && details.length > 1) || isBareFrame(page, sketches));
}
