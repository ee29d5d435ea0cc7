import { InputError } from '../../../common/errors.ts';
import type { Task } from '../../../common/task.ts';
import { instanceOf } from '../../../learn/records/instance.ts';
import type { PageNode } from '../../../page/page.ts';
import { absolutePath } from '../../../page/path.ts';
import { NEXT_SLOT } from '../../../wrapper/index.ts';
import { nodeAt } from '../frames/paths.ts';
import { type Click, type Draft, inheritedSlot, type Picked, type Twin } from './draft.ts';
import { type Evaluation, isIn, recordOf } from './evaluation.ts';
import { labelledNode } from './placing.ts';

/** Records that repeat beside the wrapper's other values, and what the user can make of them. */
export interface Offer {
  count: number;
  /** The slots that are labelled in them. */
  slots: string[];
  /** `rows` makes them the wrapper's records, `list` a child list, `many` one slot's values, and `slot` adds a slot. */
  choices: OfferChoice[];
}

export const OFFER_CHOICES = ['rows', 'list', 'many', 'slot'] as const;
export type OfferChoice = (typeof OFFER_CHOICES)[number];

/** The records that an offer would be about: those of a second click, or else those that are outlined. */
export function recordsOnOffer({ page, draft: { twin }, records }: Evaluation): PageNode[][] {
  return twin?.records.map((paths) => paths.flatMap((path) => nodeAt(page, path) ?? [])) ?? records;
}

/** The labels of the slots that are labelled in some records, or that head them. */
export function labelsIn(evaluation: Evaluation, records: PageNode[][]): Click[] {
  const { labels } = evaluation.draft;
  const isInside = (label: Click): boolean =>
    label.scope === 'heading'
      ? records === evaluation.records
      : label.slot !== NEXT_SLOT && records.some((record) => isIn(record, labelledNode(evaluation, label)));
  const slots = new Set(labels.filter(isInside).map(({ slot }) => slot));
  return labels.filter(({ slot }) => slots.has(slot));
}

/** Whether a draft is a new list beside values of the page, and so could as well be one record with a child list. */
export const couldBeOneRecord = ({ base, repeats, labels, children = [] }: Draft): boolean =>
  Boolean(repeats) &&
  !base &&
  !children.length &&
  labels.some(({ slot, scope }) => scope === 'page' && slot !== NEXT_SLOT);

/** `isChild`: the draft is itself of a child list, which can hold no other. */
export function offerOf(evaluation: Evaluation, isChild = false): Offer | undefined {
  const { draft } = evaluation;
  const { twin, repeats, children = [] } = draft;
  if (!twin && repeats !== undefined && !couldBeOneRecord(draft)) return undefined;
  const records = recordsOnOffer(evaluation);
  const labels = labelsIn(evaluation, records);
  const slots = [...new Set(labels.map(({ slot }) => slot))];
  if (!twin && !slots.length) return undefined;
  const hasOthers = Boolean(draft.wrapper?.slots.some(({ name }) => !slots.includes(name)));
  const hasParent = !repeats || couldBeOneRecord(draft) || labels.every(({ scope }) => !scope);
  const isNew = slots.length > 0 && !slots.some((slot) => inheritedSlot(draft, slot));
  const isOpen: Record<OfferChoice, boolean> = {
    rows: repeats === undefined && !children.length && records.length > 0,
    list: !isChild && hasOthers && hasParent && isNew,
    many: Boolean(twin) || (hasOthers && slots.length === 1),
    slot: Boolean(twin),
  };
  const choices = OFFER_CHOICES.filter((choice) => isOpen[choice]);
  return choices.length ? { count: records.length, slots: twin ? [twin.slot] : slots, choices } : undefined;
}

/** A second click on a value like a label's, with the records that the two are in if they can be told apart. */
export function* twinOf(evaluation: Evaluation, label: Click, picked: Picked): Task<Twin> {
  const { page, draft, records } = evaluation;
  const nodes = [labelledNode(evaluation, label), nodeAt(page, picked.xpath) as PageNode];
  const isInRecord = draft.repeats && recordOf(evaluation, nodes[0] as PageNode) >= 0;
  const twin = { slot: label.slot, picked };
  try {
    const groups = nodes.map((node) => [node]);
    const { rows } = yield* instanceOf(page, groups, isInRecord ? (records as [PageNode][]) : undefined);
    return { ...twin, records: rows.map((row) => row.map((node) => absolutePath(page, node))) };
  } catch (error) {
    if (error instanceof InputError) return { ...twin, records: [] };
    throw error;
  }
}
