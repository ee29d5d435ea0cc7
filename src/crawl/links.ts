import { ancestorsOf, attributeOf, type Page, type PageNode, textOf } from '../page/page.ts';
import { findOne } from '../page/path.ts';
import { absoluteAddress } from '../values/address.ts';
import { type Extraction, isDelivered } from '../wrapper/index.ts';

const hasHref = (node: PageNode): boolean => attributeOf(node, 'href') !== undefined;

function webAddress(page: Page, node: PageNode, written = attributeOf(node, 'href')): string | undefined {
  if (!written || written.startsWith('#')) return undefined;
  const address = absoluteAddress(page, node, written.trim());
  return address && /^https?:/.test(address) ? address : undefined;
}

/** The absolute addresses of a page's links. */
export function linksOf(page: Page): string[] {
  return page.nodes.flatMap((node) => webAddress(page, node) ?? []);
}

/** The node that was found as Next, then those around it, from the nearest. */
function nextControl(page: Page, { next }: Extraction): PageNode[] {
  if (!next?.path || !isDelivered(next)) return [];
  const { node } = findOne(page, next.path);
  const inside = page.nodes.slice(node.id + 1, node.end).filter(hasHref);
  return [node, ...(inside.length === 1 ? inside : []), ...ancestorsOf(node)];
}

/** Where the wrapper's Next link leads. Undefined when there is none, or only a script knows. */
export function nextAddress(page: Page, extraction: Extraction): string | undefined {
  const nodes = nextControl(page, extraction);
  const link = nodes.find(hasHref);
  if (link || !nodes[0]) return link && webAddress(page, link);
  // In XML, an address is as often an element's text.
  return page.kind === 'xml' ? webAddress(page, nodes[0], extraction.next?.raw ?? textOf(page, nodes[0])) : undefined;
}

/** Whether Next is there but switched off, as pagers show it on the last page. */
export function isNextDisabled(page: Page, extraction: Extraction): boolean {
  const isDisabled = (node: PageNode): boolean =>
    attributeOf(node, 'disabled') !== undefined ||
    attributeOf(node, 'aria-disabled') === 'true' ||
    /disabled\b(?!:)/i.test(attributeOf(node, 'class') ?? '');
  return nextControl(page, extraction).slice(0, 3).some(isDisabled);
}

/** A link that does nothing, as a last page's Next often is. */
const INERT = /^(?:#|javascript:\s*(?:void\s*\(?0\)?)?;?|return false;?)?$/i;

/** Whether a Next that has no address would still do something in a browser. */
export function isNextScripted(page: Page, extraction: Extraction): boolean {
  const acts = (node: PageNode): boolean =>
    ['button', 'input'].includes(node.tag) ||
    node.attributes.some(({ name, value }) => /^(?:onclick|(?:data-)?href)$/.test(name) && !INERT.test(value.trim()));
  return nextControl(page, extraction).slice(0, 3).some(acts);
}
