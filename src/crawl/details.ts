import { type Detail, deliveredRecords, detailAddress, type Fields, type Reading } from '../export/tables/reading.ts';
import { reviewOf } from '../export/tables/review.ts';
import { quote } from '../text/phrases.ts';
import type { Extraction, Wrapper } from '../wrapper/index.ts';
import { detailAddresses, isRoute, SHARED_PAGE, sharedPageFinder, withoutFragment } from './addresses.ts';
import type { RunContext } from './context.ts';
import { digest } from './digest.ts';
import { PageError, type Tab } from './driver.ts';
import { isOwnPage, ownTextsOf } from './redirects.ts';
import { settle } from './settle.ts';

export const hasFailed = (detail: Detail): boolean => 'error' in detail || detail.page === 'other';

/** The address under which a browser's run stores a detail page. */
export const detailPageOf = (address: string): string => (isRoute(address) ? address : withoutFragment(address));

const isWhole = (wrapper: Wrapper, extraction: Extraction): boolean =>
  extraction.records.length > 0 &&
  reviewOf(wrapper, { source: '', extraction }).every(({ status }) => status === 'repaired' || status === 'skipped');

/** Reads the page behind each record, each address once. */
export class DetailPages {
  readonly #run: RunContext;
  readonly #sharedAmong = sharedPageFinder();
  readonly #listPages: ReadonlySet<string>;
  /** These hold digests of addresses. */
  readonly #due = new Set<number>();
  readonly #counted = new Set<number>();

  constructor(run: RunContext, listPages: ReadonlySet<string>) {
    this.#run = run;
    this.#listPages = listPages;
  }

  /** Counts a list page's detail pages as due. Gives each link with the address that its page is stored under. */
  expect(extraction: Extraction): { links: Map<string, string>; shared: Set<string> } {
    const { wrapper, driver, progress } = this.#run;
    const addresses = detailAddresses(wrapper, extraction);
    const runsScripts = Boolean(driver.list.press);
    const shared = this.#sharedAmong(addresses.filter((address) => !(runsScripts && isRoute(address))));
    const pageOf = runsScripts ? detailPageOf : withoutFragment;
    const links = new Map(addresses.map((address) => [address, shared.has(address) ? address : pageOf(address)]));
    for (const page of links.values()) this.#due.add(digest(page));
    progress.details.due = this.#due.size;
    return { links, shared };
  }

  /** Fills in a reading's `details`. When the run ends meanwhile, it keeps those that were read. */
  async fill(reading: Reading): Promise<void> {
    const { wrapper, driver, store, progress, options } = this.#run;
    if (!wrapper.detail) return;
    const { links, shared } = this.expect(reading.extraction);
    const records = deliveredRecords(reading.extraction);
    const byPage = new Map(records.map((record) => [links.get(detailAddress(wrapper, record) ?? ''), record]));
    const read = new Map<string, Detail>();
    const note = (page: string, detail: Detail): void => {
      read.set(page, detail);
      if (this.#counted.has(digest(page))) return;
      this.#counted.add(digest(page));
      progress.details.read++;
      progress.details.failed += Number(hasFailed(detail));
    };

    const missing: string[] = [];
    for (const page of new Set(links.values())) {
      const stored = await store.detail(page);
      const isFromEarlierRun = !this.#counted.has(digest(page)) && options.tab !== 'running';
      if (stored && !(isFromEarlierRun && hasFailed(stored))) note(page, stored);
      else missing.push(page);
    }
    const work = async (tab: Tab): Promise<void> => {
      for (let page = missing.shift(); page !== undefined; page = missing.shift()) {
        const detail = shared.has(page)
          ? { error: SHARED_PAGE }
          : await this.#read(tab, page, ownTextsOf(byPage.get(page) as Fields, records));
        note(page, detail);
        await store.addDetail(page, detail, progress);
      }
    };
    const outcomes = await Promise.allSettled(driver.details.map(work));
    reading.details = Object.fromEntries(
      [...links].flatMap(([link, page]) => (read.has(page) ? [[link, read.get(page) as Detail]] : [])),
    );
    for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
  }

  async #read(tab: Tab, address: string, texts: string[]): Promise<Detail> {
    const run = this.#run;
    if (!run.allows(address)) return { error: 'It is on a site that this run may not read.' };
    await run.pace();
    for (let retry = 0; ; retry++) {
      try {
        return await this.#visit(tab, address, texts);
      } catch (error) {
        if (!(error instanceof PageError)) throw error;
        if (!error.isTransient || retry >= run.retries) return { error: error.message };
        await run.backOff(retry, `${address}: ${error.message}`);
      }
    }
  }

  async #visit(tab: Tab, address: string, texts: string[]): Promise<Extraction> {
    const wrapper = this.#run.wrapper.detail?.wrapper as Wrapper;
    await tab.load(address);
    const { url, extraction, headings, refusals } = await settle(this.#run, tab, wrapper, (snapshot) =>
      isWhole(wrapper, snapshot.extraction) ? 0 : this.#run.patience.short,
    );
    // Sites send a link that has expired back to the list, whose heading would pass for the record's.
    if (this.#listPages.has(detailPageOf(url))) throw new PageError('It leads back to the list.');
    if (extraction.page === 'other') {
      if (refusals[0]) throw new PageError(`The page says ${quote(refusals[0])}.`, { isTransient: true });
    } else if (!isOwnPage(address, url, headings, texts)) {
      throw new PageError(`It redirects to ${url}, which may be another item’s page.`);
    }
    return extraction;
  }
}
