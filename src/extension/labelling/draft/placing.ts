import { headsRecords } from '../../../learn/records/heading-marks.ts';
import { commonAncestor, contains, type PageNode } from '../../../page/page.ts';
import { NEXT_SLOT } from '../../../wrapper/index.ts';
import { nodeAt } from '../frames/paths.ts';
import { type Click, type Draft, slotsOf } from './draft.ts';
import { type Evaluation, isIn, pickedOf, recordOf, valuesOf } from './evaluation.ts';

export const labelledNode = ({ page }: Evaluation, { xpath }: Click): PageNode => nodeAt(page, xpath) as PageNode;

/** The record that a node is in or, between records, that it extends. -1 for a node outside the list. */
function nearestRecord(evaluation: Evaluation, node: PageNode): number {
  const { records } = evaluation;
  const inside = recordOf(evaluation, node);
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

/** Says which record a label is in, by the other labels' numbers, or that it is a heading or stands once on the page. */
export function placed(evaluation: Evaluation, others: Click[], click: Click, opensRecord = false): Click {
  const { record: _, scope: __, ...label } = click;
  const node = labelledNode(evaluation, click);
  const { page, records } = evaluation;
  const mayHead = !opensRecord && click.slot !== NEXT_SLOT;
  if (mayHead && headsRecords(page, node, records as [PageNode][])) return { ...label, scope: 'heading' };
  const at = opensRecord ? recordOf(evaluation, node) : nearestRecord(evaluation, node);
  if (click.slot === NEXT_SLOT || (at < 0 && !opensRecord && records.length)) {
    return { ...label, scope: 'page' };
  }
  const numbered = others.filter(({ record }) => record !== undefined);
  const mate =
    at < 0 ? undefined : numbered.find((other) => nearestRecord(evaluation, labelledNode(evaluation, other)) === at);
  return { ...label, record: mate?.record ?? Math.max(-1, ...numbered.map(({ record = 0 }) => record)) + 1 };
}

export function asList(evaluation: Evaluation): Draft {
  const labels: Click[] = [];
  for (const label of evaluation.draft.labels) labels.push(placed(evaluation, labels, label));
  return { ...evaluation.draft, labels, repeats: true };
}

export function asSingle(draft: Draft): Draft {
  const firsts = draft.labels.filter(
    (label, at, all) => label.many || all.findIndex(({ slot }) => slot === label.slot) === at,
  );
  const labels = firsts.map(({ record: _, scope: __, ...label }) => label);
  return { ...draft, labels, excluded: [], repeats: false };
}

/** The child list that a node is in a record of, or in a further sibling of one. */
export function childAt({ children }: Evaluation, node: PageNode): string | undefined {
  return [...children].find(([, child]) => {
    const [first] = child.records[nearestRecord(child, node)] ?? [];
    return first?.parent && contains(first.parent, node);
  })?.[0];
}

/** Labels for the other columns in a label's record, without which the engine would take it for the whole record. */
export function rowLabelsFor(evaluation: Evaluation, label: Click): Click[] {
  const { page, draft, records } = evaluation;
  const { record } = label;
  const nodes = records[nearestRecord(evaluation, labelledNode(evaluation, label))];
  if (record === undefined || !nodes) return [];
  return slotsOf(draft).flatMap(({ name: slot, scope, part, many }) => {
    const labels = draft.labels.filter((other) => other.slot === slot);
    if (scope || part || !labels.length || labels.some((other) => other.record === record)) return [];
    const value = valuesOf(evaluation, slot).find(({ node }) => isIn(nodes, node));
    return value ? { ...pickedOf(page, value), slot, many, record } : [];
  });
}
