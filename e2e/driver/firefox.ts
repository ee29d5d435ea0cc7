import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import puppeteer, { type ElementHandle, type Page } from 'puppeteer-core';
import { findBrowser } from '../../scripts/browsers.mjs';
import { type Engine, type Launch, WINDOW } from './engine.ts';
import { until } from './until.ts';
import type { RawPage } from './view.ts';

const UUID = '0b6f1c52-7a43-4e0d-8f6b-2d9c5e71a3b4';

/** The popup's page runs in a tab behind, where each of its timers would take a second. */
const UNTHROTTLED = {
  'dom.min_background_timeout_value': 4,
  'dom.min_background_timeout_value_without_budget_throttling': 4,
  'dom.timeout.enable_budget_timer_throttling': false,
};

/** Saves what Firefox spends on each new tab: a process, an animation, a history entry and a thumbnail. */
const LIGHT = {
  'dom.ipc.processPrelaunch.enabled': false,
  'dom.ipc.processReuse.unusedGraceMs': 60_000,
  'ui.prefersReducedMotion': 1,
  'places.history.enabled': false,
  'browser.pagethumbnails.capturing_disabled': true,
};

interface BiDi {
  send(method: string, params: object): Promise<{ result: Record<string, unknown> }>;
}

export interface FirefoxEngine extends Engine {
  /** Evaluates an expression in the browser's own window, where its prompts and panels are. */
  inWindow(expression: string): Promise<unknown>;
  /** Clicks the toolbar button, and leaves the real popup open. */
  showPopup(): Promise<void>;
}

export async function launchFirefox({ build = 'dist/firefox', profile, downloads }: Launch): Promise<FirefoxEngine> {
  const { id } = JSON.parse(readFileSync(`${build}/manifest.json`, 'utf8')).browser_specific_settings.gecko;
  const browser = await puppeteer.launch({
    browser: 'firefox',
    executablePath: await findBrowser('firefox'),
    userDataDir: profile,
    defaultViewport: null,
    networkEnabled: false,
    args: ['--remote-allow-system-access', `--width=${WINDOW.width}`, `--height=${WINDOW.height + 85}`],
    extraPrefsFirefox: {
      'extensions.webextensions.uuids': JSON.stringify({ [id]: UUID }),
      // An unsigned extension is uninstalled when Firefox quits. These keep its data, as a signed one's is kept.
      'extensions.webextensions.keepStorageOnUninstall': true,
      'extensions.webextensions.keepUuidOnUninstall': true,
      'extensions.webextOptionalPermissionPrompts': false,
      'browser.download.folderList': 2,
      'browser.download.dir': downloads,
      'browser.download.alwaysOpenPanel': false,
      'network.dns.disabled': true,
      ...UNTHROTTLED,
      ...LIGHT,
    },
  });
  await browser.installExtension(resolve(build));
  const origin = `moz-extension://${UUID}`;

  const { connection } = browser as unknown as { connection: BiDi };
  const { result: tree } = await connection.send('browsingContext.getTree', { 'moz:scope': 'chrome' });
  const [target] = (tree.contexts as { context: string }[]).map(({ context }) => ({ context }));
  async function inWindow(expression: string): Promise<unknown> {
    const { result } = await connection.send('script.evaluate', { expression, target, awaitPromise: true });
    if (result.type !== 'success') throw new Error(JSON.stringify(result.exceptionDetails));
    return (result.result as { value?: unknown }).value;
  }

  async function open(url: string, hidden?: boolean): Promise<RawPage> {
    const page = await browser.newPage({ type: 'tab', background: hidden });
    if (url.startsWith('http')) return page.goto(url).then(() => page);
    // Firefox never reports that one of its own pages, or an extension's, has loaded.
    page.goto(url).catch(() => {});
    const state = () => page.evaluate('location.href + document.readyState').catch(() => '');
    await until(async () => (await state()) === `${new URL(url)}complete`, `${url} has loaded`);
    return page;
  }

  const click = `{
    const { ExtensionParent } = ChromeUtils.importESModule('resource://gre/modules/ExtensionParent.sys.mjs');
    const { extension } = WebExtensionPolicy.getByID(${JSON.stringify(id)});
    ExtensionParent.apiManager.global.browserActionFor(extension).triggerAction(window);
  }`;

  async function showPopup(): Promise<void> {
    await inWindow(`(async () => {
      const shown = new Promise((resolve) => window.addEventListener('popupshown', resolve, { once: true }));
      ${click}
      window.limpetPopup = (await shown).target;
    })()`);
  }

  return {
    origin,
    open,
    inWindow,
    showPopup,
    pages: () => browser.pages(),
    clickToolbar: () => inWindow(click),
    async pressShortcut(_, letter) {
      await inWindow(`(() => {
        const input = Cc['@mozilla.org/text-input-processor;1'].createInstance(Ci.nsITextInputProcessor);
        input.beginInputTransactionForTests(window);
        const letter = { key: '${letter}', code: 'Key${letter}', keyCode: ${letter.charCodeAt(0)} };
        const keys = [{ key: 'Alt' }, { key: 'Shift' }, letter].map((key) => new KeyboardEvent('', key));
        for (const key of keys) input.keydown(key);
        for (const key of keys.reverse()) input.keyup(key);
      })()`);
    },
    agreeTo: async () => {},
    async upload(page, css, files) {
      await ((await (page as Page).$(css)) as ElementHandle<HTMLInputElement>).uploadFile(...files);
    },
    update: async () => void (await browser.installExtension(resolve(build))),
    allowPrivateWindows: () =>
      inWindow(`(async () => {
        const { ExtensionPermissions } = ChromeUtils.importESModule('resource://gre/modules/ExtensionPermissions.sys.mjs');
        await ExtensionPermissions.add(${JSON.stringify(id)}, { permissions: ['internal:privateBrowsingAllowed'], origins: [] });
        // The restart closes the extension's own tabs, and Firefox quits with its last.
        gBrowser.addTrustedTab('about:blank');
        await (await AddonManager.getAddonByID(${JSON.stringify(id)})).reload();
      })()`),
    openInContainer: (url) => inWindow(`void openTrustedLinkIn(${JSON.stringify(url)}, 'tab', { userContextId: 1 })`),
    close: () => browser.close(),
  };
}
