import { finish, type Task } from '../common/task.ts';
import type { Page } from '../page/page.ts';
import type { Extraction, ExtractOptions, Wrapper } from '../wrapper/index.ts';
import { extractPage, settingsOf } from './extract-page.ts';
import { emptyField } from './fields.ts';
import { extractList } from './records/extract.ts';
import { LIST_STRATEGIES } from './records/repair/strategies.ts';

/** `extract`, in steps. */
export function* extractInSteps(wrapper: Wrapper, page: Page, options: ExtractOptions = {}): Task<Extraction> {
  const once = yield* extractPage(wrapper, page, options);
  if (!wrapper.list) return once;
  const { name, alpha } = settingsOf(wrapper, options);
  const weights = LIST_STRATEGIES[name];
  const listed = yield* extractList(wrapper, page, weights && { weights, alpha }, once.records[0] ?? {});
  return { ...listed, ...(once.next && { next: listed.page === 'other' ? emptyField('missing') : once.next }) };
}

/** Reads a wrapper's slots from a page. The wrapper is not changed. */
export function extract(wrapper: Wrapper, page: Page, options?: ExtractOptions): Extraction {
  return finish(extractInSteps(wrapper, page, options));
}
