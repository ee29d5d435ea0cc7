import { resolve } from 'node:path';
import { type BrowserContext, type CDPSession, chromium, type Page } from '@playwright/test';
import { findBrowser } from '../../scripts/browsers.mjs';
import { type Engine, type Launch, POPUP, WINDOW } from './engine.ts';
import { until } from './until.ts';
import type { RawPage } from './view.ts';

const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';

/** With nobody watching, an emulated GPU and the browser's own animations only cost time. */
const LIGHT = ['--disable-gpu', '--force-prefers-reduced-motion', '--animation-duration-scale=0'];

const ALT_SHIFT = 1 | 8;

export interface ChromiumEngine extends Engine {
  context: BrowserContext;
  /** The browser's own DevTools session. */
  session: CDPSession;
}

export async function launchChromium({
  build = 'dist/chrome',
  profile,
  downloads,
  headed,
}: Launch): Promise<ChromiumEngine> {
  // Makes Playwright attach to the toolbar popup.
  process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';
  const context = await chromium.launchPersistentContext(profile, {
    executablePath: await findBrowser('chromium'),
    headless: !headed,
    viewport: null,
    colorScheme: null,
    chromiumSandbox: headed && process.getuid?.() !== 0,
    ignoreDefaultArgs: ['--disable-extensions', '--disable-back-forward-cache'],
    args: [
      '--enable-unsafe-extension-debugging',
      `--window-size=${WINDOW.width},${WINDOW.height + 140}`,
      ...(headed ? [] : [LOOPBACK_ONLY, ...LIGHT, `--screen-info={${WINDOW.width}x${WINDOW.height + 200}}`]),
    ],
  });
  const session = (await context.browser()?.newBrowserCDPSession()) as CDPSession;
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: downloads });
  const load = (options = {}) => session.send('Extensions.loadUnpacked', { path: resolve(build), ...options });
  const { id } = await load();
  const origin = `chrome-extension://${id}`;

  async function open(url: string): Promise<Page> {
    const page = await context.newPage();
    await page.goto(url);
    return page;
  }

  /** Does what a user does on the browser's extensions page. */
  async function configure(method: string, ...args: unknown[]): Promise<void> {
    const settings = await open('chrome://extensions');
    await settings.evaluate(`chrome.developerPrivate.${method}(...${JSON.stringify(args)})`);
    await settings.close();
  }

  async function clickToolbar(tab: RawPage): Promise<Page> {
    const { targetInfos } = await session.send('Target.getTargets', { filter: [{ type: 'tab' }] });
    const namesakes = targetInfos.filter(({ url }) => url === (tab as Page).url());
    const target = namesakes.find(
      (each) => (each as { embedderData?: { tabActive?: boolean } }).embedderData?.tabActive,
    );
    await session.send('Extensions.triggerAction', { id, targetId: (target ?? namesakes[0])?.targetId ?? '' });
    return until(() => context.pages().find((page) => page.url() === origin + POPUP), 'the popup opens');
  }

  if (headed) await configure('updateExtensionConfiguration', { extensionId: id, pinnedToToolbar: true });

  return {
    context,
    session,
    origin,
    open,
    pages: async () => context.pages(),
    clickToolbar,
    async grantTab(tab) {
      await (await clickToolbar(tab)).close();
      await tab.bringToFront();
    },
    async pressShortcut(tab, letter) {
      const input = await context.newCDPSession(tab as Page);
      const code = letter.charCodeAt(0);
      // Only a key with a native code is passed on from the page to the browser.
      const key = {
        modifiers: ALT_SHIFT,
        key: letter,
        code: `Key${letter}`,
        windowsVirtualKeyCode: code,
        nativeVirtualKeyCode: code,
      };
      for (const type of ['rawKeyDown', 'keyUp'] as const) await input.send('Input.dispatchKeyEvent', { type, ...key });
    },
    agreeTo: (site) => configure('addHostPermission', id, site),
    upload: (page, css, files) => (page as Page).setInputFiles(css, files),
    update: async () => void (await load()),
    allowPrivateWindows: () => load({ enableInIncognito: true }),
    close: () => context.close(),
  };
}
