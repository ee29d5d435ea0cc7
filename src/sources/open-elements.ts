import type { DefaultTreeAdapterTypes as Parsed } from 'parse5';
import { hasEndTags } from '../page/cut-off.ts';
import { MAY_STAY_OPEN } from '../page/tags.ts';

/**
 * The nodes that may have lost their end, given the innermost element that is open at the end of the text. A page is
 * cut off when an open element needs an end tag, unless it closes its body, and so has only forgotten one.
 */
export function cutOffNodes(text: string, innermost: Parsed.ParentNode | undefined): Set<Parsed.Node> | undefined {
  const open: Parsed.Element[] = [];
  for (let at = innermost; at && 'tagName' in at; at = at.parentNode ?? undefined) open.push(at);
  if (hasEndTags(text)) return undefined;
  if (open.every(({ tagName }) => MAY_STAY_OPEN.has(tagName))) return new Set();
  const last = open[0]?.childNodes.at(-1);
  return new Set(last?.nodeName === '#text' ? [last, ...open] : open);
}
