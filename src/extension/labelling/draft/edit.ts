import * as v from 'valibot';
import { InputError } from '../../../common/errors.ts';
import type { Task } from '../../../common/task.ts';
import { acceptInSteps, rejectInSteps } from '../../../learn/decide.ts';
import { matchPattern } from '../../../text/regex.ts';
import { NameSchema, NEXT_SLOT, type Slot, validateRules, type Wrapper } from '../../../wrapper/index.ts';
import { ChoicesSchema } from '../../protocol/choices.ts';
import { nodeAt } from '../frames/paths.ts';
import { addSlot, click, exclude, type Outcome } from './click.ts';
import {
  type Draft,
  draftOf,
  mapSlots,
  PickedSchema,
  relearn,
  type Settings,
  SettingsSchema,
  settingsOf,
  slotOf,
  withSettings,
} from './draft.ts';
import { type Evaluation, pickedOf, recordOf } from './evaluation.ts';
import { asList } from './placing.ts';
import { setMany, setScope, setSource, setXPath } from './redefine.ts';

const slot = v.string();
const edit = <Kind extends string, Entries extends v.ObjectEntries>(kind: Kind, entries: Entries) =>
  v.object({ kind: v.literal(kind), ...entries });

export const EditSchema = v.variant('kind', [
  edit('click', { picked: PickedSchema, slot: v.optional(slot) }),
  edit('add', { picked: PickedSchema }),
  edit('list', { repeats: v.boolean() }),
  /** By its path, since an edit that is still waiting may renumber the records. */
  edit('exclude', { path: v.string() }),
  edit('rename', { slot, name: NameSchema }),
  edit('remove', { slot }),
  edit('take', { slot, picked: PickedSchema }),
  edit('many', { slot, many: v.boolean() }),
  edit('scope', { slot, once: v.boolean() }),
  edit('set', { slot, settings: SettingsSchema }),
  edit('xpath', { slot, xpath: v.string() }),
  edit('accept', { choices: v.optional(ChoicesSchema) }),
  edit('reject', { choices: ChoicesSchema }),
]);
export type Edit = v.InferOutput<typeof EditSchema>;

function remove(draft: Draft, name: string): Draft {
  return {
    ...draft,
    base: mapSlots(draft.base, (slot) => (slot.name === name ? undefined : slot)),
    labels: draft.labels.filter(({ slot }) => slot !== name),
    settings: draft.settings.filter(([slot]) => slot !== name),
  };
}

/** Giving a new slot the name of one that was labelled on another page widens that one. */
function rename(draft: Draft, from: string, to: string, taken: string[]): Outcome {
  const isSaved = (name: string): boolean => !!slotOf({ wrapper: draft.base }, name);
  const widens = isSaved(to) && !isSaved(from) && !draft.labels.some(({ slot }) => slot === to);
  if (to === NEXT_SLOT || (to !== from && taken.includes(to) && !widens))
    throw new InputError(`Another slot is named “${to}”.`);
  const renamed = (name: string): string => (name === from ? to : name);
  const settings = draft.settings.filter(([name]) => !widens || name !== from);
  return {
    draft: {
      ...draft,
      base: mapSlots(draft.base, (slot) => ({ ...slot, name: renamed(slot.name) })),
      labels: draft.labels.map((label) => ({ ...label, slot: renamed(label.slot) })),
      settings: settings.map(([name, set]) => [renamed(name), set]),
    },
    selected: to,
  };
}

function checkSettings({ rules = {}, clean }: Settings): void {
  validateRules(Object.values(rules).flat());
  if (clean?.pattern) matchPattern(clean.pattern, '');
}

function asSingle(draft: Draft): Draft {
  const firsts = draft.labels.filter(
    (label, at, all) => label.many || all.findIndex(({ slot }) => slot === label.slot) === at,
  );
  const labels = firsts.map(({ record: _, scope: __, ...label }) => label);
  return { ...draft, labels, excluded: [], repeats: false };
}

function* changed(evaluation: Evaluation, edit: Edit, taken: string[]): Task<Outcome> {
  const { page, draft } = evaluation;
  const slot = ('slot' in edit && slotOf(draft, edit.slot)) as Slot;
  // An edit that waited its turn may be for a slot that has gone since.
  if (slot === undefined && edit.kind !== 'click') return { draft };
  switch (edit.kind) {
    case 'click':
      return yield* click(evaluation, edit.picked, taken, edit.slot);
    case 'add':
      return addSlot(evaluation, edit.picked, taken);
    case 'list':
      return { draft: edit.repeats ? asList(evaluation) : asSingle(draft) };
    case 'exclude': {
      const node = nodeAt(page, edit.path);
      if (!node || recordOf(evaluation, node) < 0) return { draft };
      // A notice would move the preview's rows under the pointer.
      return { draft: (yield* exclude(evaluation, pickedOf(page, { node }))).draft };
    }
    case 'rename':
      return rename(draft, edit.slot, edit.name, taken);
    case 'remove':
      return { draft: remove(draft, edit.slot) };
    case 'take':
      return setSource(evaluation, slot, edit.picked);
    case 'many':
      return setMany(evaluation, slot, edit.many);
    case 'scope':
      return setScope(evaluation, slot, edit.once);
    case 'set': {
      checkSettings(edit.settings);
      const rules = { ...settingsOf(draft, edit.slot).rules, ...edit.settings.rules };
      return { draft: withSettings(draft, edit.slot, { ...edit.settings, rules }) };
    }
    case 'xpath':
      return setXPath(evaluation, slot, edit.xpath);
    case 'accept':
      return { draft: draftOf(yield* acceptInSteps(draft.wrapper as Wrapper, page, edit.choices)) };
    case 'reject':
      return { draft: draftOf(yield* rejectInSteps(draft.wrapper as Wrapper, page, edit.choices)) };
  }
}

/** `taken` holds the slot names in use, in every frame. Throws an `InputError` for an edit that cannot be made. */
export function* applyEdit(evaluation: Evaluation, edit: Edit, taken: string[]): Task<Outcome> {
  const outcome = yield* changed(evaluation, edit, taken);
  return outcome.draft === evaluation.draft
    ? outcome
    : { ...outcome, draft: yield* relearn(evaluation.page, outcome.draft) };
}
