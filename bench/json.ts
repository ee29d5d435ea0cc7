// Labels values and lists in the JSON of one real page, and reads them from another page of that site whose JSON has
// been changed. Usage: npm run bench:json -- CORPUS [--misses]

import { groupBy, spread } from '../src/common/collections.ts';
import { finish } from '../src/common/task.ts';
import { extract, type Field, learn, parseDocument, type Wrapper } from '../src/index.ts';
import { trailOf } from '../src/match/evidence/keys.ts';
import { findJson, isItem, isScalar, jsonOf, jsonPathOf, keyedOf, topOf } from '../src/page/json.ts';
import { collapse, type Page, type PageNode, textLength } from '../src/page/page.ts';
import { dataOf } from '../src/sources/embedded.ts';
import { jsonPage } from '../src/sources/json.ts';
import { isDelivered } from '../src/wrapper/index.ts';
import { sitesIn } from './corpus.ts';
import { CHANGES, changed } from './json/changes.ts';

const [corpus = '', flag] = process.argv.slice(2);
const [VALUES, LISTS, COLUMNS] = [6, 2, 3];
const OUTCOMES = ['right', 'proposed first', 'withheld', 'wrong'] as const;
const tally: Record<string, Record<string, number>> = {};

const isValue = (node: PageNode): boolean => /^\.[^@]/.test(node.tag) && isScalar(node) && textLength(node) > 0;
const oneOfEach = (nodes: PageNode[]): PageNode[] =>
  [...groupBy(nodes, (node) => `${trailOf(node)}`).values()].flatMap((same) => same.slice(0, 1));

function* wrappersOn(page: Page): Generator<Wrapper> {
  const labelOf = (node: PageNode, at = 0) => ({ slot: `slot${at}`, xpath: jsonPathOf(page, node) });
  for (const node of spread(oneOfEach(page.nodes.filter(isValue)), VALUES))
    yield learn(page, { name: 'Value', labels: [labelOf(node)] });
  const isRecord = (node: PageNode): boolean =>
    isItem(node) && (node.parent as PageNode).children.length > 2 && node.children.filter(isValue).length >= COLUMNS;
  for (const record of spread(oneOfEach(page.nodes.filter(isRecord)), LISTS)) {
    const labels = spread(record.children.filter(isValue), COLUMNS).map(labelOf);
    yield learn(page, { name: 'List', repeats: true, labels });
  }
}

/** A value that another key repeats is right even when its own key is gone. */
function outcomeOf(fields: Field[], first: string | undefined, wanted: string[]): (typeof OUTCOMES)[number] {
  const given = fields.filter(isDelivered).map(({ value }) => value);
  if (given.length) return `${given}` === `${wanted}` ? 'right' : 'wrong';
  return first !== undefined && collapse(first) === wanted[0] ? 'proposed first' : 'withheld';
}

for (const { name, train, tests } of sitesIn(corpus, ['shops', 'news'])) {
  const [labelled, other] = await Promise.all([train, tests[0] ?? train].map(({ source }) => parseDocument(source)));
  const page = dataOf(other as Page);
  for (const wrapper of wrappersOn(dataOf(labelled as Page))) {
    const xpath = wrapper.slots[0]?.locators[0]?.xpath as string;
    const rows = wrapper.list ? findJson(page, wrapper.list.locators[0]?.xpath as string, page.root) : [page.root];
    const nodes = rows.flatMap((row) => findJson(page, xpath, row)).filter(isValue);
    const isWhole =
      rows.length >= (wrapper.list ? 3 : 1) &&
      nodes.length === rows.length &&
      new Set(rows.map(({ parent }) => parent)).size === 1;
    const array = wrapper.list && rows[0] && jsonOf(rows[0].parent as PageNode);
    const keyed = nodes[0] && jsonOf(keyedOf(nodes[0].parent as PageNode));
    const subject = { top: jsonOf(topOf(page)), values: new Set(nodes.map(jsonOf)), array, keyed };
    const wanted = nodes.map((node) => collapse(jsonOf(node).text as string));
    for (const change of isWhole ? Object.keys(CHANGES) : []) {
      const { records, list } = extract(wrapper, finish(jsonPage(changed(subject, change), undefined)));
      const fields = records.flatMap(({ slot0 }) => slot0 ?? []);
      const [best] = (list ? list.slots.slot0 : fields[0])?.candidates ?? [];
      const outcome = outcomeOf(fields, best?.raw, wanted);
      const key = `${wrapper.name}: ${change}`;
      tally[key] ??= Object.fromEntries(OUTCOMES.map((each) => [each, 0]));
      tally[key][outcome] = (tally[key][outcome] ?? 0) + 1;
      if (flag === '--misses' && (outcome === 'wrong' || (CHANGES[change]?.[0] && outcome !== 'right')))
        console.log(
          outcome,
          '|',
          key,
          '|',
          name,
          wrapper.list?.locators[0]?.xpath ?? '',
          xpath,
          '→',
          list?.status ?? '',
          best?.xpath,
          best?.confidence,
          best?.reasons.at(-1),
        );
    }
  }
}
console.table(Object.fromEntries(Object.entries(tally).sort(([a], [b]) => b.charCodeAt(0) - a.charCodeAt(0))));
