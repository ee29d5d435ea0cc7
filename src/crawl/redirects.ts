import type { Fields } from '../export/tables/reading.ts';
import { fold } from '../text/words.ts';
import { fragmentOf, isRoute } from './addresses.ts';

/** What stands between a page's name and its site's in a title. */
const TITLE_SEPARATOR = / [-–—|·:]+ /;

/** The parameters that choose an item, or one of its variants. Any other that a redirect drops was for tracking. */
const CHOOSING = /(?:^|[-_])(?:id|sku|variant|item|product)|id$|^[pv]$/i;

function partsOf(address: string): { name: string; numbered: string[]; query: URLSearchParams } {
  const { pathname, searchParams: query } = new URL(address);
  const segments = (isRoute(address) ? fragmentOf(address) : pathname).toLowerCase().split('/').filter(Boolean);
  const name = (segments.pop() ?? '').replace(/\.[a-z]{3,5}$/, '');
  return { name, numbered: segments.filter((segment) => /\d/.test(segment)), query };
}

/** Whether an address only spells another anew, as `/en/item/7-blue-mug/` does `/item/7`. */
function isRespelt(asked: string, reached: string): boolean {
  const [from, to] = [partsOf(asked), partsOf(reached)];
  const isById = /^\d+$/.test(from.name) && [to.name.split(/[-_]/)[0], ...to.numbered].includes(from.name);
  const namesItem = /[\d-]/.test(from.name);
  const isKept = ([key, value]: [string, string]): boolean =>
    to.query.has(key) ? to.query.getAll(key).includes(value) : namesItem && !CHOOSING.test(key);
  return (
    (from.name === to.name || isById) &&
    from.numbered.every((part) => to.numbered.includes(part)) &&
    [...from.query].every(isKept)
  );
}

/** The texts that only this one of a page's records has. A brand or a category names no record. */
export const ownTextsOf = (record: Fields, records: Fields[]): string[] =>
  Object.entries(record).flatMap(([slot, { value }]) =>
    typeof value === 'string' &&
    /\p{L}/u.test(value) &&
    records.every((other) => other === record || other[slot]?.value !== value)
      ? value
      : [],
  );

/** Whether one of a page's headings is one of the record's texts, which the list may have cut short. */
function namesRecord(headings: string[], texts: string[]): boolean {
  const names = headings.flatMap((heading) => [heading, heading.split(TITLE_SEPARATOR)[0] as string]).map(fold);
  return texts.some((text) =>
    names.some((name) => (/(?:…|\.{3})$/.test(text) ? name.startsWith(fold(text)) : name === fold(text))),
  );
}

/** Whether the page that a record's link ended at is that record's. Shops send a link to its successor or its category. */
export const isOwnPage = (asked: string, reached: string, headings: string[], texts: string[]): boolean =>
  isRespelt(asked, reached) || namesRecord(headings, texts);
