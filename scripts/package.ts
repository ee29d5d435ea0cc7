// Zips both builds for the stores, and checks the Firefox one as Mozilla's store will.
import { execSync } from 'node:child_process';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { zipSync } from 'fflate';
import project from '../package.json' with { type: 'json' };

function zip(browser: string): string {
  const [folder, target] = [join('dist', browser), `dist/limpet-${project.version}-${browser}.zip`];
  const files = readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((name) => statSync(join(folder, name)).isFile())
    .map((name) => [name.replaceAll('\\', '/'), readFileSync(join(folder, name))]);
  writeFileSync(target, zipSync(Object.fromEntries(files), { level: 9 }));
  console.log(`Wrote ${target}, ${Math.round(statSync(target).size / 1000)} kB.`);
  return target;
}

zip('chrome');
execSync(`npx addons-linter ${zip('firefox')}`, { stdio: 'inherit' });
