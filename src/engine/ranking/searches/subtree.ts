import { type PageNode, textLength } from '../../page/page.ts';
import { nodesByTag } from '../../selectors/locate.ts';
import type { Search } from '../inquiry.ts';

const LONGEST_SUBTREE = 4;
const MOST_FOUND = 1000;

function endsIn(node: PageNode | null, tags: string[]): boolean {
  return tags.length === 0 || (node?.tag === tags.at(-1) && endsIn(node?.parent ?? null, tags.slice(0, -1)));
}

/** FleXipy's subtree search: `//tbody/tr/td/h1`, shortened from the top until it finds text. Its distance is 0. */
export const subtreeSearch: Search = ({ page }, { example }) => {
  const tags = example.path
    .split('/')
    .map((segment) => /name\(\)='(.*)'/.exec(segment)?.[1] ?? segment.replace(/\[.*/, '').replace('text()', '#text'));
  const pool = nodesByTag(page, tags.at(-1) as string).filter(
    (node) => example.attribute || !example.value || textLength(node),
  );
  for (let length = LONGEST_SUBTREE; length > 0; length--) {
    const found = pool.filter((node) => endsIn(node, tags.slice(-length)));
    if (found.length)
      return found.slice(0, MOST_FOUND).map((node) => ({ node, attribute: example.attribute, nearness: 1 }));
  }
  return [];
};
