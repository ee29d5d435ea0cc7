import { InputError } from '../../common/errors.ts';
import { type Page, textOf } from '../../page/page.ts';
import { decodeLosing } from '../../sources/decode.ts';
import { decodeText, parseDocument } from '../../sources/parse.ts';
import { readAddresses } from '../../wrapper/index.ts';
import { expandRange } from '../../wrapper/starts.ts';
import { about, readBytes, readStart, STANDARD_INPUT, START_BYTES } from '../files.ts';
import type { InputOptions } from '../options.ts';
import { unpackedStart } from './folders.ts';
import { failureOf, type Input, isUrl } from './inputs.ts';
import type { Pages } from './pages.ts';

/** What one argument stands for. */
interface AddressList {
  /** They are of pages, or of more sitemaps in an `index`. What the user wrote has no `sitemap`. */
  sitemap?: 'pages' | 'index';
  addresses: string[];
}

const SITEMAP_NAME = /^https?:\/\/[^/]*\/[^?#]*sitemap[^?#]*\.xml(?:\.gz)?(?:\?|$)/i;
const SITEMAP_START = /^\s*(?:(?:<!--(?:(?!-->)[\s\S])*-->|<(?!!--)[?!][^>]*>)\s*)*<(?:urlset|sitemapindex)[\s>]/;

function sitemapIn(page: Page): AddressList {
  const [root] = page.root.children;
  if (root?.tag !== 'urlset' && root?.tag !== 'sitemapindex')
    throw new InputError('This is not a sitemap. Add --type to read it as a page.');
  const places = root.children.flatMap(({ children }) => children.filter(({ tag }) => tag === 'loc'));
  return { sitemap: root.tag === 'urlset' ? 'pages' : 'index', addresses: places.map((node) => textOf(page, node)) };
}

const startOf = (bytes: Uint8Array): string => decodeLosing(unpackedStart(bytes));

async function readListFile(path: string): Promise<AddressList> {
  const bytes = await readBytes(path);
  if (SITEMAP_START.test(startOf(bytes.subarray(0, START_BYTES))))
    return sitemapIn(await parseDocument(bytes, { type: 'xml' }));
  return { addresses: [...new Set(readAddresses(decodeText(bytes)).flatMap(expandRange))] };
}

async function isListFile(path: string): Promise<boolean> {
  const start =
    path === STANDARD_INPUT
      ? ''
      : await readStart(path)
          .then(startOf)
          .catch(() => '');
  const firstLine = start.split(/[\r\n]/).find((line) => /^\s*[^#\s]/.test(line)) ?? '';
  return SITEMAP_START.test(start) || isUrl(firstLine.trim());
}

async function listOf(input: string, isList: boolean): Promise<AddressList> {
  if (isUrl(input)) return { addresses: expandRange(input), ...(isList && { sitemap: 'index' }) };
  return isList ? about(input, () => readListFile(input)) : { addresses: [input] };
}

/** The pages of a sitemap and of those that it leads to, each once. One that came `from` a site may list only that site. */
async function* pagesIn(list: AddressList, pages: Pages, seen: Set<string>, from?: string): AsyncGenerator<Input> {
  for (const address of list.addresses) {
    if (seen.has(address)) continue;
    seen.add(address);
    const start = from ?? address;
    try {
      if (list.sitemap === 'pages') yield pages.allowed(address, start);
      else yield* pagesIn(sitemapIn(await pages.download(address, start)), pages, seen, start);
    } catch (error) {
      yield failureOf(address, error);
    }
  }
}

/** The inputs, with each range, file of addresses and sitemap replaced by its addresses. */
export async function listInputs(named: string[], pages: Pages, options: InputOptions): Promise<Input[]> {
  const { urls = [], type, match = '', url } = options;
  const lists: AddressList[] = [];
  for (const input of named)
    lists.push(await listOf(input, !type && (isUrl(input) ? SITEMAP_NAME.test(input) : await isListFile(input))));
  for (const input of urls) lists.push(await listOf(input, true));
  await pages.prepare([url, ...lists.flatMap(({ addresses }) => addresses)]);
  const inputs: Input[] = [];
  const seen = new Set<string>();
  for (const list of lists) {
    for await (const input of list.sitemap ? pagesIn(list, pages, seen) : list.addresses)
      if (!list.sitemap || typeof input !== 'string' || input.includes(match)) inputs.push(input);
  }
  return inputs;
}
