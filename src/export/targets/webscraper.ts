import { type Slot, startsFrom, type Wrapper } from '../../wrapper/index.ts';
import { printCss, printCssWithin } from '../selectors/css.ts';
import { Inexpressible } from '../selectors/inexpressible.ts';
import { refuseXml } from './document.ts';
import { type ExportTarget, type Job, printJson } from './job.ts';
import { groupsOf, listLayouts, recordOf, sameReading, slotLayouts } from './layouts.ts';
import { dataRowsOnlyInCss } from './non-data.ts';
import { notePlainSelectors, noteReach } from './notes.ts';
import { hasGroup, onlyCut } from './patterns.ts';

interface Selector {
  id: string;
  type: string;
  parentSelectors: string[];
  selector: string;
  [option: string]: unknown;
}

interface Sitemap extends Job {
  selectors: Selector[];
  ids: Set<string>;
}

/** Where a child list stands: within each record of a list, or on a page with none. */
interface Child {
  isInRecord: boolean;
}

const ITSELF = '_parent_';
const DELAY_MS = 2000;

/** Web Scraper's form wants unique ids of three characters or more, with no leading underscore, dot or dollar. */
function claimId({ ids }: Sitemap, name: string): string {
  let id = name
    .replace(/^_+|[.$]/g, '')
    .padEnd(3, '_')
    .replace(/^_/, 'x');
  while (ids.has(id)) id += '_';
  ids.add(id);
  return id;
}

function cssOf(sitemap: Sitemap, wrapper: Wrapper, slot: Slot): string {
  const layouts = slotLayouts(sitemap, slot, (locator) => {
    sameReading(slot, locator);
    if (slot.scope === 'heading') throw new Inexpressible('CSS cannot go from a record back to its heading');
    return printCss(locator, recordOf(wrapper, slot));
  });
  if (layouts.length > 1)
    sitemap.notes.add(`Where two layouts of “${slot.name}” match, the first in the page is taken.`);
  return layouts[0] === '' ? ITSELF : layouts.filter(Boolean).join(', ');
}

/** Its `regex` keeps the whole match, and only a text selector has one. */
function regexOf(sitemap: Sitemap, slot: Slot): string {
  const cut = onlyCut(sitemap, slot) ?? '';
  if (typeof cut !== 'string') return `(?<=${cut.lead})${cut.kept}(?=${cut.tail})`;
  if (hasGroup(cut)) sitemap.notes.add(`“${slot.name}” keeps its pattern’s whole match, and not the group.`);
  return cut;
}

function readerOf(sitemap: Sitemap, slot: Slot, isFollowed: boolean): { type: string } & Record<string, unknown> {
  const extractAttribute = slot.locators[0]?.attribute;
  const regex = regexOf(sitemap, slot);
  const type = slot.clean?.type === 'html' ? 'SelectorHTML' : 'SelectorText';
  if (!isFollowed && !slot.many && !extractAttribute) return { type, multiple: false, regex };
  if (regex) sitemap.notes.add(`“${slot.name}” is not cut, because only a single text can have a pattern.`);
  if (isFollowed) return { type: 'SelectorLink', multiple: false };
  if (slot.many) return { type: 'SelectorGroup', extractAttribute: extractAttribute ?? '' };
  return { type: 'SelectorElementAttribute', multiple: false, extractAttribute };
}

function addPaging(sitemap: Sitemap, wrapper: Wrapper, parent: string): string {
  const { paging } = wrapper;
  if (!paging || paging.kind === 'scroll') return parent;
  const selector = cssOf(sitemap, wrapper, { ...paging.slot, scope: 'page' });
  if (!selector) return parent;
  const id = claimId(sitemap, 'pagination');
  const paginationType = paging.kind === 'more' ? 'clickMore' : 'auto';
  sitemap.selectors.push({ id, type: 'SelectorPagination', parentSelectors: [parent, id], selector, paginationType });
  return id;
}

function addList(sitemap: Sitemap, wrapper: Wrapper, parent: string, child?: Child): string {
  if (!wrapper.list) return parent;
  const print = child?.isInRecord ? printCssWithin : printCss;
  const rowsOnly = dataRowsOnlyInCss(wrapper.list);
  const selector = listLayouts(sitemap, wrapper, (locator) => print(locator) + rowsOnly).join(', ');
  const kind = wrapper.paging?.kind === 'scroll' ? { type: 'SelectorElementScroll', delay: DELAY_MS } : {};
  const id = claimId(sitemap, child ? wrapper.name : 'record');
  sitemap.selectors.push({ id, type: 'SelectorElement', parentSelectors: [parent], selector, multiple: true, ...kind });
  return id;
}

function addWrapper(sitemap: Sitemap, wrapper: Wrapper, parent: string, child?: Child): void {
  const ids = wrapper.slots.map(({ name }) => claimId(sitemap, name));
  noteReach(sitemap, wrapper, wrapper.slots);
  const page = addPaging(sitemap, wrapper, parent);
  const record = addList(sitemap, wrapper, page, child);
  for (const [at, slot] of wrapper.slots.entries()) {
    const [id, selector] = [ids[at] as string, cssOf(sitemap, wrapper, slot)];
    const detail = wrapper.detail?.slot === slot.name ? wrapper.detail.wrapper : undefined;
    if (!selector) {
      if (detail) sitemap.notes.add(`The detail pages behind “${slot.name}” are left out with it.`);
      continue;
    }
    if (id !== slot.name) sitemap.notes.add(`“${slot.name}” is renamed “${id}”, to be a valid id.`);
    const parentSelectors = [slot.scope === 'page' ? page : record];
    sitemap.selectors.push({ id, ...readerOf(sitemap, slot, Boolean(detail)), parentSelectors, selector });
    if (detail) addWrapper(sitemap, detail, id);
  }
  for (const each of groupsOf(wrapper).slice(1))
    addWrapper(sitemap, each, record, { isInRecord: Boolean(wrapper.list) });
}

export const webscraper: ExportTarget = {
  title: 'Web Scraper sitemap',
  suffix: '.sitemap.json',
  mediaType: 'application/json',
  write(job) {
    const { wrapper, slug, url } = job;
    refuseXml(wrapper, 'Web Scraper');
    const sitemap: Sitemap = { ...job, selectors: [], ids: new Set() };
    addWrapper(sitemap, wrapper, '_root');
    const { selectors } = sitemap;
    if (selectors.some(({ selector }) => selector.includes(':contains('))) {
      job.notes.add('Captions are matched with :contains, which also takes a longer text that holds the caption.');
    }
    notePlainSelectors(job, [wrapper, wrapper.detail?.wrapper ?? []].flat().flatMap(groupsOf), { hasHtml: true });
    // `[1-9]` in a start address would be read as a range of pages.
    const start = url.replace(/\[\d+-\d+(:\d+)?\]/g, encodeURIComponent);
    return printJson({
      _id: slug.padEnd(3, '_'),
      startUrl: startsFrom(job.wrapper, job.url).length > 1 ? job.wrapper.starts : [start],
      selectors,
    });
  },
};
