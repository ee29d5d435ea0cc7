import * as v from 'valibot';
import type { Task } from '../../../common/task.ts';
import { learnInSteps } from '../../../learn/learn.ts';
import type { Page } from '../../../page/page.ts';
import {
  allSlots,
  checkWrapper,
  KEPT,
  type Locator,
  RuleSchema,
  type Slot,
  SlotSchema,
  type Wrapper,
} from '../../../wrapper/index.ts';
import { CheckedWrapper } from '../../protocol/checked-wrapper.ts';
import { replaceRules } from '../../ui/rule-edits.ts';
import { seenAt } from '../frames/paths.ts';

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
  scope: v.optional(v.literal('page')),
});

/** What the user set by hand, which outlasts learning the slot again. */
export const SettingsSchema = v.partial(
  v.object({
    ...v.pick(SlotSchema, ['optional', 'part']).entries,
    /** Null takes it away, since a message cannot carry undefined. */
    clean: v.nullable(SlotSchema.entries.clean.wrapped),
    xpath: v.string(),
    /** The XPaths that the user has written `xpath` over. */
    replaced: v.array(v.string()),
    /** These three say that the slot no longer means what was saved. The first two can be taken back. */
    many: v.boolean(),
    once: v.boolean(),
    isAfresh: v.boolean(),
    /** By kind. They replace the suggested rules of that kind. */
    rules: v.record(v.string(), v.array(RuleSchema)),
  }),
);

/** The work on one document. `wrapper` is always `base`, widened by the labels, with the settings applied. */
export const DraftSchema = v.object({
  wrapper: v.optional(CheckedWrapper),
  base: v.optional(CheckedWrapper),
  /** The address of the page that the labels are on. */
  url: v.optional(v.string()),
  labels: v.array(ClickSchema),
  excluded: v.array(PickedSchema),
  /** Absent until the user has said whether this is a list. */
  repeats: v.optional(v.boolean()),
  settings: v.array(v.tuple([v.string(), SettingsSchema])),
});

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

/** Labels hold only on the page that they were made on. On any other, what they taught becomes the base. */
export function carryTo(page: Page, draft: Draft): Draft {
  const holds = ({ xpath, seen }: Picked): boolean => draft.url === page.url && seenAt(page, xpath) === seen;
  return { ...([...draft.labels, ...draft.excluded].every(holds) ? draft : draftOf(draft.wrapper)), url: page.url };
}

/** The saved slot of a name, unless the user has since made it mean something else. */
export function inheritedSlot(draft: Draft, name: string): Slot | undefined {
  const saved = slotOf({ wrapper: draft.base }, name);
  const { isAfresh, many = !!saved?.many, once = !!saved?.scope } = settingsOf(draft, name);
  return !isAfresh && many === !!saved?.many && once === !!saved?.scope ? saved : undefined;
}

/** The user's own XPath, then the saved selectors that it was not written over. */
function locatorsWith(xpath: string, slot: Slot, draft: Draft): Locator[] {
  const { replaced = [] } = settingsOf(draft, slot.name);
  const saved = slotOf({ wrapper: draft.base }, slot.name);
  const label = draft.labels.find((label) => label.slot === slot.name);
  const { attribute, whole } = label
    ? { attribute: label.attribute, whole: (slot.part && !label.range) || undefined }
    : (slot.locators.find((old) => replaced.includes(old.xpath)) ?? {});
  const own = saved?.locators.find((old) => old.xpath === xpath) ?? { xpath, attribute, whole };
  const inherited = inheritedSlot(draft, slot.name)?.locators ?? [];
  return [own, ...inherited.filter((old) => old !== own && !replaced.includes(old.xpath))].slice(0, KEPT.locators);
}

function applySettings(slot: Slot, draft: Draft): Slot {
  const settings = settingsOf(draft, slot.name);
  const { xpath, rules = {}, clean = slot.clean, optional = slot.optional, part = slot.part } = settings;
  return {
    ...slot,
    part,
    clean: clean ?? undefined,
    optional: optional || undefined,
    locators: xpath ? locatorsWith(xpath, slot, draft) : slot.locators,
    rules: replaceRules(slot.rules, rules),
  };
}

/** Learns from all of this page's labels at once, since slots are told apart, and records found, by each other. */
export function* relearn(page: Page, draft: Draft): Task<Draft> {
  const { base, labels, excluded, repeats } = draft;
  const spec = { name: base?.name ?? 'Draft', repeats, labels, exclude: excluded.map(({ xpath }) => xpath) };
  const inherited = base && { ...base, slots: base.slots.filter(({ name }) => inheritedSlot(draft, name)) };
  const learned = labels.length ? yield* learnInSteps(page, spec, inherited) : base;
  const wrapper = mapSlots(learned, (slot) => applySettings(slot, draft));
  return wrapper ? { ...draft, wrapper: checkWrapper(wrapper) } : draftOf();
}
