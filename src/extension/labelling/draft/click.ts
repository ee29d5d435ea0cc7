import { InputError } from '../../../common/errors.ts';
import type { Task } from '../../../common/task.ts';
import { rejectInSteps } from '../../../learn/decide.ts';
import { suggestName } from '../../../learn/suggest-name.ts';
import { isScalar } from '../../../page/json.ts';
import { contains, type PageNode, type Target } from '../../../page/page.ts';
import { readTarget } from '../../../page/shown-text.ts';
import { formatOf } from '../../../text/formats.ts';
import { fold } from '../../../text/words.ts';
import { fieldsOf, LIMITS, type Wrapper } from '../../../wrapper/index.ts';
import { nodeAt, seenAt } from '../frames/paths.ts';
import { type Click, type Draft, draftOf, inheritedSlot, type Picked, slotOf, slotsOf, withSettings } from './draft.ts';
import { type Evaluation, isIn, recordOf, valuesOf } from './evaluation.ts';
import { labelsIn, twinOf } from './offer.ts';
import { asList, labelledNode, placed, rowLabelsFor } from './placing.ts';
import { repeatedLabel, twinLabel } from './repeats.ts';

/** A changed draft that is yet to be learned, the slot to show, and what to tell the user. */
export interface Outcome {
  draft: Draft;
  selected?: string;
  /** The child list that the selected slot is in. */
  child?: string;
  notice?: string;
  notes?: string[];
}

/** An element and the text node that is all of its text are one value. */
const isSameValue = (a: Target, b: Target): boolean =>
  a.attribute === b.attribute &&
  (a.attribute ? a.node === b.node : a.node.textStart === b.node.textStart && a.node.textEnd === b.node.textEnd);

/** Adds an example to a slot. It takes the place of this page's, or this record's, unless the slot has many values. */
export function widen(evaluation: Evaluation, picked: Picked, slot: string): Outcome {
  const { draft } = evaluation;
  const known = slotOf(draft, slot);
  let label: Click = { ...picked, slot, many: known?.many };
  if (draft.repeats) {
    label = known?.scope ? { ...label, scope: known.scope } : placed(evaluation, draft.labels, label, !!known);
  }
  const stays = (other: Click): boolean =>
    other.slot !== slot || (label.many ? other.xpath !== label.xpath : other.record !== label.record);
  const labels = [...draft.labels.filter(stays), label];
  return { draft: withSettings({ ...draft, labels }, slot, { xpath: undefined }), selected: slot };
}

/** In a list, what looks like a caption may be another column's value, as a `dt` is before its `dd`. */
function nameFor({ page, extraction, records }: Evaluation, target: Target, taken: string[]): string {
  const name = suggestName(page, target, taken);
  const read = records.length ? (extraction?.records ?? []) : [];
  const texts = read.flatMap((record) => Object.values(record).map(({ raw }) => raw ?? ''));
  if (!texts.some((text) => fold(text.trim().split(/\s+/, 3).join('')) === fold(name))) return name;
  const format = formatOf(readTarget(page, target));
  if (format && !taken.includes(format)) return format;
  let count = 1;
  while (taken.includes(`value_${count}`)) count++;
  return `value_${count}`;
}

export function addSlot(evaluation: Evaluation, picked: Picked, taken: string[]): Outcome {
  const { page, draft } = evaluation;
  const target = { node: nodeAt(page, picked.xpath) as PageNode, attribute: picked.attribute, range: picked.range };
  if (page.kind === 'json' && !isScalar(target.node))
    throw new InputError('That holds several values. Click one of them.');
  if (!readTarget(page, target)) {
    throw new InputError(
      'That element has no text. Click some text or an image, or press ↑ for the element around it.',
    );
  }
  if (taken.length >= LIMITS.slots) throw new InputError(`A wrapper holds at most ${LIMITS.slots} slots.`);
  const name = nameFor(evaluation, target, taken);
  const click: Click = draft.repeats
    ? placed(evaluation, draft.labels, { ...picked, slot: name })
    : { ...picked, slot: name };
  const slot = click.scope === 'heading' && name.startsWith('title') && !taken.includes('heading') ? 'heading' : name;
  const label = { ...click, slot };
  return { draft: { ...draft, labels: [...draft.labels, ...rowLabelsFor(evaluation, label), label] }, selected: slot };
}

