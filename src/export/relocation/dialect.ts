import { AS_STRING, ENDING, parseSelector } from '../../import/select.ts';
import { HOP, type Locator, locatorOf, stepsOf } from '../../wrapper/index.ts';
import { selectorAs } from '../selectors/index.ts';

export type Language = 'css' | 'xpath' | 'scrapy';

/** How a user wrote a selector, so that its correction can stand in its place. */
export interface Dialect {
  language: Language;
  /** The ways to write a locator so, the closest first. */
  print(locator: Locator): string[];
}

const LANGUAGE_PREFIX = /^(?:xpath|css)(?:=|:(?!:))\s*/;
/** Browsers have no `:contains`, and Scrapy reads these two only in their simplest forms. */
const CONTAINS = /:contains\(/;
const BEYOND_SCRAPY = /:has\(|:not\([^)]*[\s(]/;

/** The locator of the element whose text a locator selects, or else the same one. */
function withoutTextStep(locator: Locator): Locator {
  const steps = stepsOf(locator);
  const last = steps?.at(-1);
  return steps && last?.tag === '#text' && last.axis === 'child'
    ? locatorOf(steps.slice(0, -1), locator.xpath.startsWith('.') ? 'record' : 'page')
    : locator;
}

function printXPath(written: string, locator: Locator): string[] {
  const { text } = selectorAs('xpath', locator);
  if (text === null || locator.xpath.includes(HOP)) return [];
  const inner = written.replace(AS_STRING, '$1');
  const isElement = !locator.attribute && withoutTextStep(locator) === locator;
  const own = isElement && /\/text\(\)(?:\[\d+\])?$/.test(inner) ? [`${text}/text()`, `${text}//text()`] : [text];
  const paths = inner.endsWith('//text()') ? own.toReversed() : own;
  return paths.map((path) => (inner === written ? path : `${written.slice(0, written.indexOf('('))}(${path})`));
}

function printCss(written: string, locator: Locator): string[] {
  const { text } = selectorAs('css', locator);
  return text === null || (CONTAINS.test(text) && !CONTAINS.test(written)) ? [] : [text];
}

function printScrapy(written: string, locator: Locator): string[] {
  const { text } = selectorAs('css', withoutTextStep(locator));
  if (text === null || BEYOND_SCRAPY.test(text)) return [];
  const endings = locator.attribute ? [`::attr(${locator.attribute})`] : ['::text', ' ::text'];
  return (/\s::text$/.test(written) ? endings.toReversed() : endings).map((ending) =>
    text.replace(/(?<=\S)(?=, |$)/g, () => ending),
  );
}

const PRINTERS = { css: printCss, xpath: printXPath, scrapy: printScrapy };

export function dialectOf(written: string): Dialect {
  const { selector, isXPath } = parseSelector(written);
  const [prefix = ''] = LANGUAGE_PREFIX.exec(written.trim()) ?? [];
  const language = isXPath ? 'xpath' : ENDING.test(selector) ? 'scrapy' : 'css';
  return { language, print: (locator) => PRINTERS[language](selector, locator).map((text) => prefix + text) };
}
