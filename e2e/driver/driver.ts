import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Browser } from 'webextension-polyfill';
import type { ReplyOf, RequestOf } from '../../src/extension/protocol/channel.ts';
import type { PageMessages } from '../../src/extension/protocol/index.ts';
import type { BackgroundMessages } from '../../src/extension/protocol/to-background.ts';
import { launchChromium } from './chromium.ts';
import type { Engine, Launch } from './engine.ts';
import { launchFirefox } from './firefox.ts';
import { Panel } from './panel.ts';
import { until } from './until.ts';
import { BUTTON, type RawPage, View } from './view.ts';

/** The extension API, in code that is evaluated in an extension page. */
declare const chrome: Browser;

const POPUP = '/src/extension/pages/popup/index.html';

export type BrowserName = 'chromium' | 'firefox';
type Options = Pick<Launch, 'build' | 'lean'>;

function replyIn<Reply>(answer: unknown): Reply {
  const { value, error } = answer as { value: Reply; error?: string };
  if (error) throw new Error(error);
  return value;
}

export class Tab extends View {
  /** The same tab as Limpet's content script sees it, so with the panel and the highlights. Needs a toolbar click. */
  readonly inside: View;
  readonly panel: Panel;

  constructor(
    raw: RawPage,
    readonly id: number,
    private readonly driver: Driver,
  ) {
    super(raw);
    this.inside = new View(raw, (source) =>
      driver.own.raw.evaluate(
        `chrome.scripting.executeScript({ target: { tabId: ${id} }, func: () => ${source} }).then(([first]) => first.result)`,
      ),
    );
    this.panel = new Panel(driver, this);
  }

  /** Asks the tab what the popup would. */
  async ask<Type extends keyof PageMessages>(type: Type, request: RequestOf<PageMessages[Type]>) {
    const send = (tabId: number, sent: unknown) => chrome.tabs.sendMessage(tabId, sent, { frameId: 0 });
    const answer = await this.driver.own.evaluate(send, this.id, { to: 'page', type, request });
    return replyIn<ReplyOf<PageMessages[Type]>>(answer);
  }

  /** Gives Limpet the tab and starts its script there, as opening the popup does. */
  async activate(): Promise<void> {
    const start = async (): Promise<boolean> => {
      await this.driver.grant(this);
      await this.driver.ask('inject', { tabId: this.id });
      return true;
    };
    // No popup shows that the click has taken effect, and a busy Chromium now and then still denies the tab.
    const unlessDenied = (error: Error) => !error.message.includes('must request permission') && Promise.reject(error);
    await until(() => start().catch(unlessDenied), 'the click gives Limpet the tab');
  }
}

/** A browser with the built extension in it, the same to drive in Chromium and in Firefox. */
export class Driver {
  engine!: Engine;
  /** A blank document of the extension's origin, from which its API and its storage can be reached. */
  own!: View;
  private readonly folder = mkdtempSync(join(tmpdir(), 'limpet-'));
  private readonly downloads = join(this.folder, 'downloads');

  private constructor(
    readonly name: BrowserName,
    private readonly options: Options,
  ) {}

  static async launch(name: BrowserName, options: Options = {}): Promise<Driver> {
    const driver = new Driver(name, options);
    await driver.start();
    return driver;
  }

  private async start(): Promise<void> {
    const profile = join(this.folder, 'profile');
    for (const folder of [profile, this.downloads]) mkdirSync(folder, { recursive: true });
    const launch = this.name === 'firefox' ? launchFirefox : launchChromium;
    this.engine = await launch({ ...this.options, profile, downloads: this.downloads });
    await this.attach();
    // An unpacked extension is installed anew at each start. Its first-run page must not come to the front later.
    await this.opened('/welcome/');
  }

  private async attach(): Promise<void> {
    this.own = new View(await this.engine.open(`${this.engine.origin}/src/extension/pages/access/index.html`));
  }

  /** Opens an address, or a path within the extension, in a new tab in front. */
  async open(url: string): Promise<Tab> {
    return this.tabOf(await this.engine.open(url.startsWith('/') ? this.engine.origin + url : url));
  }

  /** Opens one of the extension's pages, such as `library`. */
  openPage(name: string, query = ''): Promise<Tab> {
    return this.open(`/src/extension/pages/${name}/index.html${query}`);
  }

  private async tabOf(raw: RawPage): Promise<Tab> {
    await raw.bringToFront();
    const id = await this.own.evaluate(async () => (await chrome.tabs.query({ active: true }))[0]?.id as number);
    return new Tab(raw, id, this);
  }

