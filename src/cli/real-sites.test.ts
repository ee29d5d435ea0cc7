import { gzipSync } from 'node:zlib';
import { beforeAll, describe, expect, test } from 'vitest';
import { listen } from '../../public/demo/server.ts';
import { findBrowser } from '../../scripts/browsers.mjs';
import { rowsIn, useCommand } from './fixtures/command.ts';
import { card, frame, LIST_EXAMPLES, listPage, SECRET, useMembersShop } from './fixtures/members.ts';

const { limpet, spawn, start, main, read, write } = useCommand();
const shop = await useMembersShop();
const other = await useMembersShop();

const TOKEN = ['--header', `Authorization: Bearer ${SECRET}`];
const COOKIES = ['--cookies', 'cookies.txt'];
const QUICK = ['--delay', '0', '--retries', '0', '-f', 'jsonl'];
const extract = (...args) => limpet('extract', ...args, ...QUICK);
const namesIn = (result) => rowsIn(result).map(({ name }) => name);
const names = (from, to) => shop.products.slice(from, to).map(({ name }) => name);
const sitemap = (root, entry, addresses) =>
  `<?xml version="1.0"?><${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">${addresses.map((each) => `<${entry}><loc>${each}</loc></${entry}>`).join('')}</${root}>`;

beforeAll(async () => {
  write('cookies.txt', shop.cookies);
  const learnt = [
    await limpet('learn', `${shop.url}/list`, ...COOKIES, '-o', 'list.json', '-e', ...LIST_EXAMPLES),
    await limpet(
      'learn',
      `${shop.url}/item/1`,
      ...TOKEN,
      '-o',
      'item.json',
      '-e',
      'name=Anchor model 1',
      'price=$11.50',
    ),
  ];
  expect(learnt).toMatchObject([{ code: 0 }, { code: 0 }]);
}, 60_000);

describe('a login', () => {
  test('is needed, and is in no wrapper, row or message', async () => {
    expect(await extract('list.json', `${shop.url}/list`)).toMatchObject({ code: 1, out: '' });
    write(
      'state.json',
      JSON.stringify({ cookies: [{ name: 'login', value: SECRET, domain: '127.0.0.1' }], origins: [] }),
    );
    for (const login of [TOKEN, COOKIES, ['--cookies', 'state.json']]) {
      // Only a process of its own shows what a dependency logs too.
      const result = await spawn('extract', 'list.json', `${shop.url}/list`, ...login, ...QUICK);
      expect([result.code, namesIn(result)]).toEqual([0, names()]);
      expect(result.out + result.err + read('list.json') + read('item.json')).not.toContain(SECRET);
    }
  });

  test('stays out of a saved page’s links, and of the message on an invalid address', async () => {
    write('saved.html', listPage(shop.products));
    const at = (password) => `${shop.url.replace('//', `//me:${password}@`)}/list`;
    const { out, err } = await extract('list.json', 'saved.html', at(`${SECRET}/1`), '--url', at(SECRET));
    expect([out, err]).toEqual([expect.stringContaining(`${shop.url}/item/1`), expect.stringContaining('%2F')]);
    expect(out + err).not.toContain(SECRET);
  });

  test('does not follow a redirect to another site, even an allowed one', async () => {
    shop.pages['/away'] = { location: `${other.url}/list` };
    await extract('list.json', `${shop.url}/away`, ...TOKEN, '--allow-site', other.url);
    expect(other.requests.map(({ url }) => url)).toContain('/list');
    expect(JSON.stringify(other.requests)).not.toContain(SECRET);
  });

  test('must name its site when there are several', async () => {
    const both = [`${shop.url}/list`, `${other.url}/list`];
    expect(await extract('list.json', ...both, ...TOKEN)).toMatchObject({
      code: 2,
      err: expect.stringContaining('which site'),
    });
    expect(shop.requests).toEqual([]);
    const result = await extract('list.json', ...both, '--header', `${new URL(shop.url).host}=${TOKEN[1]}`);
    expect(namesIn(result)).toEqual(names());
    expect(JSON.stringify(other.requests)).not.toContain(SECRET);
  });

  test.for([
    ['--header', `Bearer ${SECRET}`, 'number 1'],
    ['--proxy', `ftp://me:${SECRET}@127.0.0.1`, 'not the address'],
    ['--cookies', 'spaces.txt', 'Line 1'],
    ['--cookies', 'cut.json', 'not valid JSON'],
  ])('%s %s is refused without being quoted', async ([option, value, words]) => {
    write('spaces.txt', `login ${SECRET}`);
    write('cut.json', `{"cookies": [{"value": ${SECRET}`);
    const { code, err } = await extract('list.json', `${shop.url}/list`, option, value);
    expect([code, err.includes(words), err.includes(SECRET)], err).toEqual([2, true, false]);
  });

  test('--proxy takes every request', async () => {
    const seen = [];
    const proxy = await listen(({ url }, response) => response.end(seen.push(url) && listPage(shop.products)));
    const result = await extract('list.json', `${shop.url}/list`, '--proxy', proxy.url);
    await proxy.close();
    expect([namesIn(result), seen, shop.requests]).toEqual([
      names(),
      [`${shop.url}/robots.txt`, `${shop.url}/list`],
      [],
    ]);
  });
});

