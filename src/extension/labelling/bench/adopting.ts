import { matchCss as css } from '../../../documents/css.ts';
import { parseCsv } from '../../../documents/csv.ts';
import { decodeText } from '../../../documents/decode.ts';
import { adoptScraper, adoptSelectors, type Rescue, rescue } from '../../../engine/adopt/index.ts';
import { selectAny } from '../../../engine/adopt/select.ts';
import { type Page, suggestName } from '../../../engine/index.ts';
import { InputError, type Wrapper } from '../../../model/index.ts';
import { counted } from '../message.ts';
import type { Import } from './messages.ts';

interface Adopted {
  wrapper: Wrapper;
  /** What was not carried over, and where the page differs from the file. */
  notes: string[];
  selected?: string;
}

const DIFFERENCES_SHOWN = 20;

function notesOf({ unplaced, differences, rowsGone, recordsNew }: Rescue): string[] {
  const more = differences.length - DIFFERENCES_SHOWN;
  return [
    ...unplaced.map(({ name, cause }) => `“${name}” is not placed, because ${cause}.`),
    ...differences
      .slice(0, DIFFERENCES_SHOWN)
      .map(
        ({ row, slot, file, page }) =>
          `Row ${row}, ${slot}: “${file}” is now ${page === null ? 'absent' : `“${page}”`}.`,
      ),
    more > 0 && `And ${counted(more, 'more difference')}.`,
    rowsGone.length > 0 && `This page lacks ${counted(rowsGone.length, 'row')} of the file.`,
    recordsNew > 0 && `The file lacks ${counted(recordsNew, 'record')} of this page.`,
  ].filter((note) => note !== false);
}

/** Lines of `column=selector`. */
function hintsIn(text: string): Record<string, string> {
  const lines = text.split('\n').filter((line) => line.trim());
  return Object.fromEntries(
    lines.map((line) => {
      const [, column, selector] = /^([^=]+)=(.+)$/.exec(line) ?? [];
      if (!column || !selector) throw new InputError(`Write each old selector as column=selector, and not as ${line}.`);
      return [column.trim(), selector.trim()];
    }),
  );
}

/** Learns from a pasted selector, a sitemap or schema, or the CSV that a broken scraper last wrote. */
export function adopt(page: Page, { text, file }: Import, existing: Wrapper | undefined, taken: string[]): Adopted {
  const bytes = file && Uint8Array.from(atob(file), (character) => character.charCodeAt(0));
  const written = (bytes ? decodeText(bytes) : text).trim();
  if (written.startsWith('{')) return adoptScraper(page, written, { css, existing });
  if (bytes) {
    if (existing) throw new InputError('A CSV makes a new wrapper. Remove the slots here, or start a new wrapper.');
    const rescued = rescue(page, parseCsv(bytes), { name: 'Draft', css, hints: hintsIn(text) });
    return { wrapper: rescued.wrapper, notes: notesOf(rescued) };
  }
  const [first = { node: page.root }] = selectAny(page, written, page.root, css);
  const name = suggestName(page, first, taken);
  const scraper = { name: 'Draft', slots: [{ name, selector: written }] };
  return { ...adoptSelectors(page, scraper, { css, existing }), selected: name };
}
