import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DOMParser } from '@xmldom/xmldom';
import { beforeAll, beforeEach, expect, test } from 'vitest';
import { useCommand } from './fixtures/command.ts';
import { frame, LIST_EXAMPLES, listPage, useMembersShop } from './fixtures/members.ts';

const { limpet, read, write, folder } = useCommand();
const shop = await useMembersShop();

const run = (command, ...args) =>
  limpet(command, '--cookies', 'cookies.txt', '--delay', '0', '--retries', '0', ...args);
const json = async (...args) => JSON.parse((await run(...args, '--json')).out);
const redesigned = () => listPage(shop.products).replaceAll('"price"', '"cost"').replaceAll('span', 'b');

beforeAll(async () => {
  write('cookies.txt', shop.cookies);
  write('first/notes.json', '{"owner": "us"}');
  await run('learn', `${shop.url}/list`, '-o', 'first/list.json', '-e', ...LIST_EXAMPLES);
  await run('learn', `${shop.url}/item/1`, '-o', 'first/item.json', '-e', 'name=Anchor model 1', 'price=$11.50');
}, 60_000);

beforeEach(() => {
  rmSync(join(folder, 'all'), { recursive: true, force: true });
  cpSync(join(folder, 'first'), join(folder, 'all'), { recursive: true });
});

test('checks a folder, or its files, each on its own address', async () => {
  const table = /Status +Wrapper +Records.*\nok +all.item.json +1\nok +all.list.json +12\nHealthy: 2 wrappers/;
  for (const paths of [['all'], ['all/item.json', 'all/list.json', 'all/notes.json']]) {
    expect(await run('check', ...paths)).toMatchObject({
      code: 0,
      out: expect.stringMatching(table),
      err: expect.stringContaining('notes.json'),
    });
  }
  expect(await run('check', 'all', `${shop.url}/list`)).toMatchObject({ code: 2 });
});

test('reports drift, a dead page and a damaged file, as JSON and as JUnit', async () => {
  Object.assign(shop.pages, { '/list': redesigned(), '/item/1': 503 });
  write('all/cut <&>.json', read('all/list.json').slice(0, 200));
  const { code, out } = await run('check', 'all', '--json', '--junit', 'report.xml');
  expect([code, JSON.parse(out)]).toMatchObject([
    1,
    {
      healthy: false,
      wrappers: [
        { failures: [{ error: expect.stringContaining('not valid JSON') }] },
        { failures: [{ error: expect.stringContaining('503') }] },
        {
          address: `${shop.url}/list`,
          slots: expect.arrayContaining([expect.objectContaining({ name: 'price', status: 'repaired' })]),
        },
      ],
    },
  ]);
  const failures = new DOMParser().parseFromString(read('report.xml'), 'text/xml').getElementsByTagName('failure');
  expect(
    [...failures].map(({ parentNode }) => ['classname', 'name'].map((name) => parentNode.getAttribute(name))),
  ).toEqual([
    ['all/cut <&>.json', '(pages)'],
    ['all/item.json', '(pages)'],
    ['all/list.json', 'price'],
  ]);
});

test('repairs what is clear, and leaves alone what is healthy or behind an expired login', async () => {
  shop.pages['/list'] = redesigned();
  expect((await limpet('repair', 'all', '--write', '--delay', '0')).code).toBe(1);
  expect(await json('repair', 'all')).toMatchObject({ healthy: false });
  expect(read('all/list.json')).toBe(read('first/list.json'));
  expect(await json('repair', 'all', '--write')).toMatchObject({
    healthy: true,
    wrappers: [
      { saved: false, slots: [] },
      {
        saved: true,
        slots: [{ name: 'price', corrected: true, candidates: [{ selector: expect.stringContaining('cost') }] }],
      },
    ],
  });
  expect(read('all/item.json')).toBe(read('first/item.json'));
  expect((await run('check', 'all')).code).toBe(0);
});

test('takes a named candidate with no terminal', async () => {
  shop.pages['/item/1'] = frame(
    '<h1>Anchor model 1</h1><p class="offer"><b class="one">$14.00</b> <b class="two">$19.00</b></p><p>Ships from the quay.</p>',
  );
  const call = ['repair', 'all/item.json', `${shop.url}/item/1`, '--write'];
  expect(await run(...call)).toMatchObject({ code: 1, out: expect.stringContaining('--accept "price=1"') });
  expect(await run(...call, '--accept', 'price=$5')).toMatchObject({
    code: 1,
    err: expect.stringContaining('No candidate'),
  });
  expect(await run(...call, '--accept', 'cost=1')).toMatchObject({ code: 2 });
  expect(read('all/item.json')).toBe(read('first/item.json'));
  expect(await run(...call, '--accept', 'price=$19.00')).toMatchObject({ code: 0 });
  expect(await run('extract', 'all/item.json', `${shop.url}/item/1`)).toMatchObject({
    out: expect.stringMatching(/19.00.*,ok/),
  });
});

test('a list that has shrunk on its own page is drift, until the user says that it is whole', async () => {
  shop.products.length = 2;
  shop.pages['/list?q=anchor'] = listPage(shop.products);
  expect((await run('check', 'all/list.json', `${shop.url}/list?q=anchor`)).code).toBe(0);
  expect(await run('check', 'all')).toMatchObject({
    code: 1,
    out: expect.stringContaining('has 2 records, and had about 12'),
  });
  shop.pages['/list'] = redesigned();
  expect((await run('repair', 'all', '--write')).code).toBe(1);
  expect(read('all/list.json')).toBe(read('first/list.json'));
  expect((await run('repair', 'all/list.json', `${shop.url}/list`, '--write', '--accept', '(records)=1')).code).toBe(0);
  expect((await run('check', 'all')).code).toBe(0);
});

test('relocates a scraper’s own selectors from a saved page to the live one', async () => {
  write('friday.html', listPage(shop.products));
  shop.pages['/list'] = redesigned();
  const call = ['friday.html', `${shop.url}/list`, '--record', 'li.card', '-s', 'name=./h2', 'price=.price::text'];
  expect(await run('relocate', ...call)).toMatchObject({
    code: 0,
    out: expect.stringMatching(
      /name: ok.*price: repaired\n +old +\.price::text\n +new .*b\.cost::text +“\$11.50” and 11 more/s,
    ),
  });
  expect(await json('relocate', ...call)).toMatchObject({ selectors: [{ status: 'ok' }, { status: 'repaired' }] });
  expect(await limpet('relocate', ...call)).toMatchObject({ code: 1, out: '', err: expect.stringContaining('login') });
});
