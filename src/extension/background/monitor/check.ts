import browser from 'webextension-polyfill';
import { detailAddresses } from '../../../crawl/addresses.ts';
import { collect } from '../../../crawl/collect.ts';
import { explain } from '../../../crawl/ending.ts';
import { shrinkageOf } from '../../../crawl/shrinkage.ts';
import type { Reading } from '../../../export/index.ts';
import { ownAddress, type Wrapper } from '../../../wrapper/index.ts';
import { type Entry, type Health, healthOf, type Trouble } from '../../protocol/index.ts';
import type { Collection } from '../../protocol/runs.ts';
import { sitesToMonitor } from '../../protocol/schedules.ts';
import { askPage } from '../../protocol/to-page.ts';
import { driverFor } from '../run/driver.ts';
import { Job } from '../run/job.ts';

/** Enough to tell a changed template from one odd page. */
const SAMPLED_DETAILS = 3;
const RETRIES = 1;

/** A job whose pages are looked at and not kept. */
class Visit extends Job {
  override async keep(change: Partial<Collection>): Promise<void> {
    this.run = { ...this.run, ...change };
  }
}

/** One page as a run would find it, once it has settled, or why it could not be read. */
async function readPage(visit: Visit, { detail: _, ...wrapper }: Wrapper, url: string): Promise<Reading | string> {
  let reading: Reading | undefined;
  const onPage = (shown: Reading): void => {
    reading ??= shown;
  };
  const options = { urls: [url], maxPages: 1, retries: RETRIES, clock: visit, onPage };
  const { ending, cause } = await collect(wrapper, driverFor(visit), options);
  return (
    reading ?? (ending === 'unreadable' && cause ? cause : `The check ended because ${explain({ ending, cause })}`)
  );
}

function troubleIn({ page, list, slots }: Health): string | undefined {
  if (page === 'other') return 'The page is of another kind, such as a login or an error page.';
  const broken = slots.flatMap(({ name, needsAttention }) => (needsAttention ? name : []));
  if (list && list !== 'ok') return 'The list needs a repair.';
  return broken.length ? `${broken.join(', ')} ${broken.length > 1 ? 'need' : 'needs'} a repair.` : undefined;
}

function judged(wrapper: Wrapper, url: string, reading: Reading | string): Health {
  if (typeof reading === 'string') return { page: 'other', slots: [], trouble: { text: reading, url } };
  const { extraction } = reading;
  const health = healthOf(wrapper, extraction);
  const broken = troubleIn(health) ?? (extraction.records.length ? undefined : 'The list has no records.');
  if (broken) return { ...health, trouble: { text: broken, url } };
  const text = shrinkageOf(wrapper, url, extraction);
  return text ? { ...health, trouble: { text, url, shrunkTo: extraction.records.length } } : health;
}

/** A few dead links are part of any site, so a page that cannot be read counts only when none can. */
async function detailTrouble(visit: Visit, wrapper: Wrapper, { extraction }: Reading): Promise<Trouble | undefined> {
  const detail = wrapper.detail?.wrapper;
  if (!detail) return undefined;
  const healths: Health[] = [];
  for (const url of detailAddresses(wrapper, extraction)
    .filter((each) => visit.allows(each))
    .slice(0, SAMPLED_DETAILS))
    healths.push(judged(detail, url, await readPage(visit, detail, url)));
  const read = healths.filter(({ page }) => page === 'expected');
  const trouble = (read.length ? read : healths).find((health) => health.trouble)?.trouble;
  return trouble && { text: `On a detail page: ${trouble.text}`, url: trouble.url };
}

/** How a wrapper fares on its own page, and `withDetails` on a few of the pages that this links to. */
export async function checkInTab({ wrapper }: Entry, tabId: number, withDetails: boolean): Promise<Health> {
  const [url = '', sites] = [ownAddress(wrapper), sitesToMonitor(wrapper)];
  if (!url) return judged(wrapper, url, 'It has no address, since it was labelled on a file.');
  if (!(await browser.permissions.contains({ origins: sites })))
    return judged(wrapper, url, 'Limpet has no access to its site.');
  const visit = new Visit({ wrapper, sites, tabs: { list: tabId } } as Collection);
  const reading = await readPage(visit, wrapper, url);
  const health = judged(wrapper, url, reading);
  const shown = health.trouble && (await askPage(tabId, 'describe', {}).catch(() => undefined));
  if (shown && !shown.contentType.includes('html'))
    return judged(wrapper, url, 'Its page is not HTML, so only the viewer or the command can check it.');
  if (health.trouble || !withDetails) return health;
  return { ...health, trouble: await detailTrouble(visit, wrapper, reading as Reading) };
}
