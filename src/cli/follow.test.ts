import { appendFileSync, chmodSync, readdirSync, statSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, beforeEach, describe, expect, test } from 'vitest';
import { listen, type Server } from '../../public/demo/server.ts';
import { ENDINGS } from '../crawl/ending.ts';
import { CASES, serveSite, siteOf } from '../crawl/fixtures/cases.ts';
import { listWrapper } from '../crawl/fixtures/lists.ts';
import { rowsIn, useCommand } from './fixtures/command.ts';

const { limpet, spawn, read, write, folder } = useCommand();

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

const QUICK = ['--delay', '0', '--retries', '1'];
const callOf = (command, wrapper, ...args) => [command, wrapper, `${server.url}/list?page=1`, ...QUICK, ...args];
const run = (...args) => limpet(...callOf(...args));
const follow = (wrapper, ...args) => run('extract', wrapper, '--follow', '-f', 'jsonl', ...args);
const numbers = (result) =>
  rowsIn(result)
    .map(({ name }) => name.slice(-1))
    .join('');

test('collects every page and its detail pages, each row and address once, and leaves nothing behind', async () => {
  const result = await spawn(...callOf('extract', 'job.json', '--follow', '-f', 'jsonl'));
  expect(rowsIn(result).map(({ weight }) => weight)).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((n) => `${n}00 g`));
  expect(result).toMatchObject({
    code: 0,
    err: expect.stringContaining('after 3 pages because it reached the last page'),
  });
  expect(requests.toSorted()).toEqual([...Object.keys(SITE), '/robots.txt'].sort());
  expect(readdirSync(folder).sort()).toEqual(['job.json', 'list.json']);
});

/** One for each ending, and those in which the server's answers count. The tests of `collect` take them all. */
const SERVED_CASES = [
  '“Too many requests” over an empty list',
  '“not found” past a short last page',
  'a page that fails',
  'a page that fails once',
  'a page cut between its list and its pager',
  'page 3 redirects to page 1',
  'page 2 redirects to page 4',
  'Next stays on, and any later number gives the last page',
  'Next turns into a link in another language',
  'a pager of numbers, labelled on its last',
  'the pages give out before the stated total',
  'a record that slides over to the next page',
  'detail links that redirect',
];

test.for(SERVED_CASES)('%s', async (name, { task }) => {
  const each = CASES[name];
  const { page, control, details, rows, weights, ending = 'last', cause = '', repeats } = each;
  const served = await serveSite(siteOf(each));
  write(`cases/${task.id}`, JSON.stringify(await listWrapper(served.start, page(1, 0), { control, details })));
  const result = await limpet('extract', `cases/${task.id}`, served.start, ...QUICK, '--follow', '-f', 'jsonl');
  await served.close();
  const { complete, reason } = ENDINGS[ending];
  expect([rowsIn(result).map(({ name }) => name), result.code], result.err).toEqual([
    rows,
    complete && !weights ? 0 : 1,
  ]);
  for (const words of [reason, cause, repeats ? `${repeats} repeated record` : '']) expect(result.err).toContain(words);
  if (weights) expect(rowsIn(result).map(({ weight }) => weight)).toEqual(weights);
});

const CUT_IN_LIST = list([4, 5, 6, 7])
  .split('Item number 7')[0]
  .replace(/<li[^€]*$/, '');

