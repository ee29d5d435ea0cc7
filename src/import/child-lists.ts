import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import type { Page } from '../page/page.ts';
import { checkWrapper, withChild } from '../wrapper/index.ts';
import { type Adoption, adoptSelectorsInSteps, type Scraper } from './adopt.ts';
import type { CssMatcher } from './select.ts';

/** An adoption with a scraper's list as a child list, or with a note on why it cannot be one. */
export function* withChildList(
  page: Page,
  { wrapper, notes }: Adoption,
  child: Scraper,
  css?: CssMatcher,
): Task<Adoption> {
  try {
    const own = yield* adoptSelectorsInSteps(page, child, { css });
    if (!own.wrapper.list) throw new InputError('This page has only one of its records, and a list takes two.');
    return {
      wrapper: checkWrapper(withChild(wrapper, own.wrapper)),
      notes: [...notes, ...own.notes.map((note) => `In “${child.name}”: ${note}`)],
    };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { wrapper, notes: [...notes, `The list “${child.name}” is left out. ${error.message}`] };
  }
}
