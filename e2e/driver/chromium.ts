import { resolve } from 'node:path';
import { type BrowserContext, type CDPSession, chromium, expect, type Page } from '@playwright/test';
import { findBrowser } from '../../scripts/browsers.mjs';
import { type Engine, type Launch, POPUP, WINDOW } from './engine.ts';
import { PATIENCE } from './view.ts';

const LOOPBACK_ONLY = '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost';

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
    ignoreDefaultArgs: ['--disable-extensions'],
    args: [
      '--enable-unsafe-extension-debugging',
      `--window-size=${WINDOW.width},${WINDOW.height + 140}`,
      ...(headed ? [] : [LOOPBACK_ONLY, `--screen-info={${WINDOW.width}x${WINDOW.height + 200}}`]),
    ],
  });
  const session = (await context.browser()?.newBrowserCDPSession()) as CDPSession;
  await session.send('Browser.setDownloadBehavior', { behavior: 'allow', downloadPath: downloads });
  const load = () => session.send('Extensions.loadUnpacked', { path: resolve(build) });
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

  if (headed) await configure('updateExtensionConfiguration', { extensionId: id, pinnedToToolbar: true });

  return {
    context,
    session,
    origin,
    open,
    pages: async () => context.pages(),
    async clickToolbar(tab) {
      const { targetInfos } = await session.send('Target.getTargets', { filter: [{ type: 'tab' }] });
      const namesakes = targetInfos.filter(({ url }) => url === (tab as Page).url());
      const target = namesakes.find(
        (each) => (each as { embedderData?: { tabActive?: boolean } }).embedderData?.tabActive,
      );
      await session.send('Extensions.triggerAction', { id, targetId: (target ?? namesakes[0])?.targetId ?? '' });
      const popup = () => context.pages().find((page) => page.url() === origin + POPUP);
      await expect.poll(() => Boolean(popup()), PATIENCE).toBe(true);
      return popup() as Page;
    },
    agreeTo: (site) => configure('addHostPermission', id, site),
    upload: (page, css, files) => (page as Page).setInputFiles(css, files),
    update: async () => void (await load()),
    close: () => context.close(),
  };
}
