import { formatOf } from '../text/formats.ts';
import { isGenerated } from '../text/fragility.ts';
import type { Caption } from './caption-strength.ts';
import { LONGEST_CAPTION } from './caption-strength.ts';
import { isCell } from './grid.ts';
import { leafCount, nestOf, outermost } from './leaves.ts';
import type { Page, PageNode } from './page.ts';
import { attributeOf, textLength, textOf } from './page.ts';
import { Trait } from './traits.ts';

/** What a picture is called: its description, its file, or its last class. */
function iconName(node: PageNode): string | undefined {
  const attributes = [node, ...node.children].flatMap((each) => each.attributes);
  const names = ['alt', 'aria-label', 'title', 'href', 'xlink:href', 'src', 'class'].map((name) =>
    attributeOf({ attributes }, name),
  );
  return names
    .find(Boolean)
    ?.trim()
    .replace(/.*[/#]|\.\w+$/g, '')
    .split(/\s+/)
    .slice(names.slice(0, 3).some(Boolean) ? 0 : -1)
    .join(' ');
}

/** An icon before a short value is its caption, when the items beside it have other icons. */
export function iconCaptionOf(value: PageNode): Caption | undefined {
  const iconIn = (item: PageNode | undefined): PageNode | undefined =>
    item?.children.length === 2 && !textLength(item.children[0] as PageNode) && textLength(item)
      ? item.children[0]
      : undefined;
  const item = textLength(value) <= LONGEST_CAPTION ? nestOf(value).find(iconIn) : undefined;
  const node = iconIn(item);
  if (!item || !node) return undefined;
  const text = iconName(node);
  const beside = [-1, 1].flatMap((side) => iconIn(item.parent?.children[item.index + side]) ?? []);
  const isTelling =
    text && !isGenerated(text) && beside.length > 0 && beside.every((other) => iconName(other) !== text);
  return isTelling ? { node, text: text.slice(0, LONGEST_CAPTION), strength: 0.9 } : undefined;
}

/** The words after a figure name it, when the boxes beside its own are figures with other words: "3 beds", "2 baths". */
function captionBelow(page: Page, value: PageNode): Caption | undefined {
  const wordsIn = (box: PageNode | undefined): PageNode | undefined => {
    const [figure, words, more] = box && textLength(box) < LONGEST_CAPTION ? box.children.filter(textLength) : [];
    if (!figure || !words || more || leafCount(page, words) > 1) return undefined;
    const [amount, text] = [textOf(page, figure), textOf(page, words)];
    const format = formatOf(amount);
    const isFigure = amount.length < 12 && (format ? format === 'number' || format === 'price' : /^\d/.test(amount));
    const isOwnLink = words.textTraits & ~(box as PageNode).traits & Trait.link;
    return isFigure && /^\p{L}/u.test(text) && text.split(' ').length < 4 && !isOwnLink ? words : undefined;
  };
  const outer = outermost(value);
  const box = outer.parent;
  const node = box && !isCell(outer) && outer.textStart === box.textStart ? wordsIn(box) : undefined;
  if (!box || !node) return undefined;
  const text = textOf(page, node);
  const beside = [-1, 1].flatMap((side) => wordsIn(box.parent?.children[box.index + side]) ?? []);
  const isTelling =
    beside.length > 0 && beside.every((other) => other.tag === node.tag && textOf(page, other) !== text);
  return isTelling ? { node, text, strength: 0.9 } : undefined;
}

/** The label after a form's field, when it says that it is that field's. */
function labelAfter(page: Page, field: PageNode): Caption | undefined {
  const node = field.tag === 'input' ? field.parent?.children[field.index + 1] : undefined;
  const isOwn =
    node?.tag === 'label' && textLength(node) && attributeOf(node, 'for') === (attributeOf(field, 'id') ?? '');
  return node && isOwn ? { node, text: textOf(page, node).slice(0, LONGEST_CAPTION), strength: 1 } : undefined;
}

/** A caption that is not the text before its value. */
export const sideCaptionOf = (page: Page, value: PageNode): Caption | undefined =>
  iconCaptionOf(value) ?? captionBelow(page, value) ?? labelAfter(page, value);
