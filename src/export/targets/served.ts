import type { Slot } from '../../wrapper/index.ts';
import { Inexpressible } from '../selectors/inexpressible.ts';
import { firstMatching, isChainable, toAttribute, union, xpathsOf } from '../selectors/xpath.ts';
import type { Job } from './job.ts';
import { listLayouts, recordOf, sameCut, slotLayouts } from './layouts.ts';

/** For tools that run one XPath from the root of the served HTML: the list's records, in brackets. */
export function servedRecords(job: Job): string | undefined {
  const layouts = listLayouts(job, job.wrapper, (locator) => xpathsOf(locator, { served: true }));
  return layouts.length ? `(${union(firstMatching(layouts))})` : undefined;
}

/** The XPaths whose union is a slot's values in those records. */
export function servedXPaths(job: Job, slot: Slot, records: string | undefined): string[] {
  const record = recordOf(job.wrapper, slot);
  const layouts = slotLayouts(job, slot, (locator) => {
    sameCut(slot, locator);
    const xpaths = xpathsOf(locator, { record, served: true, many: slot.many }).map((xpath) =>
      toAttribute(xpath, locator),
    );
    if (record && !xpaths.every(isChainable)) throw new Inexpressible('its XPath cannot follow the record’s');
    return xpaths;
  });
  return firstMatching(layouts).map((xpath) => (record ? `${records}/${xpath.replace(/^\.\//, '')}` : xpath));
}
