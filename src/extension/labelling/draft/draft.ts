import * as v from 'valibot';
import { allSlots, childWrapper, RuleSchema, type Slot, SlotSchema, type Wrapper } from '../../../wrapper/index.ts';
import { CheckedWrapper } from '../../protocol/checked-wrapper.ts';

/** What the user pointed at. `seen` tells whether the path still leads there after the page has changed. */
export const PickedSchema = v.object({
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
  scope: SlotSchema.entries.scope,
});

/** A second click on a value like a slot's, which waits for the user to say what it means. */
const TwinSchema = v.object({
  slot: v.string(),
  picked: PickedSchema,
  /** The paths of the records that repeat so. */
  records: v.array(v.array(v.string())),
});

/** Where a slot of a list stands: in each record, over each group of them, or once on the page. */
export const ScopeSchema = v.picklist(['record', 'heading', 'page']);

/** What the user set by hand, which outlasts learning the slot again. */
export const SettingsSchema = v.partial(
  v.object({
    ...v.pick(SlotSchema, ['optional', 'parameter', 'part', 'nonValues']).entries,
    /** Null takes it away, since a message cannot carry undefined. */
    clean: v.nullable(SlotSchema.entries.clean.wrapped),
    xpath: v.string(),
    /** The XPaths that the user has written `xpath` over. */
    replaced: v.array(v.string()),
    /** These three say that the slot no longer means what was saved. The first two can be taken back. */
    many: v.boolean(),
    scope: ScopeSchema,
    isAfresh: v.boolean(),
    /** By kind. They replace the suggested rules of that kind. */
    rules: v.record(v.string(), v.array(RuleSchema)),
  }),
);

/** The work on a wrapper's own slots, or on a child list. `wrapper` is `base`, widened by the labels, with the settings. */
const GroupSchema = v.object({
  wrapper: v.optional(CheckedWrapper),
  base: v.optional(CheckedWrapper),
  labels: v.array(ClickSchema),
  excluded: v.array(PickedSchema),
  /** Absent until the user has said whether this is a list. */
  repeats: v.optional(v.boolean()),
  settings: v.array(v.tuple([v.string(), SettingsSchema])),
  twin: v.optional(TwinSchema),
});

/** The work on one document. Its `wrapper` holds the child lists too, and its `base` does not. */
export const DraftSchema = v.object({
  ...GroupSchema.entries,
  /** The address of the page that the labels are on. */
  url: v.optional(v.string()),
  /** By name. */
  children: v.optional(v.array(v.tuple([v.string(), GroupSchema]))),
});

export type Picked = v.InferOutput<typeof PickedSchema>;
export type Click = v.InferOutput<typeof ClickSchema>;
export type Twin = v.InferOutput<typeof TwinSchema>;
export type Scope = v.InferOutput<typeof ScopeSchema>;
export type Settings = v.InferOutput<typeof SettingsSchema>;
export type Draft = v.InferOutput<typeof DraftSchema>;

export function draftOf(wrapper?: Wrapper): Draft {
  const base = wrapper?.children ? { ...wrapper, children: undefined } : wrapper;
  const children = wrapper?.children?.map(({ name }): [string, Draft] => [name, draftOf(childWrapper(wrapper, name))]);
  return { wrapper, base, labels: [], excluded: [], repeats: wrapper && !!wrapper.list, settings: [], children };
}

/** The draft of a child list or, with no name, the draft itself. */
export const groupIn = (draft: Draft, child: string | undefined): Draft | undefined =>
  child === undefined ? draft : new Map(draft.children).get(child);

export const withGroup = (draft: Draft, child: string, group: Draft): Draft => ({
  ...draft,
  children: [...new Map(draft.children).set(child, group)],
});

/** The names of a wrapper's slots and child lists, no two of which may be the same. */
export const namesIn = (draft: Pick<Draft, 'wrapper'>): string[] =>
  [...slotsOf(draft), ...(draft.wrapper?.children ?? [])].map(({ name }) => name);

export const slotsOf = ({ wrapper }: Pick<Draft, 'wrapper'>): Slot[] => (wrapper ? allSlots(wrapper) : []);
export const slotOf = (draft: Pick<Draft, 'wrapper'>, name: string | undefined): Slot | undefined =>
  slotsOf(draft).find((slot) => slot.name === name);
export const settingsOf = (draft: Draft, slot: string): Settings => new Map(draft.settings).get(slot) ?? {};

export function withSettings(draft: Draft, slot: string, settings: Settings): Draft {
  return { ...draft, settings: [...new Map(draft.settings).set(slot, { ...settingsOf(draft, slot), ...settings })] };
}

/** A copy with each slot changed, or dropped. With no slots left there is no wrapper. */
export function mapSlots(wrapper: Wrapper | undefined, change: (slot: Slot) => Slot | undefined): Wrapper | undefined {
  const slots = wrapper?.slots.flatMap((slot) => change(slot) ?? []);
  if (!wrapper || !slots?.length) return undefined;
  const { paging } = wrapper;
  if (!paging || paging.kind === 'scroll') return { ...wrapper, slots };
  const next = change(paging.slot);
  return { ...wrapper, slots, paging: next && { ...paging, slot: next } };
}

export const scopeOf = (slot: Slot | undefined): Scope => slot?.scope ?? 'record';

/** The saved slot of a name, unless the user has since made it mean something else. */
export function inheritedSlot(draft: Draft, name: string): Slot | undefined {
  const saved = slotOf({ wrapper: draft.base }, name);
  const { isAfresh, many = !!saved?.many, scope = scopeOf(saved) } = settingsOf(draft, name);
  return !isAfresh && many === !!saved?.many && scope === scopeOf(saved) ? saved : undefined;
}
