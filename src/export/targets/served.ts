import type { Locator, Slot, Wrapper } from '../../wrapper/index.ts';
import { Inexpressible } from '../selectors/inexpressible.ts';
import { alongAxis, filterable, firstMatching, isChainable, toAttribute, union, xpathsOf } from '../selectors/xpath.ts';
import type { Job } from './job.ts';
import { listLayouts, recordOf, sameCut, slotLayouts } from './layouts.ts';
import { dataRowsOnly } from './non-data.ts';

// XPaths for the tools that read HTML with lxml or its like, and may get it as it is served.

/** A layout's nodes from its record, or from the page if the slot is read once. */
export function servedPaths(wrapper: Wrapper, slot: Slot, locator: Locator): string[] {
  const xpaths = xpathsOf(locator, { record: recordOf(wrapper, slot), served: true, many: slot.many });
  return slot.scope === 'heading' ? [`${alongAxis('preceding', locator, union(xpaths))}[1]`] : xpaths;
}

export const isInRecord = ({ list }: Wrapper, { scope }: Slot): boolean => Boolean(list) && scope !== 'page';

/** The XPaths whose union is a slot's values, with its attribute. Each can follow the record's. */
export function servedValues(job: Job, wrapper: Wrapper, slot: Slot): string[] {
  const layouts = slotLayouts(job, slot, (locator) => {
    sameCut(slot, locator);
    const xpaths = servedPaths(wrapper, slot, locator).map((xpath) => toAttribute(xpath, locator));
    if (isInRecord(wrapper, slot) && !xpaths.every(isChainable))
      throw new Inexpressible('its XPath cannot follow the record’s');
    return xpaths;
  });
  return firstMatching(layouts);
}

/** The matches of a list's selector, without a table's headers, notes and totals. */
export function servedMatches(job: Job, wrapper: Wrapper): string {
  const layouts = listLayouts(job, wrapper, (locator) => xpathsOf(locator, { served: true }));
  return wrapper.list ? filterable(union(firstMatching(layouts))) + dataRowsOnly(wrapper.list) : '';
}

/** Those that are records, since they have a value. */
export function servedRecords(job: Job, wrapper: Wrapper): string {
  const unnoted = { ...job, notes: new Set<string>() };
  const values = wrapper.slots.flatMap((slot) =>
    slot.scope ? [] : slotLayouts(unnoted, slot, (locator) => servedPaths(wrapper, slot, locator)).flat(),
  );
  return servedMatches(job, wrapper) + (values.length ? `[${[...new Set(values)].join(' or ')}]` : '');
}

export const inRecords = (records: string, xpath: string): string => `${records}/${xpath.replace(/^\.\//, '')}`;
