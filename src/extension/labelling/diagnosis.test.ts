import { expect, test } from 'vitest';
import { accept, reject } from '../../learn/decide.ts';
import { learn } from '../../learn/learn.ts';
import { extract } from '../../match/extract.ts';
import { parseDocument } from '../../sources/parse.ts';
import { attentionCount, healthOf } from '../protocol/health.ts';
import { choiceOf, diagnose, givenChoice, withShownColumns } from './diagnosis.ts';

const NAMES = ['Hand saw', 'Block plane', 'Wood chisel', 'Oak mallet', 'Spoke shave'];
const PRICES = ['€12.00', '€48.00', '€9.50', '€15.00', '€21.00'];
const cards = (prices) =>
  parseDocument(
    `<h1>Tools</h1><ul class="tools">${prices.map((price, at) => `<li><h2>${NAMES[at]}</h2><b class="price">${price}</b>`).join('')}</ul>`,
  );
const labels = [1, 2].flatMap((record) => [
  { slot: 'name', xpath: `//li[${record}]/h2`, record },
  { slot: 'price', xpath: `//li[${record}]/b`, record },
]);
const TOOLS = learn(await cards(PRICES), { name: 'Tools', repeats: true, labels });

/** The extraction of a healthy list, with the price withheld in its first few records. */
async function withholding(records) {
  const extraction = extract(TOOLS, await cards(PRICES));
  for (const { price } of extraction.records.slice(0, records)) {
    Object.assign(price, { status: 'uncertain', value: null, cause: '“Ask us” is no number.' });
  }
  return extraction;
}

test('a column with most of its values withheld is not OK, and says why', async () => {
  const extraction = await withholding(3);
  expect(diagnose(TOOLS, extraction)[2]).toMatchObject({
    status: 'uncertain',
    needsAttention: true,
    isFound: true,
    coverage: '2 of 5',
    explanation: 'Withheld in 3 records. “Ask us” is no number.',
  });
  expect(attentionCount(healthOf(TOOLS, extraction))).toBe(1);
});

test('a column with a few values withheld is OK, and counts them', async () => {
  expect(diagnose(TOOLS, await withholding(1))[2]).toMatchObject({ status: 'ok', value: '€48.00', coverage: '4 of 5' });
});

test('a column that is marked wrong is no longer OK, and the others still are', async () => {
  const page = await cards(PRICES);
  const marked = reject(TOOLS, page, [givenChoice(extract(TOOLS, page), 'price')]);
  expect(diagnose(marked, extract(marked, page)).slice(1)).toMatchObject([
    { value: 'Hand saw' },
    { value: '', needsAttention: true },
  ]);
});

test('an empty list needs no attention', async () => {
  expect(diagnose(TOOLS, extract(TOOLS, await cards([]))).filter(({ needsAttention }) => needsAttention)).toEqual([]);
});

test('accepting the records accepts the columns that they were shown with', async () => {
  const tile = (name, at) => `<article class="tile"><p><i class="cost">${PRICES[at]}</i></p><h3>${name}</h3></article>`;
  const page = await parseDocument(`<h1>Tools</h1><section>${NAMES.map(tile).join('')}</section>`);
  const shown = extract(TOOLS, page);
  const statuses = (wrapper) => diagnose(wrapper, extract(wrapper, page)).map(({ status }) => status);
  expect(statuses(TOOLS)).toEqual(Array(3).fill('repaired'));
  const choices = withShownColumns(choiceOf(undefined, shown.list.candidates[0]), shown);
  expect(statuses(accept(TOOLS, page, choices))).toEqual(Array(3).fill('ok'));
});
