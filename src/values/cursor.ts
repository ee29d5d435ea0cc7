import type { Page } from '../page/page.ts';
import { NEXT_PREFIX } from '../text/lexicon/json-keys.ts';
import { quote } from '../text/phrases.ts';
import type { Field, Slot } from '../wrapper/index.ts';
import { absoluteAddress } from './address.ts';

/** Whether an API's word on its next page is that page's address, and not a cursor. */
export const isAddress = (text: string): boolean => /^(?:https?:\/\/|\.{0,2}\/|[\w./-]*\?[\w[\]%.-]+=)/i.test(text);

/** The query parameter that a cursor's key suggests: `cursor` for `next_cursor`, and `pageToken` for `nextPageToken`. */
export function parameterFor(key: string): string {
  const rest = key.replace(NEXT_PREFIX, '');
  return rest === key ? key : rest.charAt(0).toLowerCase() + rest.slice(1);
}

/** The address that a paging slot's JSON value leads to: itself, or the page's own with the cursor in its query. */
export function cursorAddress(page: Page, { parameter }: Slot, text: string): Pick<Field, 'value'> & Partial<Field> {
  const withheld = (cause: string) => ({
    status: 'uncertain' as const,
    value: null,
    cause: `${quote(text)} ${cause}.`,
  });
  if (!parameter && !isAddress(text)) return withheld('is no address, and the paging slot has no parameter for it');
  const isCursor = parameter && !/^https?:\/\//.test(text);
  const address = absoluteAddress(page, page.root, isCursor ? '' : text);
  if (!address || !isCursor) return { value: address ?? text };
  const url = new URL(address);
  url.searchParams.set(parameter, text);
  return { value: url.href };
}
