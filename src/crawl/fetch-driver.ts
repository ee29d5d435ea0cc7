import { extract } from '../match/extract.ts';
import type { Page } from '../page/page.ts';
import type { ExtractOptions } from '../wrapper/index.ts';
import { type Driver, PageError, type Tab } from './driver.ts';
import { snapshotOf } from './snapshot.ts';

const DETAILS_AT_ONCE = 4;

/** A driver over a function that gives the page at an address. An error of it may have the HTTP `status`. */
export function fetchDriver(open: (address: string) => Promise<Page>, options?: ExtractOptions): Driver {
  function createTab(): Tab {
    let shown: { page: Page; source: string } | undefined;
    return {
      async load(source) {
        const page = await open(source).catch(({ message, status, isTransient }) => {
          throw new PageError(message, { status, isTransient });
        });
        shown = { page, source };
      },
      async look(wrapper) {
        return shown && { ...snapshotOf(shown.page, extract(wrapper, shown.page, options)), source: shown.source };
      },
    };
  }
  return { list: createTab(), details: Array.from({ length: DETAILS_AT_ONCE }, createTab) };
}