export function* exclude(evaluation: Evaluation, picked: Picked): Task<Outcome> {
  const { page, draft, records } = evaluation;
  const record = records[recordOf(evaluation, nodeAt(page, picked.xpath) as PageNode)] ?? [];
  const labels = draft.labels.filter((label) => !isIn(record, labelledNode(evaluation, label)));
  if (draft.labels.some(({ slot }) => !labels.some((label) => label.slot === slot) && !inheritedSlot(draft, slot))) {
    throw new InputError('This record holds the only label of a slot. Label that slot in another record first.');
  }
  const notice = 'That record is left out.';
  if (labels.length) return { draft: { ...draft, labels, excluded: [...draft.excluded, picked] }, notice };
  // A saved list has no labels on this page to be learned again from.
  return { draft: draftOf(yield* rejectInSteps(draft.wrapper as Wrapper, page, [{ path: picked.xpath }])), notice };
}

/** The slot that already has this value, or that has it as its best candidate. */
function holderOf(evaluation: Evaluation, target: Target, path: string): string | undefined {
  return slotsOf(evaluation.draft).find(({ name, part }) => {
    const proposed = evaluation.draft.repeats ? undefined : fieldsOf(evaluation.extraction, name)[0]?.candidates[0];
    if (part) return false;
    if (proposed?.path === path && proposed.attribute === target.attribute) return true;
    return valuesOf(evaluation, name).some((value) => isSameValue(value, target));
  })?.name;
}

/** Whether a slot is a further column of a list, whose only label was the last click. */
function isFreshColumn({ labels }: Draft, slot: string): boolean {
  const earlier = labels.slice(0, -1).filter(({ scope }) => !scope);
  return labels.at(-1)?.slot === slot && earlier.length > 0 && earlier.every((label) => label.slot !== slot);
}

/** Adds an example from a record that the list already has, and leaves the records as they are. */
function teach(evaluation: Evaluation, picked: Picked, slot: string, notice?: string): Outcome {
  const { draft } = widen(evaluation, picked, slot);
  const label = draft.labels.at(-1) as Click;
  const labels = [...draft.labels, ...rowLabelsFor({ ...evaluation, draft }, label)];
  return { draft: { ...draft, labels }, selected: slot, notice };
}

const isWithheld = ({ page, extraction }: Evaluation, slot: string, { node }: Target): boolean =>
  fieldsOf(extraction, slot).some(
    ({ status, path }) =>
      status === 'uncertain' && path && isSameValue({ node: nodeAt(page, path) as PageNode }, { node }),
  );

/** With several values outside its records, or a list within it, the page is more likely one thing than a list. */
function describesOneThing(evaluation: Evaluation): boolean {
  const { labels, children = [] } = evaluation.draft;
  return children.length > 0 || labels.length - labelsIn(evaluation, evaluation.records).length > 1;
}

/** What a click means. With `slot`, the user has said which slot it is for. */
export function* click(evaluation: Evaluation, picked: Picked, taken: string[], slot?: string): Task<Outcome> {
  const { page, draft } = evaluation;
  if (seenAt(page, picked.xpath) !== picked.seen) throw new InputError('The page changed just then. Click again.');
  const target = { node: nodeAt(page, picked.xpath) as PageNode, attribute: picked.attribute };
  if (slot) return (draft.repeats && recordOf(evaluation, target.node) >= 0 ? teach : widen)(evaluation, picked, slot);

  const out = draft.excluded.filter(({ xpath }) => contains(nodeAt(page, xpath) as PageNode, target.node));
  if (out.length) {
    return {
      draft: { ...draft, excluded: draft.excluded.filter((one) => !out.includes(one)) },
      notice: 'That record is back.',
    };
  }
  const repeated = repeatedLabel(evaluation, target);
  if (repeated && !describesOneThing(evaluation))
    return widen({ ...evaluation, draft: asList(evaluation) }, picked, repeated.slot);

  const holder = picked.range ? undefined : holderOf(evaluation, target, picked.xpath);
  const first = holder || picked.range ? undefined : (repeated ?? twinLabel(evaluation, target));
  if (first?.many) return widen(evaluation, picked, first.slot);
  if (first) return { draft: { ...draft, twin: yield* twinOf(evaluation, first, picked) }, selected: first.slot };
  if (!holder) return addSlot(evaluation, picked, taken);
  if (draft.repeats && isWithheld(evaluation, holder, target))
    return teach(evaluation, picked, holder, `That is now a value of “${holder}”.`);
  const labels = draft.labels.filter((label) => label.slot === holder);
  if (!labels.length) return widen(evaluation, picked, holder);
  const record = recordOf(evaluation, target.node);
  const isLabelled = draft.labels.some((label) => recordOf(evaluation, labelledNode(evaluation, label)) === record);
  if (!draft.repeats || record < 0 || isLabelled) return { draft, selected: holder };
  // Who made the list with two clicks makes each column so too, and must not lose a record by it.
  if (!isFreshColumn(draft, holder)) return yield* exclude(evaluation, picked);
  return teach(evaluation, picked, holder, `“${holder}” is confirmed. To leave a record out, press × beside its row.`);
}
