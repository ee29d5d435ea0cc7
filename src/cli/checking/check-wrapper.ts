import { InputError } from '../../common/errors.ts';
import { detailAddresses } from '../../crawl/addresses.ts';
import { extract } from '../../match/extract.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import { withLocale } from '../locale.ts';
import type { RunOptions } from '../options.ts';
import { DETAIL_ABSENT, DETAIL_UNREAD, openDetails, type Sample } from '../reading/details.ts';
import type { Failure, Input } from '../reading/inputs.ts';
import type { Pages } from '../reading/pages.ts';
import { type PagingEnd, Run } from '../run.ts';
import type { Health } from '../tally.ts';
import { say } from '../terminal.ts';

export interface CheckOptions extends RunOptions {
  detail?: string[];
}

/** What `check --json` prints for one wrapper. */
export interface Report {
  healthy: boolean;
  pages: number;
  detailPages?: number;
  records: number;
  repeats: number;
  slots: (Health & { detail: boolean })[];
  failures: Failure[];
  paging: PagingEnd[];
}

export interface FileReport extends Report {
  file: string;
  name?: string;
  address?: string;
}

/** Runs a wrapper over its inputs, and its detail wrapper over a few of their detail pages. */
export async function runCheck(stored: Wrapper, inputs: Input[], pages: Pages, options: CheckOptions): Promise<Run> {
  const wrapper = withLocale(stored, options.locale);
  if (options.detail && !wrapper.detail) throw new InputError(DETAIL_ABSENT);
  const run = new Run(wrapper, pages, options);
  let sample: Sample | undefined;
  await run.read(inputs, ({ source, extraction, details }) => {
    if (!details && !sample?.addresses.length)
      sample = { start: source, addresses: detailAddresses(wrapper, extraction) };
  });
  if (wrapper.detail && !run.interrupted) {
    for await (const opened of openDetails(pages, options.detail, sample)) {
      run.addDetails({
        [opened.source]: 'error' in opened ? opened : extract(wrapper.detail.wrapper, opened.page, options),
      });
    }
    if (!run.detail?.pages && run.main.records) say(DETAIL_UNREAD);
  }
  return run;
}

export function reportOf(run: Run): Report {
  const { main, detail, repeats, failures, ends: paging } = run;
  const slots = run.health();
  const healthy = !run.interrupted && !run.isIncomplete() && slots.every(({ status }) => status === 'ok');
  return {
    healthy,
    pages: main.pages,
    detailPages: detail?.pages,
    records: main.records,
    repeats,
    slots,
    failures,
    paging,
  };
}

/** The report on a wrapper that could not be tried at all. */
export function failedReport(failure: Failure): Report {
  return { healthy: false, pages: 0, records: 0, repeats: 0, slots: [], failures: [failure], paging: [] };
}

/** What went wrong with the pages, apart from any slot. */
export function pageTroubles({ failures, paging, records }: Report): string[] {
  const troubles = [
    ...failures.map(({ source, error }) => `${source}: ${error}`),
    ...paging.flatMap(({ drift, source, reason, cause = '' }) =>
      drift ? `${source}: Paging ended because ${reason}. ${cause}`.trim() : [],
    ),
  ];
  return troubles.length || records ? troubles : ['There are no records.'];
}
