import { InputError } from '../../common/errors.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import { union } from '../selectors/xpath.ts';
import { type ExportTarget, type Job, printJson } from './job.ts';
import { groupsOf } from './layouts.ts';
import { noteOnePage, notePlainSelectors, noteSlots } from './notes.ts';
import { cutsOf, grouped, onlyCut, pythonPattern } from './patterns.ts';
import { inRecords, isInRecord, servedMatches, servedValues } from './served.ts';

const LONGEST_FILTER = 5000;
/** Without a prefix a filter is read as CSS or as XPath 3. */
const PREFIX = 'xpath1:';

function valuesOf(job: Job, wrapper: Wrapper): string[] {
  const records = servedMatches(job, wrapper);
  return wrapper.slots.flatMap((slot) =>
    servedValues(job, wrapper, slot).map((xpath) => (isInRecord(wrapper, slot) ? inRecords(records, xpath) : xpath)),
  );
}

/** One union gives its nodes in page order, where several filters would each give their own column. */
function filtersOf(job: Job, groups: Wrapper[]): string[] {
  const values = groups.flatMap((group) => valuesOf(job, group));
  const fits = (xpath: string): boolean => PREFIX.length + xpath.length <= LONGEST_FILTER;
  if (!values.length) throw new InputError(['No slot can be exported to this tool.', ...job.notes].join(' '));
  if (fits(union(values))) return [union(values)];
  const filters = job.wrapper.list ? [servedMatches(job, job.wrapper)] : values;
  if (!filters.every(fits))
    throw new InputError(`changedetection.io takes no filter over ${LONGEST_FILTER} characters.`);
  if (job.wrapper.list) job.notes.add('The slots do not fit in one filter, so all of each record’s text is watched.');
  return filters;
}

/** A watch's pattern runs over all its text, so only a lone slot can have one. */
function patternsOf(job: Job, groups: Wrapper[]): string[] | undefined {
  const slots = groups.flatMap(({ slots }) => slots);
  const cut = slots.length === 1 && slots[0] && onlyCut(job, slots[0]);
  if (cut) return [`/${pythonPattern(job, grouped(cut))}/m`];
  noteSlots(
    job,
    slots.filter((slot) => cutsOf(slot).length),
    'The whole text is watched, and not only the part that is',
  );
  return undefined;
}

/** A list of one body for `POST /api/v1/watch`. */
export const changedetection: ExportTarget = {
  title: 'changedetection.io watch',
  suffix: '.changedetection.json',
  mediaType: 'application/json',
  write(job) {
    const { wrapper } = job;
    const groups = groupsOf(wrapper);
    const scripted = groups.flatMap(({ slots }) => slots.filter(({ scripted }) => scripted));
    const watch = {
      // The address is read as a template.
      url: job.url.replace(/[{}]/g, encodeURIComponent),
      title: wrapper.name,
      include_filters: filtersOf(job, groups).map((xpath) => PREFIX + xpath),
      extract_text: patternsOf(job, groups),
      fetch_backend: scripted.length ? 'html_webdriver' : undefined,
    };
    noteSlots(job, scripted, 'The page’s scripts create these, so the watch needs the browser fetcher');
    job.notes.add('The watch holds the values in page order, without their names. One that is gone shows as a change.');
    noteOnePage(job);
    notePlainSelectors(job, groups);
    return printJson([watch]);
  },
};
