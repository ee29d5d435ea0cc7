import { type Locator, type Slot, stepsOf } from '../../wrapper/index.ts';
import { Inexpressible } from '../selectors/inexpressible.ts';
import { firstMatching, union, xpathsOf } from '../selectors/xpath.ts';
import { type ExportTarget, type Job, printJson } from './job.ts';
import { listLayouts, recordOf, sameReading, slotLayouts } from './layouts.ts';
import { noteOnePage, notePlainSelectors } from './notes.ts';
import { grouped, hasGroup, onlyCut, pythonPattern } from './patterns.ts';

const ITSELF = './.';

function elementPaths(job: Job, slot: Slot, locator: Locator): string[] {
  sameReading(slot, locator);
  const isText = stepsOf(locator)?.at(-1)?.tag === '#text' || /(text\(\)(\[[^/]*\])?|\/@[\w:-]+)$/.test(locator.xpath);
  if (isText) throw new Inexpressible('crawl4ai selects only elements');
  return xpathsOf(locator, { record: recordOf(job.wrapper, slot), many: slot.many });
}

/** crawl4ai puts a dot before a selector that has none, so any other XPath follows a path that selects nothing. */
function fieldSelector({ wrapper }: Job, xpaths: string[]): string {
  const xpath = union(xpaths.map((path) => (path === '.' ? ITSELF : path)));
  if (xpath.startsWith('./')) return xpath;
  return !wrapper.list && /^\/\/(?!html\b)/.test(xpath) ? `.${xpath}` : `./*[0] | ${xpath}`;
}

function readerOf(job: Job, slot: Slot): object {
  const attribute = slot.locators[0]?.attribute;
  const type = attribute ? 'attribute' : 'text';
  const cut = onlyCut(job, slot);
  if (!cut) return { type, attribute };
  const pattern = grouped(cut);
  return { type: [type, 'regex'], attribute, pattern: pythonPattern(job, pattern), group: Number(hasGroup(pattern)) };
}

function fieldOf(job: Job, slot: Slot): object[] {
  const layouts = slotLayouts(job, slot, (locator) => elementPaths(job, slot, locator));
  if (!layouts.length) return [];
  const field = { name: slot.name, selector: fieldSelector(job, firstMatching(layouts)) };
  // Without a default, a missing field loses its key.
  const reader = { ...readerOf(job, slot), default: '' };
  return [slot.many ? { ...field, type: 'list', fields: [{ name: 'value', ...reader }] } : { ...field, ...reader }];
}

/** A schema for `JsonXPathExtractionStrategy`. */
export const crawl4ai: ExportTarget = {
  title: 'crawl4ai schema',
  suffix: '.crawl4ai.json',
  mediaType: 'application/json',
  write(job) {
    const { wrapper } = job;
    const baseSelector = union(firstMatching(listLayouts(job, wrapper, (locator) => xpathsOf(locator)))) || '/html';
    const fields = wrapper.slots.flatMap((slot) => fieldOf(job, slot));
    noteOnePage(job);
    notePlainSelectors(job, wrapper.slots);
    return printJson({ name: wrapper.name, baseSelector, fields });
  },
};
