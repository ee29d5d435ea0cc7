import * as v from 'valibot';
import { InputError } from '../../../common/errors.ts';
import type { Task } from '../../../common/task.ts';
import { acceptInSteps, rejectInSteps } from '../../../learn/decide.ts';
import { findOne } from '../../../page/path.ts';
import { matchPattern } from '../../../text/regex.ts';
import { NameSchema, NEXT_SLOT, type Slot, validateRules, type Wrapper } from '../../../wrapper/index.ts';
import { ChoicesSchema } from '../../protocol/choices.ts';
import { nodeAt } from '../frames/paths.ts';
import { addSlot, click, exclude, type Outcome } from './click.ts';
import {
  type Draft,
  draftOf,
  groupIn,
  mapSlots,
  namesIn,
  PickedSchema,
  ScopeSchema,
  type Settings,
  SettingsSchema,
  settingsOf,
  slotOf,
  withGroup,
  withSettings,
} from './draft.ts';
import { type Evaluation, inSource, pickedOf, recordOf, wholeOf, withSameWrapper } from './evaluation.ts';
import { answerOffer } from './nesting.ts';
import { OFFER_CHOICES, offerOf } from './offer.ts';
import { withNonePassed } from './passed.ts';
import { asList, asSingle, childAt } from './placing.ts';
import { setMany, setScope, setSource, setXPath } from './redefine.ts';
import { relearn } from './relearn.ts';
import { sourceOfEdit, unfocused } from './sources.ts';

const slot = v.string();
const edit = <Kind extends string, Entries extends v.ObjectEntries>(kind: Kind, entries: Entries) =>
  v.object({ kind: v.literal(kind), child: v.optional(v.string()), ...entries });

/** An edit with a `child` is of that child list. Without, `rename` and `remove` also take a child list's name. */
export const EditSchema = v.variant('kind', [
  edit('click', { picked: PickedSchema, slot: v.optional(slot) }),
  /** A click for a slot, on a value that the preview shows. */
  edit('teach', { slot, path: v.string(), attribute: v.optional(v.string()) }),
  edit('add', { picked: PickedSchema }),
  edit('list', { repeats: v.boolean() }),
  edit('answer', { choice: v.picklist(OFFER_CHOICES) }),
  /** By its path, since an edit that is still waiting may renumber the records. */
  edit('exclude', { path: v.string() }),
  edit('rename', { slot, name: NameSchema }),
  edit('remove', { slot }),
  edit('take', { slot, picked: PickedSchema }),
  edit('many', { slot, many: v.boolean() }),
  edit('scope', { slot, scope: ScopeSchema }),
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

/** Renames or, with no `to`, removes a child list. */
function changeList(draft: Draft, from: string, to: string | undefined, taken: string[]): Outcome {
  if (to && to !== from && (to === NEXT_SLOT || taken.includes(to)))
    throw new InputError(`Another slot or list is named “${to}”.`);
  const children = draft.children?.flatMap(([name, group]): [string, Draft][] =>
    name !== from ? [[name, group]] : to ? [[to, group]] : [],
  );
  return { draft: { ...draft, children }, selected: to };
}

function* decide({ page, draft, passed, whole }: Evaluation, edit: Edit & { kind: 'accept' | 'reject' }): Task<Draft> {
  const { choices = [] } = edit;
  const isPassed = choices.some(({ slot, path }) => !slot && passed.some((skipped) => skipped.path === path));
  const wrapper = isPassed ? withNonePassed(draft) : (draft.wrapper as Wrapper);
  if (edit.kind === 'accept') return draftOf(yield* acceptInSteps(wrapper, whole?.page ?? page, edit.choices));
  if (!isPassed) return draftOf(yield* rejectInSteps(wrapper, whole?.page ?? page, choices));
  return { ...draft, excluded: [...draft.excluded, ...choices.map(({ path }) => pickedOf(page, findOne(page, path)))] };
}

function* changed(evaluation: Evaluation, edit: Edit, taken: string[]): Task<Outcome> {
  const { page, draft } = evaluation;
  if ((edit.kind === 'rename' || edit.kind === 'remove') && groupIn(draft, edit.slot))
    return changeList(draft, edit.slot, 'name' in edit ? edit.name : undefined, taken);
  const slot = ('slot' in edit && slotOf(draft, edit.slot)) as Slot;
  // An edit that waited its turn may be for a slot that has gone since.
  if (slot === undefined && edit.kind !== 'click') return { draft };
  switch (edit.kind) {
    case 'click':
      return yield* click(evaluation, edit.picked, taken, edit.slot);
    case 'teach':
      return yield* click(evaluation, pickedOf(page, findOne(page, edit.path, edit.attribute)), taken, edit.slot);
    case 'add':
      return addSlot(evaluation, edit.picked, taken);
    case 'list':
      return { draft: edit.repeats ? asList(evaluation) : asSingle(draft) };
    case 'answer':
      return offerOf(evaluation)?.choices.includes(edit.choice)
        ? answerOffer(evaluation, edit.choice, taken)
        : { draft };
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
      return setScope(evaluation, slot, edit.scope);
    case 'set': {
      checkSettings(edit.settings);
      const rules = { ...settingsOf(draft, edit.slot).rules, ...edit.settings.rules };
      return { draft: withSettings(draft, edit.slot, { ...edit.settings, rules }) };
    }
    case 'xpath':
      return setXPath(evaluation, slot, edit.xpath);
    case 'accept':
    case 'reject':
      return { draft: yield* decide(evaluation, edit) };
  }
}

/** Makes an edit in the child list that it names or, for a click, that it falls in. */
function* changedInGroup(evaluation: Evaluation, edit: Edit, taken: string[]): Task<Outcome> {
  const { page, draft, children } = evaluation;
  const clicked = edit.kind === 'click' && !edit.slot && nodeAt(page, edit.picked.xpath);
  const child = clicked ? childAt(evaluation, clicked) : edit.child;
  if (child === undefined) return yield* changed(evaluation, edit, taken);
  const group = children.get(child);
  if (!group) return { draft };
  const outcome = yield* changed(group, edit, namesIn(group.draft));
  return { ...outcome, child, draft: outcome.draft === group.draft ? draft : withGroup(draft, child, outcome.draft) };
}

/** An offer that is not answered at once lapses. */
function withoutTwins(draft: Draft): Draft {
  const { twin, children } = draft;
  if (!twin && !children?.some(([, group]) => group.twin)) return draft;
  return { ...draft, twin: undefined, children: children?.map(([name, group]) => [name, withoutTwins(group)]) };
}

/** `taken` holds the names in use, in every frame. Throws an `InputError` for an edit that cannot be made. */
export function* applyEdit(main: Evaluation, edit: Edit, taken: string[]): Task<Outcome> {
  const source = sourceOfEdit(wholeOf(main).draft, edit);
  const given = source ? yield* inSource(main, source) : main;
  const evaluation = edit.kind === 'answer' ? given : withSameWrapper(given, withoutTwins(given.draft));
  const outcome = yield* changedInGroup(evaluation, edit, taken);
  const draft = given.whole ? unfocused(outcome.draft) : outcome.draft;
  return { ...outcome, draft: outcome.draft === evaluation.draft ? draft : yield* relearn(wholeOf(given).page, draft) };
}
