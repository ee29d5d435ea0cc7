// Follows a list with five detail pages to a page, on loopback, through the built command.
//   npm run bench:runs [PAGES...]
import { execFile } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { listen } from '../public/demo/server.ts';

const PER_PAGE = 5;
const sizes = process.argv.length > 2 ? process.argv.slice(2).map(Number) : [200, 2000];
const folder = mkdtempSync(join(tmpdir(), 'limpet-'));
/** Makes the command say what it used, and the most that its heap held after a collection. */
const METER = `data:text/javascript,${encodeURIComponent(`
  let held = 0;
  const weigh = () => { gc(); held = Math.max(held, process.memoryUsage().heapUsed); };
  setInterval(weigh, 3000).unref();
  process.on('exit', () => { weigh(); console.log(JSON.stringify({ held, ...process.resourceUsage() })); });`)}`;

const frame = (main: string): string =>
  `<!doctype html><html lang="en"><title>Shop</title><main>${main}</main><footer>${'<p>Small print.</p>'.repeat(100)}</footer></html>`;
const card = (n: number): string => `<li class="card"><a href="/item/${n}">Item ${n}</a> <b>€${n}.50</b></li>`;

let pages = 2;
const server = await listen(({ url = '' }, response) => {
  const number = Number(/\d+/.exec(url));
  const cards = Array.from({ length: PER_PAGE }, (_, at) => card((number - 1) * PER_PAGE + at + 1));
  const next = number < pages ? `<a class="next" href="/list/${number + 1}">Next</a>` : '';
  const main = url.startsWith('/list')
    ? `<ul>${cards.join('')}</ul>${next}`
    : `<h1>Item ${number}</h1><p class="code">C-${number}</p>`;
  response.writeHead(number ? 200 : 404).end(frame(main));
});

const command = ['--expose-gc', '--import', METER, resolve('dist/lib/cli/main.js')];
const limpet = (...args: string[]) =>
  promisify(execFile)(process.execPath, [...command, ...args, '--delay', '0'], { cwd: folder });

const examples = [1, 2].flatMap((n) => [`name=Item ${n}`, `link=/item/${n}`]);
await limpet('learn', `${server.url}/list/1`, '-e', ...examples, '--next', 'Next', '-o', 'list.json');
await limpet('learn', `${server.url}/item/1`, '-e', 'code=C-1', '--detail-of', 'list.json', '-o', 'job.json');
const results = [];
for (pages of sizes) {
  const began = performance.now();
  const { stdout } = await limpet(
    'extract',
    'job.json',
    `${server.url}/list/1`,
    '--follow',
    '--max-pages',
    '1000000',
    '-o',
    'rows.jsonl',
  );
  const seconds = (performance.now() - began) / 1000;
  const { held, maxRSS, userCPUTime, systemCPUTime } = JSON.parse(stdout);
  const rows = readFileSync(join(folder, 'rows.jsonl'), 'utf8').trim().split('\n');
  results.push({
    'list pages': pages,
    'right rows': rows.filter((row, at) => JSON.parse(row).code === `C-${at + 1}`).length,
    seconds: seconds.toFixed(1),
    'CPU seconds': ((userCPUTime + systemCPUTime) / 1e6).toFixed(1),
    'heap held, MB': (held / 1e6).toFixed(0),
    'peak memory, MB': (maxRSS / 1000).toFixed(0),
  });
}
console.table(results);
await server.close();
rmSync(folder, { recursive: true });
