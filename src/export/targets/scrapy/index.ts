import { allSlots, type Locator, type Slot, startsFrom, type Wrapper } from '../../../wrapper/index.ts';
import { toAttribute, union, xpathsOf } from '../../selectors/xpath.ts';
import { columnNames } from '../../tables/columns.ts';
import type { ExportTarget, Job } from '../job.ts';
import { listLayouts, slotLayouts } from '../layouts.ts';
import { noteScripted } from '../notes.ts';
import { pythonPattern } from '../patterns.ts';
import { CRAWL, HEAD } from './crawl.ts';
import { PLACES, placeData } from './places.ts';
import { printPython } from './python.ts';
import { RECORDS } from './records.ts';
import { TEXT } from './text.ts';
import { valueReaders } from './values.ts';

/** Table rows that are built like records and are none, by the engine's names for them. */
const FURNITURE = {
  header:
    "self::tr[normalize-space()][translate(., '0123456789', '') = .][not(.//text()[normalize-space()][ancestor::a or not(ancestor::b | ancestor::strong | ancestor::th)])]",
  note: 'self::tr[count(*) = 1]/*[@colspan > 1]',
  footer: 'parent::tfoot',
};

const xpathOf = (locator: Locator): string => toAttribute(union(xpathsOf(locator)), locator);

function slotData(job: Job, slot: Slot, name: string): object {
  const { part, clean, many, scope, optional } = slot;
  const rules = slot.rules
    // A suggested similarity comes from one example, and would only say that the value has changed.
    .filter((rule) => rule.kind !== 'similarity' || rule.pinned)
    .map((rule) => (rule.kind === 'pattern' ? { ...rule, pattern: pythonPattern(job, rule.pattern) } : rule));
  const cleaning = clean && { ...clean, pattern: clean.pattern ? pythonPattern(job, clean.pattern) : undefined };
  const layouts = slotLayouts(job, slot, (locator) => ({
    xpath: xpathOf(locator),
    whole: locator.whole,
    ...placeData(locator),
  }));
  return { name, layouts, rules, part, clean: cleaning, many, scope, optional };
}

function pageData(job: Job, wrapper: Wrapper, columns: string[]): object {
  const allowed: string[] = wrapper.list?.allows ?? [];
  return {
    records: listLayouts(job, wrapper, (locator) => ({ xpath: xpathOf(locator), run: Boolean(locator.run) })),
    furniture: Object.entries(FURNITURE).flatMap(([kind, xpath]) =>
      wrapper.list && !allowed.includes(kind) ? xpath : [],
    ),
    slots: wrapper.slots.map((slot, at) => slotData(job, slot, columns[at] as string)),
  };
}

function nextXPaths(job: Job): string[] {
  const { paging } = job.wrapper;
  if (paging?.kind === 'next') return slotLayouts(job, paging.slot, xpathOf);
  if (paging) job.notes.add('Scrapy cannot scroll or press “load more”, so only the first records are read.');
  return [];
}

export const scrapy: ExportTarget = {
  title: 'Scrapy spider',
  suffix: '_spider.py',
  mediaType: 'text/x-python',
  write(job) {
    const { wrapper } = job;
    const { detail } = wrapper;
    const columns = columnNames(wrapper);
    const slots = [...allSlots(wrapper), ...(detail?.wrapper.slots ?? [])];
    const data = {
      NAME: job.slug,
      STARTS: startsFrom(wrapper, job.url),
      PAGE: pageData(job, wrapper, columns.own),
      NEXT: nextXPaths(job),
      DETAIL: detail && {
        slot: detail.slot,
        sites: detail.wrapper.url ? [detail.wrapper.url] : [],
        ...pageData(job, detail.wrapper, columns.detail),
      },
      PROVENANCE: columns.provenance,
    };
    noteScripted(job, slots);
    job.notes.add('The spider needs html5lib beside Scrapy, to parse broken markup as a browser does.');
    if (data.NEXT.length)
      job.notes.add('Next is followed only where it is a link, since Scrapy cannot press a button.');
    job.notes.add(
      'The spider withholds what fails its text rules, and repairs nothing. Export it again after a repair.',
    );
    const constants = Object.entries(data).map(([name, value]) => `${name} = ${printPython(value)}\n`);
    return [
      HEAD,
      constants.join(''),
      '# What follows is the same for every wrapper.',
      TEXT,
      valueReaders(slots),
      PLACES,
      RECORDS,
      CRAWL,
    ].join('\n');
  },
};
