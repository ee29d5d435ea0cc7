import { findJson, isScalar, jsonOf } from '../page/json.ts';
import { nodesByTag } from '../page/lookups.ts';
import { collapse, type Page, type PageNode, textLength, textOf } from '../page/page.ts';
import { absoluteAddress } from '../values/address.ts';
import { isAddress } from '../values/cursor.ts';
import { type Place, rangeIn } from './occurrences.ts';

/** The start of a JSONPath, and of no sum of dollars. */
export const WRITTEN_PATH = /^\$(?:\[|\.[^\d\s])/;

/** The JSON values that are an example, or else that hold it. An example may also be a JSONPath, for its first value. */
export function placesInJson(data: Page, example: string): Place[] {
  if (WRITTEN_PATH.test(example)) {
    const node = findJson(data, example, data.root).find((each) => isScalar(each) && textLength(each));
    return node ? [{ node }] : [];
  }
  const value = collapse(example);
  const scalars = nodesByTag(data, '#text').map(({ parent }) => parent as PageNode);
  const where = (fits: (text: string, node: PageNode) => boolean) => (): Place[] =>
    scalars.flatMap((node) => (fits(textOf(data, node), node) ? { node } : []));
  const searches = [
    where((text) => text === value),
    where((text, node) =>
      jsonOf(node).type === 'number'
        ? Number(text) === Number(value) && Math.abs(Number(text)) <= Number.MAX_SAFE_INTEGER
        : text.toLowerCase() === value.toLowerCase(),
    ),
    where((text, node) => isAddress(text) && absoluteAddress(data, node, text) === value),
    () => scalars.flatMap((node) => rangeIn(data, node, value) ?? []),
  ];
  for (const search of value ? searches : []) {
    const places = search();
    if (places.length) return places;
  }
  return [];
}
