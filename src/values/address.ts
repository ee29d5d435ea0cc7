import { perPage } from '../page/derived.ts';
import { nodesByTag } from '../page/lookups.ts';
import { ancestorsOf, attributeOf, type Page, type PageNode, type Target } from '../page/page.ts';
import { addressIn, imageAddress } from './image.ts';
import { LINK_ATTRIBUTES } from './patterns.ts';

export const isLink = ({ attribute }: Target): boolean => LINK_ATTRIBUTES.includes(attribute ?? '');

const resolve = (address: string | undefined, base: string | undefined): string | undefined =>
  address !== undefined && URL.canParse(address, base) ? new URL(address, base).href : undefined;

const documentOf = (node: PageNode): PageNode | undefined => ancestorsOf(node).find(({ tag }) => tag === '#document');

const pageBase = perPage((page) => {
  const bases = page.kind === 'html' ? nodesByTag(page, 'base') : [];
  const base = bases.find((node) => attributeOf(node, 'href') !== undefined && documentOf(node) === page.root);
  return resolve(base && attributeOf(base, 'href'), page.url) ?? page.url;
});

function baseOf(page: Page, node: PageNode): string | undefined {
  if (page.kind !== 'html') {
    const bases = [node, ...ancestorsOf(node)].map((at) => attributeOf(at, 'xml:base'));
    return bases.reduceRight((outer, base) => resolve(base, outer) ?? outer, page.url);
  }
  const document = documentOf(node);
  return document?.parent ? page.dom.domOf(document).baseURI : pageBase(page);
}

/** The absolute form of an address that stands at this node. */
export function absoluteAddress(page: Page, node: PageNode, address: string): string | undefined {
  return resolve(address, baseOf(page, node));
}

/** The address that a link attribute stands for. An image's `src` stands for its largest real source. */
export function addressOf(page: Page, { node, attribute = '' }: Target): string {
  const real = attribute === 'src' && node.tag === 'img' ? imageAddress(page, node) : undefined;
  return real ?? addressIn(node, attribute);
}
