import { deliveredRecords, detailAddress } from '../export/tables/reading.ts';
import type { Extraction, Wrapper } from '../wrapper/index.ts';

export const withoutFragment = (address: string): string => address.replace(/#.*/s, '');
export const fragmentOf = (address: string): string => address.slice(withoutFragment(address).length + 1);

/** A web address's host, with or without `www.`. */
export const siteOf = (address = ''): string | undefined =>
  /^https?:/i.test(address) && URL.canParse(address) ? new URL(address).host.replace(/^www\./, '') : undefined;

/** A fragment such as `#/item/7` or `#id=7` is a script's own page, and `#reviews` only a place in one. */
export const isRoute = (address: string): boolean => /[/!=]/.test(fragmentOf(address));

export function detailAddresses(wrapper: Wrapper, extraction: Extraction): string[] {
  return [...new Set(deliveredRecords(extraction).flatMap((record) => detailAddress(wrapper, record) ?? []))];
}

export const SHARED_PAGE = 'Other records lead to other parts of the same page, so its values may be theirs.';

/**
 * Returns the function that takes each list page's detail addresses, and gives those that differ from another of the
 * run only in their fragment, as `/staff#ann` does from `/staff#bo`. One page cannot be the detail page of both.
 */
export function sharedPageFinder(): (addresses: string[]) => Set<string> {
  const fragments = new Map<string, Set<string>>();
  const fragmentsAt = (address: string): Set<string> => fragments.get(withoutFragment(address)) ?? new Set();
  return (addresses) => {
    const pointed = addresses.filter(fragmentOf);
    for (const address of pointed)
      fragments.set(withoutFragment(address), fragmentsAt(address).add(fragmentOf(address)));
    return new Set(pointed.filter((address) => fragmentsAt(address).size > 1));
  };
}
