import { readdirSync, readFileSync } from 'node:fs';
import { loadModule } from '../driver/bundle.ts';
import type * as Engine from '../driver/in-page.ts';
import { expect, test } from '../fixtures.ts';

const FIXTURES = 'src/match/fixtures';

/** Runs in the page, whose own evaluator is the judge. */
function roundTrip(): { count: number; wrong: string[] } {
  const engine: typeof Engine = Reflect.get(globalThis, 'bundled');
  const page = engine.fromDocument(document);
  const nodes = page.nodes.filter(({ source }) => source !== document && (source as Node).getRootNode() === document);
  const wrong = nodes.flatMap((node) => {
    const xpaths = [engine.generateLocator(page, { node }).xpath, engine.absolutePath(page, node)];
    return xpaths.filter((xpath) => {
      const found = document.evaluate(xpath, document, null, XPathResult.ORDERED_NODE_SNAPSHOT_TYPE);
      return found.snapshotLength !== 1 || found.snapshotItem(0) !== node.source;
    });
  });
  return { count: nodes.length, wrong };
}

test('every element and text of the fixtures round-trips through its XPath @firefox', async ({
  limpet,
  serve,
  shop,
}) => {
  const files = readdirSync(FIXTURES).filter((file) => file.endsWith('.html'));
  const url = await serve(
    Object.fromEntries(files.map((file) => [`/${file}`, readFileSync(`${FIXTURES}/${file}`, 'utf8')])),
  );
  async function check(address: string): Promise<void> {
    const tab = await limpet.open(address);
    await loadModule(tab, 'e2e/driver/in-page.ts');
    const { count, wrong } = await tab.evaluate(roundTrip);
    expect(wrong, address).toEqual([]);
    expect(count, address).toBeGreaterThan(40);
  }
  for (const file of files) await check(`${url}/${file}`);
  for (const isRedesigned of [false, true]) {
    shop.redesign(isRedesigned);
    for (const path of ['/', '/products']) await check(shop.url + path);
  }
});
