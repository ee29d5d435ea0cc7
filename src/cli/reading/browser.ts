import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { BrowserContext, Page as BrowserPage, LaunchOptions, Browser as Program } from 'playwright-core';
import { InputError } from '../../common/errors.ts';
import { systemClock } from '../../crawl/clock.ts';
import { pageOfCopy } from '../../crawl/copied-page.ts';
import { copyDocument } from '../../crawl/in-page.ts';
import type { Page } from '../../page/page.ts';
import type { StorageState } from './cookie-file.ts';
import { failureOf, proxyFor, statusErrorOf } from './http.ts';

/** What keeps a browser to the rules of plain requests. */
export interface Gate {
  /** Waits until a tab may load the address, or throws why it may not. */
  admit(address: string): Promise<void>;
  headersFor(address: string): Record<string, string>;
}

const NO_PLAYWRIGHT = '--browser needs Playwright. Install it beside Limpet, with npm install playwright-core.';
const NO_BROWSER = '--browser needs Chrome, Chromium or Edge. Install one, or give its path in LIMPET_CHROMIUM.';

/** Even under Playwright, Chromium asks its maker for updates and for who is signed in. It refuses to load these addresses. */
const NO_CALLS_HOME = ['--component-updater=url-source=about:blank', '--gaia-url=https://signin.invalid:1'];

/** In milliseconds: for a page to come, for its requests to end, and between two looks at its text, which must agree. */
const PATIENCE = { load: 60_000, quiet: 10_000, look: 300 };
const MOST_LOOKS = 10;

/** The installed browsers to try. The last is the one that Playwright downloads. */
function browserChoices(): LaunchOptions[] {
  const { LIMPET_CHROMIUM: named, PATH = '' } = process.env;
  if (named) return [{ executablePath: named }];
  const paths = PATH.split(delimiter).flatMap((folder) => [join(folder, 'chromium'), join(folder, 'chromium-browser')]);
  const found = paths.filter(existsSync).map((executablePath) => ({ executablePath }));
  return [{ channel: 'chrome' }, ...found.slice(0, 1), { channel: 'msedge' }, {}];
}

function proxyOptions(named: string | undefined): LaunchOptions['proxy'] {
  const address = proxyFor('https', named) ?? proxyFor('http', named);
  if (!address) return undefined;
  const { protocol, host, username, password } = new URL(address);
  return {
    server: `${protocol}//${host}`,
    bypass: named ? undefined : (process.env.no_proxy ?? process.env.NO_PROXY),
    ...(username && { username: decodeURIComponent(username), password: decodeURIComponent(password) }),
  };
}

async function launch(proxy: string | undefined): Promise<Program> {
  const { chromium } = await import('playwright-core').catch(() => Promise.reject(new InputError(NO_PLAYWRIGHT)));
  // A run handles these signals itself, to keep what it has read.
  const options = { proxy: proxyOptions(proxy), handleSIGINT: false, handleSIGTERM: false, handleSIGHUP: false };
  let cause = '';
  for (const choice of browserChoices()) {
    const browser = await chromium
      .launch({ ...options, ...choice, args: NO_CALLS_HOME })
      .catch(({ message }: Error) => {
        if (choice.executablePath) cause = ` ${choice.executablePath} did not start: ${firstLineOf(message)}`;
      });
    if (browser) return browser;
  }
  throw new InputError(NO_BROWSER + cause);
}

const firstLineOf = (message: string): string => message.replace(/^\w+\.\w+: |\n.*/gs, '');

/** An installed browser with the user's login, and no window. It ends with the process. */
export class Browser {
  readonly #context: BrowserContext;

  private constructor(context: BrowserContext) {
    this.#context = context;
  }

  static async start(proxy: string | undefined, storageState: StorageState | undefined): Promise<Browser> {
    // A service worker's requests would pass by the gate.
    const options = { storageState, serviceWorkers: 'block', acceptDownloads: false } as const;
    return new Browser(await (await launch(proxy)).newContext(options));
  }

  async closeTabs(): Promise<void> {
    await Promise.all(this.#context.pages().map((tab) => tab.close()));
  }

  /**
   * A tab whose every request passes the gate. Playwright's own routes do not see redirects, and carry a header on to
   * wherever one leads.
   */
  async openTab(gate: Gate): Promise<BrowserPage> {
    const tab = await this.#context.newPage();
    const session = await this.#context.newCDPSession(tab);
    const { frameTree } = await session.send('Page.getFrameTree');
    let refusal: Error | undefined;
    session.on('Fetch.requestPaused', async ({ requestId, request, resourceType, frameId }) => {
      const own = Object.entries(request.headers).map(([name, value]) => [name.toLowerCase(), value]);
      const added = gate.headersFor(request.url);
      const merged = Object.entries<string>({ ...Object.fromEntries(own), ...added });
      const headers = Object.keys(added).length ? merged.map(([name, value]) => ({ name, value })) : undefined;
      try {
        if (resourceType === 'Document' && frameId === frameTree.frame.id) await gate.admit(request.url);
        await session.send('Fetch.continueRequest', { requestId, headers });
      } catch (error) {
        if (error instanceof InputError) refusal = error;
        // The tab may have closed meanwhile.
        await session.send('Fetch.failRequest', { requestId, errorReason: 'BlockedByClient' }).catch(() => {});
      }
    });
    await session.send('Fetch.enable');
    const goto = tab.goto.bind(tab);
    tab.goto = (...args) => goto(...args).catch((error) => Promise.reject(refusal ?? error));
    return tab;
  }

  /** The page once its scripts have come to rest. Undefined if it is not HTML, which a browser would only dress up. */
  async render(address: string, gate: Gate): Promise<Page | undefined> {
    const tab = await this.openTab(gate);
    // A page whose script never yields answers nothing, until its tab is closed.
    const deadline = setTimeout(() => void tab.close(), 2 * PATIENCE.load);
    let status = 0;
    tab.on('response', (response) => {
      if (response.request().isNavigationRequest() && response.frame() === tab.mainFrame()) status = response.status();
    });
    try {
      const response = await tab
        .goto(address, { waitUntil: 'domcontentloaded', timeout: PATIENCE.load })
        .catch((error) => {
          if (status < 400) throw error;
        });
      if (status >= 400) throw statusErrorOf(status);
      if (!/html/.test(response?.headers()['content-type'] ?? 'html')) return undefined;
      // A page that polls is never quiet, and is read as it stands.
      await tab.waitForLoadState('networkidle', { timeout: PATIENCE.quiet }).catch(() => {});
      for (let looks = 0, last: unknown; looks < MOST_LOOKS; looks++) {
        const text = await tab.evaluate('document.documentElement.textContent').catch(() => looks);
        if (text === last) break;
        last = text;
        await systemClock.sleep(PATIENCE.look);
      }
      return pageOfCopy(JSON.parse(await tab.evaluate(`(${copyDocument})()`)));
    } catch (error) {
      throw error instanceof InputError ? error : failureOf(new Error(firstLineOf((error as Error).message)));
    } finally {
      clearTimeout(deadline);
      await tab.close();
    }
  }
}