describe('many addresses', () => {
  test('come from a range or a file', async () => {
    write('urls.txt', `\uFEFF# Ours\r\n${shop.url}/item/[1-2]\r\n\r\n ${shop.url}/item/3\r\n${shop.url}/item/1\r\n`);
    for (const input of [[`${shop.url}/item/[1-3]`], ['urls.txt'], ['--urls', 'urls.txt']])
      expect(namesIn(await extract('item.json', ...input, ...TOKEN))).toEqual(names(0, 3));
    write('bad.txt', `${shop.url}/item/1\nlist.json\n`);
    expect(await extract('item.json', 'bad.txt')).toMatchObject({ code: 2, err: expect.stringContaining('Line 2') });
  });

  test('come from a sitemap, which may list only its own site', async () => {
    const listed = [`${shop.url}/item/1`, `${shop.url}/about`, `${shop.url}/item/2`];
    shop.pages['/sitemap.xml'] = sitemap('sitemapindex', 'sitemap', [`${shop.url}/a.xml`, `${shop.url}/sitemap.xml`]);
    shop.pages['/a.xml'] = sitemap('urlset', 'url', [...listed, `${other.url}/item/3`, 'list.json']);
    const result = await extract('item.json', `${shop.url}/sitemap.xml`, '--match', '/item/', ...TOKEN);
    expect([result.code, namesIn(result), other.requests]).toEqual([1, names(0, 2), []]);
    expect(result.err).toMatch(/another site.*not a web address/s);
    write('map.xml.gz', gzipSync(sitemap('urlset', 'url', listed)));
    expect(namesIn(await extract('item.json', 'map.xml.gz', '--match', '/item/', ...TOKEN))).toEqual(names(0, 2));
  });

  test('are each read once when one leads through the others', async () => {
    const next = (page) => (page < 3 ? `<p><a class="next" href="/list?page=${page + 1}">Next</a></p>` : '');
    for (const page of [1, 2, 3])
      shop.pages[`/list?page=${page}`] = listPage(shop.products.slice(4 * page - 4, 4 * page), next(page));
    await limpet(
      'learn',
      `${shop.url}/list?page=1`,
      ...TOKEN,
      '--next',
      'Next',
      '-o',
      'paged.json',
      '-e',
      ...LIST_EXAMPLES,
    );
    const result = await extract('paged.json', `${shop.url}/list?page=[1-3]`, '--follow', ...TOKEN);
    expect([result.code, namesIn(result)]).toEqual([0, names()]);
  });
});

describe('--browser', { timeout: 90_000 }, () => {
  const inBrowser = async (command, ...args) => {
    const env = { ...process.env, LIMPET_CHROMIUM: await findBrowser('chromium') };
    return start(process.execPath, [main, command, '--browser', '--delay', '0', '--retries', '0', ...args], { env });
  };

  test('renders, presses "load more", reads what the style sheet hides, and keeps the token to its site', async () => {
    const withTwin = (product) => card(product).replace('</span>', '<i class="x">$0.99</i></span>');
    for (const part of [0, 1, 2])
      shop.pages[`/part/${part}`] = shop.products
        .slice(4 * part, 4 * part + 4)
        .map(withTwin)
        .join('');
    shop.pages['/moved'] = { location: '/app' };
    shop.pages['/pixel'] = { location: `${other.url}/pixel` };
    shop.pages['/app'] =
      frame(`<h1>Trade prices</h1><ul class="stock"></ul><button>Load more</button><img src="/pixel"><script>
      document.adoptedStyleSheets = [new CSSStyleSheet()];
      document.adoptedStyleSheets[0].replaceSync('.x { display: none }');
      let part = 0;
      const button = document.querySelector('button');
      button.onclick = async () => {
        document.querySelector('ul').insertAdjacentHTML('beforeend', await (await fetch('/part/' + part++)).text());
        if (part === 3) button.remove();
      };
      button.onclick();
    </script>`);
    const examples = ['-e', ...LIST_EXAMPLES.filter((each) => !each.startsWith('price')), '-s', 'price=.price'];
    const learnt = await inBrowser(
      'learn',
      `${shop.url}/app`,
      ...COOKIES,
      '--more',
      'Load more',
      '-o',
      'app.json',
      ...examples,
    );
    expect(learnt.code, learnt.err).toBe(0);
    other.reset();
    const result = await inBrowser('extract', 'app.json', `${shop.url}/moved`, ...TOKEN, '-f', 'jsonl');
    expect(result.code, result.err).toBe(0);
    expect(rowsIn(result)).toMatchObject(shop.products.map(({ name, price }) => ({ name, price })));
    expect(other.requests.map(({ url }) => url)).toContain('/pixel');
    expect(JSON.stringify(other.requests)).not.toContain(SECRET);
  });

  test('keeps to robots.txt and to the site, and takes a Cookie header', async () => {
    shop.pages['/away'] = { location: `${other.url}/list` };
    const inputs = ['/list', '/private', '/away', '/none'].map((path) => shop.url + path);
    const result = await inBrowser(
      'extract',
      'list.json',
      ...inputs,
      '--header',
      `Cookie: login=${SECRET}`,
      '-f',
      'jsonl',
    );
    expect([namesIn(result), other.requests]).toEqual([names(), []]);
    expect(result.err).toMatch(/robots.txt does not allow.*another site.*404/s);
  });

  test('goes through --proxy', async () => {
    const seen = [];
    const proxy = await listen(({ url }, response) => response.end(seen.push(url) && listPage(shop.products)));
    const { code } = await inBrowser('check', 'list.json', `${shop.url}/list`, '--proxy', proxy.url);
    await proxy.close();
    expect([code, seen.filter((url) => !url.startsWith(shop.url)), shop.requests]).toEqual([0, [], []]);
  });

  test('says when there is no browser', async () => {
    const env = { ...process.env, LIMPET_CHROMIUM: 'nowhere' };
    const result = await start(process.execPath, [main, 'check', 'list.json', shop.url, '--browser'], { env });
    expect(result).toMatchObject({ code: 2, err: expect.stringContaining('needs Chrome, Chromium or Edge') });
  });
});
