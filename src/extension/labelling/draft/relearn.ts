import { InputError } from '../../../common/errors.ts';
import type { Task } from '../../../common/task.ts';
import { learnChild, learnInSteps } from '../../../learn/learn.ts';
import type { Page } from '../../../page/page.ts';
import {
  checkWrapper,
  childWrapper,
  KEPT,
  type LearnSpec,
  type Locator,
  type Slot,
  type Wrapper,
  withChild,
} from '../../../wrapper/index.ts';
import { replaceRules } from '../../ui/rule-edits.ts';
import { seenAt } from '../frames/paths.ts';
import { type Draft, draftOf, inheritedSlot, mapSlots, type Picked, settingsOf, slotOf } from './draft.ts';

// Apart from draft.ts, so that the popup can open a draft without loading the engine.

/** Labels hold only on the page that they were made on. On any other, what they taught becomes the base. */
export function carryTo(page: Page, draft: Draft): Draft {
  const holds = ({ xpath, seen }: Picked): boolean => draft.url === page.url && seenAt(page, xpath) === seen;
  const groups = [draft, ...new Map(draft.children).values()];
  const picks = groups.flatMap(({ labels, excluded, twin }) => [
    ...labels,
    ...excluded,
    ...(twin ? [twin.picked] : []),
  ]);
  return { ...(picks.every(holds) ? draft : draftOf(draft.wrapper)), url: page.url };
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
  const { nonValues = slot.nonValues, parameter = slot.parameter } = settings;
  return {
    ...slot,
    part,
    parameter,
    clean: clean ?? undefined,
    optional: optional || undefined,
    nonValues: nonValues?.length ? nonValues : undefined,
    locators: xpath ? locatorsWith(xpath, slot, draft) : slot.locators,
    rules: replaceRules(slot.rules, rules),
  };
}

/** Learns from all of a group's labels at once, since slots are told apart, and records found, by each other. */
function* learnt(
  group: Draft,
  learn: (spec: LearnSpec, inherited?: Wrapper) => Task<Wrapper>,
): Task<Wrapper | undefined> {
  const { base, labels, excluded, repeats } = group;
  const spec = { name: base?.name ?? 'Draft', repeats, labels, exclude: excluded.map(({ xpath }) => xpath) };
  const inherited = base && { ...base, slots: base.slots.filter(({ name }) => inheritedSlot(group, name)) };
  return mapSlots(labels.length ? yield* learn(spec, inherited) : base, (slot) => applySettings(slot, group));
}

/** Makes the draft's wrapper anew. A child list whose last slot has gone goes too. */
export function* relearn(page: Page, draft: Draft): Task<Draft> {
  const own = yield* learnt(draft, (spec, inherited) => learnInSteps(page, spec, inherited));
  if (!own && draft.children?.length)
    throw new InputError('A wrapper needs a slot outside its lists. Label one first.');
  if (!own) return draftOf();
  let wrapper = own;
  const children: Draft['children'] = [];
  for (const [name, group] of draft.children ?? []) {
    const child = yield* learnt(group, function* (spec, inherited) {
      const parent = inherited ? withChild(own, { ...inherited, name }) : own;
      return childWrapper(yield* learnChild(page, { ...spec, name }, parent), name);
    });
    if (!child) continue;
    // One review's author must not become that of them all.
    if (group.labels.some(({ slot, scope }) => !scope && slotOf({ wrapper: child }, slot)?.scope === 'page'))
      throw new InputError(
        `That value is outside the records of “${name}”. Remove the list, and begin it with this value.`,
      );
    wrapper = withChild(wrapper, { ...child, name });
    children.push([name, { ...group, wrapper: childWrapper(wrapper, name) }]);
  }
  return { ...draft, wrapper: checkWrapper(wrapper), children };
}
