import { availableParallelism } from 'node:os';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { DEFAULT_MAX_PAGES } from '../crawl/context.ts';
import { DOCUMENT_TYPES, type DocumentType, isEncoding } from '../sources/parse.ts';
import type { ExtractOptions } from '../wrapper/index.ts';

/** How inputs are read. */
export interface PageOptions {
  type?: DocumentType;
  encoding?: string;
  url?: string;
  locale?: string;
  delay: number;
  retries: number;
  allowSite?: string[];
  header?: string[];
  cookies?: string;
  proxy?: string;
  browser?: boolean;
}

/** Where more inputs come from. */
export interface InputOptions extends PageOptions {
  urls?: string[];
  match?: string;
}

/** How a wrapper is run over inputs. */
export interface RunOptions extends InputOptions, ExtractOptions {
  follow?: boolean;
  maxPages?: number;
  jobs: number;
}

export const INPUTS_HELP =
  'HTML, XML, JSON or mail: files, folders, http(s) URLs with ranges such as [1-50], sitemaps, or - for standard input';

function checked(isValid: (text: string) => boolean, need: string): (text: string) => string {
  return (text) => {
    if (!isValid(text)) throw new InvalidArgumentError(`It must be ${need}.`);
    return text;
  };
}

function numberFrom(least: number, most: number, whole = true): (text: string) => number {
  const form = whole ? /^\d+$/ : /^\d*\.?\d+$/;
  const isValid = (text: string): boolean => form.test(text) && Number(text) >= least && Number(text) <= most;
  return (text) => Number(checked(isValid, `a ${whole ? 'whole ' : ''}number from ${least} to ${most}`)(text));
}

function isLocale(text: string): boolean {
  try {
    return Intl.NumberFormat.supportedLocalesOf(text).length > 0;
  } catch {
    return false;
  }
}

const localeName = checked(isLocale, 'a language tag, such as de or en-GB');
export const encodingName = checked(isEncoding, 'the name of an encoding, such as windows-1252');
export const webAddress = checked((text) => /^https?:/i.test(text) && URL.canParse(text), 'an http or https address');
const siteAddress = (text: string): string => webAddress(text.includes('://') ? text : `https://${text}`);

export const addText = (text: string, texts: string[] = []): string[] => [...texts, text];

/** A header or a proxy is checked later, since an error here would quote it, password and all. */
export function addPageOptions(command: Command): Command {
  return command
    .optionsGroup('Reading:')
    .addOption(
      new Option('--type <type>', 'the type of the inputs (default: by name or content)').choices(DOCUMENT_TYPES),
    )
    .option('--encoding <name>', 'their encoding, when they declare none or a wrong one', encodingName)
    .option('--url <address>', 'the address that saved pages came from, for their relative links', webAddress)
    .option('--locale <tag>', 'how numbers and dates are written, for slots that do not say', localeName)
    .optionsGroup('Fetching:')
    .option('--delay <seconds>', 'the least time between two requests to a site', numberFrom(0, 3600, false), 0.5)
    .option('--retries <count>', 'how often a failed request is tried again', numberFrom(0, 20), 3)
    .option(
      '--allow-site <host>',
      'also follow links and redirects to this site; may be repeated',
      (text, sites: string[] = []) => [...sites, siteAddress(text)],
    )
    .option(
      '--header <header>',
      'send "Name: value" to the site named, or "HOST=Name: value"; may be repeated',
      addText,
    )
    .option('--cookies <file>', 'log in with a Netscape cookies.txt, or Playwright’s storage state')
    .option('--proxy <address>', 'an HTTP or SOCKS 5 proxy for every request (default: HTTPS_PROXY and the like)')
    .option('--browser', 'render pages in an installed Chrome, Chromium or Edge');
}

export function addInputOptions(command: Command): Command {
  command
    .optionsGroup('Reading:')
    .option('--urls <file>', 'a file of addresses, one on each line, or a sitemap; may be repeated', addText)
    .option('--match <text>', 'of a sitemap’s addresses, read only those that hold this');
  return addRankingOptions(addPageOptions(command));
}

function addRankingOptions(command: Command): Command {
  return command
    .optionsGroup('Ranking:')
    .addOption(
      new Option('--strategy <name>', 'how changed slots are found (default: the wrapper’s)').choices([
        'adaptive',
        'flexipy',
        'strict',
      ]),
    )
    .option('--alpha <weight>', 'the weight of text against structure', numberFrom(0, 1, false));
}

export function addRunOptions(command: Command): Command {
  command
    .option('--follow', 'follow the wrapper’s Next link and detail links')
    .option(
      '--max-pages <count>',
      `the most list pages to follow from each input (default: ${DEFAULT_MAX_PAGES})`,
      numberFrom(1, 1e9),
    )
    .addOption(
      new Option('--jobs <count>', 'how many files are read at once')
        .argParser(numberFrom(1, 256))
        .default(availableParallelism(), 'one for each core'),
    );
  return addInputOptions(command);
}
