import { isJsonPath } from './json-path.ts';
import type { List } from './list.ts';
import type { Slot } from './slot.ts';
import { allSlots, NEXT_SLOT, type Wrapper } from './wrapper.ts';

/** What a slot or a list is read from: the page's elements, or its JSON. Its selectors tell which. */
export type Source = 'markup' | 'json';
export const SOURCES: readonly Source[] = ['markup', 'json'];

export const sourceOfPath = (path: string): Source => (isJsonPath(path) ? 'json' : 'markup');
export const sourceOf = ({ locators }: Slot | List): Source => sourceOfPath(locators[0]?.xpath ?? '');

/** Whether any of a wrapper's own slots, or its child lists', is read from JSON. */
export const readsJson = (wrapper: Wrapper): boolean =>
  [...allSlots(wrapper), ...(wrapper.children ?? []).flatMap(({ slots }) => slots)].some(
    (slot) => sourceOf(slot) === 'json',
  );

/** What a wrapper reads from one source, as a wrapper of its own. It may have no slots, and has no child lists. */
export function partOf(wrapper: Wrapper, source: Source): Wrapper {
  const { list, joined, paging, children: _, ...shared } = wrapper;
  const slots = wrapper.slots.filter((slot) => sourceOf(slot) === source);
  const isJoined = source === 'json' && slots.some(({ scope }) => !scope);
  const own = list && sourceOf(list) === source ? list : isJoined ? joined : undefined;
  const isPaged = paging && (paging.kind === 'scroll' ? 'markup' : sourceOf(paging.slot)) === source;
  const part = { ...shared, slots, ...(own && { list: own }), ...(isPaged && { paging }) };
  const pages = new Set(allSlots(part).flatMap(({ examples }) => examples.map(({ page }) => page)));
  return { ...part, sketches: wrapper.sketches?.filter(({ id }) => pages.has(id)) };
}

/** A copy with what it reads from one source replaced by a part's. A slot that the part has taken over is its. */
export function withPart(wrapper: Wrapper, part: Wrapper, source: Source): Wrapper {
  const { list: _, joined: __, ...shared } = wrapper;
  const other = partOf(wrapper, source === 'json' ? 'markup' : 'json');
  const names = new Set([...wrapper.slots, ...part.slots].map(({ name }) => name));
  const slots = [...names].flatMap((name) => [...part.slots, ...other.slots].find((slot) => slot.name === name) ?? []);
  const isLeft = other.slots.some((slot) => !slot.scope && slots.includes(slot)) || !part.list;
  const lists = [part.list, isLeft ? other.list : undefined].filter((list) => list !== undefined);
  const [list, joined] = source === 'markup' ? lists : lists.reverse();
  // Beside a list in the other source, a slot that has none stands once on the page.
  const isListless = (slot: Slot): boolean => !lists.some((each) => sourceOf(each) === sourceOf(slot));
  const sketches = part.sketches ?? [];
  const paging = allSlots(part).some(({ name }) => name === NEXT_SLOT) ? part.paging : wrapper.paging;
  return {
    ...shared,
    ...(list && { list }),
    ...(joined && { joined }),
    slots: slots.map((slot) => (list && isListless(slot) ? { ...slot, scope: 'page' } : slot)),
    ...(paging && { paging }),
    sketches: [...sketches, ...(wrapper.sketches ?? []).filter(({ id }) => !sketches.some((own) => own.id === id))],
  };
}
