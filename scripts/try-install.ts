// Installs the package outside the checkout, from `npm pack` and from the last commit's git URL, and uses it.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const PROGRAM = `import { extract, type Field, learn, parseDocument } from 'limpet';
const page = await parseDocument('<h1>Blue Mug</h1>');
const wrapper = learn(page, { name: 'shop', labels: [{ slot: 'title', xpath: '//h1' }] });
const title: Field | undefined = extract(wrapper, page).records[0]?.title;
// @ts-expect-error A status is no number, which only real types can tell.
title?.status satisfies number;
console.log(title?.value);
`;

/** Each call, and what its output must hold. */
const CALLS: [string[], string][] = [
  [['--help'], 'Usage: limpet'],
  [['learn', 'mug.html', '--example', 'title=Blue Mug', '--output', 'shop.json'], ''],
  [['learn', 'mug.html', '--selector', 'title=h1'], 'limpet-wrapper'],
  [['extract', 'shop.json', ...Array(30).fill('mug.html')], 'Blue Mug,mug.html,ok'],
  [['extract', 'shop.json', 'mug.html', '--format', 'xlsx'], 'xl/workbook.xml'],
  [['check', 'shop.json', 'mug.html'], 'Healthy'],
  [['repair', 'shop.json', 'mug.html', '--write'], 'Every slot is ok'],
  [['export', 'shop.json', '--to', 'scrapy'], 'scrapy.Spider'],
];

const run = (cwd: string, command: string, ...args: string[]): string =>
  execFileSync(command, args, { cwd, encoding: 'utf8', stdio: 'pipe' });

function expectText(output: string, text: string): void {
  if (!output.includes(text)) throw new Error(`Expected "${text}" in: ${output}`);
}

function tryPackage(folder: string, source: string): void {
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "type": "module" }');
  writeFileSync(join(folder, 'mug.html'), '<h1>Blue Mug</h1>');
  writeFileSync(join(folder, 'use.ts'), PROGRAM);
  run(folder, 'npm', 'install', '--no-audit', '--no-fund', '--prefer-offline', source);
  for (const [args, text] of CALLS) expectText(run(folder, 'node_modules/.bin/limpet', ...args), text);
  run(folder, resolve('node_modules/.bin/tsc'), '--strict', '--module', 'nodenext', '--target', 'es2022', 'use.ts');
  expectText(run(folder, process.execPath, 'use.js'), 'Blue Mug');
  console.log(`Installed from ${source}: every command ran, and the library imports with types.`);
}

const scratch = mkdtempSync(join(tmpdir(), 'limpet-install-'));
try {
  const packed = run('.', 'npm', 'pack', '--silent', '--pack-destination', scratch).trim();
  tryPackage(join(scratch, 'packed'), join(scratch, packed));
  tryPackage(join(scratch, 'cloned'), `git+${pathToFileURL('.')}#${run('.', 'git', 'rev-parse', 'HEAD').trim()}`);
} finally {
  rmSync(scratch, { recursive: true });
}
