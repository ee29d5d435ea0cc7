import { InputError } from '../../common/errors.ts';
import { detailAddresses } from '../../crawl/addresses.ts';
import { extract } from '../../match/extract.ts';
import type { ExtractOptions, Wrapper } from '../../wrapper/index.ts';
import { saveWrapper } from '../files.ts';
import { withLocale, withLocalesOf } from '../locale.ts';
import type { InputOptions } from '../options.ts';
import { DETAIL_ABSENT, DETAIL_UNREAD, type Opened, openDetails, openEach, type Sample } from '../reading/details.ts';
import { type Failure, failureOf, type Input } from '../reading/inputs.ts';
import type { Pages } from '../reading/pages.ts';
import { say } from '../terminal.ts';
import { type Finding, type PageRepair, repairPage } from './repair-page.ts';

export interface RepairOptions extends InputOptions, ExtractOptions, Omit<PageRepair, 'isDetail'> {
  write?: boolean;
  detail?: string[];
}

/** What `repair --json` prints for one wrapper. */
export interface RepairReport {
  file: string;
  saved: boolean;
  pages: number;
  slots: Finding[];
  failures: Failure[];
}

export const emptyReport = (file: string): RepairReport => ({ file, saved: false, pages: 0, slots: [], failures: [] });

/** Repairs page by page, so that a break which all pages share is shown once. With --write, each step is saved. */
export async function repairWrapper(
  { file, wrapper: stored }: { file: string; wrapper: Wrapper },
  inputs: Input[],
  pages: Pages,
  options: RepairOptions,
): Promise<RepairReport> {
  const report = emptyReport(file);
  let wrapper = withLocale(stored, options.locale);
  if (options.detail && !wrapper.detail) throw new InputError(DETAIL_ABSENT);

  function fail(failure: Failure): undefined {
    report.failures.push(failure);
    say(`${failure.source}: ${failure.error}`);
  }

  /** With `detail`, the page is one of its. */
  async function repairOn(opened: Opened | Failure, detail?: Wrapper['detail']): Promise<void> {
    if ('error' in opened) return fail(opened);
    const own = detail?.wrapper ?? wrapper;
    const repaired = await repairPage(own, opened, { ...options, isDetail: Boolean(detail) }).catch((error) =>
      fail(failureOf(opened.source, error)),
    );
    if (!repaired) return;
    report.pages++;
    report.slots.push(...repaired.findings);
    if (repaired.wrapper === own) return;
    wrapper = detail ? { ...wrapper, detail: { ...detail, wrapper: repaired.wrapper } } : repaired.wrapper;
    if (options.write) await saveWrapper(file, withLocalesOf(stored, wrapper));
    report.saved = Boolean(options.write);
  }

  let sample: Sample | undefined;
  pages.expect(wrapper);
  for await (const opened of openEach(inputs, (input) => pages.open(input), pages.takesJson)) {
    await repairOn(opened);
    if (wrapper.detail && 'page' in opened && !sample?.addresses.length)
      sample = { start: opened.source, addresses: detailAddresses(wrapper, extract(wrapper, opened.page, options)) };
  }
  if (!wrapper.detail) return report;
  const listPages = report.pages;
  for await (const opened of openDetails(pages, options.detail, sample)) await repairOn(opened, wrapper.detail);
  if (listPages && report.pages === listPages) say(DETAIL_UNREAD);
  return report;
}
