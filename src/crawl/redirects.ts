import type { Fields } from '../export/tables/reading.ts';
import { fold } from '../text/words.ts';
import { fragmentOf, isRoute } from './addresses.ts';

/** What stands between a page's name and its site's in a title. */
const TITLE_SEPARATOR = / [-–—|·:]+ /;

function partsOf(address: string): { name: string; values: string[] } {
  const { pathname, searchParams } = new URL(address);
  const segments = (isRoute(address) ? fragmentOf(address) : pathname).toLowerCase().split('/').filter(Boolean);
  const name = (segments.at(-1) ?? '').replace(/\.[a-z]{3,5}$/, '');
  const values = [...searchParams].flatMap(([key, value]) => (key.startsWith('utm_') ? [] : value.toLowerCase()));
  return { name, values: [...segments.slice(0, -1).filter((segment) => /\d/.test(segment)), ...values] };
}

/** Whether an address only spells another anew, as `/en/item/7-blue-mug/` does `/item/7`. */
function isRespelt(asked: string, reached: string): boolean {
  const [from, to] = [partsOf(asked), partsOf(reached)];
  const isNamed = from.name === to.name || (/^\d+$/.test(from.name) && to.name.split(/[-_]/)[0] === from.name);
  const kept = from.values.every((value) => to.values.includes(value));
  return kept && (isNamed || (/^\d+$/.test(from.name) && to.values.includes(from.name)));
}

/** Whether one of a page's headings is one of the record's values, which the list may have cut short. */
function namesRecord(headings: string[], record: Fields): boolean {
  const names = headings.flatMap((heading) => [heading, heading.split(TITLE_SEPARATOR)[0] as string]).map(fold);
  return Object.values(record).some(({ value }) => {
    if (typeof value !== 'string' || !/\p{L}/u.test(value)) return false;
    return names.some((name) => (/(?:…|\.{3})$/.test(value) ? name.startsWith(fold(value)) : name === fold(value)));
  });
}

/** Whether the page that a record's link ended at is that record's. Shops send a link to its successor or its category. */
export const isOwnPage = (asked: string, reached: string, headings: string[], record: Fields): boolean =>
  isRespelt(asked, reached) || namesRecord(headings, record);
