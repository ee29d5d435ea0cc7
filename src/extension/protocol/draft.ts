import * as v from 'valibot';
import {
  allSlots,
  NameSchema,
  type Rule,
  RuleSchema,
  type Slot,
  SlotSchema,
  type Wrapper,
  WrapperSchema,
} from '../../model/index.ts';
import { ChoicesSchema } from './choices.ts';

/** What the user pointed at. `seen` tells whether the path still leads there after the page has changed. */
const PickedSchema = v.object({
  xpath: v.string(),
  attribute: v.optional(v.string()),
  range: v.optional(v.tuple([v.number(), v.number()])),
  seen: v.string(),
});

const ClickSchema = v.object({
  ...PickedSchema.entries,
  slot: v.string(),
  record: v.optional(v.number()),
  many: v.optional(v.boolean()),
  scope: v.optional(v.literal('page')),
});

/** What the user set by hand, which outlasts learning the slot again. */
const SettingsSchema = v.partial(
  v.object({
    ...v.pick(SlotSchema, ['optional', 'part']).entries,
    /** Null takes it away, since a message cannot carry undefined. */
    clean: v.nullable(SlotSchema.entries.clean.wrapped),
    xpath: v.string(),
    /** By kind. They replace the suggested rules of that kind. */
    rules: v.record(v.string(), v.array(RuleSchema)),
  }),
);

/** The work on one document. `wrapper` is always `base`, widened by the labels, with the settings applied. */
export const DraftSchema = v.object({
  wrapper: v.optional(WrapperSchema),
  base: v.optional(WrapperSchema),
  /** The address of the page that the labels are on. */
  url: v.optional(v.string()),
  labels: v.array(ClickSchema),
  excluded: v.array(PickedSchema),
  /** Absent until the user has said whether this is a list. */
  repeats: v.optional(v.boolean()),
  settings: v.array(v.tuple([v.string(), SettingsSchema])),
});

const slot = v.string();
const edit = <Kind extends string, Entries extends v.ObjectEntries>(kind: Kind, entries: Entries) =>
  v.object({ kind: v.literal(kind), ...entries });

export const EditSchema = v.variant('kind', [
  edit('click', { picked: PickedSchema, slot: v.optional(slot) }),
  edit('add', { picked: PickedSchema }),
  edit('list', { repeats: v.boolean() }),
  edit('exclude', { record: v.number() }),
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

export type Picked = v.InferOutput<typeof PickedSchema>;
export type Click = v.InferOutput<typeof ClickSchema>;
export type Settings = v.InferOutput<typeof SettingsSchema>;
export type Draft = v.InferOutput<typeof DraftSchema>;

export function draftOf(wrapper?: Wrapper): Draft {
  return { wrapper, base: wrapper, labels: [], excluded: [], repeats: wrapper && !!wrapper.list, settings: [] };
}

export const slotsOf = ({ wrapper }: Pick<Draft, 'wrapper'>): Slot[] => (wrapper ? allSlots(wrapper) : []);
export const slotOf = (draft: Pick<Draft, 'wrapper'>, name: string | undefined): Slot | undefined =>
  slotsOf(draft).find((slot) => slot.name === name);

/** The rules, with those of some kinds put in place of all others of their kind. */
export const replaceRules = (rules: Rule[], byKind: Record<string, Rule[]>): Rule[] => [
  ...rules.filter(({ kind }) => !byKind[kind]),
  ...Object.values(byKind).flat(),
];
