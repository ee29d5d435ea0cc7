// Measures the built command: its start, a batch of files, and input past the limits.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { join, resolve } from 'node:path';

const MAIN = resolve('dist/lib/cli/main.js');
const START_RUNS = 31;
const folder = mkdtempSync(join(tmpdir(), 'limpet-bench-'));
const write = (name: string, text: string): void => writeFileSync(join(folder, name), text);

function node(...args: string[]): { seconds: number; stderr: string } {
  const start = performance.now();
  const { stderr } = spawnSync(process.execPath, args, {
    cwd: folder,
    encoding: 'utf8',
    stdio: ['ignore', 'ignore', 'pipe'],
  });
  return { seconds: (performance.now() - start) / 1000, stderr };
}

function limpet(...args: string[]): { seconds: number; megabytes: number; cores: number; message: string } {
  const { seconds, stderr } = node('--max-old-space-size=1024', '--require', './usage.cjs', MAIN, ...args);
  const { maxRSS, userCPUTime, systemCPUTime }: NodeJS.ResourceUsage = JSON.parse(
    readFileSync(join(folder, 'usage.json'), 'utf8'),
  );
  rmSync(join(folder, 'usage.json'));
  const [message = ''] = stderr.split('\n').filter((line) => !line.endsWith('…'));
  return { seconds, megabytes: maxRSS / 1024, cores: (userCPUTime + systemCPUTime) / 1e6 / seconds, message };
}

function product(n: number): string {
  const links = Array.from(
    { length: 40 },
    (_, at) => `<li class="entry"><a href="/${at}">Another thing, number ${at}</a></li>`,
  );
  return `<title>Shop</title><main><h1>Product ${n}</h1><p>Price: <b class="price">€${n}.50</b></p></main><nav><ul>${links.join('')}</ul></nav>`;
}

function measureStart(): void {
  write('empty.js', '');
  const ratios = Array.from({ length: START_RUNS }, () => node(MAIN, '--help').seconds / node('empty.js').seconds);
  console.log(`--help takes ${ratios.sort((a, b) => a - b)[START_RUNS >> 1]?.toFixed(2)} times a bare node (median)`);
}

function measureBatch(files: number, jobs: number): void {
  mkdirSync(join(folder, 'pages'));
  for (let n = 0; n < files; n++) write(`pages/${n}.html`, product(n));
  const { seconds, megabytes, cores } = limpet(
    'extract',
    'shop.json',
    'pages',
    '--jobs',
    String(jobs),
    '-o',
    'rows.jsonl',
  );
  const rows = readFileSync(join(folder, 'rows.jsonl'), 'utf8').trim().split('\n');
  if (rows.length !== files || rows.some((row, n) => JSON.parse(row).title !== `Product ${n}`))
    throw new Error('The rows are not those of the files, in order.');
  console.log(
    `${files} files, --jobs ${jobs}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB at most, ${cores.toFixed(1)} cores busy`,
  );
  rmSync(join(folder, 'pages'), { recursive: true });
}

function measureLimits(): void {
  const entities = Array.from({ length: 9 }, (_, at) => `<!ENTITY e${at + 1} "${`&e${at};`.repeat(10)}">`);
  const inputs = {
    'deep.html': '<div>'.repeat(100_000),
    'deep.xml': '<a>'.repeat(100_000),
    'deep.eml': `Subject: Deep\nContent-Type: text/html\n\n${'<div>'.repeat(100_000)}`,
    'deep.json': '['.repeat(100_000),
    'wide.json': `[${'0,'.repeat(4_000_000)}0]`,
    'wide.html': '<p a b c>'.repeat(2_000_000),
    'wide.xml': `<a>${'<b/>'.repeat(4_000_000)}</a>`,
    'huge.html': '',
    'text.html': `<h1>${'word '.repeat(1_200_000)}</h1>`,
    'entities.xml': `<!DOCTYPE a [<!ENTITY e0 "x">${entities.join('')}]><a>&e9;</a>`,
  };
  for (const [name, text] of Object.entries(inputs)) write(name, text);
  truncateSync(join(folder, 'huge.html'), 300e6);
  for (const name of Object.keys(inputs)) {
    const { seconds, megabytes, message } = limpet('extract', 'shop.json', name);
    console.log(`${name}: ${seconds.toFixed(1)} s, ${megabytes.toFixed(0)} MB: ${message.replace(`${name}: `, '')}`);
  }
}

try {
  write(
    'usage.cjs',
    `if (require('node:worker_threads').isMainThread) process.on('exit', () => require('node:fs').writeFileSync('usage.json', JSON.stringify(process.resourceUsage())));`,
  );
  write('first.html', product(1));
  limpet('learn', 'first.html', '--example', 'title=Product 1', 'price=€1.50', '-o', 'shop.json');
  measureStart();
  for (const files of [1000, 10_000]) measureBatch(files, availableParallelism());
  measureLimits();
} finally {
  rmSync(folder, { recursive: true });
}
