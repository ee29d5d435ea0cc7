import * as v from 'valibot';
import { withoutCredentials } from '../text/credentials.ts';
import { expandRange, LIMITS, NEXT_SLOT } from '../wrapper/index.ts';
import type { Scraper, SelectorSlot } from './adopt.ts';
import type { Imported } from './scraper.ts';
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

const cssOf = ({ selector }: Selector): string => `css=${selector === '_parent_' ? '' : selector}`;
const isPager = ({ id, type, parentSelectors }: Selector): boolean =>
  type === 'SelectorPagination' || (type === 'SelectorLink' && parentSelectors.includes(id));
const isElement = ({ type }: Selector): boolean => /^SelectorElement(Scroll|Click)?$/.test(type);

/** The slots that a selector yields, under the names of Web Scraper's own columns. */
function slotsOf({ id, type, regex, extractAttribute }: Selector): Omit<SelectorSlot, 'selector'>[] {
  const attribute = extractAttribute || undefined;
  const byType: Record<string, Omit<SelectorSlot, 'selector'>[]> = {
    // Its regex keeps the whole match, whatever groups it has.
    SelectorText: [{ name: id, ...(regex && { pattern: wholeMatch(regex) }) }],
    SelectorElementAttribute: [{ name: id, attribute }],
    SelectorGroup: [{ name: id, attribute, many: true }],
    SelectorImage: [{ name: `${id}-src`, attribute: 'src' }],
    SelectorLink: [{ name: id }, { name: `${id}-href`, attribute: 'href' }],
  };
  return Object.hasOwn(byType, type) ? (byType[type] ?? []) : [];
}

/** The part of a sitemap that reads one kind of page: the start page, or the one behind a link. */
function readPage({ _id, selectors }: Sitemap, root: string): Imported {
  const scraper: Scraper = { name: _id.trim() || 'sitemap', slots: [] };
  const notes: string[] = [];
  const visited = new Set<Selector>();

  function visit(parent: string, path: string[], isInRecord: boolean): void {
    for (const selector of selectors.filter(({ parentSelectors }) => parentSelectors.includes(parent))) {
      if (visited.has(selector) || selector.id === root) continue;
      visited.add(selector);
      const { id, type, multiple, clickElementSelector } = selector;
      const own = [...path, cssOf(selector)];
      if (type === 'SelectorElementScroll' || selector.scroll) scraper.paging = 'scroll';
      if (clickElementSelector || selector.paginationType === 'clickMore') scraper.paging = 'more';
      if (clickElementSelector) scraper.slots.push({ name: NEXT_SLOT, selector: `css=${clickElementSelector}` });
      if (isPager(selector)) {
        scraper.slots.push({ name: NEXT_SLOT, selector: own });
        visit(id, [], false);
      } else if (isElement(selector) && !multiple) visit(id, own, isInRecord);
      else if (isElement(selector) && !scraper.record) {
        scraper.record = own;
        visit(id, [], true);
      } else if (slotsOf(selector).length) {
        const options = {
          selector: own,
          ...(!multiple && { many: false }),
          ...(!isInRecord && { scope: 'page' as const }),
        };
        scraper.slots.push(...slotsOf(selector).map((slot) => ({ ...options, ...slot })));
      } else {
        notes.push(`“${id}” is left out: ${isElement(selector) ? 'a wrapper has one list' : `Limpet has no ${type}`}.`);
      }
    }
  }

  visit(root, [], false);
  const elsewhere = selectors.filter((selector) => !visited.has(selector)).map(({ id }) => `“${id}”`);
  if (elsewhere.length) {
    notes.push(
      `Left out, with their parents: ${elsewhere.join(', ')}. For those behind a link, import the sitemap again on that page.`,
    );
  }
  return { scraper, notes };
}

/** A Web Scraper sitemap as one scraper for each kind of page that it visits. */
export function readSitemap(sitemap: Sitemap): Imported[] {
  const { selectors } = sitemap;
  const links = selectors.filter(
    (link) =>
      link.type === 'SelectorLink' &&
      !isPager(link) &&
      selectors.some(({ parentSelectors }) => parentSelectors.includes(link.id)),
  );
  const first = readPage(sitemap, '_root');
  const starts = [sitemap.startUrl, sitemap.startUrls].flat().map(withoutCredentials);
  if (starts.flatMap(expandRange).length > 1) first.scraper.starts = starts;
  return [first, ...links.map(({ id }) => readPage(sitemap, id))];
}
