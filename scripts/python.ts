// Lints the spider's Python with Ruff, and checks that the module which carries it into every build is current.
// With --write, it formats the Python and writes that module.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { findFaults, format } from './ruff.ts';

const FOLDER = 'src/export/targets/scrapy/python';
const GENERATED = 'src/export/targets/scrapy/modules.generated.ts';

const faults: string[] = [];

function ensure(path: string, text: string): void {
  if (process.argv.includes('--write')) writeFileSync(path, text);
  else if (readFileSync(path, 'utf8') !== text) faults.push(`${path} is out of date. Run: npm run python`);
}

const modules = readdirSync(FOLDER)
  .filter((name) => name.endsWith('.py'))
  .sort()
  .map((name) => {
    const path = `${FOLDER}/${name}`;
    const source = format(readFileSync(path, 'utf8'));
    ensure(path, source);
    faults.push(...findFaults(source).map((fault) => `${path}:${fault}`));
    return `  // ${name}\n  ${JSON.stringify(source)},\n`;
  });
const head = '// Written by `npm run python` from the files in python/. Edit those.';
ensure(GENERATED, `${head}\nexport const MODULES: string[] = [\n${modules.join('')}];\n`);

for (const fault of faults) console.error(fault);
process.exitCode = faults.length ? 1 : 0;
