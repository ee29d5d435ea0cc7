import { suggestName } from '../../../learn/suggest-name.ts';
import { ancestorsOf, attributeOf, type PageNode, type Target } from '../../../page/page.ts';
import type { Click } from './draft.ts';
import { type Evaluation, recordOf } from './evaluation.ts';
import { CAPTIONED_ROW, textsIn } from './facts.ts';
import { labelledNode } from './placing.ts';

const columnOf = (node: PageNode): number | undefined =>
  [node, ...ancestorsOf(node)].slice(0, 4).find(({ tag }) => tag === 'td')?.index;

const looksOf = (node: PageNode | null): string => `${node?.tag} ${node && attributeOf(node, 'class')}`;

/** The label that a click repeats in another record, which says that the page is a list. */
export function repeatedLabel(evaluation: Evaluation, target: Target): Click | undefined {
  const { page, draft, records } = evaluation;
  if (draft.repeats !== undefined) return undefined;
  const { node: clicked } = target;
  const record = records[recordOf(evaluation, clicked)];
  return draft.labels.find((label) => {
    const node = labelledNode(evaluation, label);
    const home = records[recordOf(evaluation, node)];
    if (!home || home === record || label.attribute !== target.attribute) return false;
    if (columnOf(node) !== columnOf(clicked)) return false;
    const isAlike = looksOf(node) === looksOf(clicked);
    const isTwin = isAlike && node.position === clicked.position && looksOf(node.parent) === looksOf(clicked.parent);
    if (record && isTwin && textsIn(page, home).length > CAPTIONED_ROW) return true;
    // Rows that have their own captions, such as Weight and Depth, are slots and not records.
    const isNamedAlike = suggestName(page, { ...target, node }) === suggestName(page, target);
    return isNamedAlike && (isAlike || (!!record && node.tag === clicked.tag));
  });
}

/** The label that a click repeats within one record, as a second tag or a second review's title does. */
export function twinLabel(evaluation: Evaluation, target: Target): Click | undefined {
  const { page, draft } = evaluation;
  const { node: clicked } = target;
  return draft.labels.find((label) => {
    const node = labelledNode(evaluation, label);
    if (node === clicked || label.range || label.scope === 'heading' || label.attribute !== target.attribute)
      return false;
    if (draft.repeats && recordOf(evaluation, node) !== recordOf(evaluation, clicked)) return false;
    const isAlike = looksOf(node) === looksOf(clicked) && looksOf(node.parent) === looksOf(clicked.parent);
    // Bare siblings are as likely to be two different facts, and cells always are.
    const isItem = node.tag !== 'td' && (/^(a|li)$/.test(node.tag) || attributeOf(node, 'class') !== undefined);
    const isPlacedAlike =
      node.parent === clicked.parent
        ? isItem
        : node.position === clicked.position && columnOf(node) === columnOf(clicked);
    return isAlike && isPlacedAlike && suggestName(page, { ...target, node }) === suggestName(page, target);
  });
}
