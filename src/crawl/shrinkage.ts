import { deliveredRecords } from '../export/tables/reading.ts';
import { rounded } from '../match/evidence/profile.ts';
import { withoutCredentials } from '../text/credentials.ts';
import { count } from '../text/phrases.ts';
import type { Extraction, Wrapper } from '../wrapper/index.ts';
import { siteOf } from './addresses.ts';

/** A list has shrunk when it had at least `from` records and has less than this `share` of them. */
const SHRUNK = { from: 10, share: 1 / 4 };

/** Equal for the addresses that a site commonly redirects between. */
function pageOf(address = ''): string | undefined {
  if (!siteOf(address)) return undefined;
  const { pathname, search } = new URL(withoutCredentials(address));
  return siteOf(address) + pathname.replace(/\/$/, '') + search;
}

export const isLabelledPage = ({ url }: Wrapper, address: string | undefined): boolean =>
  pageOf(url) !== undefined && pageOf(url) === pageOf(address);

/**
 * Says so, if the page that a list was labelled on now has far fewer records. Any other page may be short, as a last
 * page or a search is. So may a list that grows on a press or a scroll, since it may have been labelled after some.
 */
export function shrinkageOf(wrapper: Wrapper, address: string | undefined, extraction: Extraction): string | undefined {
  const { list, paging } = wrapper;
  if (!list?.signatures?.length || (paging && paging.kind !== 'next') || !isLabelledPage(wrapper, address))
    return undefined;
  const labelled = Math.round(Math.exp(Math.min(...list.signatures.map((signature) => signature.count))));
  const { length } = deliveredRecords(extraction);
  return length > 0 && labelled >= SHRUNK.from && length < labelled * SHRUNK.share
    ? `The list has ${count(length, 'record')}, and had about ${labelled.toLocaleString('en')} when it was labelled.`
    : undefined;
}

/** The wrapper, having learnt that its list is whole with this many records. */
export function withRecordCount(wrapper: Wrapper, records: number): Wrapper {
  const { list } = wrapper;
  const signatures = list?.signatures?.map((signature) => ({ ...signature, count: rounded(Math.log(records)) }));
  return list ? { ...wrapper, list: { ...list, signatures } } : wrapper;
}
