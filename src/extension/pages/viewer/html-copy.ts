import { attributeOf, type Page, type PageNode, rawOf } from '../../../page/page.ts';
import type { Link } from './stage.ts';

const words = (list: string): Set<string> => new Set(list.split(/\s+/));

/** Elements that can neither run nor load anything, given these attributes alone. Any other is shown as a span. */
const TAGS = words(`a abbr address article aside b bdi bdo big blockquote br button caption center cite code col
  colgroup dd del dfn div dl dt em fieldset figcaption figure font footer h1 h2 h3 h4 h5 h6 header hr i img ins kbd
  label legend li main mark nav ol p pre q s samp section small span strike strong sub sup table tbody td tfoot th
  thead time tr tt u ul var wbr`);
const ATTRIBUTES = words(`align alt bgcolor border cellpadding cellspacing color colspan dir face height hidden lang
  rowspan size start style valign width`);
const BLOCKS = words('html body form details summary dialog');
const UNSHOWN = words('head script style noscript template svg');
/** A style that could name an address, even in escapes. */
const FETCHES = /url\(|image|\\/i;

const STYLE = `
  html { color: #111; background: #fff; font: 15px/1.45 system-ui, sans-serif }
  body { margin: 20px; overflow-wrap: break-word }
  a { color: #1d55b0; text-decoration: underline }
  img { max-width: 100% }
  img:not([src]) { display: inline-block; min-width: 24px; min-height: 24px; background: #edf1f1; outline: 1px dashed #87969a }
  .headers { display: grid; grid-template-columns: max-content 1fr; gap: 2px 0; padding-bottom: 14px; border-bottom: 1px solid #d8dfe0 }
  .headers dt { color: #52646a }
  .headers dd { margin-left: 16px }`;

/** Builds a harmless likeness of a page or mail, node by node: none of its markup is ever parsed here. */
export function copyHtml(page: Page, link: Link, into: Document): void {
  function copy(node: PageNode): Node {
    if (node.tag === '#text') return link(into.createTextNode(rawOf(page, { node })), { node });
    const element = link(into.createElement(TAGS.has(node.tag) ? node.tag : BLOCKS.has(node.tag) ? 'div' : 'span'), {
      node,
    });
    for (const { name, value } of node.attributes) {
      const isEmbedded = name === 'src' && node.tag === 'img' && value.startsWith('data:image/');
      if (name === 'style')
        element.style.cssText = value
          .split(';')
          .filter((rule) => !FETCHES.test(rule))
          .join(';');
      else if (ATTRIBUTES.has(name) || isEmbedded) element.setAttribute(name, value);
    }
    if (attributeOf(node, 'id') === 'mail-headers') element.className = 'headers';
    let end = node.rawStart;
    for (const child of node.children) {
      // The index leaves out the blanks between nodes.
      if (child.rawStart > end) element.append(page.raw.slice(end, child.rawStart));
      if (!UNSHOWN.has(child.tag)) element.append(copy(child));
      end = child.rawEnd;
    }
    if (node.rawEnd > end) element.append(page.raw.slice(end, node.rawEnd));
    return element;
  }
  into.documentElement.lang = 'en';
  into.title = 'Document';
  into.head.appendChild(into.createElement('style')).textContent = STYLE;
  into.body.replaceChildren(...page.root.children.map(copy));
}
