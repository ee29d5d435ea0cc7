import { learn, type Page } from '../../../engine/index.ts';
import type { Slot, Wrapper } from '../../../model/index.ts';
import { type Draft, draftOf, type Picked, replaceRules, type Settings } from '../../protocol/draft.ts';
import { seenAt } from '../../snapshot/paths.ts';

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

function applySettings(slot: Slot, settings: Settings): Slot {
  const { xpath, rules = {}, clean = slot.clean, optional = slot.optional, part = slot.part } = settings;
  const [first, ...others] = slot.locators;
  return {
    ...slot,
    part,
    clean: clean ?? undefined,
    optional: optional || undefined,
    locators: xpath ? [{ xpath, attribute: first?.attribute }, ...others] : slot.locators,
    rules: replaceRules(slot.rules, rules),
  };
}

/** Learns from all of this page's labels at once, since slots are told apart, and records found, by each other. */
export function relearn(page: Page, draft: Draft): Draft {
  const { base, labels, excluded, repeats } = draft;
  const spec = { name: base?.name ?? 'Draft', repeats, labels, exclude: excluded.map(({ xpath }) => xpath) };
  const learned = labels.length ? learn(page, spec, base) : base;
  const wrapper = mapSlots(learned, (slot) => applySettings(slot, settingsOf(draft, slot.name)));
  return wrapper ? { ...draft, wrapper } : draftOf();
}
