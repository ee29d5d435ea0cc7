import { gzipSync } from 'node:zlib';
import { afterEach, expect, test, vi } from 'vitest';
import { serveSite } from '../../crawl/fixtures/cases.ts';
import { FakeClock } from '../../crawl/fixtures/drivers.ts';
import { startCrawler } from './crawler.ts';

vi.mock('../terminal.ts');

const servers = [];
afterEach(async () => {
  vi.unstubAllEnvs();
  await Promise.all(servers.splice(0).map((server) => server.close()));
});

const PATIENCE = { silence: 30_000, robots: 10_000, download: 60_000, retryAfter: 600_000 };

/** A crawler with a fake clock, on a site whose answers are by path. An array gives its items in turn. */
async function setUp(answers, { delay = 0, patience = {} } = {}) {
  const [clock, times] = [new FakeClock(), []];
  const server = await serveSite((path) => {
    if (path !== '/robots.txt') times.push(clock.now());
    const answer = answers[path] ?? 404;
    return Array.isArray(answer) ? answer.shift() : answer;
  });
  servers.push(server);
  const start = () => startCrawler({ delay, retries: 2 }, clock, { ...PATIENCE, ...patience });
  let crawler = null;
  const get = async (path) => {
    crawler ??= start();
    const reply = await crawler.download(server.url + path);
    return reply.location ?? Buffer.from(reply.bytes).toString();
  };
  return { ...server, get, times };
}

const answering =
  (status, headers, body = 'page') =>
  (response) =>
    response.writeHead(status, headers).end(body);

test('names Limpet, and unpacks what is compressed', async () => {
  const { get, requests } = await setUp({ '/a': answering(200, { 'content-encoding': 'gzip' }, gzipSync('page')) });
  expect(await get('/a')).toBe('page');
  expect(requests.map(({ headers }) => headers['user-agent'])).toEqual(
    Array(2).fill(expect.stringMatching(/Limpet\/\d/)),
  );
});

test('keeps cookies, and passes over those that a browser would', async () => {
  const cookies = ['other=1; Domain=other.example', '', 'kept=2', 'old=3; Max-Age=0'];
  const { get, requests } = await setUp({ '/a': answering(200, { 'set-cookie': cookies }), '/b': 'page' });
  expect([await get('/a'), await get('/b'), requests.at(-1).headers.cookie]).toEqual(['page', 'page', 'kept=2']);
});

test.each([
  ['nothing', {}, 1000],
  ['seconds', { 'retry-after': '90' }, 90_000],
  ['a date', { 'retry-after': 'Mon, 04 May 2026 10:02:00 GMT', date: 'Mon, 04 May 2026 10:00:00 GMT' }, 120_000],
])('tries again after a Retry-After of %s', async (_, headers, wait) => {
  const { get, times } = await setUp({ '/a': [answering(429, headers), 'page'] });
  expect([await get('/a'), times]).toEqual(['page', [0, wait]]);
});

test('leaves a site alone that asks for a longer wait than a run can give', async () => {
  const { get, times } = await setUp({ '/a': answering(503, { 'retry-after': '3600' }), '/b': 'page' });
  for (const path of ['/a', '/b']) await expect(get(path)).rejects.toThrow('a wait of 3,600 seconds');
  expect(times).toEqual([0]);
});

test('gives up after its retries, and at once on an answer that will not change', async () => {
  const { get, times } = await setUp({ '/a': 503 });
  await expect(get('/a')).rejects.toThrow('503 Service Unavailable');
  await expect(get('/b')).rejects.toMatchObject({ status: 404 });
  expect(times).toEqual([0, 1000, 3000, 3000]);
});

test('obeys the rules and the Crawl-delay that robots.txt has for Limpet', async () => {
  const robots = 'User-agent: *\nDisallow: /\n\nUser-agent: limpet\nCrawl-delay: 7\nDisallow: /b';
  const { get, times } = await setUp(
    { '/robots.txt': { location: '/moved' }, '/moved': robots, '/a': 'page' },
    { delay: 2 },
  );
  await get('/a');
  await get('/a');
  await expect(get('/b')).rejects.toThrow('robots.txt does not allow it');
  expect(times.slice(1)).toEqual([0, 7000]);
});

test.each([
  ['fails', 500, 3],
  ['hangs', () => {}, 1],
])('reads nothing of a site whose robots.txt %s', async (_, answer, tries) => {
  const { get, paths } = await setUp(
    { '/robots.txt': answer, '/a': 'page' },
    { patience: { robots: tries > 1 ? 10_000 : 500 } },
  );
  await expect(get('/a')).rejects.toThrow('robots.txt, without which');
  expect(paths()).toEqual(Array(tries).fill('/robots.txt'));
});

test('reads a Location in UTF-8, and a header of 20 kB', async () => {
  const location = Buffer.from('/café').toString('latin1');
  const { get } = await setUp({
    '/a': answering(301, { location, 'content-security-policy': 'x'.repeat(20_000) }, Buffer.alloc(0)),
  });
  expect(await get('/a')).toBe('/caf%C3%A9');
});

test('waits for a download that is slow but steady, and tries one again that breaks off', async () => {
  const steady = (response, left = 10) =>
    left ? response.write('x', () => setTimeout(steady, 250, response, left - 1)) : response.end();
  const broken = (response) => response.writeHead(200, { 'content-length': 99 }).write('pa', () => response.destroy());
  const { get } = await setUp({ '/a': steady, '/b': [broken, 'page'] }, { patience: { silence: 1000 } });
  expect([await get('/a'), await get('/b')]).toEqual(['x'.repeat(10), 'page']);
});

test.each(['HTTP_PROXY', 'all_proxy'])(
  'goes through the proxy in %s, except to the hosts in NO_PROXY',
  async (name) => {
    const proxy = await serveSite((path) => (path.endsWith('/a') ? 'by proxy' : 404));
    servers.push(proxy);
    vi.stubEnv(name, proxy.url.replace('http://', ''));
    const site = await setUp({ '/a': 'direct' });
    expect([await site.get('/a'), site.paths()]).toEqual(['by proxy', []]);
    expect(proxy.paths()).toEqual([`${site.url}/robots.txt`, `${site.url}/a`]);
    vi.stubEnv('NO_PROXY', '127.0.0.1');
    expect(await (await setUp({ '/a': 'direct' })).get('/a')).toBe('direct');
  },
);

test('makes no request when a proxy variable cannot be used', async () => {
  vi.stubEnv('http_proxy', 'socks4://name:secret@127.0.0.1');
  const { get, paths } = await setUp({ '/a': 'direct' });
  await expect(get('/a')).rejects.toThrow(/^http_proxy is not the address of an HTTP or SOCKS 5 proxy.$/);
  expect(paths()).toEqual([]);
});
