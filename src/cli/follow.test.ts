import { readdirSync } from 'node:fs';
import { afterAll, beforeAll, beforeEach, expect, test } from 'vitest';
import { listen, type Server } from '../../public/demo/server.ts';
import { rowsIn, useCommand } from './fixtures/command.ts';

const { limpet, read, write, folder } = useCommand();

const frame = (main) =>
  `<!doctype html><html lang="en"><title>Shop</title><nav><a href="/">Home</a></nav><main>${main}</main>`;
const card = (n) =>
  `<li class="card"><h2><a href="/item/${n}">Item number ${n}</a></h2><span class="price">€${n}.50</span></li>`;
const next = (href) => `<a class="next" href="${href}">Next</a>`;
const list = (items, pager = '') =>
  frame(`<h1>Everything</h1><ul>${items.map(card).join('')}</ul><p class="pager">${pager}</p>`);
const item = (n, weight = `<span class="weight">${n}00 g</span>`) =>
  frame(`<h1>Item number ${n}</h1><p><b>Weight:</b> ${weight}</p>`);

const SITE = {
  '/list?page=1': list([1, 2, 3], next('/list?page=2')),
  '/list?page=2': list([3, 4, 5], next('/list?page=3')),
  '/list?page=3': list([6, 7, 8]),
  ...Object.fromEntries([1, 2, 3, 4, 5, 6, 7, 8].map((n) => [`/item/${n}`, item(n)])),
};

let server: Server;
let other: Server;
let site: Record<string, string | undefined | ((response, request) => void)> = SITE;
let requests: string[] = [];

beforeEach(() => {
  site = { ...SITE };
  requests = [];
});

beforeAll(async () => {
  server = await listen((request, response) => {
    requests.push(request.url);
    const page = site[request.url];
    if (typeof page === 'function') page(response, request);
    else response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8' }).end(page);
  });
  other = await listen((request, response) => {
    requests.push(`other ${request.url}`);
    response.end(SITE[request.url]);
  });
  const examples = [1, 2].flatMap((n) => [`name=Item number ${n}`, `link=/item/${n}`]);
  expect(
    await limpet('learn', `${server.url}/list?page=1`, '-e', ...examples, '--next', 'Next', '-o', 'list.json'),
  ).toMatchObject({ code: 0 });
  expect(
    await limpet('learn', `${server.url}/item/1`, '-e', 'weight=100 g', '--detail-of', 'list.json', '-o', 'job.json'),
  ).toMatchObject({ code: 0 });
}, 120_000);
afterAll(() => Promise.all([server.close(), other.close()]));

const run = (command, wrapper, ...args) =>
  limpet(command, wrapper, `${server.url}/list?page=1`, '--delay', '0', ...args);
const follow = (wrapper, ...args) => run('extract', wrapper, '--follow', '-f', 'jsonl', ...args);
const numbers = (result) =>
  rowsIn(result)
    .map(({ name }) => name.slice(-1))
    .join('');

test('collects every page and its detail pages, each row and address once, and leaves nothing behind', async () => {
  const result = await follow('job.json');
  expect(rowsIn(result).map(({ weight }) => weight)).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((n) => `${n}00 g`));
  expect(result).toMatchObject({
    code: 0,
    err: expect.stringContaining('after 3 pages because it reached the last page'),
  });
  expect(requests.toSorted()).toEqual([...Object.keys(SITE), '/robots.txt'].sort());
  expect(readdirSync(folder).sort()).toEqual(['job.json', 'list.json']);
});

test.each([
  ['Next reloads the page', { '/list?page=3': list([6, 7, 8], next('/list?page=3')) }, '12345678', 0, 'nothing new'],
  ['Next stays on past the end', { '/list?page=3': list([3, 4, 5], next('/list?page=4')) }, '12345', 0, 'nothing new'],
  ['Next is gone from the first page', { '/list?page=1': list([1, 2, 3]) }, '123', 1, 'may be more pages'],
  [
    'a later page has only numbers',
    { '/list?page=2': list([4, 5, 6]).replace('</nav>', '<a href="/list?page=3">3</a></nav>') },
    '123456',
    1,
    'may be more pages',
  ],
  ['Next runs a script', { '/list?page=2': list([4, 5, 6], next('javascript:go(3)')) }, '123456', 1, 'takes a browser'],
  ['Next is a script’s own route', { '/list?page=2': list([4, 5, 6], next('#/3')) }, '123456', 1, 'takes a browser'],
  [
    'Next changes only the fragment',
    { '/list?page=1': list([1, 2, 3], next('/list?page=1#p=2')) },
    '123',
    1,
    'takes a browser',
  ],
  ['Next does nothing', { '/list?page=2': list([4, 5, 6], next('javascript:void(0)')) }, '123456', 0, 'the last page'],
  [
    'a page is cut off',
    {
      '/list?page=2': list([4, 5, 6, 7])
        .split('Item number 7')[0]
        .replace(/<li[^€]*$/, ''),
    },
    '123456',
    1,
    'cut off',
  ],
  ['a page is not found', { '/list?page=3': undefined }, '12345', 1, '404 Not Found'],
  ['robots.txt forbids a page', { '/robots.txt': 'User-agent: *\nDisallow: /list?page=2' }, '123', 1, 'robots.txt'],
])('says why it ended when %s', async (_, changes, rows, code, words) => {
  Object.assign(site, changes);
  const result = await follow('list.json');
  expect({ ...result, out: numbers(result) }).toEqual({ code, out: rows, err: expect.stringContaining(words) });
});