test.each([
  ['Next runs a script', { '/list?page=2': list([4, 5, 6], next('javascript:go(3)')) }, '123456', 'takes a browser'],
  ['a page is cut off', { '/list?page=2': CUT_IN_LIST }, '123456', 'cut off'],
  ['a page is not found', { '/list?page=3': undefined }, '12345', '404 Not Found'],
  ['the first page is not found', { '/list?page=1': undefined }, '', '404 Not Found'],
  ['robots.txt forbids a page', { '/robots.txt': 'User-agent: *\nDisallow: /list?page=2' }, '123', 'robots.txt'],
])('says why it ended when %s', async (_, changes, rows, words) => {
  Object.assign(site, changes);
  const result = await follow('list.json');
  expect({ ...result, out: numbers(result) }).toEqual({ code: 1, out: rows, err: expect.stringContaining(words) });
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

describe('--output', () => {
  const YESTERDAY = '["yesterday"]';
  // A draft is removed as the process exits.
  const into = (name, ...args) =>
    spawn(...callOf('extract', 'job.json', '--follow', '-o', `out/${name}.json`, ...args));
  const rowsOf = (name) => JSON.parse(read(`out/${name}.json`));
  const filesOf = (name) => readdirSync(join(folder, 'out')).filter((file) => file.startsWith(name));

  test('is replaced by a run that ends, through a link and with its mode', async () => {
    write('out/real.json', YESTERDAY);
    chmodSync(join(folder, 'out/real.json'), 0o600);
    symlinkSync('real.json', join(folder, 'out/link.json'));
    expect((await into('link')).code).toBe(0);
    expect([rowsOf('real').length, statSync(join(folder, 'out/real.json')).mode & 0o777]).toEqual([8, 0o600]);
    expect([filesOf('real'), filesOf('link')]).toEqual([['real.json'], ['link.json']]);
  });

  test('stays as it was when a page fails, until --resume has read the rest and the failed detail pages', async () => {
    write('out/a.json', YESTERDAY);
    Object.assign(site, { '/list?page=3': undefined, '/item/2': undefined });
    expect(await into('a')).toMatchObject({
      code: 1,
      err: expect.stringMatching(/are in out.a.partial.json.*--resume/s),
    });
    expect([read('out/a.json'), rowsOf('a.partial').length]).toEqual([YESTERDAY, 5]);

    const elsewhere = ['extract', 'job.json', `${server.url}/list?page=2`, '--follow', '--resume', '-o', 'out/a.json'];
    expect(await limpet(...elsewhere)).toMatchObject({ code: 2, err: expect.stringContaining('This is a run from') });

    [site, requests] = [{ ...SITE }, []];
    expect(await into('a', '--resume')).toMatchObject({
      code: 0,
      err: expect.stringContaining('Going back to page 2'),
    });
    expect(rowsOf('a').map(({ weight }) => weight)).toEqual([1, 2, 3, 4, 5, 6, 7, 8].map((n) => `${n}00 g`));
    expect(requests.filter((path) => /item.[1-5]|page=1/.test(path))).toEqual(['/item/2']);
    expect(filesOf('a.')).toEqual(['a.json']);
  });

  test.each([
    ['SIGINT', 130],
    ['SIGTERM', 143],
    ['SIGKILL', null],
  ])('stays as it was after %s, and the run can be resumed', async (signal, status) => {
    write(`out/${signal}.json`, YESTERDAY);
    const running = into(signal);
    site['/list?page=2'] = () => running.child.kill(signal);
    await running;
    expect([running.child.exitCode, read(`out/${signal}.json`)]).toEqual([status, YESTERDAY]);
    if (status) expect(rowsOf(`${signal}.partial`)).toHaveLength(3);
    site = { ...SITE };
    appendFileSync(join(folder, `out/${signal}.json.resume`), '{"half a li');
    expect([(await into(signal, '--resume')).code, rowsOf(signal).length]).toEqual([0, 8]);
  });

  test('takes the rows of a run that is cut short when there is no file to lose', async () => {
    site['/list?page=3'] = undefined;
    expect([(await into('new')).code, rowsOf('new').length]).toEqual([1, 5]);
  });
});

test.each(['extract', 'check'])('%s keeps its exit status when the reader of its output has left', async (command) => {
  site['/list?page=1'] = SITE['/list?page=1'].replace(/<ul>.*<\/ul>/, '');
  const running = spawn(...callOf(command, 'list.json'));
  running.child.stdout.destroy();
  expect((await running).code).toBe(1);
});

test('--locale settles the slots that have none, and only learn stores it', async () => {
  write('rent.html', '<h1>Flat</h1><p class="rent">1.250</p>');
  write('moved.html', '<h1>Flat</h1><div><p class="amount">1.250</p></div>');
  const learn = (...args) =>
    limpet('learn', 'rent.html', '-e', 'name=Flat', 'rent=1.250', '--as', 'rent=number', ...args);
  const rent = async (...args) =>
    rowsIn(await limpet('extract', 'rent.json', 'rent.html', '-f', 'jsonl', ...args))[0].rent;
  await learn('-o', 'rent.json');
  expect([await rent(), await rent('--locale', 'de')]).toEqual([null, 1250]);
  expect((await limpet('repair', 'rent.json', 'moved.html', '--locale', 'de', '--write')).out).toContain(
    'Saved 1 repair',
  );
  expect(read('rent.json')).not.toContain('"locale"');
  await learn('-o', 'rent.json', '--locale', 'en');
  expect(await rent('--locale', 'de')).toBe(1.25);
  expect(await learn('--locale', 'de_DE')).toMatchObject({ code: 2, err: expect.stringContaining('a language tag') });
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
    out: expect.stringMatching(/\(records\): repaired.*weight \(detail\): repaired/s),
  });
  expect((await run('check', 'copy.json')).code).toBe(0);
});
