import { beforeAll, expect, test } from 'vitest';
import { parseCsv } from '../index.ts';
import { rowsIn, useCommand } from './fixtures/command.ts';
import { LIST_EXAMPLES, listPage, useMembersShop } from './fixtures/members.ts';

const { limpet, read, write } = useCommand();
const shop = await useMembersShop();

const QUICK = ['--cookies', 'cookies.txt', '--delay', '0', '--retries', '0'];
const extract = (...args) => limpet('extract', 'shop.json', `${shop.url}/list`, ...QUICK, ...args);
const since = (old, ...args) => extract('--since', old, '--key', 'link', '-f', 'jsonl', ...args);
const FORMATS = ['csv', 'xlsx', 'json', 'jsonl'];

function changeTheShop() {
  shop.products[1].price = '$9.00';
  shop.products.splice(2, 1, { id: 40, name: 'Oar model 40', price: '$70.00' });
}

beforeAll(async () => {
  write('cookies.txt', shop.cookies);
  await limpet(
    'learn',
    `${shop.url}/list`,
    ...QUICK,
    '--as',
    'price=number',
    '-o',
    'shop.json',
    '-e',
    ...LIST_EXAMPLES,
  );
  shop.products[5].name = '=Fender; "model" _x0041_ ½';
  for (const format of FORMATS) await extract('-o', `old.${format}`);
}, 60_000);

test('gives what differs from a table in any format', async () => {
  shop.products[5].name = '=Fender; "model" _x0041_ ½';
  changeTheShop();
  for (const format of FORMATS) {
    const result = await since(`old.${format}`);
    expect(result).toMatchObject({ code: 0, err: expect.stringContaining('1 row new, 1 row changed, 1 row gone') });
    expect(rowsIn(result)).toMatchObject([
      {
        change: 'changed',
        name: 'Barnacle model 2',
        price: 9,
        former_price: 12.5,
        former_name: null,
        changed: ['price'],
      },
      { change: 'new', name: 'Oar model 40' },
      { change: 'gone', name: 'Compass model 3', price: 13.5 },
    ]);
  }
});

test.each([
  ['a page failed', () => shop.products.pop(), ['/none']],
  ['the list may lack records', () => shop.products.splice(2), []],
  ['the list may lack records', () => Object.assign(shop.pages, { '/list': listPage([]) }), []],
])('reports nothing as gone when %s', async (cause, change, paths) => {
  change();
  const result = await since('old.csv', ...paths.map((path) => shop.url + path));
  expect(result).toMatchObject({
    code: 1,
    out: expect.not.stringContaining('"gone"'),
    err: expect.stringContaining(cause),
  });
});

test('keeps a history of changes in one file, through a day with no login', async () => {
  const daily = (...args) => extract('--since', 'log.csv', '--key', 'link', '--append', '-o', 'log.csv', ...args);
  expect((await daily()).code).toBe(0);
  write('log.csv', read('log.csv').replaceAll('\r', '').trimEnd());
  changeTheShop();
  write('expired.txt', '');
  expect((await daily('--cookies', 'expired.txt')).code).toBe(1);
  await daily();
  expect((await daily()).err).toContain('No row changed');
  const [header, ...rows] = parseCsv(read('log.csv'));
  expect(header.join()).toBe('change,name,former_name,link,price,former_price,changed,source,status,read_at');
  expect(rows.map(([change]) => change)).toEqual([...Array(12).fill('new'), 'changed', 'new', 'gone']);
  expect(Date.parse(rows[12].at(-1))).toBeGreaterThan(Date.parse(rows[0].at(-1)));
});

test.for([
  [['--since', 'old.csv'], 'needs --key'],
  [['--since', 'old.csv', '--key', 'sku'], 'among the columns name, link, price'],
  [['--since', 'typo.csv', '--key', 'link'], 'No such file'],
  [['--since', 'old.csv', '--key', 'link', '-o', 'old.csv'], 'would be overwritten'],
  [['--append', '-o', 'old.csv'], 'its first line is not'],
  [['--append', '-o', 'old.xlsx'], 'CSV or JSON Lines'],
])('refuses %s', async ([args, words]) => {
  expect(await extract(...args)).toMatchObject({ code: 2, err: expect.stringContaining(words) });
});
