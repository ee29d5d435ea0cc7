import { cached } from '../../common/memo.ts';
import { innermost, leafBefore, leafCount, nestOf } from '../../page/leaves.ts';
import { type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import { formatOf, hasFormat } from '../../text/formats.ts';
import type { Slot } from '../../wrapper/index.ts';
import { cellAt } from '../cells.ts';
import type { Cell } from '../query.ts';
import { namesOf } from './names.ts';

/** Stems in class names. Style sheets strike these out, and style sheets are not read. */
const FORMER_NAME = /^(old|was|strike|struck|crosse|throug|previo|before|origin|compar|rrp|msrp|former)$/;
const FORMER_CAPTION = /^(was|rrp|msrp|uvp|statt|avant|antes|previously|(list|old|original|previous) price)\W*$/i;

/** Whether a price is marked, by its names or its caption, as one that is no longer charged. */
export function isFormerPrice(page: Page, node: PageNode, text: string): boolean {
  if (text.length > 40 || !hasFormat(text, 'price')) return false;
  const { words } = namesOf(page);
  const leaf = leafBefore(page, node);
  const named = [...nestOf(node), ...(node.parent && textLength(node.parent) < text.length + 15 ? [node.parent] : [])];
  const captions = [leaf ? textOf(page, leaf) : '', /^\p{L}[\p{L} ]*/u.exec(text)?.[0] ?? ''];
  return (
    named.some(({ id }) => words[id]?.some((word) => FORMER_NAME.test(word))) ||
    captions.some((caption) => FORMER_CAPTION.test(caption))
  );
}

const MOST_PRICE_NODES = 30;

/** Whether the slot was labelled on prices that are charged, with no former price in them. */
export const isChargedPrice = cached(
  ({ examples }: Slot): boolean =>
    examples.length > 0 &&
    examples.every(
      ({ value, signature }) => formatOf(value) === 'price' && !(signature.traits & (Trait.struck | Trait.holdsStruck)),
    ),
);

export const isStruck = (page: Page, node: PageNode): boolean =>
  Boolean(innermost(node).traits & Trait.struck) || isFormerPrice(page, node, textOf(page, node));

/** Whether a former price stands within the value, beside other text. */
export function holdsFormerPrice(page: Page, { node, attribute, text }: Cell): boolean {
  if (attribute || leafCount(page, node) < 2 || node.end - node.id > MOST_PRICE_NODES) return false;
  const prices = page.nodes.slice(node.id + 1, node.end).filter((each) => hasFormat(textOf(page, each), 'price'));
  return prices.some(
    (each) => textLength(each) < text.length && text.includes(textOf(page, each)) && isStruck(page, each),
  );
}

/** The one price in a value that is not a former one, or else the value as it is. */
function chargedPart(page: Page, slot: Slot, cell: Cell): Cell {
  if (!holdsFormerPrice(page, cell)) return cell;
  const { children } = innermost(cell.node);
  const [part, ...others] = children.filter((node) => hasFormat(textOf(page, node), 'price') && !isStruck(page, node));
  return (part && !others.length && cellAt(page, slot, { node: part, row: cell.row })) || cell;
}

/** Some values, without a struck-out one that stands beside or within the one that replaced it. */
export function currentCells(page: Page, slot: Slot, all: Cell[]): Cell[] {
  const cells = isChargedPrice(slot) ? all.map((cell) => chargedPart(page, slot, cell)) : all;
  const current = cells.length > 1 && !slot.many ? cells.filter(({ node }) => !isStruck(page, node)) : [];
  return current.length ? current : cells;
}
