import { nodesByTag } from '../page/lookups.ts';
import { ancestorsOf, contains, type Page, type PageNode, textOf } from '../page/page.ts';
import { find } from '../page/path.ts';
import { Trait } from '../page/traits.ts';
import { dataOf } from '../sources/embedded.ts';
import { withoutCredentials } from '../text/credentials.ts';
import type { Extraction } from '../wrapper/index.ts';
import { isJsonPath } from '../wrapper/index.ts';
import { type Controls, controlsOf, webAddress } from './controls.ts';
import { digest } from './digest.ts';
import { failuresIn } from './json-paging.ts';
import { jsonTotal } from './json-total.ts';
import { type ListRegion, regionOf } from './region.ts';
import type { Requests } from './requests.ts';
import { type Statements, statementsOf } from './statements.ts';

/** What only a browser knows of a page. */
export interface LiveState {
  /** Differs from one load to the next. */
  document: number;
  isReloaded: boolean;
  /** Its tab is on the way to another document. */
  isLeaving: boolean;
  /** The HTTP status, or 0 when the browser does not tell. */
  status: number;
  isBusy: boolean;
  isHidden: boolean;
  canScroll: boolean;
  requests: Requests;
}

/** A page as a run finds it, in plain JSON. */
export interface Snapshot extends Controls, Statements {
  url: string;
  /** What its rows name as their source. */
  source: string;
  extraction: Extraction;
  /** A digest of each record's links, labelled or not, and 0 for a record with none. */
  links: number[];
  /** A digest of all the text of its records or, with no list, of its headings. */
  listText: number;
  /** Its title and main headings. */
  headings: string[];
  /** Some text follows the list and its pager. */
  hasFooter: boolean;
  /** Its source lacks the end tags of a page. */
  isUnclosed: boolean;
  live?: LiveState;
}

const MOST_HEADINGS = 5;

function linksIn(page: Page, record: PageNode[]): number {
  const nodes = record.flatMap(({ id, end }) => page.nodes.slice(id, end));
  const links = nodes.flatMap((node) =>
    node.tag === 'a' || node.tag === 'link' ? (webAddress(page, node) ?? []) : [],
  );
  return links.length ? digest(withoutCredentials(links.join(' '))) : 0;
}

/** The pager is whatever holds the control and not the list, since a last page may have none of it. */
function hasFooter(page: Page, { last }: ListRegion, { next }: Extraction): boolean {
  const control = next?.path ? find(page, next.path)[0]?.node : undefined;
  const pager = control && last && [control, ...ancestorsOf(control)].findLast((node) => !contains(node, last));
  return Math.max(last?.textEnd ?? 0, pager?.textEnd ?? 0) < page.text.trimEnd().length;
}

function textsOfRecords(page: Page, extraction: Extraction, region: ListRegion): string[] {
  const source = isJsonPath(extraction.list?.paths[0]?.[0] ?? '') ? dataOf(page) : page;
  const { records } = source === page ? region : regionOf(source, extraction);
  return records.flat().map((node) => textOf(source, node));
}

/** Reads what a run needs from a page and its extraction. A browser's driver adds `live`, and says what `isShown`. */
export function snapshotOf(
  page: Page,
  extraction: Extraction,
  isShown = (node: PageNode): boolean => !(node.traits & Trait.hidden),
): Snapshot {
  const region = regionOf(page, extraction);
  const statements = statementsOf(page, region, isShown);
  const controls = controlsOf(page, extraction, region, isShown);
  if (isJsonPath(extraction.list?.paths[0]?.[0] ?? ''))
    statements.total = jsonTotal(page, extraction, controls.next?.address);
  const isEmpty = extraction.list?.status === 'ok' && !extraction.list.paths.length;
  const isApi = page.kind === 'json' || isJsonPath(controls.next?.path ?? '');
  if (isApi && !extraction.records.length) statements.refusals.push(...failuresIn(dataOf(page)));
  // An error is never served in a feed's own form, so an empty one has ended. An API may skip a page, and name the next.
  const goesOn = isApi && controls.next?.address && controls.next.address !== page.url;
  if ((isApi || page.kind !== 'html') && isEmpty && !goesOn) statements.endNotices.push('It is empty.');
  const headings = ['title', 'h1'].flatMap((tag) => nodesByTag(page, tag).slice(0, MOST_HEADINGS));
  const textsOf = (nodes: PageNode[]): string[] => nodes.map((node) => textOf(page, node));
  return {
    url: page.url ?? '',
    source: page.url ?? '',
    extraction,
    links: region.records.map((record) => linksIn(page, record)),
    listText: digest((extraction.list ? textsOfRecords(page, extraction, region) : textsOf(headings)).join()),
    headings: textsOf(headings),
    hasFooter: hasFooter(page, region, extraction),
    isUnclosed: Boolean(page.cutOff),
    ...controls,
    ...statements,
  };
}

export const isSameDocument = (a: Snapshot, b: Snapshot | undefined): boolean =>
  a.live !== undefined && a.live.document === b?.live?.document;
