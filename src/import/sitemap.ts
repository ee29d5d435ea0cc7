import * as v from 'valibot';
import { isCell } from '../page/grid.ts';
import { collapse, type Page, type PageNode, rawOf } from '../page/page.ts';
import { withoutCredentials } from '../text/credentials.ts';
import { expandRange, LIMITS, NEXT_SLOT } from '../wrapper/index.ts';
import { follow, type Scraper, type SelectorSlot } from './adopt.ts';
import type { Imported } from './scraper.ts';
import type { CssMatcher } from './select.ts';
import { wholeMatch } from './whole-match.ts';

const Text = v.nullish(v.string(), '');
const Addresses = v.nullish(v.union([v.string(), v.array(v.string())]), []);
const SelectorSchema = v.object({
  id: v.string(),
  type: v.string(),
  parentSelectors: v.array(v.string()),
  selector: Text,
  multiple: v.nullish(v.boolean()),
  regex: Text,
  extractAttribute: Text,
  paginationType: Text,
  clickElementSelector: Text,
  scroll: v.nullish(v.boolean()),
  tableHeaderRowSelector: v.nullish(v.string(), 'thead tr'),
  tableDataRowSelector: v.nullish(v.string(), 'tbody tr'),
  columns: v.nullish(v.array(v.object({ header: v.string(), name: Text, extract: v.nullish(v.boolean(), true) })), []),
});

export const SitemapSchema = v.object({
  _id: v.string(),
  /** One fork of Web Scraper has the plural. */
  startUrl: Addresses,
  startUrls: Addresses,
  selectors: v.pipe(
    v.array(SelectorSchema),
    v.maxLength(LIMITS.importedSelectors, `It is over the limit of ${LIMITS.importedSelectors} selectors`),
  ),
});

type Selector = v.InferOutput<typeof SelectorSchema>;
type Sitemap = v.InferOutput<typeof SitemapSchema>;

/** The page that the sitemap is imported on. */
interface Reader {
  page: Page;
  css?: CssMatcher;
}

/** The page itself, or a selector with many matches and what is read in each. */
interface Group {
  name: string;
  /** The selectors that lead from the page to its records. */
  path: string[];
  slots: SelectorSlot[];
  lists: Group[];
}

/** A comma in brackets or quotes does not part two selectors. */
const TOKEN = /\\.|"[^"]*"|'[^']*'|[()[\],]/g;

const cssOf = ({ selector }: Selector): string => (selector === '_parent_' ? '' : selector);
const asCss = (path: string[]): string[] => path.map((selector) => `css=${selector}`);
const isPager = ({ id, type, parentSelectors }: Selector): boolean =>
  type === 'SelectorPagination' || (type === 'SelectorLink' && parentSelectors.includes(id));
const isElement = ({ type }: Selector): boolean => /^SelectorElement(Scroll|Click)?$/.test(type);

/** The slots that a selector yields, under the names of Web Scraper's own columns. */
function slotsOf({ id, type, regex, extractAttribute }: Selector): Omit<SelectorSlot, 'selector'>[] {
  const attribute = extractAttribute || undefined;
  // Its regex keeps the whole match, whatever groups it has.
  const pattern = regex ? wholeMatch(regex) : undefined;
  const byType: Record<string, Omit<SelectorSlot, 'selector'>[]> = {
    SelectorText: [{ name: id, pattern }],
    SelectorHTML: [{ name: id, pattern, type: 'html' }],
    SelectorElementAttribute: [{ name: id, attribute }],
    SelectorGroup: [{ name: id, attribute, many: true }],
    SelectorImage: [{ name: `${id}-src`, attribute: 'src' }],
    SelectorLink: [{ name: id }, { name: `${id}-href`, attribute: 'href' }],
  };
  return Object.hasOwn(byType, type) ? (byType[type] ?? []) : [];
}

function alternativesIn(selector: string): string[] {
  const cuts = [-1];
  let depth = 0;
  for (const { 0: token, index } of selector.matchAll(TOKEN)) {
    depth += Number(token === '(' || token === '[') - Number(token === ')' || token === ']');
    if (token === ',' && !depth) cuts.push(index);
  }
  return cuts.map((cut, at) => selector.slice(cut + 1, cuts[at + 1]).trim());
}

/**
 * A path that goes on within every match of another, and not only within its first. Alternatives multiply, so it stops
 * growing at a length that will be refused.
 */
function withinEach(outer: string[], inner: string[]): string[] {
  const joined = inner.reduce(
    (left, right) =>
      alternativesIn(left)
        .flatMap((start) => alternativesIn(right).map((end) => `${start} ${end}`))
        .join(', ')
        .slice(0, LIMITS.selectorLength + 1),
    outer.at(-1) ?? '',
  );
  return [...outer.slice(0, -1), joined];
}

