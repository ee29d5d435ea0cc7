import { matchCss as css } from '../../documents/css.ts';
import { parseCsv } from '../../documents/csv.ts';
import { decodeText } from '../../documents/decode.ts';
import { type Adoption, adoptScraper, adoptSelectors, rescue } from '../../engine/adopt/index.ts';
import { selectAny } from '../../engine/adopt/select.ts';
import { type Page, suggestName } from '../../engine/index.ts';
import { InputError, type Wrapper } from '../../model/index.ts';
import { draftOf } from '../protocol/draft.ts';
import type { Import, Outcome } from '../protocol/to-solver.ts';

const outcomeOf = ({ wrapper, notes }: Adoption): Outcome => ({ draft: draftOf(wrapper), notes });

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
export function adopt(page: Page, { text, file }: Import, existing: Wrapper | undefined, taken: string[]): Outcome {
  const bytes = file && Uint8Array.from(atob(file), (character) => character.charCodeAt(0));
  const written = (bytes ? decodeText(bytes) : text).trim();
  if (written.startsWith('{')) return outcomeOf(adoptScraper(page, written, { css, existing }));
  if (bytes) {
    if (existing) throw new InputError('A CSV makes a new wrapper. Remove the slots here, or start a new wrapper.');
    return outcomeOf(rescue(page, parseCsv(bytes), { name: 'Draft', css, hints: hintsIn(text) }));
  }
  const [first = { node: page.root }] = selectAny(page, written, page.root, css);
  const name = suggestName(page, first, taken);
  const scraper = { name: 'Draft', slots: [{ name, selector: written }] };
  return { ...outcomeOf(adoptSelectors(page, scraper, { css, existing })), selected: name };
}
