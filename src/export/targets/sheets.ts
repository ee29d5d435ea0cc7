import { stringify } from 'csv-stringify/browser/esm/sync';
import type { Slot } from '../../wrapper/index.ts';
import { union } from '../selectors/xpath.ts';
import { VALUE_SEPARATOR } from '../tables/format.ts';
import type { ExportTarget, Job } from './job.ts';
import { noteOnePage, notePlainSelectors, noteScripted } from './notes.ts';
import { cutsOf, grouped, hasLookaround } from './patterns.ts';
import { servedRecords, servedXPaths } from './served.ts';

/** Stands for the record's number until the XPath is quoted. No XPath holds it. */
const ROW = '\0';
const HEAD_ROWS = 2;

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;

function formulaOf(job: Job, slot: Slot, records: string | undefined): string | undefined {
  // A formula for each record keeps the columns aligned where a record lacks a value.
  const xpath = union(servedXPaths(job, slot, records && `${records}[${ROW}]`));
  if (!xpath) return undefined;
  const query = quoted(slot.many ? xpath : `normalize-space(${xpath})`).replaceAll(ROW, `"&(ROW()-${HEAD_ROWS})&"`);
  const patterns = cutsOf(slot).map(grouped);
  if (patterns.some(hasLookaround))
    job.notes.add(`Sheets has no lookaround, so rewrite the pattern of “${slot.name}”.`);
  const value = patterns.reduce((text, pattern) => {
    return `INDEX(REGEXEXTRACT(TO_TEXT(${text}),${quoted(pattern.replace(/\(\?<(?=\w)/g, '(?P<'))}),0,1)`;
  }, `IMPORTXML($B$1,${query})`);
  return `=${slot.many ? `TEXTJOIN(${quoted(VALUE_SEPARATOR)},TRUE,ARRAYFORMULA(${value}))` : value}`;
}

/** A sheet to import: the page's address, the slots' names, and a row of formulas. */
export const sheets: ExportTarget = {
  title: 'Google Sheets formulas',
  suffix: '.sheets.csv',
  mediaType: 'text/csv',
  write(job) {
    const { slots, list } = job.wrapper;
    const records = servedRecords(job);
    const formulas = slots.map((slot) => formulaOf(job, slot, records));
    if (list) job.notes.add('The formulas give the first record. Fill them down, one row for each record.');
    job.notes.add(
      'Google fetches the page without your login. In some countries, formulas need ; for each comma between arguments.',
    );
    noteScripted(job, slots);
    noteOnePage(job);
    notePlainSelectors(job, slots);
    const head = [['Page', job.url], slots.map(({ name }) => name)];
    return stringify(head, { escape_formulas: true }) + stringify([formulas]);
  },
};
