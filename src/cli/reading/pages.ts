import { InputError } from '../../common/errors.ts';
import { siteOf, withoutFragment } from '../../crawl/addresses.ts';
import type { PlaywrightContext } from '../../crawl/playwright-driver.ts';
import type { Page } from '../../page/page.ts';
import { isEncoding, parseDocument } from '../../sources/parse.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import type { PageOptions } from '../options.ts';
import type { Browser, Gate } from './browser.ts';
import { loadCookies } from './cookie-file.ts';
import type { Crawler } from './crawler.ts';
import { Credentials } from './credentials.ts';
import { isUrl, nameOf, openFile } from './inputs.ts';

export const NEEDS_URL = 'A saved page needs --url before its links can be followed.';

const INVALID = 'This is not a valid address.';
const ESCAPES = 'In a password, write / as %2F, ? as %3F and # as %23.';
const MAX_REDIRECTS = 10;
const XML = /^(?:text|application)\/(?:(?:rss|atom|rdf)\+)?xml/i;
const JSON_TYPE = /^(?:text|application)\/[\w.+-]*json/i;
/** Some APIs show a page to a client that would rather have one. */
const ACCEPT_JSON = { accept: 'application/json,*/*;q=0.8' };
const NO_DOCUMENT =
  /^(?:image|audio|video|font)\/(?!svg)|^application\/(?:pdf|zip|javascript)|^text\/(?:css|csv|javascript)/i;

interface Network {
  crawler: Crawler;
  browser?: Browser;
}

async function connect(options: PageOptions, headersFor: Gate['headersFor']): Promise<Network> {
  const login = options.cookies ? await loadCookies(options.cookies) : undefined;
  const { startCrawler } = await import('./crawler.ts');
  const crawler = startCrawler({ ...options, login, headersFor });
  if (!options.browser) return { crawler };
  const { Browser } = await import('./browser.ts');
  return { crawler, browser: await Browser.start(options.proxy, login) };
}

/** Opens files and URLs as pages. The crawler is loaded by the first URL. */
export class Pages {
  private readonly credentials: Credentials;
  private readonly options: PageOptions;
  /** Whether servers are asked for JSON, and a folder's JSON files are read. */
  takesJson: boolean;
  private network?: Promise<Network>;

  constructor(options: PageOptions) {
    this.options = options;
    this.takesJson = options.type === 'json';
    this.credentials = new Credentials(options.header);
  }

  /** Takes what the user named. A header, cookie file, proxy or browser that cannot be used is then no page's fault. */
  async prepare(named: (string | undefined)[]): Promise<void> {
    this.credentials.bindTo(named);
    const { cookies, proxy, browser } = this.options;
    if (cookies || proxy !== undefined || browser) await this.connect();
  }

  /** Readies it for a wrapper's inputs. */
  expect({ takesJson = false }: Wrapper): void {
    this.takesJson = takesJson || this.options.type === 'json';
  }

  /** Opens what the user named. */
  async open(input: string): Promise<Page> {
    if (!isUrl(input)) return openFile(input, this.options);
    if (!URL.canParse(input)) throw new InputError(input === nameOf(input) ? INVALID : `${INVALID} ${ESCAPES}`);
    this.credentials.bindTo([input]);
    return this.fetch(input, input);
  }

  /** Gets an address that a page gave. It must be on the site of `start`, or one that the user allowed. */
  async fetch(address: string, start: string | undefined): Promise<Page> {
    const url = this.allowed(address, start);
    const { crawler, browser } = await this.connect();
    const rendered = browser && (await crawler.retrying(url, () => browser.render(url, this.gate(crawler, start))));
    return rendered ?? this.download(url, start);
  }

  /** With --browser, the tabs for a run that keeps to the site of `start`. */
  async tabsFor(start: string): Promise<PlaywrightContext | undefined> {
    const { crawler, browser } = await this.connect();
    return browser && { newPage: () => browser.openTab(this.gate(crawler, start)) };
  }

  /** Closes the tabs that a run has left open. */
  async closeTabs(): Promise<void> {
    await (await this.network)?.browser?.closeTabs();
  }

  /** As `fetch`, but as it is served. */
  async download(address: string, start: string | undefined, redirects = 0): Promise<Page> {
    const url = this.allowed(address, start);
    const reply = await (await this.connect()).crawler.download(withoutFragment(url));
    if ('location' in reply) {
      if (redirects >= MAX_REDIRECTS) throw new InputError(`It redirects more than ${MAX_REDIRECTS} times.`);
      return this.download(new URL(reply.location, url).href, start, redirects + 1);
    }
    const { bytes, contentType } = reply;
    if (NO_DOCUMENT.test(contentType)) throw new InputError(`It is ${contentType}, and not HTML, XML, JSON or mail.`);
    const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1];
    // Servers call anything text/html, so only XML and JSON are taken on their word.
    const served = XML.test(contentType) ? 'xml' : JSON_TYPE.test(contentType) ? 'json' : undefined;
    const { type = served, encoding = charset && isEncoding(charset) ? charset : undefined } = this.options;
    return parseDocument(bytes, { type, encoding, url });
  }

  /** The address without its password, or else why it may not be read. */
  allowed(address: string, start: string | undefined): string {
    if (!isUrl(address) || !URL.canParse(address)) {
      throw new InputError(start ? 'This is not a web address.' : NEEDS_URL);
    }
    const sites = [start ?? [], this.options.allowSite ?? []].flat().map(siteOf);
    if (!sites.includes(siteOf(address))) {
      throw new InputError(`It leads to another site. Add --allow-site ${new URL(address).host} to go there.`);
    }
    return nameOf(new URL(address).href);
  }

  private gate(crawler: Crawler, start: string | undefined): Gate {
    return {
      admit: async (address) => crawler.admit(this.allowed(address, start)),
      headersFor: (address) => this.credentials.headersFor(address),
    };
  }

  private connect(): Promise<Network> {
    this.network ??= connect(this.options, (address) => ({
      ...(this.takesJson && ACCEPT_JSON),
      ...this.credentials.headersFor(address),
    }));
    return this.network;
  }
}
