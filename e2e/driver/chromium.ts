import { resolve } from 'node:path';
import { type BrowserContext, type CDPSession, chromium, type Page } from '@playwright/test';
import { findBrowser } from '../../scripts/browsers.mjs';
import { type Engine, type Launch, WINDOW } from './engine.ts';
import type { RawPage } from './view.ts';

const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';

const FEATURES_OFF = [
  // The address bar's own pages, and a process in waiting.
  'WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess',
  // The switch replaces Playwright's own list, of which these bear on navigation or would call Google.
  'AvoidUnnecessaryBeforeUnloadCheckSync,PaintHolding,HttpsUpgrades,HttpsFirstBalancedModeAutoEnable',
  'OptimizationHints,NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch',
];

/** With nobody watching, an emulated GPU and the browser's own animations only cost time. */
const LIGHT = ['--disable-gpu', '--force-prefers-reduced-motion', '--animation-duration-scale=0'];

/** For any Chromium that a test starts. The tabs of a site share one process. */
export const LEAN = [LOOPBACK_ONLY, ...LIGHT, '--process-per-site', `--disable-features=${FEATURES_OFF}`];

const ALT_SHIFT = 1 | 8;

export interface ChromiumEngine extends Engine {
  context: BrowserContext;
  /** The browser's own DevTools session. */
  session: CDPSession;
}

/**
 * Keeps the process of the loopback site alive, and with it the compiled content scripts. It is in a frame, since
 * watching a site would check a tab of it.
 */
async function keepProcess(page: Page): Promise<void> {
  const address = 'http://127.0.0.1/';
  await page.route(address, (route) => route.fulfill({ contentType: 'text/html', body: '' }));
  await page.setContent(`<iframe src="${address}"></iframe>`);
}

export async function launchChromium({
  build = 'dist/chrome',
  profile,
  downloads,
  headed,
  lean,
}: Launch): Promise<ChromiumEngine> {
  // Makes Playwright attach to the toolbar popup.
  process.env.PW_CHROMIUM_ATTACH_TO_OTHER = '1';
  const headless = [
    ...(lean ? LEAN : [LOOPBACK_ONLY, ...LIGHT]),
    `--screen-info={${WINDOW.width}x${WINDOW.height + 200}}`,
  ];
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
      ...(headed ? [] : headless),
    ],
  });
  const keeper = lean && (context.pages()[0] as Page);
  if (keeper) await keepProcess(keeper);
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
    // Any file of that page has its API, and the page itself takes half a second to draw.
    const settings = await open('chrome://extensions/strings.m.js');
    await settings.evaluate(`chrome.developerPrivate.${method}(...${JSON.stringify(args)})`);
    await settings.close();
  }

  async function clickToolbar(tab: RawPage): Promise<void> {
    const { targetInfos } = await session.send('Target.getTargets', { filter: [{ type: 'tab' }] });
    const namesakes = targetInfos.filter(({ url }) => url === (tab as Page).url());
    const target = namesakes.find(
      (each) => (each as { embedderData?: { tabActive?: boolean } }).embedderData?.tabActive,
    );
    await session.send('Extensions.triggerAction', { id, targetId: (target ?? namesakes[0])?.targetId ?? '' });
  }

  if (headed) await configure('updateExtensionConfiguration', { extensionId: id, pinnedToToolbar: true });

  return {
    context,
    session,
    origin,
    open,
    pages: async () => context.pages().filter((page) => page !== keeper),
    clickToolbar,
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
