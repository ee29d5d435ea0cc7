import { childColumn } from '../../../export/index.ts';
import { allSlots, type Slot, type Wrapper } from '../../../wrapper/index.ts';

/** Keys that hold markup, hashes or Limpet's own words. Any other string is shown, so a new field is never hidden. */
const NOT_PAGE_TEXT = new Set(
  'name kind axis tag tags trail path attribute format style type shape locale scope echoes steps'.split(' '),
);

function stringsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]) => (NOT_PAGE_TEXT.has(key) ? [] : stringsIn(inner)));
}

const partOf = (name: string, { examples, ...slot }: Slot): [string, unknown] => [name, [examples, slot]];

/** The text from pages that a wrapper's file would give away, by the part that holds it. */
export function carriedText(wrapper: Wrapper): [part: string, texts: string[]][] {
  const parts: [string, unknown][] = [
    ['Addresses', [wrapper.url, wrapper.starts, wrapper.patterns]],
    ['Records', wrapper.list],
    ...allSlots(wrapper).map((slot) => partOf(slot.name, slot)),
    ...(wrapper.children ?? []).flatMap(({ name, list, slots }): [string, unknown][] => [
      [name, list],
      ...slots.map((slot) => partOf(childColumn(name, slot.name), slot)),
    ]),
  ];
  const own = parts.map(([part, value]): [string, string[]] => [part, [...new Set(stringsIn(value))]]);
  const detail = wrapper.detail ? carriedText(wrapper.detail.wrapper) : [];
  return [...own, ...detail.map(([part, texts]): [string, string[]] => [`Detail page: ${part}`, texts])].filter(
    ([, texts]) => texts.length,
  );
}
