import { cached } from '../../common/memo.ts';
import type { PageNode } from '../../page/page.ts';
import { ancestorsOf, textLength, textOf } from '../../page/page.ts';
import { isGlued, isWholly, UNREAD } from '../../page/shown-text.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { oddHeadingsAfter } from '../../selectors/headings.ts';
import { isPositional } from '../../selectors/position.ts';
import { formatOf, hasFormat } from '../../text/formats.ts';
import type { Example, Slot } from '../../wrapper/index.ts';
import { FEW_WORDS } from '../box.ts';
import { textKind } from '../evidence/appearance.ts';
import { isFormerPrice, isPriceSlot, newTerms, termsOf } from '../evidence/prices.ts';
import { isPlaceholder } from '../evidence/texts.ts';
import type { Cell } from '../query.ts';
import type { CellContext, Veto } from './veto.ts';
import { isConfirmed } from './veto.ts';

export const NOT_SHOWN = 'is not shown on the page';
/** A hidden element with this much text is a section, such as a closed tab, and no stand-in for a value. */
const LEAST_SECTION = 60;
/** From this share on, a format is the column's. */
const USUAL = 0.7;
/** With this share of digits, a column's texts are figures with their units. */
const FIGURES = 0.2;

const had = ({ examples }: Slot, trait: number): boolean => examples.some(({ signature }) => signature.traits & trait);

/** Whether a value is hidden, and not as part of a section: a long one, or one that is folded away with its only caption. */
function isHiddenAlone({ page, slot }: CellContext, { node, row, text }: Cell): boolean {
  if (!isWholly(page, node, Trait.hidden)) return false;
  const top = ancestorsOf(node).findLast(({ traits }) => traits & Trait.hidden) ?? node;
  const isFolded = ({ value, signature: { caption } }: Example): boolean =>
    caption !== undefined &&
    value !== text &&
    textOf(page, top).includes(caption) &&
    page.text.indexOf(caption) === page.text.lastIndexOf(caption);
  const isSection = textLength(top) >= LEAST_SECTION || (!isPriceSlot(slot) && slot.examples.every(isFolded));
  return top.depth > row[0].depth && !isSection;
}

const unreadOf = cached(({ examples }: Slot): number[] => examples.flatMap((example) => example.unread ?? []));

/** What is wrong with a text itself. */
export const cellVetoes = {
  hidden: {
    rulesOut: true,
    ofCell: (cell, context) =>
      !cell.attribute && !had(context.slot, Trait.hidden) && isHiddenAlone(context, cell) && NOT_SHOWN,
  },
  formerPrice: {
    rulesOut: true,
    ofCell: (cell, { page, slot }) =>
      !had(slot, Trait.struck) &&
      (isPriceSlot(slot) ? isFormerPrice(page, cell) : !cell.attribute && isWholly(page, cell.node, Trait.struck)) &&
      'is struck out, or marked as a former price',
  },
  chargedPrice: {
    rulesOut: true,
    ofCell: (cell, { page, slot }) =>
      slot.examples.every(({ signature }) => signature.traits & Trait.struck) &&
      formatOf(cell.text) === 'price' &&
      !isFormerPrice(page, cell) &&
      'is a price that is charged, and the example was a former one',
  },
  priceWithTerms: {
    rulesOut: true,
    ofCell(cell, context) {
      const isPrice = isPriceSlot(context.slot) && hasFormat(cell.text, 'price');
      const terms = isPrice ? newTerms(context.slot, termsOf(context.page, cell)) : [];
      return (
        terms.length > (terms.length && isConfirmed(context, cell) ? FEW_WORDS : 0) &&
        'is a price with terms attached, unlike the example'
      );
    },
  },
  rivalInBox: { ofCell: ({ rival }) => rival },
  placeholder: {
    ofCell: ({ text }, { slot }) =>
      isPlaceholder(text) &&
      !slot.examples.some(({ value }) => isPlaceholder(value)) &&
      'is a placeholder that the page has not filled in',
  },
  unstyled: {
    ofCell({ node }, { page, slot }) {
      const unread = unreadOf(slot);
      if (page.cues.computedStyles || !unread.length) return false;
      const { tagClass } = tagClassesOf(page);
      const isBack = (part: PageNode): boolean => textLength(part) > 0 && unread.includes(tagClass[part.id] as number);
      const isUnstyled =
        !(node.textTraits & ~node.traits & UNREAD) && page.nodes.slice(node.id + 1, node.end).some(isBack);
      return isUnstyled && 'holds text that a style sheet hid when it was labelled, so it takes a browser to read';
    },
  },
  glued: {
    ofCell: ({ node, attribute }, { page, slot }) =>
      !attribute &&
      !slot.part &&
      !slot.examples.some((example) => example.isGlued) &&
      isGlued(page, node) &&
      'is two texts run together, of which a style sheet may hide one',
  },
  pastAnotherHeading: {
    ofCell: ({ node, row: [start] }, { page, slot }) =>
      slot.scope === 'heading' &&
      oddHeadingsAfter(page, node).some(
        (odd) => odd.end <= start.id && tagClassesOf(page).tagClass[odd.id] !== tagClassesOf(page).tagClass[start.id],
      ) &&
      'stands above another heading, which is built differently',
  },
  otherFormat: {
    ofCell({ text, attribute }, { slot, profile }) {
      const isLabelled = slot.literals?.includes(text) || slot.examples.some(({ value }) => value === text);
      if (attribute || /\d/.test(text) || isLabelled) return false;
      // One labelled value stands for the column of a page with no list.
      const formats =
        profile?.formats ??
        (slot.examples.every(({ value }) => /\d/.test(value)) ? { [textKind(slot.examples[0]?.value ?? '')]: 1 } : {});
      const isCounted = slot.locators.every(isPositional) && !slot.examples[0]?.signature.caption;
      const kind =
        ['price', 'date', 'number'].find((each) => (formats[each] ?? 0) >= USUAL) ??
        (isCounted && (profile?.digits ?? 0) >= FIGURES && 'figure');
      return kind && `is unlike the ${kind}s ${profile ? 'in the rest of its column' : 'that were labelled'}`;
    },
  },
} satisfies Record<string, Veto>;
