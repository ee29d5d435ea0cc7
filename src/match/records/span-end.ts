import { kindOf, startOf } from '../../page/builds.ts';
import { leafCount } from '../../page/leaves.ts';
import type { Page, PageNode } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import { inlineCaption } from '../../text/inline-caption.ts';
import type { RecordLocator } from '../../wrapper/index.ts';
import { firstCellsIn } from '../cells.ts';
import type { Reader } from '../read.ts';

/** How much earlier in the other records a slot must stand to be out of order in this one. */
const EARLIER = 0.15;

/**
 * A span of siblings, cut where another record seems to begin without a first node that the selector knows: at a heading like its
 * own, at a caption that it has had, or at a slot that comes earlier in the other records.
 */
export function ownSpan(page: Page, row: Row, readers: Reader[], locator?: RecordLocator): Row {
  if (row.length < 3) return row;
  const places = new Map<number, number | undefined>();
  for (const { ranking, locators } of readers) {
    const [cell] = firstCellsIn(page, ranking.query.slot, locators, row);
    const { column, nowProfile } = ranking.ranked[0]?.comparison ?? {};
    const at = cell ? row.findLastIndex(({ id }) => id <= cell.node.id) : -1;
    if (at > 0) places.set(at, column && column.cells.length > 2 ? nowProfile?.place : undefined);
  }
  const captions = new Set<string | undefined>();
  const hasMany = readers.some(({ ranking }) => ranking.query.slot.many);
  const tests = locator?.steps?.at(-1)?.tests ?? [];
  const isKnownByFollower = tests.some((test) => test.kind === 'has' && test.steps[0]?.axis === 'following-sibling');
  const sampleFollowers =
    readers[0]?.ranking.query.rows.flatMap((other) => (other[0] === row[0] ? [] : other.slice(1, 2))) ?? [];
  const leaves = leafCount(page, row[0]);
  const isLikeStart = (node: PageNode): boolean =>
    node.tag === row[0].tag
      ? /^(dt|h\d)$/.test(node.tag) ||
        (isKnownByFollower && kindOf(page, node) === kindOf(page, row[0])) ||
        (node.tag === 'tr' &&
          leaves > 1 &&
          leafCount(page, node) === leaves &&
          node.children.length === row[0].children.length &&
          !sampleFollowers.some((other) => leafCount(page, other) === leaves))
      : node.children[0]?.tag === row[0].tag && /^(dt|h\d)$/.test(row[0].tag);
  let reached = 0;
  const end = row.findIndex((node, at) => {
    const caption = hasMany ? undefined : inlineCaption(startOf(page, node));
    const place = places.get(at) ?? reached;
    if (at && (!places.has(at) || node.tag === 'tr') && isLikeStart(node)) return true;
    if ((caption && captions.has(caption)) || place < reached - EARLIER) return true;
    captions.add(caption);
    reached = Math.max(reached, place);
    return false;
  });
  return end < 0 ? row : (row.slice(0, end) as Row);
}
