import { firstAfter } from '../page/lookups.ts';
import { ancestorsOf, attributeOf, contains, type Page, type PageNode, textLength, textOf } from '../page/page.ts';
import { absolutePath, find } from '../page/path.ts';
import { isControl, numberedPagers, saysDisabled } from '../selectors/pager.ts';
import { absoluteAddress } from '../values/address.ts';
import { type Extraction, isDelivered } from '../wrapper/index.ts';
import { jsonControl } from './json-paging.ts';
import { haveOneShape } from './page-numbers.ts';
import type { ListRegion } from './region.ts';

/** A link or a button that may be a way to other records. */
export interface Control {
  path: string;
  /** Its text or, for an icon, its title. */
  label: string;
  address?: string;
  /** Switched off, or a button that is out of sight. */
  isDisabled: boolean;
  /** It would do something in a browser even with no address. */
  isScripted: boolean;
  /** It has `rel="next"`. */
  isNext?: boolean;
}

export interface Pager {
  numbers: { first: number; last: number; control?: Control }[];
  /** The last number of the label that is marked as this page's. */
  current?: number;
  /** The control after its last number, such as "…". */
  beyond?: Control;
  /** The wrapper's control was found among its numbers. */
  isLabelled: boolean;
}

export interface Controls {
  /** The wrapper's control or, when that is uncertain, its best candidate. */
  next?: Control;
  /** Those near the list, and those elsewhere whose address is like the page's own. */
  controls: Control[];
  pagers: Pager[];
}

/** How many controls on either side of the list are near it. */
const NEAR = 40;
const LONGEST_LABEL = 60;
const MOST_PAGERS = 6;
/** A link that does nothing, as a last page's Next often is. */
const INERT = /^(?:#(?:top)?|javascript:\s*(?:void\s*\(?0\)?)?;?|return false;?)?$/i;

export function webAddress(page: Page, node: PageNode, written = attributeOf(node, 'href')): string | undefined {
  if (!written || written.startsWith('#')) return undefined;
  const address = absoluteAddress(page, node, written.trim());
  return address && /^https?:/.test(address) ? address : undefined;
}

const acts = (node: PageNode): boolean =>
  ['button', 'input'].includes(node.tag) ||
  node.attributes.some(({ name, value }) => /^(?:onclick|(?:data-)?href)$/.test(name) && !INERT.test(value.trim()));

function labelOf(page: Page, node: PageNode): string {
  const titles = ['aria-label', 'title', 'value'].map((name) => attributeOf(node, name));
  return (textLength(node) ? textOf(page, node) : (titles.find(Boolean) ?? '')).slice(0, LONGEST_LABEL);
}

/** The paging controls of a page. `isShown` is the browser's word on a node, where there is one. */
export function controlsOf(
  page: Page,
  { next }: Extraction,
  region: ListRegion,
  isShown: (node: PageNode) => boolean,
): Controls {
  const all = page.nodes.filter((node) => isControl(node) && !region.holds(node));
  const inside = (node: PageNode): PageNode[] => all.slice(firstAfter(all, node.id - 1), firstAfter(all, node.end - 1));

  function describe(node: PageNode): Control {
    // An item of a pager carries its link's state, and the whole pager does not.
    const nest = [node, ...ancestorsOf(node).slice(0, 2)].filter((at) => at === node || inside(at).length <= 1);
    const address = webAddress(page, node);
    return {
      path: absolutePath(page, node),
      label: labelOf(page, node),
      address,
      // A page that scrolls without end hides its pager, whose links still work.
      isDisabled: nest.some(saysDisabled) || (!address && !isShown(node)),
      isScripted: nest.some(acts),
      ...(/\bnext\b/i.test(attributeOf(node, 'rel') ?? '') && { isNext: true }),
    };
  }

  /** What a user would press for a labelled node: the link or button around it, or the only one in it. */
  function controlAt(node: PageNode): Control {
    const [only, ...others] = inside(node);
    const pressed = only && !others.length ? only : ([node, ...ancestorsOf(node).slice(0, 3)].find(isControl) ?? node);
    const control = describe(pressed.tag === '#text' ? (pressed.parent as PageNode) : pressed);
    // In a feed, an address is as often an element's text.
    if (page.kind !== 'html') control.address ??= webAddress(page, node, next?.raw ?? textOf(page, node));
    return control;
  }

  const path = next && (isDelivered(next) ? next.path : next.status === 'uncertain' && next.candidates[0]?.path);
  const labelled = path ? find(page, path)[0]?.node : undefined;
  const after = firstAfter(all, region.last?.id ?? labelled?.id ?? page.nodes.length);
  const near = all.slice(Math.max(0, after - NEAR), after + NEAR);
  const isPageLink = (node: PageNode): boolean => haveOneShape(webAddress(page, node) ?? '', page.url ?? '-');
  const far = all.filter((node) => !near.includes(node) && isPageLink(node)).slice(-NEAR);

  const pagers = numberedPagers(page, region.holds).map(({ box, numbers, current }): Pager => {
    const described = numbers.map(({ first, last, control }) => ({
      first,
      last,
      control: control && describe(control),
    }));
    const beyond = inside(box).find(({ id }) => id >= (numbers.at(-1)?.item.end ?? 0));
    return {
      numbers: described,
      current: (current ?? described.find(({ control }) => control?.address && control.address === page.url))?.last,
      beyond: beyond && describe(beyond),
      isLabelled: numbers.some(({ item }) => labelled && contains(item, labelled)),
    };
  });
  return {
    next: jsonControl(page, next) ?? (labelled && controlAt(labelled)),
    controls: [...near, ...far].map(describe),
    pagers: pagers.sort((a, b) => Number(b.isLabelled) - Number(a.isLabelled)).slice(0, MOST_PAGERS),
  };
}
