import { leafBefore, nestOf } from '../../page/leaves.ts';
import { type Page, type PageNode, textLength, textOf } from '../../page/page.ts';
import { hasFormat } from '../../text/formats.ts';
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
