import { suggestName } from '../../../learn/suggest-name.ts';
import type { Page, PageNode, Target } from '../../../page/page.ts';
import { readTarget } from '../../../page/shown-text.ts';
import { fold } from '../../../text/words.ts';

/** A record with no more texts than this may be one captioned value: a caption, the value and its unit. */
export const CAPTIONED_ROW = 3;

export const textsIn = ({ nodes }: Page, record: PageNode[]): PageNode[] =>
  record.flatMap(({ id, end }) => nodes.slice(id, end)).filter(({ tag }) => tag === '#text');

/** Whether a value is named by the start of its own short row, as Weight is in a table of facts. */
export function isFact(page: Page, row: PageNode[], target: Target): boolean {
  const texts = textsIn(page, row);
  const [node] = texts;
  if (!node || texts.length > CAPTIONED_ROW) return false;
  return fold(readTarget(page, { node })).startsWith(fold(suggestName(page, target)));
}
