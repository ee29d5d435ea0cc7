import { groupBy } from '../common/collections.ts';
import { InputError } from '../common/errors.ts';
import { isScalar, jsonOf } from '../page/json.ts';
import { attributeOf, isElement, type Page, rawOf, type Target, textLength, textOf } from '../page/page.ts';
import { absolutePath, findOne } from '../page/path.ts';
import { readTarget } from '../page/shown-text.ts';
import { imageTarget } from '../values/image.ts';
import { type Label, NEXT_SLOT, type Part, type Slot } from '../wrapper/index.ts';
import { learnPart } from './marks.ts';

/** The node or attribute that a label or a choice names. */
export function targetOf(page: Page, xpath: string, attribute?: string, isValue = false): Target {
  if (typeof xpath !== 'string') throw new InputError('A label needs an `xpath`, and a choice a `path`.');
  const target = findOne(page, xpath, attribute);
  const { node } = target;
  if (!isElement(node) && node.tag !== '#text')
    throw new InputError(`The XPath ${xpath} selects a document, and not a value in it.`);
  if (page.cues.keys && isValue && !(isScalar(node) && textLength(node)))
    throw new InputError(
      `The JSONPath ${xpath} selects ${isScalar(node) ? 'no value, only null or an empty text' : `a whole ${jsonOf(node).type}, and not a value in it`}.`,
    );
  if (attribute && attributeOf(node, attribute) === undefined)
    throw new InputError(`The node at ${xpath} has no attribute "${attribute}".`);
  return target;
}

/** An image has no text, so a label that names none of its attributes means its address. */
export function withImageAddress(page: Page, label: Label): Label {
  const { node, attribute: named } = targetOf(page, label.xpath, label.attribute, true);
  if (named || textLength(node) || !page.cues.layout || label.slot === NEXT_SLOT) return label;
  const image = imageTarget(node);
  if (!image && node.tag === 'img')
    throw new InputError(`The image at ${label.xpath} has no address. Name the attribute to read.`);
  return image ? { ...label, xpath: absolutePath(page, image.node), attribute: image.attribute } : label;
}

function partOf(page: Page, { xpath, attribute, range }: Label, known?: Part): Part | undefined {
  const target = targetOf(page, xpath, attribute);
  return (
    range &&
    learnPart(
      rawOf(page, target),
      target.attribute ? readTarget(page, target) : textOf(page, target.node),
      range,
      known,
    )
  );
}

/** The slot that labels of one name are about: the known one, or one that has learnt nothing yet. */
export function slotFor(page: Page, labels: [Label, ...Label[]], known: Slot | undefined): Slot {
  const [first] = labels;
  const part = partOf(page, first, known?.part) ?? known?.part;
  return {
    name: first.slot,
    locators: [],
    rules: [],
    ...known,
    ...(part && { part }),
    ...(labels.some(({ many }) => many) && { many: true }),
    ...(first.scope && { scope: first.scope }),
    examples: known?.examples ?? [],
  };
}

export function labelsBySlot(labels: Label[]): Map<string, [Label, ...Label[]]> {
  return groupBy(labels, ({ slot }) => slot) as Map<string, [Label, ...Label[]]>;
}

/** A slot that has learnt nothing, for asking the engine about a value before it is labelled. */
export const BLANK_SLOT: Slot = { name: '', locators: [], rules: [], examples: [] };
