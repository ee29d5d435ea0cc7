import type { Slot } from '../../wrapper/index.ts';
import { union } from '../selectors/xpath.ts';
import { type ExportTarget, type Job, printJson } from './job.ts';
import { noteOnePage, notePlainSelectors, noteSlots } from './notes.ts';
import { grouped, onlyCut, pythonPattern } from './patterns.ts';
import { servedRecords, servedXPaths } from './served.ts';

const LONGEST_FILTER = 5000;

function watchOf(job: Job, slot: Slot, records: string | undefined): object[] {
  const xpaths = servedXPaths(job, slot, records);
  if (!xpaths.length) return [];
  // Without a prefix a filter is read as CSS or as XPath 3.
  const filter = `xpath1:${union(xpaths)}`;
  if (filter.length > LONGEST_FILTER) {
    job.notes.add(`“${slot.name}” is left out, because its filter is over ${LONGEST_FILTER} characters.`);
    return [];
  }
  const cut = onlyCut(job, slot);
  return [
    {
      // The address is read as a template.
      url: job.url.replace(/[{}]/g, encodeURIComponent),
      title: `${job.wrapper.name}: ${slot.name}`,
      include_filters: [filter],
      ...(cut && { extract_text: [`/${pythonPattern(job, grouped(cut))}/m`] }),
      ...(slot.scripted && { fetch_backend: 'html_webdriver' }),
    },
  ];
}

/** Bodies for `POST /api/v1/watch`. Each slot has its own, since a watch misses a filter only when all are empty. */
export const changedetection: ExportTarget = {
  title: 'changedetection.io watches',
  suffix: '.changedetection.json',
  mediaType: 'application/json',
  write(job) {
    const { slots, list } = job.wrapper;
    const records = servedRecords(job);
    const watches = slots.flatMap((slot) => watchOf(job, slot, records));
    const scripted = slots.filter(({ scripted }) => scripted);
    noteSlots(job, scripted, 'The page’s scripts create these, so their watches need the browser fetcher');
    if (list) job.notes.add('A watch holds one slot’s values from all the records, as one text.');
    noteOnePage(job);
    notePlainSelectors(job, slots);
    return printJson(watches);
  },
};
