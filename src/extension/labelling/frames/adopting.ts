import { InputError } from '../../../common/errors.ts';
import type { Task } from '../../../common/task.ts';
import { type Adoption, adoptSelectorsInSteps } from '../../../import/adopt.ts';
import { columnsWithin } from '../../../import/record-selector.ts';
import { rescueInSteps } from '../../../import/rescue/rescue.ts';
import { adoptScraperInSteps } from '../../../import/scraper.ts';
import { findsNothing, hasValue, selectAny } from '../../../import/select.ts';
import { suggestName } from '../../../learn/suggest-name.ts';
import type { Page } from '../../../page/page.ts';
import { matchCss as css, prepareCss } from '../../../selectors/match-css.ts';
import type { Wrapper } from '../../../wrapper/index.ts';
import { askBackground } from '../../protocol/index.ts';
import { inSlices } from '../stage.ts';
import type { Import } from './messages.ts';

interface Adopted extends Adoption {
  selected?: string;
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

function* adoptSelector(page: Page, selector: string, existing: Wrapper | undefined, taken: string[]): Task<Adopted> {
  const matches = selectAny(page, selector, page.root, css);
  const first = matches.find(hasValue);
  if (!first) throw new InputError(`The selector ${findsNothing(page, selector)}`);
  yield;
  const slots = existing ? [] : yield* columnsWithin(page, matches);
  if (slots.length) return yield* adoptSelectorsInSteps(page, { name: 'Draft', record: selector, slots }, { css });
  const name = suggestName(page, first, taken);
  const scraper = { name: 'Draft', slots: [{ name, selector }] };
  return { ...(yield* adoptSelectorsInSteps(page, scraper, { css, existing })), selected: name };
}

/** Learns from a pasted selector, a sitemap or schema, or the CSV that a broken scraper last wrote. */
export async function adopt(
  page: Page,
  from: Import,
  existing: Wrapper | undefined,
  taken: string[],
): Promise<Adopted> {
  const text = from.text.trim();
  await inSlices(prepareCss(page));
  if (from.file === undefined && !text.startsWith('{')) return inSlices(adoptSelector(page, text, existing, taken));
  const read = from.file === undefined ? { json: text } : await askBackground('readImport', { file: from.file });
  if ('json' in read) return inSlices(adoptScraperInSteps(page, read.json, { css, existing }));
  if (existing) throw new InputError('A CSV makes a new wrapper. Remove the slots here, or start a new wrapper.');
  return inSlices(rescueInSteps(page, read.rows, { name: 'Draft', css, hints: hintsIn(text) }));
}