  private async pagesAt(part: string): Promise<RawPage[]> {
    const pages = await this.engine.pages();
    const urls = await Promise.all(pages.map((page) => page.evaluate('location.href').catch(() => '')));
    return pages.filter((page, at) => page !== this.own.raw && String(urls[at]).includes(part));
  }

  /** Waits for a tab that the extension or a page opened, by part of its address. */
  async opened(part: string): Promise<Tab> {
    return this.tabOf(await until(async () => (await this.pagesAt(part)).at(-1), `a tab shows ${part}`));
  }

  /** Clicks the toolbar button over a tab with the popup switched off, which only gives Limpet the tab. */
  async grant({ raw }: Tab): Promise<void> {
    const swapPopup = (address: string) =>
      this.own.evaluate(async (popup) => {
        const old = await chrome.action.getPopup({});
        await chrome.action.setPopup({ popup });
        return old;
      }, address);
    await raw.bringToFront();
    const shipped = await swapPopup('');
    await this.engine.clickToolbar(raw).finally(() => swapPopup(shipped));
  }

  private async openPopup(tab: Tab): Promise<RawPage> {
    // BiDi cannot script Firefox's real popup, so its page is opened in a tab behind.
    if (this.name === 'firefox') return this.grant(tab).then(() => this.engine.open(this.engine.origin + POPUP, true));
    await tab.raw.bringToFront();
    await this.engine.clickToolbar(tab.raw);
    return until(async () => (await this.engine.pages()).find((page) => page.url().endsWith(POPUP)), 'the popup opens');
  }

  /** Clicks the toolbar button over a tab, and gives the popup. */
  async popup(tab: Tab): Promise<View> {
    await this.closePopup();
    const popup = new View(await this.openPopup(tab));
    await popup.find('main[aria-busy="false"]');
    return popup;
  }

  async closePopup(): Promise<void> {
    for (const page of await this.pagesAt(POPUP)) await page.close().catch(() => {});
  }

  /** Pushes a popup button that hands over to the page, after which the popup closes itself. */
  async leavePopupBy(popup: View, button: string, nth?: number): Promise<void> {
    const { x, y } = await popup.hover(BUTTON, button, nth);
    // The popup may be gone before the click is acknowledged.
    await popup.raw.mouse.click(x, y).catch(() => {});
    await until(async () => !(await this.pagesAt(POPUP)).length, 'the popup closes');
  }

  /** Asks the background as an extension page would, to set a test up or to see what is stored. */
  async ask<Type extends keyof BackgroundMessages>(type: Type, request: RequestOf<BackgroundMessages[Type]>) {
    const envelope = { to: 'background', type, request };
    const answer = await this.own.evaluate((sent) => chrome.runtime.sendMessage(sent), envelope);
    return replyIn<ReplyOf<BackgroundMessages[Type]>>(answer);
  }

  badge({ id }: Tab): Promise<string> {
    return this.own.evaluate((tabId) => chrome.action.getBadgeText({ tabId }), id);
  }

  /** Waits for a download whose name ends so, and takes it out of the folder. */
  async download(ending: string): Promise<{ name: string; bytes: Buffer; text: string }> {
    const isWhole = (name: string) => name.endsWith(ending) && statSync(join(this.downloads, name)).size > 0;
    const name = await until(() => readdirSync(this.downloads).find(isWhole), `a ${ending} file is downloaded`);
    const bytes = readFileSync(join(this.downloads, name));
    rmSync(join(this.downloads, name));
    return { name, bytes, text: bytes.toString() };
  }

  /** Back to a fresh install, which is much quicker than a new browser. */
  async reset(): Promise<void> {
    for (const page of await this.pagesAt('')) await page.close().catch(() => {});
    await this.own.evaluate(async () => {
      await new Promise((resolve) => indexedDB.deleteDatabase('limpet').addEventListener('success', resolve));
      await chrome.storage.local.clear();
      const { origins } = await chrome.permissions.getAll();
      if (origins?.length) await chrome.permissions.remove({ origins });
    });
    for (const name of readdirSync(this.downloads)) rmSync(join(this.downloads, name));
  }

  /** Quits the browser and starts it again on the same profile. */
  async restart(): Promise<void> {
    await this.engine.close();
    await this.start();
  }

  /** Replaces the running extension, which orphans its content scripts. */
  async update(): Promise<void> {
    await this.engine.update();
    await this.attach();
  }

  async allowPrivateWindows(): Promise<void> {
    await this.engine.allowPrivateWindows();
    await until(
      () =>
        this.attach().then(
          () => true,
          () => false,
        ),
      'the extension to start again',
    );
  }

  async close(): Promise<void> {
    await this.engine.close();
    rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 });
  }
}
