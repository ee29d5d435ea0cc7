import { type Locator, type Slot, stepsOf, type Wrapper } from '../../wrapper/index.ts';
import { Inexpressible } from '../selectors/inexpressible.ts';
import { alongAxis, firstMatching, union } from '../selectors/xpath.ts';
import { refuseXml } from './document.ts';
import { type ExportTarget, type Job, printJson } from './job.ts';
import { groupsOf, sameReading, slotLayouts } from './layouts.ts';
import { noteOnePage, notePlainSelectors, noteSlots } from './notes.ts';
import { grouped, hasGroup, onlyCut, pythonPattern } from './patterns.ts';
import { servedPaths, servedRecords } from './served.ts';

const ITSELF = './.';

const hasLines = ({ examples }: Slot): boolean =>
  examples.some(({ attribute, signature }) => !attribute && signature.blocks > 0);

function elementPaths(wrapper: Wrapper, slot: Slot, locator: Locator): string[] {
  sameReading(slot, locator);
  const isText = stepsOf(locator)?.at(-1)?.tag === '#text' || /(text\(\)(\[[^/]*\])?|\/@[\w:-]+)$/.test(locator.xpath);
  if (isText) throw new Inexpressible('crawl4ai selects only elements');
  return servedPaths(wrapper, slot, locator);
}

/** crawl4ai puts a dot before a selector that has none, so any other XPath follows a path that selects nothing. */
function fieldSelector(wrapper: Wrapper, xpaths: string[]): string {
  const xpath = union(xpaths.map((path) => (path === '.' ? ITSELF : path)));
  if (xpath.startsWith('./')) return xpath;
  return !wrapper.list && /^\/\/(?!html\b)/.test(xpath) ? `.${xpath}` : `./*[0] | ${xpath}`;
}

function readerOf(job: Job, slot: Slot): object {
  const attribute = slot.locators[0]?.attribute;
  const type = attribute ? 'attribute' : slot.clean?.type === 'html' ? 'html' : 'text';
  const cut = onlyCut(job, slot);
  if (!cut) return { type, attribute };
  const pattern = grouped(cut);
  return { type: [type, 'regex'], attribute, pattern: pythonPattern(job, pattern), group: Number(hasGroup(pattern)) };
}

function fieldOf(job: Job, wrapper: Wrapper, slot: Slot): object[] {
  const layouts = slotLayouts(job, slot, (locator) => elementPaths(wrapper, slot, locator));
  if (!layouts.length) return [];
  const field = { name: slot.name, selector: fieldSelector(wrapper, firstMatching(layouts)) };
  // Without a default, a missing field loses its key.
  const reader = { ...readerOf(job, slot), default: '' };
  return [slot.many ? { ...field, type: 'list', fields: [{ name: 'value', ...reader }] } : { ...field, ...reader }];
}

function childField(job: Job, child: Wrapper): object {
  const records = servedRecords(job, child);
  const within = job.wrapper.list ? alongAxis('descendant', child.list?.locators[0] as Locator, records) : records;
  const fields = child.slots.flatMap((slot) => fieldOf(job, child, slot));
  return { name: child.name, selector: fieldSelector(job.wrapper, [within]), type: 'nested_list', fields };
}

/** A schema for `JsonXPathExtractionStrategy`. */
export const crawl4ai: ExportTarget = {
  title: 'crawl4ai schema',
  suffix: '.crawl4ai.json',
  mediaType: 'application/json',
  write(job) {
    const { wrapper } = job;
    refuseXml(wrapper, 'crawl4ai');
    const groups = groupsOf(wrapper);
    const baseSelector = wrapper.list ? servedRecords(job, wrapper) : '/html';
    const fields = [
      ...wrapper.slots.flatMap((slot) => fieldOf(job, wrapper, slot)),
      ...groups.slice(1).map((child) => childField(job, child)),
    ];
    const texts = groups.flatMap(({ slots }) => slots).filter(({ clean }) => clean?.type !== 'html');
    noteOnePage(job);
    notePlainSelectors(job, groups, { hasHtml: true });
    job.notes.add('crawl4ai puts no space between lines or paragraphs, so “one<br>two” reads “onetwo”.');
    noteSlots(job, texts.filter(hasLines), 'These had several lines when they were labelled');
    return printJson({ name: wrapper.name, baseSelector, fields });
  },
};
