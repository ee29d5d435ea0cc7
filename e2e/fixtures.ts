import { test as base, expect as baseExpect } from '@playwright/test';
import { listen, type Server, type Shop, startShop } from '../public/demo/server.ts';
import { type BrowserName, Driver } from './driver/driver.ts';
import { INTERVALS } from './driver/until.ts';

/** Playwright's own `poll` soon waits a whole second between tries. */
export const expect = new Proxy(baseExpect, {
  get: (target, key) =>
    key === 'poll' ? (read, options) => target.poll(read, { intervals: INTERVALS, ...options }) : target[key],
});

/** HTML, or a body with its own headers. Read at each request, so a test can change a page. */
type Pages = Record<string, string | { body: string | Uint8Array; headers: Record<string, string> }>;

interface Fixtures {
  /** The extension as freshly installed, in the project's browser. */
  limpet: Driver;
  shop: Shop;
  /** Serves pages by path on a new loopback port, and gives its address. */
  serve(pages: Pages): Promise<string>;
}

/** A test runs in Chromium, and in Firefox too when its title holds `@firefox`, or instead with `@firefox-only`. */
export const test = base.extend<Fixtures, { driver: Driver }>({
  driver: [
    async ({ browserName }, use) => {
      const driver = await Driver.launch(browserName as BrowserName, { lean: true });
      await use(driver);
      await driver.close();
    },
    { scope: 'worker', timeout: 120_000 },
  ],
  async limpet({ driver }, use) {
    await driver.reset();
    await use(driver);
  },
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async shop({}, use) {
    const shop = await startShop();
    await use(shop);
    await shop.close();
  },
  // biome-ignore lint/correctness/noEmptyPattern: as above.
  async serve({}, use) {
    const servers: Server[] = [];
    await use(async (pages) => {
      const server = await listen(({ url = '' }, response) => {
        const page = pages[url] ?? pages[url.replace(/\?.*/, '')];
        const { body, headers } = typeof page === 'object' ? page : { body: page, headers: {} };
        response.writeHead(page ? 200 : 404, { 'content-type': 'text/html; charset=utf-8', ...headers }).end(body);
      });
      servers.push(server);
      return server.url;
    });
    await Promise.all(servers.map((server) => server.close()));
  },
});
