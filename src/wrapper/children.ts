import { InputError } from '../common/errors.ts';
import type { List } from './list.ts';
import { type Extraction, isDelivered } from './result.ts';
import type { Wrapper } from './wrapper.ts';

/** A child list as a wrapper of its own, which is how it is labelled, read and repaired. */
export function childWrapper(wrapper: Wrapper, name: string): Wrapper {
  const child = wrapper.children?.find((each) => each.name === name);
  if (!child) throw new InputError(`The wrapper has no list "${name}".`);
  const { paging: _, detail: __, children: ___, joined: ____, ...shared } = wrapper;
  return { ...shared, ...child };
}

/** A copy with a child list replaced by what its own wrapper now holds, or with it added. */
export function withChild(wrapper: Wrapper, { name, list, joined, slots, sketches = [] }: Wrapper): Wrapper {
  const child = { name, list: list as List, ...(joined && { joined }), slots };
  const children = wrapper.children ?? [];
  const at = children.findIndex((each) => each.name === name);
  const others = wrapper.sketches?.filter(({ id }) => !sketches.some((own) => own.id === id)) ?? [];
  return {
    ...wrapper,
    children: at < 0 ? [...children, child] : children.with(at, child),
    sketches: [...sketches, ...others],
  };
}

/** What was read of a child list, as the extraction of its own wrapper: the records of all its parents. */
export function childExtraction(extraction: Extraction, name: string): Extraction {
  const { page, list, records, children } = extraction;
  const [own, parentOf] = [children?.[name], recordFinder(extraction)];
  const parents = !list || isDelivered(list) ? records : [];
  const paths = own?.paths.filter(([path = '']) => parents[parentOf(path)]) ?? [];
  return { page, list: own && { ...own, paths }, records: parents.flatMap((record) => record[name]?.records ?? []) };
}

/** Returns the function that gives the place of the record that a path lies in, or -1. A page's one record holds all. */
export function recordFinder({ list }: Extraction): (path: string) => number {
  if (!list) return () => 0;
  const places = new Map(list.paths.flatMap((paths, at) => paths.map((path) => [path, at])));
  return (path) => {
    for (let end = path.length; end > 0; end = path.lastIndexOf(']', end - 2) + 1) {
      const place = places.get(path.slice(0, end));
      if (place !== undefined) return place;
    }
    return -1;
  };
}
