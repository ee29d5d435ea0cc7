import { perPage } from '../page/derived.ts';
import { nodesByTag } from '../page/lookups.ts';
import { attributeOf, type Page, type PageNode, type Target } from '../page/page.ts';
import { PLACEHOLDER_IMAGE } from '../text/lexicon/placeholders.ts';
import { allMatches, PATTERNS } from './cleaned.ts';
import { BACKGROUND_ATTRIBUTES, IMAGE_ATTRIBUTES } from './patterns.ts';

/** The address in an attribute. Of a `srcset`, the largest. */
export function addressIn(node: PageNode, attribute: string): string {
  const value = attributeOf(node, attribute)?.trim() ?? '';
  if (!attribute.endsWith('srcset')) return value;
  const sources = allMatches(PATTERNS.source, value);
  return sources.sort((a, b) => Number(b[2] ?? 1) - Number(a[2] ?? 1))[0]?.[1] ?? '';
}

const isReal = (address: string | undefined): boolean => Boolean(address && !address.startsWith('data:'));

const ownAddress = (node: PageNode): string | undefined =>
  IMAGE_ATTRIBUTES.map((name) => addressIn(node, name)).find(isReal);

/** The address in an image's `<picture>`: that of a source for every screen, else the first. */
function sourceAddress({ parent }: PageNode): string | undefined {
  const sources = parent?.tag === 'picture' ? parent.children.filter(({ tag }) => tag === 'source') : [];
  return [...sources.filter((source) => !attributeOf(source, 'media')), ...sources].map(ownAddress).find(isReal);
}

/** The addresses that stand in for different pictures. */
const standIns = perPage((page): Set<string | undefined> => {
  const firstSources = new Map<string | undefined, string>();
  const found = new Set<string | undefined>();
  for (const image of nodesByTag(page, 'img')) {
    const [own, source] = [ownAddress(image), sourceAddress(image)];
    if (source && !firstSources.has(own)) firstSources.set(own, source);
    else if (source && firstSources.get(own) !== source) found.add(own);
  }
  return found;
});

/** An image's largest real source. Its `<picture>` is asked when it has only a placeholder. */
export function imageAddress(page: Page, image: PageNode): string | undefined {
  const [own, source] = [ownAddress(image), sourceAddress(image)];
  return source && (!own || PLACEHOLDER_IMAGE.test(own) || standIns(page).has(own)) ? source : own;
}

/** The address of the image that a `style` attribute gives as a background. */
export function backgroundIn(style: string): string | undefined {
  const [, double, single, bare] = PATTERNS.background.exec(style) ?? [];
  return (double ?? single ?? bare)?.trim().replace(/\\(.)/g, '$1');
}

/** A node's background image, which may still be waiting in a lazy loader's attribute. */
export function backgroundAddress(node: PageNode): string | undefined {
  const waiting = BACKGROUND_ATTRIBUTES.map((name) => addressIn(node, name).replace(/^url\(['"]?(.*?)['"]?\)$/, '$1'));
  return [...waiting.filter((address) => /[./]/.test(address)), backgroundIn(attributeOf(node, 'style') ?? '')].find(
    isReal,
  );
}

/** Where the address stands of the picture that a node is: an image, a `<picture>` or a box with a background. */
export function imageTarget(node: PageNode): Target | undefined {
  const image = node.tag === 'picture' ? node.children.find(({ tag }) => tag === 'img') : node;
  if (image?.tag === 'img') {
    const attribute = ['src', ...IMAGE_ATTRIBUTES].find((name) => attributeOf(image, name));
    return attribute ? { node: image, attribute } : undefined;
  }
  const attribute = [...BACKGROUND_ATTRIBUTES, 'style'].find((name) => attributeOf(node, name));
  return backgroundAddress(node) ? { node, attribute } : undefined;
}
