import type { Page } from '../../page/page.ts';
import type { Input } from './inputs.ts';
import { expandInputs, type Failure, failureOf, isUrl, nameOf } from './inputs.ts';
import type { Pages } from './pages.ts';

/** Enough to tell a changed template from one odd page. */
const SAMPLED = 3;

export const DETAIL_HELP = `detail pages to use; without it, ${SAMPLED} of a fetched list’s are fetched`;
export const DETAIL_ABSENT = '--detail needs a wrapper that has detail pages.';
export const DETAIL_UNREAD = 'The detail wrapper was not tried. Name some of its pages with --detail.';

export interface Opened {
  source: string;
  page: Page;
}

/** The links of one list page, and the input that it came from. */
export interface Sample {
  start: string;
  addresses: string[];
}

export async function* openEach(
  inputs: Input[],
  open: (input: string) => Promise<Page>,
  takesJson?: boolean,
): AsyncGenerator<Opened | Failure> {
  for await (const input of expandInputs(inputs, takesJson)) {
    if (typeof input !== 'string') yield input;
    else
      yield await open(input).then(
        (page) => ({ source: nameOf(input), page }),
        (error) => failureOf(input, error),
      );
  }
}

/** The detail pages that the user named, else a few that a list links to. A saved list causes no request. */
export function openDetails(
  pages: Pages,
  named: string[] | undefined,
  sample: Sample | undefined,
): AsyncGenerator<Opened | Failure> {
  if (named || !sample || !isUrl(sample.start)) return openEach(named ?? [], (input) => pages.open(input));
  return openEach(sample.addresses.filter(isUrl).slice(0, SAMPLED), (address) => pages.fetch(address, sample.start));
}