/** A table's chosen columns, each by where its header stands on this page. */
function tableOf(table: Selector, path: string[], { page, css }: Reader, notes: string[]): Group {
  const find = (own: string[]): PageNode[] => follow(page, asCss(own), page.root, css).map(({ node }) => node);
  const rowsAt = (rows: string): string[] => withinEach(path, [rows]);
  const records = rowsAt(table.tableDataRowSelector);
  const cellsOf = (row?: PageNode): PageNode[] => row?.children.filter(isCell) ?? [];
  const headers = cellsOf(find(rowsAt(table.tableHeaderRowSelector))[0]);
  const cells =
    find(records)
      .map(cellsOf)
      .find(({ length }) => length >= headers.length) ?? [];
  const slots = table.columns.flatMap(({ header, name, extract }) => {
    const cell = cells[headers.findIndex((node) => collapse(rawOf(page, { node })) === collapse(header))];
    if (extract && !cell)
      notes.push(`“${name || header}” is left out: its table has no column “${header}” on this page.`);
    return extract && cell ? { name: name || header, selector: `./${cell.tag}[${cell.position}]` } : [];
  });
  return { name: table.id, path: records, slots, lists: [] };
}

/** A page's groups as one scraper with child lists. A list that only holds another gives way to it. */
function scrapersOf(page: Group, notes: string[]): Pick<Imported, 'scraper' | 'children'> {
  const filled = (group: Group): Group[] => (group.slots.length ? [group] : group.lists.flatMap(filled));
  const lists = page.lists.flatMap(filled);
  // Lists side by side can only be the children of a page that has values of its own.
  const [list, ...others] = lists.length > 1 && page.slots.some(({ name }) => name !== NEXT_SLOT) ? [] : lists;
  const children = list ? list.lists.flatMap(filled) : lists;
  for (const { name } of others) notes.push(`“${name}” is left out: a wrapper has one list, and any others within it.`);
  for (const { name } of children.flatMap(({ lists }) => lists))
    notes.push(`“${name}” is left out: a child list cannot hold another.`);
  const slots = [...(list?.slots ?? []), ...page.slots.map((slot) => ({ ...slot, scope: 'page' as const }))];
  return {
    scraper: { name: page.name, slots, ...(list && { record: asCss(list.path) }) },
    children: children.map(({ name, path, slots }) => ({ name, record: asCss(path), slots })),
  };
}

/** The part of a sitemap that reads one kind of page: the start page, or the one behind a link. */
function readPage({ _id, selectors }: Sitemap, root: string, reader: Reader): Imported {
  const page: Group = { name: _id.trim() || 'sitemap', path: [], slots: [], lists: [] };
  const notes: string[] = [];
  const visited = new Set<Selector>();
  let paging: Scraper['paging'];

  /** `path` leads from a record of the group to the parent. */
  function visit(parent: string, group: Group, path: string[]): void {
    for (const selector of selectors.filter(({ parentSelectors }) => parentSelectors.includes(parent))) {
      if (visited.has(selector) || selector.id === root) continue;
      visited.add(selector);
      const { id, type, multiple, clickElementSelector, regex } = selector;
      const own = [...path, cssOf(selector)];
      const fromPage = group === page ? own : withinEach(group.path, own);
      if (type === 'SelectorElementScroll' || selector.scroll) paging = 'scroll';
      if (clickElementSelector || selector.paginationType === 'clickMore') paging = 'more';
      if (clickElementSelector) page.slots.push({ name: NEXT_SLOT, selector: asCss([clickElementSelector]) });
      if (type === 'SelectorHTML' && regex)
        notes.push(`The pattern of “${id}” now runs over cleaned HTML, which keeps few attributes.`);
      if (isPager(selector)) {
        page.slots.push({ name: NEXT_SLOT, selector: asCss(own) });
        visit(id, page, []);
      } else if (type === 'SelectorTable') group.lists.push(tableOf(selector, fromPage, reader, notes));
      else if (isElement(selector) && !multiple) visit(id, group, own);
      else if (isElement(selector)) {
        const list: Group = { name: id, path: fromPage, slots: [], lists: [] };
        group.lists.push(list);
        visit(id, list, []);
      } else if (slotsOf(selector).length) {
        const options = { selector: asCss(own), ...(!multiple && { many: false }) };
        group.slots.push(...slotsOf(selector).map((slot) => ({ ...options, ...slot })));
      } else notes.push(`“${id}” is left out: Limpet has no ${type}.`);
    }
  }

  visit(root, page, []);
  const { scraper, children } = scrapersOf(page, notes);
  const elsewhere = selectors.filter((selector) => !visited.has(selector)).map(({ id }) => `“${id}”`);
  if (elsewhere.length) {
    notes.push(
      `Left out, with their parents: ${elsewhere.join(', ')}. For those behind a link, import the sitemap again on that page.`,
    );
  }
  return { scraper: { ...scraper, paging }, children, notes };
}

/** A Web Scraper sitemap as one scraper for each kind of page that it visits. */
export function readSitemap(sitemap: Sitemap, page: Page, css?: CssMatcher): Imported[] {
  const { selectors } = sitemap;
  const links = selectors.filter(
    (link) =>
      link.type === 'SelectorLink' &&
      !isPager(link) &&
      selectors.some(({ parentSelectors }) => parentSelectors.includes(link.id)),
  );
  const first = readPage(sitemap, '_root', { page, css });
  const starts = [sitemap.startUrl, sitemap.startUrls].flat().map(withoutCredentials);
  if (starts.flatMap(expandRange).length > 1) first.scraper.starts = starts;
  return [first, ...links.map(({ id }) => readPage(sitemap, id, { page, css }))];
}