test('stops at the page limit', async () => {
  const result = await follow('list.json', '--max-pages', '2');
  expect([result.code, numbers(result), requests.includes('/list?page=3')]).toEqual([0, '12345', false]);
});

test('stays on the starting site, through redirects too, unless another is allowed', async () => {
  site['/list?page=2'] = (response) => response.writeHead(302, { location: `${other.url}/list?page=3` }).end();
  expect(await follow('list.json')).toMatchObject({ code: 1, err: expect.stringContaining('--allow-site') });
  expect(requests.join()).not.toContain('other');
  expect(numbers(await follow('list.json', '--allow-site', other.url))).toBe('123678');
});

test('retries a busy server, keeps cookies and reads the charset of the header', async () => {
  site['/list?page=1'] = (response) => response.writeHead(200, { 'set-cookie': 'search=7' }).end(SITE['/list?page=1']);
  const answers = [503, 200];
  site['/list?page=2'] = (response, { headers }) =>
    response
      .writeHead(headers.cookie === 'search=7' ? answers.shift() : 403, {
        'content-type': 'text/html; charset=iso-8859-1',
      })
      .end(Buffer.from(SITE['/list?page=2'].replaceAll('€', '\x80').replace('number 4', 'numéro 4'), 'latin1'));
  const result = await follow('list.json');
  expect([result.code, numbers(result), rowsIn(result)[3].name]).toEqual([0, '12345678', 'Item numéro 4']);
});

test('keeps and flags the row of a detail page that fails', async () => {
  site['/item/2'] = undefined;
  const result = await follow('job.json');
  expect([result.code, rowsIn(result)[1]]).toMatchObject([
    1,
    { name: 'Item number 2', weight: null, status: 'detail failed' },
  ]);
});

test('does not read the list as the detail page of a link that leads back to it', async () => {
  site['/item/2'] = (response) => response.writeHead(302, { location: '/list?page=1' }).end();
  const result = await follow('job.json');
  expect([result.err, rowsIn(result)[1].status]).toEqual([
    expect.stringContaining('back to the list'),
    'detail failed',
  ]);
});

test('keeps a link’s fragment, and gives no values to records that lead to different parts of one page', async () => {
  site['/list?page=1'] = list([1, 2, 3])
    .replace('/item/1', '$&#a')
    .replace('/item/2', '/item/1#b')
    .replace('/item/3', '$&#top');
  const result = await follow('job.json');
  expect(rowsIn(result).map(({ link, weight }) => [link.slice(server.url.length), weight])).toEqual([
    ['/item/1#a', null],
    ['/item/1#b', null],
    ['/item/3#top', '300 g'],
  ]);
  expect(result.err).toContain('other parts of the same page');
});

test('Ctrl-C leaves a whole file of what was read', async () => {
  const running = run('extract', 'list.json', '--follow', '-o', 'part.json');
  site['/list?page=2'] = () => running.child.kill('SIGINT');
  expect((await running).code).toBe(130);
  expect(JSON.parse(read('part.json'))).toHaveLength(3);
});

test('checks and repairs the list and its detail pages', async () => {
  expect(await run('check', 'job.json')).toMatchObject({
    code: 0,
    out: expect.stringMatching(/ok +weight \(detail\) +3 ok/),
  });
  site['/list?page=1'] = SITE['/list?page=1']
    .replaceAll('<li class="card">', '<div class="tile">')
    .replaceAll('</li>', '</div>');
  for (const n of [1, 2, 3]) site[`/item/${n}`] = item(n, `<em class="mass">${n}00 g</em>`);
  write('copy.json', read('job.json'));
  expect((await run('check', 'copy.json')).code).toBe(1);
  expect(await run('repair', 'copy.json', '--write')).toMatchObject({
    code: 0,
    out: expect.stringMatching(/\(records\): repaired.*weight: repaired/s),
  });
  expect((await run('check', 'copy.json')).code).toBe(0);
});
