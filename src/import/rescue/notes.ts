import { count, quote } from '../../text/phrases.ts';
import type { Changes } from './compare.ts';

/** A column that has no slot. The cause follows "because". */
export interface Unplaced {
  name: string;
  cause: string;
}

const DIFFERENCES_SHOWN = 20;

/** What a rescue left out, and where the page differs from the file, in sentences for the user. */
export function notesOn(unplaced: Unplaced[], { differences, rowsGone, recordsNew }: Changes): string[] {
  const more = differences.length - DIFFERENCES_SHOWN;
  return [
    ...unplaced.map(({ name, cause }) => `${quote(name)} is not placed, because ${cause}.`),
    ...differences
      .slice(0, DIFFERENCES_SHOWN)
      .map(
        ({ row, slot, file, page }) => `Row ${row}, ${slot}: ${quote(file)} is now ${page ? quote(page) : 'absent'}.`,
      ),
    more > 0 && `And ${count(more, 'more difference')}.`,
    rowsGone.length > 0 && `This page lacks ${count(rowsGone.length, 'row')} of the file, first row ${rowsGone[0]}.`,
    recordsNew > 0 && `The file lacks ${count(recordsNew, 'record')} of this page.`,
  ].filter((note) => note !== false);
}
