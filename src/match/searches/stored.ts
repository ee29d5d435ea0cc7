import { mean } from '../../common/collections.ts';
import type { Task } from '../../common/task.ts';
import { mapInSteps } from '../../common/task.ts';
import type { Row } from '../../page/rows.ts';
import { isWholePage } from '../../page/rows.ts';
import { givesWayTo } from '../../selectors/headings.ts';
import type { Locator, Slot } from '../../wrapper/index.ts';
import { cellsIn, keyOf } from '../cells.ts';
import type { Cell, Column, Scope } from '../query.ts';
import { settled } from '../vetting.ts';

/** How many matches of an ambiguous locator are ranked. */
const MOST_MATCHES = 20;

const MOST_RECORDS = 0.5;

interface Matches {
  locators: Locator[];
  /** For each record. */
  cells: Cell[][];
}

/** A locator that finds values only where another finds none is a second form of the same column, and fills its gaps. */
function matchesOf({ page, rows, vetoes }: Scope, slot: Slot): Matches[] {
  const all: Matches[] = [];
  for (const locator of slot.locators) {
    const cells = rows.map((row) => settled(vetoes, { page, slot }, cellsIn(page, slot, locator, row)));
    if (!cells.some(({ length }) => length)) continue;
    const agrees = (other: Matches): boolean =>
      cells.every(([own, more], at) => {
        const [theirs, theirMore] = other.cells[at] as Cell[];
        if (
          own &&
          theirs &&
          slot.scope === 'heading' &&
          (givesWayTo(page, own, theirs) || givesWayTo(page, theirs, own))
        )
          return true;
        return !own || !theirs || (keyOf(own) === keyOf(theirs) && (slot.many || !theirMore || Boolean(more)));
      });
    // A newer locator that finds values in few of the records, such as those on sale, is meant for just those.
    const isException = (other: Matches): boolean =>
      mean(cells, ({ length }, at) => length > 0 && !other.cells[at]?.length) >= MOST_RECORDS;
    const host = all.find((other) => agrees(other) || isException(other));
    host?.locators.push(locator);
    if (host) host.cells = host.cells.map((known, at) => (known.length ? known : (cells[at] as Cell[])));
    else all.push({ locators: [locator], cells });
  }
  return all;
}

/** What each slot's locators find, the newest locator's first. */
export function* storedColumns(scope: Scope): Task<Column[][]> {
  const found = yield* mapInSteps(scope.slots, 1, (slot) => matchesOf(scope, slot));
  // When some slot is found only by an earlier locator, this is an earlier layout, and the newest have no precedence.
  const isOlderLayout = found.some(([first], at) => first && first.locators[0] !== scope.slots[at]?.locators[0]);
  return found.map((matches, at) =>
    matches.flatMap(({ locators, cells }, age) => {
      const filled = cells.filter(({ length }) => length);
      const ambiguity = scope.slots[at]?.many ? 0 : mean(filled, ({ length }) => length > 1);
      const ranks = ambiguity > 0.5 ? Math.min(MOST_MATCHES, Math.max(...filled.map(({ length }) => length))) : 1;
      return Array.from({ length: ranks }, (_, rank) => ({
        cells: filled.flatMap((each) => each[rank] ?? []) as [Cell],
        ...(scope.slots[at]?.many &&
          isWholePage(scope.rows[0] as Row) && { series: filled[0]?.map(({ node }) => node) }),
        stored: { locators, ambiguity, rank, isShadowed: age > 0 && !isOlderLayout },
        nearness: 0,
      }));
    }),
  );
}
