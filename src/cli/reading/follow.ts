import { collect, type Outcome } from '../../crawl/collect.ts';
import type { CollectOptions } from '../../crawl/context.ts';
import { fetchDriver } from '../../crawl/fetch-driver.ts';
import { playwrightDriver } from '../../crawl/playwright-driver.ts';
import { startsFrom, type Wrapper } from '../../wrapper/index.ts';
import { causeOf } from '../files.ts';
import type { RunOptions } from '../options.ts';
import { say } from '../terminal.ts';
import { isUrl, nameOf } from './inputs.ts';
import { NEEDS_URL, type Pages } from './pages.ts';

/** Reads an input, the pages that its Next leads to, and each record's detail page. */
export async function follow(
  wrapper: Wrapper,
  input: string,
  pages: Pages,
  options: RunOptions,
  hooks: Pick<CollectOptions, 'store' | 'signal' | 'onPage'>,
): Promise<Outcome> {
  const name = nameOf(input);
  const site = isUrl(input) ? input : options.url;
  const urls = startsFrom(wrapper, name);
  // The first start may hold a password, which stays out of rows and files.
  const open = (address: string) =>
    (address === name ? pages.open(input) : pages.fetch(address, site)).catch((error) => {
      throw Object.assign(error, { message: causeOf(error) });
    });
  const tabs = isUrl(input) && options.browser ? await pages.tabsFor(input) : undefined;
  const driver = tabs ? playwrightDriver(tabs, options) : fetchDriver(open, options);
  const outcome = await collect(
    wrapper,
    // `pages` keeps to the allowed sites, and the crawler paces the requests to each.
    { ...driver, allows: () => true },
    {
      ...hooks,
      urls,
      delay: 0,
      retries: options.retries,
      maxPages: options.maxPages,
      onNote: ({ text }) => say(`${name}: ${text}`),
    },
  );
  if (tabs) await pages.closeTabs();
  if (outcome.ending === 'scripted' && isUrl(input)) return { ...outcome, cause: 'Add --browser to go there.' };
  return outcome.ending === 'scripted' && !site ? { ...outcome, ending: 'unreadable', cause: NEEDS_URL } : outcome;
}
