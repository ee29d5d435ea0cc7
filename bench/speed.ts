// Measures speed and size, as ratios within one run where it can.
// Usage: npm run bench -- CORPUS [pages|scaling|browser|command...]
import type * as Limpet from '../src/index.ts';
import { parseRatios } from './speed/ratios.ts';
import { scaling } from './speed/scaling.ts';

const [corpus, ...chosen] = process.argv.slice(2);
if (!corpus) throw new Error('Usage: npm run bench -- CORPUS [pages|scaling|browser|command...]');

// The built library is what users run, and the loader that runs this script slows the source down.
const built: typeof Limpet = await import(new URL('../dist/lib/index.js', import.meta.url).href);

const PARTS: Record<string, () => Promise<unknown>> = {
  pages: async () =>
    console.table(await parseRatios(built, corpus, ['redesigns', 'templates', 'shops', 'news', 'lists'])),
  scaling: async () => console.table(await scaling(built)),
  browser: () => import('./speed/browser.ts'),
  command: () => import('./speed/command.ts'),
};

for (const [name, measure] of Object.entries(PARTS)) {
  if (chosen.length && !chosen.includes(name)) continue;
  console.log(`\n${name}`);
  await measure();
}
