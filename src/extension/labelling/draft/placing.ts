import { commonAncestor, contains, type PageNode } from '../../../page/page.ts';
import { NEXT_SLOT } from '../../../wrapper/index.ts';
import { nodeAt } from '../frames/paths.ts';
import { type Click, type Draft, slotsOf } from './draft.ts';
import { isIn, pickedOf, type Reading, recordOf, valuesOf } from './reading.ts';

export const labelledNode = ({ page }: Reading, { xpath }: Click): PageNode => nodeAt(page, xpath) as PageNode;

/** The record that a node is in or, between records, that it extends. -1 for a node outside the list. */
function nearestRecord(reading: Reading, node: PageNode): number {
  const { records } = reading;
  const inside = recordOf(reading, node);
  const [first, last] = [records[0]?.[0], records.at(-1)?.[0]];
  if (inside >= 0 || !first || !last || first === last) return inside;
  if (node.id < last.id) {
    return contains(commonAncestor(first, last), node)
      ? records.findLastIndex(([start]) => (start as PageNode).id < node.id)
      : -1;
  }
  // The last record may run on over as many siblings as the one before it.
  const previous = records.at(-2)?.[0] as PageNode;
  const reach = previous.parent === last.parent ? last.index - previous.index : 1;
  return isIn(last.parent?.children.slice(last.index, last.index + reach) ?? [], node) ? records.length - 1 : -1;
}

/** Says which record a label is in, by the numbers that the other labels use, or that it stands once on the page. */
export function placed(reading: Reading, others: Click[], click: Click, opensRecord = false): Click {
  const { record: _, scope: __, ...label } = click;
  const node = labelledNode(reading, click);
  const at = opensRecord ? recordOf(reading, node) : nearestRecord(reading, node);
  if (click.slot === NEXT_SLOT || (at < 0 && !opensRecord && reading.records.length)) {
    return { ...label, scope: 'page' };
  }
  const numbered = others.filter(({ record }) => record !== undefined);
  const mate =
    at < 0 ? undefined : numbered.find((other) => nearestRecord(reading, labelledNode(reading, other)) === at);
  return { ...label, record: mate?.record ?? Math.max(-1, ...numbered.map(({ record = 0 }) => record)) + 1 };
}

export function asList(reading: Reading): Draft {
  const labels: Click[] = [];
  for (const label of reading.draft.labels) labels.push(placed(reading, labels, label));
  return { ...reading.draft, labels, repeats: true };
}

/** Labels for the other columns in a label's record, without which the engine would take it for the whole record. */
export function companionsOf(reading: Reading, label: Click): Click[] {
  const { page, draft, records } = reading;
  const { record } = label;
  const nodes = records[nearestRecord(reading, labelledNode(reading, label))];
  if (record === undefined || !nodes) return [];
  return slotsOf(draft).flatMap(({ name: slot, scope, part, many }) => {
    const labels = draft.labels.filter((other) => other.slot === slot);
    if (scope || part || !labels.length || labels.some((other) => other.record === record)) return [];
    const value = valuesOf(reading, slot).find(({ node }) => isIn(nodes, node));
    return value ? { ...pickedOf(page, value), slot, many, record } : [];
  });
}
