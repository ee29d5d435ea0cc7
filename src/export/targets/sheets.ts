import { stringify } from 'csv-stringify/browser/esm/sync';
import type { Slot } from '../../wrapper/index.ts';
import { union } from '../selectors/xpath.ts';
import { VALUE_SEPARATOR } from '../tables/format.ts';
import type { ExportTarget, Job } from './job.ts';
import { isSparse } from './layouts.ts';
import { noteOnePage, notePlainSelectors, noteScripted, noteSlots } from './notes.ts';
import { cutsOf, grouped, hasLookaround } from './patterns.ts';
import { inRecords, isInRecord, servedRecords, servedValues } from './served.ts';

/** Stands for the record's number until the XPath is quoted. No XPath holds it. */
const ROW = '\0';
const HEAD_ROWS = 2;

const quoted = (text: string): string => `"${text.replaceAll('"', '""')}"`;
const imported = (xpath: string): string =>
  `IMPORTXML($B$1,${quoted(xpath).replaceAll(ROW, `"&(ROW()-${HEAD_ROWS})&"`)})`;

/** One call gives a column's nodes with no gaps, so it serves only where each record has a node of its own. */
const isWholeColumn = (slot: Slot): boolean => !slot.many && !slot.scope && !slot.optional && !isSparse(slot);

function cut(job: Job, slot: Slot, formula: string): string {
  const patterns = cutsOf(slot).map(grouped);
  if (patterns.some(hasLookaround))
    job.notes.add(`Sheets has no lookaround, so rewrite the pattern of “${slot.name}”.`);
  return patterns.reduce((text, pattern) => {
    return `INDEX(REGEXEXTRACT(TO_TEXT(${text}),${quoted(pattern.replace(/\(\?<(?=\w)/g, '(?P<'))}),0,1)`;
  }, formula);
}

/** It finds nothing, which Sheets shows as an error, when a record has no value or several and the rows would slip. */
function columnFormula(job: Job, slot: Slot, records: string, xpaths: string[]): string {
  const aligned = `${records}[not(${records}[count(${union(xpaths)}) != 1])]`;
  const column = imported(union(xpaths.map((xpath) => inRecords(aligned, xpath))));
  // The pieces of an element with markup in it come in cells side by side.
  return `=BYROW(${column},LAMBDA(pieces,${cut(job, slot, 'TRIM(TEXTJOIN(" ",TRUE,pieces))')}))`;
}

function cellFormula(job: Job, slot: Slot, xpath: string): string {
  const value = cut(job, slot, imported(slot.many ? xpath : `normalize-space(${xpath})`));
  return `=${slot.many ? `TEXTJOIN(${quoted(VALUE_SEPARATOR)},TRUE,ARRAYFORMULA(${value}))` : value}`;
}

function formulaOf(job: Job, slot: Slot, records: string): string | undefined {
  const xpaths = servedValues(job, job.wrapper, slot);
  if (!xpaths.length) return undefined;
  if (!isInRecord(job.wrapper, slot)) return cellFormula(job, slot, union(xpaths));
  if (isWholeColumn(slot)) return columnFormula(job, slot, records, xpaths);
  return cellFormula(job, slot, union(xpaths.map((xpath) => inRecords(`(${records})[${ROW}]`, xpath))));
}

/** A sheet to import: the page's address, the slots' names, and a row of formulas. */
export const sheets: ExportTarget = {
  title: 'Google Sheets formulas',
  suffix: '.sheets.csv',
  mediaType: 'text/csv',
  write(job) {
    const { wrapper } = job;
    const { slots, list, children = [] } = wrapper;
    const records = list ? servedRecords(job, wrapper) : '';
    const formulas = slots.map((slot) => formulaOf(job, slot, records));
    const columns = slots.filter((slot, at) => formulas[at] && isInRecord(wrapper, slot));
    noteSlots(
      job,
      columns.filter(isWholeColumn),
      'One formula gives the whole column, or an error if a record lacks the value',
    );
    noteSlots(
      job,
      columns.filter((slot) => !isWholeColumn(slot)),
      'Fill these down, one row for each record',
    );
    for (const { name } of children)
      job.notes.add(`The child list “${name}” is left out, since a cell cannot hold it.`);
    job.notes.add(
      'Google fetches the page without your login. In some countries, formulas need ; for each comma between arguments.',
    );
    noteScripted(job, slots);
    noteOnePage(job);
    notePlainSelectors(job, [wrapper]);
    const head = [['Page', job.url], slots.map(({ name }) => name)];
    return stringify(head, { escape_formulas: true }) + stringify([formulas]);
  },
};
