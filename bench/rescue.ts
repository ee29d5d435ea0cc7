// Measures the rescue of a scraper from its CSV: npm run bench:rescue -- CORPUS [--seed N] [--misses]
import { parseArgs } from 'node:util';
import { stringify } from 'csv-stringify/sync';
import { extract, InputError, parseCsv, parseDocument, rescue } from '../src/index.ts';
import { isDelivered } from '../src/wrapper/index.ts';
import { type Site, sitesIn, squeeze } from './corpus.ts';

const ALTERED = 0.2;
const TARGETS = { right: 0.9, wrong: 0.02 };
/** A column is right when it gives this share of its expected values, and wrong when most that it gives are others. */
const ENOUGH = 0.8;

type Outcome = 'right' | 'partly' | 'wrong' | 'unplaced';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { seed: { type: 'string', default: '1' }, misses: { type: 'boolean' } },
});
const [corpus] = positionals;
if (!corpus) throw new Error('Name a corpus folder, which holds lists/SITE/cases.json.');

let state = Number(options.seed);
function random(below: number): number {
  state = (state * 48_271 + 11) % 2_147_483_647;
  return state % below;
}

/** Half of the altered cells take another row's value, which the page does show. The rest are edited. */
function alter(cell: string, column: string[]): string {
  const other = column[random(column.length)];
  if (random(2) && other && other !== cell) return other;
  return /\d/.test(cell) ? cell.replace(/\d(?=\D*$)/, (digit) => String((Number(digit) + 1) % 10)) : `Earlier ${cell}`;
}

function csvOf(names: string[], records: Site['tests'][number]['records']): string {
  const columns = names.map((name) => records.map((record) => record[name]?.values?.[0] ?? ''));
  const rows = records.map((_, row) => columns.map((column) => column[row] as string));
  const filled = rows.flatMap((cells, row) => cells.flatMap((cell, at) => (cell ? [[row, at] as const] : [])));
  for (let left = Math.round(filled.length * ALTERED); left > 0; left--) {
    const [[row, at]] = filled.splice(random(filled.length), 1) as [[number, number]];
    const [cells, column] = [rows[row] as string[], columns[at] as string[]];
    cells[at] = alter(cells[at] as string, column);
  }
  return stringify([names, ...rows]);
}

function outcomeOf(expected: string[][], given: string[]): Outcome {
  const isAmong = (values: string[], value: string): boolean =>
    values.some((other) => squeeze(other) === squeeze(value));
  const found = expected.filter((values) => values.some((value) => isAmong(given, value))).length;
  if (given.filter((value) => isAmong(expected.flat(), value)).length * 2 < given.length) return 'wrong';
  return found >= ENOUGH * expected.length ? 'right' : 'partly';
}

async function outcomesOf({ train, tests, labels }: Site): Promise<[string, Outcome, string?][]> {
  const records = tests.find(({ file }) => file === train.file)?.records ?? [];
  const names = [...new Set(labels.map(({ slot }) => slot))];
  const page = await parseDocument(train.source, train);
  try {
    const { wrapper, unplaced } = rescue(page, parseCsv(csvOf(names, records)), { name: 'rescued' });
    const extracted = extract(wrapper, page).records;
    return names.map((name) => {
      const cause = unplaced.find((column) => column.name === name)?.cause;
      if (cause) return [name, 'unplaced', cause];
      const isPart = wrapper.slots.some((slot) => slot.name === name && slot.part);
      const fields = extracted.flatMap((record) => record[name] ?? []).filter(isDelivered);
      const given = fields.map(({ raw, value }) => String(isPart ? value : raw));
      const expected = records.map((record) => record[name]?.values).filter((values) => values !== undefined);
      return [name, outcomeOf(expected, given), `${given.length} values for ${expected.length}`];
    });
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return names.map((name) => [name, 'unplaced', error.message]);
  }
}

const counts: Record<Outcome, number> = { right: 0, partly: 0, wrong: 0, unplaced: 0 };
for (const site of sitesIn(corpus, ['lists'])) {
  for (const [name, outcome, detail] of await outcomesOf(site)) {
    counts[outcome]++;
    if (options.misses && outcome !== 'right') console.log(outcome, site.name, name, detail);
  }
}
const total = Object.values(counts).reduce((sum, count) => sum + count);
const share = (count: number): string => `${((100 * count) / total).toFixed(1)}%`;
console.table(Object.entries(counts).map(([outcome, columns]) => ({ outcome, columns, share: share(columns) })));
process.exitCode = counts.right >= TARGETS.right * total && counts.wrong <= TARGETS.wrong * total ? 0 : 1;
