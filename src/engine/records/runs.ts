import { inlineCaption } from '../evidence/captions.ts';
import type { Page } from '../page/page.ts';
import { optionsIn } from './cells.ts';
import type { Plan } from './fields.ts';
import { startOf } from './likeness.ts';
import type { Row } from './record.ts';

/** How much earlier in the other records a slot must stand to be out of order in this one. */
const EARLIER = 0.15;

/**
 * A run, cut where another record seems to begin without a first node that the selector knows: at a heading like its
 * own, at a caption that it has had, or at a slot that comes earlier in the other records.
 */
export function ownPart(page: Page, row: Row, plans: Plan[]): Row {
  if (row.length < 3) return row;
  const places = new Map<number, number>();
  for (const { slot, locators, column } of plans) {
    const [option] = locators.flatMap((locator) => optionsIn(page, slot, locator, row));
    const at = option ? row.findLastIndex(({ id }) => id <= option.node.id) : -1;
    if (at > 0 && column && column.values.length > 2) places.set(at, column.profile.place);
  }
  const captions = new Set<string | undefined>();
  const hasMany = plans.some(({ slot }) => slot.many);
  let reached = 0;
  const end = row.findIndex((node, at) => {
    const caption = hasMany ? undefined : inlineCaption(startOf(page, node));
    const place = places.get(at) ?? reached;
    if (at && node.tag === row[0].tag && /^(dt|h\d)$/.test(node.tag) && !places.has(at)) return true;
    if ((caption && captions.has(caption)) || place < reached - EARLIER) return true;
    captions.add(caption);
    reached = Math.max(reached, place);
    return false;
  });
  return end < 0 ? row : (row.slice(0, end) as Row);
}
