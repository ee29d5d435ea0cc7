import { InputError } from '../common/errors.ts';
import { namespaceAdvice } from '../page/namespaces.ts';
import { attributeOf, type Page, type PageNode, type Target, textLength } from '../page/page.ts';
import { find } from '../page/path.ts';
import { quote } from '../text/phrases.ts';
import { LIMITS } from '../wrapper/index.ts';
import { cssAsXPath } from './css-xpath.ts';

/** The elements under `from` that a CSS selector matches. Handed in, so that the engine carries no CSS library. */
export type CssMatcher = (page: Page, selector: string, from: PageNode) => PageNode[];

/** Quoted text, escapes and an attribute's unquoted value, in which any sign may stand. */
const LITERALS = /'[^']*'|"[^"]*"|\\.|=[^\]]*/g;
/** What CSS never has: a slash, an at sign, a lone dot, a leading bracket or function, an axis or a position. */
const XPATH = /[/@]|^(?:\.\.?$|[\w-]*\()|(?:sibling|self|ancestor|descendant|parent|child|following)::|\[\d+\]/;
/** Scrapy's endings, which say what to read from the element. */
export const ENDING = /\s*::(?:text|attr\(\s*['"]?([^'")\s]+)['"]?\s*\))$/;
/** For `dt:first + dd`, the CSS library gives the sibling of every `dt`. */
export const SIBLING_OF_POSITION = /:(?:first|last|(?:eq|nth|lt|gt)\([^)]*\))\s*[+~]/;
/** These only turn the node into text. */
export const AS_STRING = /^(?:normalize-space|string)\((.+)\)$/s;

function selectCss(page: Page, selector: string, from: PageNode, css: CssMatcher | undefined): Target[] {
  if (!css) throw new InputError(`${selector} is CSS, and only XPath can be used here.`);
  const [ending, attribute] = ENDING.exec(selector) ?? [];
  const elements = selector.replace(ENDING, '');
  const xpath = SIBLING_OF_POSITION.test(elements) && cssAsXPath(page, elements);
  const nodes = xpath
    ? find(page, xpath, from).map(({ node }) => node)
    : /^(?::scope)?$/.test(elements)
      ? [from]
      : css(page, elements, from);
  if (!ending || attribute || /^\s/.test(ending)) return nodes.map((node) => ({ node, attribute }));
  // `::text` leaves out what the element's children say, such as a caption.
  return nodes.flatMap((node) => node.children.filter(({ tag }) => tag === '#text').map((text) => ({ node: text })));
}

/** `xpath:` or `css:` in front settles a selector's language. */
export function parseSelector(written: string): { selector: string; isXPath: boolean } {
  const [, language, selector = ''] = /^(?:(xpath|css)(?:=|:(?!:)))?\s*(.*)$/s.exec(written.trim()) ?? [];
  const isXPath = language ? language === 'xpath' : XPATH.test(selector.replace(ENDING, '').replace(LITERALS, ''));
  return { selector, isXPath };
}

/** Says that a selector, or a chain of them, finds nothing, and why if that is known. */
export function findsNothing(page: Page, written: string | string[]): string {
  const steps = [written].flat().map(parseSelector);
  const advice = steps.map(({ selector, isXPath }) => isXPath && namespaceAdvice(page, selector)).find(Boolean);
  return `${steps.map(({ selector }) => selector).join(' ')} finds no value in this page.${advice || ''}`;
}

/** What an XPath or a CSS selector finds from a node, in page order. */
export function selectAny(page: Page, written: string, from: PageNode, css?: CssMatcher): Target[] {
  if (written.length > LIMITS.selectorLength) {
    throw new InputError(`The selector ${quote(written)} is over the limit of ${LIMITS.selectorLength} characters.`);
  }
  const { selector, isXPath } = parseSelector(written);
  const targets = isXPath ? find(page, selector.replace(AS_STRING, '$1'), from) : selectCss(page, selector, from, css);
  // An element outlasts markup added inside it, where its only text node does not.
  return targets.map((target) => {
    const { tag, parent } = target.node;
    return tag === '#text' && parent?.children.length === 1 ? { node: parent } : target;
  });
}

export const hasValue = ({ node, attribute }: Target): boolean =>
  attribute ? Boolean(attributeOf(node, attribute)?.trim()) : textLength(node) > 0;
