import { matchCss as css } from '../../documents/css.ts';
import { parseCsv } from '../../documents/csv.ts';
import { type Adoption, adoptScraper, adoptSelectors, type Rescue, rescue } from '../../engine/adopt/index.ts';
import type { Page } from '../../engine/index.ts';
import { count, type Wrapper } from '../../model/index.ts';
import { about, readBytes, readText } from '../files.ts';
import { quote } from '../terminal.ts';
import type { Pair } from './pairs.ts';
import type { SlotSettings } from './settings.ts';

const DIFFERENCES_SHOWN = 20;

export interface AdoptionOptions extends SlotSettings {
  selector?: Pair[];
  record?: string;
  from?: string;
  fromCsv?: string;
  encoding?: string;
}

function notesOn({ unplaced, differences, rowsGone, recordsNew }: Rescue): string[] {
  const changes = differences
    .slice(0, DIFFERENCES_SHOWN)
    .map(
      ({ row, slot, file, page }) =>
        `  row ${row}, ${slot}: ${quote(file)} is now ${page === null ? 'gone' : quote(page)}`,
    );
  const more = differences.length - changes.length;
  return [
    ...unplaced.map(({ name, cause }) => `The column ${quote(name)} was not placed, because ${cause}.`),
    ...(changes.length ? [`The page differs from the file in ${count(differences.length, 'cell')}:`, ...changes] : []),
    ...(more ? [`  and ${more} more`] : []),
    ...(rowsGone.length
      ? [`${count(rowsGone.length, 'row')} of the file not in the page, from row ${rowsGone[0]}.`]
      : []),
    ...(recordsNew ? [`${count(recordsNew, 'record')} of the page not in the file.`] : []),
  ];
}

/** Learns from what another scraper left: its CSV, its file or its selectors. Undefined when none is given. */
export async function adopt(
  page: Page,
  name: string,
  existing: Wrapper | undefined,
  options: AdoptionOptions,
): Promise<Adoption | undefined> {
  const { selector = [], record, from, fromCsv, many = [], once = [] } = options;
  if (fromCsv) {
    return about(fromCsv, async () => {
      const rows = parseCsv(await readBytes(fromCsv), options);
      const rescued = rescue(page, rows, { name, css, hints: Object.fromEntries(selector) });
      return { wrapper: rescued.wrapper, notes: notesOn(rescued) };
    });
  }
  if (from) return about(from, async () => adoptScraper(page, await readText(from), { css, existing }));
  if (!selector.length) return undefined;
  const slots = selector.map(([slot, text]) => ({
    name: slot,
    selector: text,
    many: many.includes(slot) || undefined,
    scope: once.includes(slot) ? ('page' as const) : undefined,
  }));
  return adoptSelectors(page, { name, record, slots }, { css, existing });
}
