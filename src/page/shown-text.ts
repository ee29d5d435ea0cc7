import { hasFormat } from '../text/formats.ts';
import { fold } from '../text/words.ts';
import { withinPage } from './derived.ts';
import { innermost } from './leaves.ts';
import { nodesByTag, nodesInside } from './lookups.ts';
import type { Page, PageNode, Target } from './page.ts';
import { attributeOf, collapse, rawOf, textLength, textOf } from './page.ts';
import { Trait } from './traits.ts';

/** Text with one of these, within a value that has none, is no part of it. */
export const UNREAD = Trait.hidden | Trait.offscreen | Trait.struck;
const SPECIAL = UNREAD | Trait.decorative | Trait.raised;
/** A longer text is not searched for a copy of itself, nor for cents that stand apart. */
const SHORT = 80;
const FOOTNOTE = /^(?:\[.{1,12}\]|\(?(?:\d{1,3}|[a-z])(?:, ?\d{1,3})*\)?|[*†‡§]+)$/;
/** A unit that is squared or cubed, and the ten of a power of ten. */
const UNIT = /(?:^|[^\p{L}])(?:[kcmd]?m|ft|in|mi|yd|s)$/u;
const TEN = /[×x·*] ?10$/;

/** Of a text that stands twice, once for the eye and once for screen readers, the second is the better written. */
function withoutTwin(page: Page, node: PageNode, leaves: PageNode[]): PageNode[] {
  const letters = (some: PageNode[]): string => fold(some.map((leaf) => textOf(page, leaf)).join(''));
  const isDrawn = ({ traits }: PageNode): boolean => Boolean(traits & ~node.traits & Trait.decorative);
  const spoken = leaves.filter((leaf) => !isDrawn(leaf));
  const drawn = letters(leaves.filter(isDrawn));
  const offscreen = spoken.filter(({ traits }) => traits & ~node.traits & Trait.offscreen);
  const isTwin =
    drawn.length > 1 && (offscreen.length ? letters(offscreen) === drawn : letters(spoken).includes(drawn));
  return isTwin ? spoken : leaves.filter((leaf) => !offscreen.includes(leaf));
}

/** One of two copies under different names, as for a wide screen and a narrow one. */
function withoutCopy(page: Page, node: PageNode): PageNode {
  const [first, second, third] = innermost(node).children.filter(textLength);
  if (!first || !second || third || textLength(first) < 3 || textOf(page, first) !== textOf(page, second)) return node;
  const isCopy = attributeOf(first, 'class') !== attributeOf(second, 'class');
  return !isCopy ? node : first.textTraits & UNREAD ? second : first;
}

function readLeaves(page: Page, node: PageNode): PageNode[] {
  const all = (node.tag === '#text' ? [node] : nodesInside(nodesByTag(page, '#text'), node)).filter(textLength);
  const shown = all.filter(({ traits }) => !(traits & ~node.traits & (Trait.hidden | Trait.struck)));
  const read = withoutTwin(page, node, shown);
  return [read, shown, all].find(({ length }) => length) ?? [];
}

/** What stands between a text and the next piece of it, or undefined when that piece is a footnote's mark. */
function jointOf(text: string, piece: string, isRaised: boolean, isLastOfPrice: boolean): string | undefined {
  if (isLastOfPrice && /^\d\d(?!\d)/.test(piece) && /(?<![.,]\d?)\d$/.test(text))
    return /\.\d{3}$/.test(text) ? ',' : '.';
  if (!isRaised || (isLastOfPrice && /\d[.,]$/.test(text)) || (UNIT.test(text) && /^[23]$/.test(piece))) return '';
  if (TEN.test(text) && /^[-−]?\d+$/.test(piece)) return '^';
  return FOOTNOTE.test(piece) || (/\d$/.test(text) && /^[A-Z]{1,3}$/.test(piece)) ? undefined : '';
}

function composed(page: Page, whole: PageNode): string {
  const node = textLength(whole) <= SHORT ? withoutCopy(page, whole) : whole;
  const leaves = readLeaves(page, node);
  const isPrice = textLength(node) <= SHORT && hasFormat(textOf(page, node), 'price');
  let [text, end] = ['', 0];
  for (const [at, leaf] of leaves.entries()) {
    const piece = textOf(page, leaf);
    const isRaised = Boolean(leaf.traits & ~node.traits & Trait.raised);
    const isSpaced = page.text[end] === ' ' || page.text[leaf.textStart - 1] === ' ';
    const next = leaves[at + 1];
    const isLastOfPrice = isPrice && !(next && /^[.,]?\d/.test(textOf(page, next)));
    const joint = text && (isRaised || !isSpaced) ? jointOf(text.slice(-20), piece, isRaised, isLastOfPrice) : '';
    if (joint !== undefined) text += (joint || (text && isSpaced ? ' ' : '')) + piece;
    end = leaf.textEnd;
  }
  // An arrow that led from what is struck out goes with it.
  return node.textTraits & ~node.traits & Trait.struck ? text.replace(/^[→⇒⇨➔>/|]+ ?(?=.)/, '') : text;
}

const composedOnce = withinPage(composed);

/**
 * A node's text as a reader sees it: without what is hidden, doubled or struck out within it, without the marks of
 * footnotes, and with a separator before cents that only their style sets apart.
 */
export function shownText(page: Page, node: PageNode): string {
  const isPlain =
    !(node.textTraits & ~node.traits & SPECIAL) && (textLength(node) > SHORT || innermost(node).children.length < 2);
  return isPlain || !page.cues.layout ? textOf(page, node) : composedOnce(page, node);
}

/** Whether all of a node's text has a trait. */
export function isWholly(page: Page, node: PageNode, trait: number): boolean {
  if (node.traits & trait || !(node.textTraits & trait)) return Boolean(node.traits & trait);
  return page.nodes
    .slice(node.id, node.end)
    .every((leaf) => leaf.tag !== '#text' || !textLength(leaf) || leaf.traits & trait);
}

/** A target's text as a reader sees it, with its spaces collapsed. */
export function readTarget(page: Page, target: Target): string {
  return target.attribute ? collapse(rawOf(page, target)) : shownText(page, target.node);
}

/** Whether two texts of a node run together where no word or number would, as they do when a style sheet hides one. */
export function isGlued(page: Page, node: PageNode): boolean {
  const inner = innermost(node);
  if (!page.cues.layout || inner.children.length < 2 || textLength(inner) > SHORT) return false;
  const shown = shownText(page, node);
  return inner.children.some((child, at) => {
    const before = inner.children[at - 1];
    if (!before || before.textEnd !== child.textStart || ![before, child].some(({ attributes }) => attributes.length))
      return false;
    const joint = page.text.slice(child.textStart - 1, child.textStart + 1);
    const isCents = /^\d\d(?![\d.,])/.test(textOf(page, child)) && hasFormat(shown, 'price');
    return (
      (/^\d\d$/.test(joint) || (/^\p{Ll}\p{Lu}$/u.test(joint) && before.tag === child.tag)) &&
      !isCents &&
      !((before.textTraits | child.textTraits) & ~node.traits & SPECIAL)
    );
  });
}
