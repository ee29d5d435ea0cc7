// Reports how often a list comes out the same whichever record is clicked.
// Usage: npm run bench:clicks -- CORPUS [--misses]

import { parseArgs } from 'node:util';
import { commonest, groupBy, spread } from '../src/common/collections.ts';
import { extract, type Label, learn, type Page, parseDocument } from '../src/index.ts';
import { innermost } from '../src/page/leaves.ts';
import { isElement, type PageNode, textLength } from '../src/page/page.ts';
import { absolutePath } from '../src/page/path.ts';
import { sitesIn, squeeze } from './corpus.ts';
import { labelsByRecord } from './fit/list-labels.ts';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const [corpus, only = ''] = positionals;
if (!corpus) throw new Error('Usage: npm run bench:clicks -- CORPUS [SITE] [--misses]');

const RECORDS = 5;
const TABLE_ROWS = 10;
const LEAST_COLUMNS = 3;

/** Each record's values, as one text. */
function tableFrom(page: Page, labels: Label[]): string[] {
  const wrapper = learn(page, {
    name: 'list',
    repeats: true,
    labels: labels.map((label) => ({ ...label, record: 0 })),
  });
  const names = labels.map(({ slot }) => slot).sort();
  return extract(wrapper, page).records.map((record) =>
    names.map((name) => squeeze(`${record[name]?.value}`)).join('\t'),
  );
}

/** The rows of the page's longest table, when each has the same cells and none holds another table. */
function plainRows(page: Page): PageNode[] {
  const isPlain = (row: PageNode): boolean =>
    row.children.length >= LEAST_COLUMNS &&
    row.children.every(({ tag }) => tag === 'td') &&
    !page.nodes.slice(row.id, row.end).some(({ tag }) => tag === 'table');
  const rows = commonest(
    page.nodes.filter((node) => node.tag === 'tr' && isPlain(node)),
    (row) => `${row.parent?.id} ${row.children.length}`,
  );
  // The first may be a header.
  return rows.length > RECORDS ? rows.slice(1) : [];
}

function clickOn(page: Page, cell: PageNode): Label[] {
  const inner = innermost(cell);
  return [{ slot: 'value', xpath: absolutePath(page, isElement(inner) ? inner : (inner.parent as PageNode)) }];
}

const counts = { records: { same: 0, all: 0 }, columns: { same: 0, all: 0 } };

/** The best table is the one with the most wanted values and the fewest other rows, or else the commonest. */
function compare(kind: keyof typeof counts, name: string, tables: string[][], wanted: Set<string>): void {
  const scoreOf = (table: string[]): number =>
    table.reduce((sum, row) => sum + (row.split('\t').filter((value) => wanted.has(value)).length || -1), 0);
  const groups = [...groupBy(tables, (table) => table.join('\n')).values()];
  const [best = []] = groups.sort(
    (a, b) => scoreOf(b[0] as string[]) - scoreOf(a[0] as string[]) || b.length - a.length,
  );
  counts[kind].same += best.length;
  counts[kind].all += tables.length;
  for (const group of options.misses ? groups.slice(1) : []) {
    const [ours, theirs] = [group[0], best[0]] as [string[], string[]];
    const at = ours.findIndex((row, place) => row !== theirs[place]);
    const sizes = `${ours.length} records for ${theirs.length}`;
    console.log(
      `${name}, click ${group.map((table) => tables.indexOf(table))}: ${sizes}: ${ours[at]?.slice(0, 150)} ≠ ${theirs[at]?.slice(0, 150)}`,
    );
  }
}

for (const { name, train, tests } of sitesIn(corpus, ['lists'])) {
  if (!name.includes(only)) continue;
  const page = await parseDocument(train.source);
  const expected = tests.find(({ file }) => file === train.file)?.records ?? [];
  const wanted = expected.flatMap((record) => Object.values(record).flatMap((answer) => answer?.values ?? []));
  const tables = spread(labelsByRecord(page, expected), RECORDS).map((labels) => tableFrom(page, labels));
  compare('records', name, tables, new Set(wanted.map(squeeze)));
  const rows = plainRows(page);
  for (const column of rows[0]?.children.keys() ?? []) {
    const cells = rows.map(({ children }) => children[column] as PageNode).filter(textLength);
    const texts = new Set(cells.map(({ textStart, textEnd }) => squeeze(page.text.slice(textStart, textEnd))));
    const columns = spread(cells, TABLE_ROWS).map((cell) => tableFrom(page, clickOn(page, cell)));
    compare('columns', `${name} column ${column + 1}`, columns, texts);
  }
}
const same = counts.records.same + counts.columns.same;
const all = counts.records.all + counts.columns.all;
console.table({ ...counts, both: { same, all } });
console.log(`${((100 * same) / all).toFixed(1)}% of labellings give the best table`);
