import { type Adoption, adoptScraper, adoptSelectors, rescue } from '../../import/index.ts';
import type { Page } from '../../page/page.ts';
import { matchCss as css } from '../../selectors/match-css.ts';
import { decodeText } from '../../sources/parse.ts';
import { LIMITS, type Wrapper } from '../../wrapper/index.ts';
import { about, readBytes } from '../files.ts';
import type { Pair } from './pairs.ts';
import type { SlotSettings } from './settings.ts';

export interface AdoptionOptions extends SlotSettings {
  selector?: Pair[];
  record?: string;
  from?: string;
  fromCsv?: string;
  encoding?: string;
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
      const { readTable } = await import('../../import/read-table.ts');
      const rows = await readTable(await readBytes(fromCsv, LIMITS.csvBytes, 'a CSV or Excel file'), options);
      return rescue(page, rows, { name, css, hints: Object.fromEntries(selector) });
    });
  }
  if (from) {
    return about(from, async () => {
      const bytes = await readBytes(from, LIMITS.wrapperBytes, 'a sitemap or a schema');
      return adoptScraper(page, decodeText(bytes), { css, existing });
    });
  }
  if (!selector.length) return undefined;
  const slots = selector.map(([slot, text]) => ({
    name: slot,
    selector: text,
    many: many.includes(slot) || undefined,
    scope: once.includes(slot) ? ('page' as const) : undefined,
  }));
  return adoptSelectors(page, { name, record, slots }, { css, existing });
}
