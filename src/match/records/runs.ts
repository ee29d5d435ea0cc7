import type { Page, PageNode } from '../../page/page.ts';
import { inlineCaption } from '../../text/inline-caption.ts';
import type { RecordLocator } from '../../wrapper/index.ts';
import { optionsIn } from './cells.ts';
import type { Plan } from './fields.ts';
import { kindOf, startOf } from './likeness.ts';
import type { Row } from './record.ts';

/** How much earlier in the other records a slot must stand to be out of order in this one. */
const EARLIER = 0.15;

/**
 * A run, cut where another record seems to begin without a first node that the selector knows: at a heading like its
 * own, at a caption that it has had, or at a slot that comes earlier in the other records.
 */
export function ownPart(page: Page, row: Row, plans: Plan[], locator?: RecordLocator): Row {
  if (row.length < 3) return row;
  const places = new Map<number, number | undefined>();
  for (const { slot, locators, column } of plans) {
    const [option] = locators.flatMap((locator) => optionsIn(page, slot, locator, row));
    const at = option ? row.findLastIndex(({ id }) => id <= option.node.id) : -1;
    if (at > 0) places.set(at, column && column.values.length > 2 ? column.profile.place : undefined);
  }
  const captions = new Set<string | undefined>();
  const hasMany = plans.some(({ slot }) => slot.many);
  const tests = locator?.steps?.at(-1)?.tests ?? [];
  const isKnownByFollower = tests.some((test) => test.kind === 'has' && test.steps[0]?.axis === 'following-sibling');
  const isLikeStart = (node: PageNode): boolean =>
    node.tag === row[0].tag &&
    (/^(dt|h\d)$/.test(node.tag) || (isKnownByFollower && kindOf(page, node) === kindOf(page, row[0])));
  let reached = 0;
  const end = row.findIndex((node, at) => {
    const caption = hasMany ? undefined : inlineCaption(startOf(page, node));
    const place = places.get(at) ?? reached;
    if (at && !places.has(at) && isLikeStart(node)) return true;
    if ((caption && captions.has(caption)) || place < reached - EARLIER) return true;
    captions.add(caption);
    reached = Math.max(reached, place);
    return false;
  });
  return end < 0 ? row : (row.slice(0, end) as Row);
}
