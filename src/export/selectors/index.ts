import { HOP, isJsonPath, type Locator, type RecordLocator } from '../../wrapper/index.ts';
import { printCss } from './css.ts';
import { Inexpressible } from './inexpressible.ts';
import { toAttribute, union, xpathsOf } from './xpath.ts';

export interface CopiedSelector {
  /** Null when the language has no way to say it. The notes then say why. */
  text: string | null;
  notes: string[];
}

const CONTAINS_NOTE =
  ':contains is jQuery’s, also known to Scrapy and Cheerio, and matches any text that holds the caption.';

function cssOf(locator: Locator, record?: RecordLocator): CopiedSelector {
  const css = printCss(locator, record);
  const text = locator.xpath.startsWith('.') ? css.replace(/(^|, )(?=[>+~]|$)/g, '$1:scope ').trim() : css;
  const attribute = locator.attribute ? [`The value is the element’s ${locator.attribute} attribute.`] : [];
  return { text, notes: [...(css.includes(':contains(') ? [CONTAINS_NOTE] : []), ...attribute] };
}

function xpathOf(locator: Locator, record?: RecordLocator): CopiedSelector {
  const hops = locator.xpath.includes(HOP);
  const xpaths = hops ? [locator.xpath] : xpathsOf(locator, { record });
  return {
    text: union(xpaths.map((xpath) => toAttribute(xpath, locator))),
    notes: hops ? [`${HOP.trim()} enters a frame or a shadow root, which no single XPath can.`] : [],
  };
}

/** A column's JSONPath follows its list's, since other tools know no `@` outside a filter. */
function jsonPathOf(language: string, { xpath }: Locator, record?: RecordLocator): CopiedSelector {
  if (language !== 'jsonpath') return { text: null, notes: ['This selector reads JSON, so it is a JSONPath.'] };
  if (!isJsonPath(xpath)) return { text: null, notes: ['This selector reads the page’s elements, and no JSON.'] };
  const start = record && isJsonPath(record.xpath) ? record.xpath : '$';
  return { text: xpath.replace(/^@/, () => start), notes: [] };
}

/** A locator to paste elsewhere. For a slot of a list, `record` keeps it from reaching into the next record. */
export function selectorAs(
  language: 'xpath' | 'css' | 'jsonpath',
  locator: Locator,
  record?: RecordLocator,
): CopiedSelector {
  if (language === 'jsonpath' || isJsonPath(locator.xpath)) return jsonPathOf(language, locator, record);
  try {
    return (language === 'css' ? cssOf : xpathOf)(locator, record);
  } catch (error) {
    if (!(error instanceof Inexpressible)) throw error;
    return { text: null, notes: [`This selector cannot be copied in that form, because ${error.message}.`] };
  }
}
