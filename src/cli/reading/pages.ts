import { InputError } from '../../common/errors.ts';
import type { Page } from '../../page/page.ts';
import { isEncoding, parseDocument } from '../../sources/parse.ts';
import type { PageOptions } from '../options.ts';
import type { Crawler } from './crawler.ts';
import { isUrl, nameOf, openFile } from './inputs.ts';

export const NEEDS_URL = 'A saved page needs --url before its links can be followed.';

const MAX_REDIRECTS = 10;
const XML = /^(?:text|application)\/(?:(?:rss|atom|rdf)\+)?xml/i;
const NO_DOCUMENT =
  /^(?:image|audio|video|font)\/(?!svg)|^application\/(?:pdf|zip|json|javascript)|^text\/(?:css|csv|javascript)/i;

const siteOf = (address: string): string => new URL(address).host.replace(/^www\./, '');

/** Opens files and URLs as pages. The crawler is loaded by the first URL. */
export class Pages {
  private crawler?: Promise<Crawler>;
  /** The user's own `name:password@`, by origin. */
  private readonly logins = new Map<string, Pick<URL, 'username' | 'password'>>();
  private readonly options: PageOptions;

  constructor(options: PageOptions) {
    this.options = options;
  }

  /** Opens what the user named. */
  async open(input: string): Promise<Page> {
    if (!isUrl(input)) return openFile(input, this.options);
    if (!URL.canParse(input)) throw new InputError('This is not a valid address.');
    const { origin, username, password } = new URL(input);
    if (username) this.logins.set(origin, { username, password });
    return this.fetch(input, input);
  }

  /** Fetches an address that a page gave. It must be on the site of `start`, or one that the user allowed. */
  async fetch(address: string, start: string | undefined, redirects = 0): Promise<Page> {
    const url = this.allowed(address, start);
    this.crawler ??= import('./crawler.ts').then(({ startCrawler }) => startCrawler(this.options));
    const request = Object.assign(new URL(url), { hash: '' }, this.logins.get(new URL(url).origin));
    const reply = await (await this.crawler)(request.href);
    if ('location' in reply) {
      if (redirects >= MAX_REDIRECTS) throw new InputError(`It redirects more than ${MAX_REDIRECTS} times.`);
      return this.fetch(new URL(reply.location, url).href, start, redirects + 1);
    }
    const { bytes, contentType } = reply;
    if (NO_DOCUMENT.test(contentType)) throw new InputError(`It is ${contentType}, and not HTML, XML or mail.`);
    const charset = /charset="?([\w-]+)/i.exec(contentType)?.[1];
    // Servers call anything text/html, so only XML is taken on their word.
    const served = XML.test(contentType) ? 'xml' : undefined;
    const { type = served, encoding = charset && isEncoding(charset) ? charset : undefined } = this.options;
    return parseDocument(bytes, { type, encoding, url });
  }

  private allowed(address: string, start: string | undefined): string {
    if (!isUrl(address) || !URL.canParse(address)) {
      throw new InputError(start ? 'This is not a web address.' : NEEDS_URL);
    }
    const sites = [start ?? [], this.options.allowSite ?? []].flat().map(siteOf);
    if (!sites.includes(siteOf(address))) {
      throw new InputError(`It leads to another site. Add --allow-site ${new URL(address).host} to go there.`);
    }
    return nameOf(new URL(address).href);
  }
}
