import { childColumn } from '../../../export/index.ts';
import { allSlots, type Locator, shownSelector, type Wrapper } from '../../../wrapper/index.ts';

export interface SelectorChange {
  name: string;
  old?: Locator;
  now?: Locator;
}

function newestSelectors(wrapper: Wrapper | undefined): Map<string, Locator | undefined> {
  const slots = wrapper ? allSlots(wrapper).map(({ name, locators }) => [name, locators[0]] as const) : [];
  const children = wrapper?.children?.flatMap(({ name, list, slots }) => [
    [name, list.locators[0]] as const,
    ...slots.map((slot) => [childColumn(name, slot.name), slot.locators[0]] as const),
  ]);
  return new Map([['Records', wrapper?.list?.locators[0]], ...slots, ...(children ?? [])]);
}

/** The slots whose newest selector differs between two versions of a wrapper. */
export function selectorChanges(before: Wrapper | undefined, after: Wrapper | undefined): SelectorChange[] {
  const [olds, nows] = [newestSelectors(before), newestSelectors(after)];
  return [...new Set([...olds.keys(), ...nows.keys()])]
    .map((name) => ({ name, old: olds.get(name), now: nows.get(name) }))
    .filter(({ old, now }) => (old && shownSelector(old)) !== (now && shownSelector(now)));
}
