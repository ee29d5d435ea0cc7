import { attributeOf, commonAncestor, type Page, type PageNode } from './page.ts';

/** Counters and comments often follow the end tags. */
const TRAILER_LENGTH = 10_000;

export const hasEndTags = (html: string): boolean => /<\/(?:body|html)\s*>/i.test(html.slice(-TRAILER_LENGTH));

export const isCutOff = (page: Page, node: PageNode): boolean => Boolean(page.cutOff?.has(node.source));

/** Whether the page ends where more of a series would stand: within what holds it, or in a further row like that. */
export function isSeriesCutOff(page: Page, first: PageNode, last: PageNode): boolean {
  if (!page.cutOff || !first.parent || !last.parent) return false;
  const holder = commonAncestor(first.parent, last.parent);
  const end = holder.parent?.children.at(-1);
  const isRow = end?.tag === holder.tag && attributeOf(end, 'class') === attributeOf(holder, 'class');
  return isCutOff(page, holder) || (isRow && isCutOff(page, end));
}
