import type { Task } from '../../../common/task.ts';
import { skipsBeside } from '../../../match/records/find.ts';
import { reportOf, type Skip, sortedRows } from '../../../match/records/skips.ts';
import { type Page, type PageNode, textLength } from '../../../page/page.ts';
import { rowsAt } from '../../../selectors/locate-in-record.ts';
import type { List, Skipped, Wrapper } from '../../../wrapper/index.ts';
import type { Draft } from './draft.ts';

// A wrapper passes over what it skipped on a page that it was labelled on, because the user has seen that left out.
// So the panel must show it.

/** The draft's list, as if this page's labels had taught it to pass nothing over. */
function unpassed({ base }: Draft, list: List): List {
  const signatures = list.signatures?.map((signature, at) => (at ? signature : { ...signature, texts: undefined }));
  return { ...list, signatures, passed: base?.list?.passed };
}

/** The wrapper in which a row that is passed over can be chosen as a record. */
export function withNonePassed(draft: Draft): Wrapper {
  const wrapper = draft.wrapper as Wrapper;
  return wrapper.list && draft.labels.length ? { ...wrapper, list: unpassed(draft, wrapper.list) } : wrapper;
}

/** What a list that is being labelled skips, but for what the user has left out. `records` are those that it reads. */
export function* passedOver(page: Page, draft: Draft, records: PageNode[][]): Task<Skipped[]> {
  const wrapper = withNonePassed(draft);
  const list = wrapper.list as List;
  const locator = list.locators.find((each) => rowsAt(page, each).length);
  if (!locator) return [];
  const { rows, skips } = yield* sortedRows(page, wrapper, locator);
  const read = new Set(records.map(([first]) => first));
  const blanks = rows
    .filter(([first]) => !read.has(first) && textLength(first))
    .map((row): Skip => ({ row, why: 'blank' }));
  const report = reportOf(page, list, [...skips, ...blanks, ...skipsBeside(page, list, { rows, locator })], rows);
  const isLeftOut = ({ path }: Skipped): boolean =>
    draft.excluded.some(({ xpath }) => `${xpath}/`.startsWith(`${path}/`));
  return report.flatMap((each) => (isLeftOut(each) ? [] : { ...each, status: 'skipped' as const }));
}
