import { InputError } from '../../common/errors.ts';
import { detailAddresses, fragmentOf, SHARED_PAGE, sharedPageFinder, withoutFragment } from '../../crawl/addresses.ts';
import { type Ending, endingAt, endingWithoutNext, type PageState } from '../../crawl/ending.ts';
import { isNextDisabled, isNextScripted, linksOf, nextAddress } from '../../crawl/links.ts';
import { recordKeys, withoutSeen } from '../../crawl/seen.ts';
import type { Detail, Reading } from '../../export/index.ts';
import { extract } from '../../match/extract.ts';
import type { Page } from '../../page/page.ts';
import type { Extraction, Wrapper } from '../../wrapper/index.ts';
import { causeOf } from '../files.ts';
import { DEFAULT_MAX_PAGES, type RunOptions } from '../options.ts';
import { expandInputs, type Failure, failureOf, isUrl, nameOf } from './inputs.ts';
import { NEEDS_URL, type Pages } from './pages.ts';

/** How the run from one input ended. */
export interface RunEnd {
  source: string;
  pages: number;
  ending: Ending;
}

/** The next page's address, or why there is none. */
function onwardFrom(wrapper: Wrapper, page: Page, state: PageState): URL | Ending {
  if (wrapper.paging?.kind === 'scroll') return 'scripted';
  const ending = endingAt(state);
  if (ending) return ending;
  if (isNextDisabled(page, state.extraction)) return 'last';
  const address = nextAddress(page, state.extraction);
  const isFirst = state.visited.length === 1;
  if (!address) return isFirst || isNextScripted(page, state.extraction) ? 'scripted' : endingWithoutNext(state);
  if (!state.visited.includes(withoutFragment(address))) return new URL(address);
  // Only the page's own script can turn another fragment into other records.
  const isHere = withoutFragment(address) === state.visited.at(-1);
  return isHere && fragmentOf(address) && address !== page.url ? 'scripted' : 'repeated';
}

/** Reads each input, the pages that its Next link leads to, and each record's detail page. */
export async function* readFollowing(
  wrapper: Wrapper,
  inputs: string[],
  pages: Pages,
  options: RunOptions,
): AsyncGenerator<Reading | Failure | RunEnd> {
  const details = new Map<string, Promise<Detail>>();
  const listPages = new Set<string>();
  const sharedAmong = sharedPageFinder();

  /** Sites send a link that has expired back to the list, whose heading would pass for the record's. */
  function extractDetail(detailWrapper: Wrapper, page: Page): Detail {
    if (listPages.has(withoutFragment(page.url ?? ''))) return { error: 'It leads back to the list.' };
    // A copy, since a piece of a string keeps the whole page's text in memory.
    return structuredClone(extract(detailWrapper, page, options));
  }

  function readDetail(detailWrapper: Wrapper, address: string, start: string | undefined): Promise<Detail> {
    const detail =
      details.get(withoutFragment(address)) ??
      pages
        .fetch(address, start)
        .then((page) => extractDetail(detailWrapper, page))
        .catch((error) => ({ error: causeOf(error) }));
    details.set(withoutFragment(address), detail);
    return detail;
  }

  async function detailsOf(extraction: Extraction, start: string | undefined): Promise<Reading['details']> {
    const { detail } = wrapper;
    if (!detail) return undefined;
    const addresses = detailAddresses(wrapper, extraction);
    const shared = sharedAmong(addresses);
    const read = async (address: string) =>
      [
        address,
        shared.has(address) ? { error: SHARED_PAGE } : await readDetail(detail.wrapper, address, start),
      ] as const;
    return Object.fromEntries(await Promise.all(addresses.map(read)));
  }

  async function* readRun(input: string): AsyncGenerator<Reading | Failure | RunEnd> {
    const start = isUrl(input) ? input : options.url;
    const seen = new Set<string>();
    const visited: string[] = [];
    let onward: URL | Ending | undefined;
    while (typeof onward !== 'string') {
      const source = nameOf(onward?.href ?? input);
      try {
        const page = await (onward ? pages.fetch(source, start) : pages.open(input));
        const address = withoutFragment(page.url ?? source);
        visited.push(address);
        listPages.add(address);
        const whole = extract(wrapper, page, options);
        const extraction = withoutSeen(wrapper, whole, seen);
        for (const key of recordKeys(wrapper, whole)) seen.add(key);
        yield { source, extraction, details: await detailsOf(extraction, start) };
        if (!wrapper.paging) return;
        if (!page.url) throw new InputError(NEEDS_URL);
        onward = onwardFrom(wrapper, page, {
          extraction: whole,
          fresh: extraction.records.length,
          visited,
          links: () => linksOf(page),
        });
        if (onward instanceof URL && visited.length >= (options.maxPages ?? DEFAULT_MAX_PAGES)) onward = 'limit';
      } catch (error) {
        yield failureOf(source, error);
        if (!onward) return;
        onward = 'unreadable';
      }
    }
    yield { source: nameOf(input), pages: visited.length, ending: onward };
  }

  for await (const input of expandInputs(inputs)) {
    if (typeof input === 'string') yield* readRun(input);
    else yield input;
  }
}
