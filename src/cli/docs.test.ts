import { chmodSync, cpSync, mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { startShop } from '../../public/demo/server.ts';
import { findBrowser } from '../../scripts/browsers.mjs';
import { useCommand } from './fixtures/command.ts';

const { start, write, read, folder, build, main } = useCommand();
const shop = await startShop();
afterAll(() => shop.close());

function examples(page, language) {
  const text = readFileSync(`docs/${page}.md`, 'utf8').replaceAll('http://127.0.0.1:4780', shop.url);
  return [...text.matchAll(new RegExp(`\`\`\`${language}\n(.*?)\`\`\``, 'gs'))].map(([, code]) => code);
}

beforeAll(async () => {
  const installed = join(folder, 'node_modules');
  mkdirSync(join(installed, 'limpet/dist'), { recursive: true });
  cpSync('package.json', join(installed, 'limpet/package.json'));
  symlinkSync(build, join(installed, 'limpet/dist/lib'));
  for (const name of ['@crawlee', 'playwright']) symlinkSync(resolve('node_modules', name), join(installed, name));
  chmodSync(main, 0o755);
  symlinkSync(main, join(folder, 'limpet'));
});

test('the examples of the command run in order', { timeout: 300_000 }, async () => {
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
  const { code, err } = await start('sh', ['-ec', examples('command', 'sh').join('')], { env });
  expect({ code, err }).toEqual({
    code: 0,
    err: expect.stringContaining('14 records from 3 pages and 14 detail pages'),
  });
  expect(read('shop_spider.py')).toContain('scrapy.Spider');
});

test('the examples of adopting a scraper run in order', { timeout: 300_000 }, async () => {
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH };
  const script = examples('adopting', 'sh').filter((code) => !code.startsWith('npm run'));
  const { code, err } = await start('sh', ['-ec', script.join('')], { env });
  expect(code, err).toBe(0);
  expect(JSON.parse(read('rescued.json')).slots).toMatchObject([{ name: 'name' }, { clean: { type: 'number' } }]);
});

test('the daily monitor runs through a redesign, and so does the fix for one’s own code', {
  timeout: 300_000,
}, async () => {
  const [learn, daily, relocate] = examples('monitoring', 'sh');
  write('monitor/.keep', '');
  const env = { ...process.env, PATH: folder + delimiter + process.env.PATH, NO_PROXY: '127.0.0.1' };
  const run = (script) => start('sh', ['-ec', script], { env, cwd: join(folder, 'monitor') });
  const first = await run(learn + daily + relocate);
  const second = await run(daily);
  shop.redesign(false);
  expect(first).toMatchObject({
    code: 0,
    out: expect.stringContaining('price: repaired'),
    err: expect.stringContaining('14 rows new'),
  });
  expect(second).toMatchObject({
    code: 0,
    out: expect.stringContaining('1 changed'),
    err: expect.stringContaining('No row changed'),
  });
});

test.each(
  ['library', 'lists', 'values', 'adopting', 'monitoring']
    .flatMap((page) => examples(page, 'js'))
    .map((code, at) => [at + 1, code]),
)('example %i of the library prints what its comments say', async (_, code) => {
  write('example.mjs', code);
  const env = { ...process.env, CHROMIUM: await findBrowser('chromium'), CRAWLEE_LOG_LEVEL: 'OFF' };
  const printed = [...code.matchAll(/; \/\/ (.*\n)/g)].map(([, line]) => line).join('');
  expect(await start(process.execPath, ['example.mjs'], { env })).toEqual({ code: 0, out: printed, err: '' });
});
