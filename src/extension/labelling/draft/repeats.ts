import { ancestorsOf, attributeOf, type Page, type PageNode, suggestName, type Target } from '../../../engine/index.ts';
import type { Click } from './draft.ts';
import { labelledNode } from './placing.ts';
import { type Reading, recordOf } from './reading.ts';

/** A record with no more texts than this may be one captioned value: a caption, the value and its unit. */
const CAPTIONED_ROW = 3;

const columnOf = (node: PageNode): number | undefined =>
  [node, ...ancestorsOf(node)].slice(0, 4).find(({ tag }) => tag === 'td')?.index;

const looksOf = (node: PageNode | null): string => `${node?.tag} ${node && attributeOf(node, 'class')}`;

const textsIn = ({ nodes }: Page, record: PageNode[]): number =>
  record.flatMap(({ id, end }) => nodes.slice(id, end)).filter(({ tag }) => tag === '#text').length;

/** The label that a click repeats in another record, which says that the page is a list. */
export function repeatedLabel(reading: Reading, target: Target): Click | undefined {
  const { page, draft, records } = reading;
  if (draft.repeats !== undefined) return undefined;
  const { node: clicked } = target;
  const record = records[recordOf(reading, clicked)];
  return draft.labels.find((label) => {
    const node = labelledNode(reading, label);
    const home = records[recordOf(reading, node)];
    if (!home || home === record || label.attribute !== target.attribute) return false;
    if (columnOf(node) !== columnOf(clicked)) return false;
    const isAlike = looksOf(node) === looksOf(clicked);
    const isTwin = isAlike && node.position === clicked.position && looksOf(node.parent) === looksOf(clicked.parent);
    if (record && isTwin && textsIn(page, home) > CAPTIONED_ROW) return true;
    // Rows that have their own captions, such as Weight and Depth, are slots and not records.
    const isNamedAlike = suggestName(page, { ...target, node }) === suggestName(page, target);
    return isNamedAlike && (isAlike || (!!record && node.tag === clicked.tag));
  });
}
