import { nodesByTag } from '../../page/lookups.ts';
import { type PageNode, textLength } from '../../page/page.ts';
import { readTarget } from '../../page/shown-text.ts';
import { ratio } from '../../text/likeness.ts';
import { loneColumns } from '../cells.ts';
import { unitsOf } from '../evidence/texts.ts';
import type { Search } from '../query.ts';
import { checkRule } from '../rules.ts';

const LONGEST_SUBTREE = 4;
const MOST_FOUND = 1000;

function endsIn(node: PageNode | null, tags: string[]): boolean {
  return tags.length === 0 || (node?.tag === tags.at(-1) && endsIn(node?.parent ?? null, tags.slice(0, -1)));
}

/**
 * FleXipy's subtree search: `//tbody/tr/td/h1`, shortened from the top until it finds text that passes the rules.
 * If none does, the longest form that finds any text counts. Its distance is 0.
 */
export const subtreeSearch: Search = (query, { example }) => {
  const { page, slot } = query;
  const tags = example.path
    .split('/')
    .map((segment) => /name\(\)='(.*)'/.exec(segment)?.[1] ?? segment.replace(/\[.*/, '').replace('text()', '#text'));
  const pool = nodesByTag(page, tags.at(-1) as string).filter(
    (node) => example.attribute || !example.value || textLength(node),
  );
  const passes = (node: PageNode): boolean =>
    slot.rules.every((rule) => checkRule(rule, readTarget(page, { node, attribute: example.attribute }), node));
  // Shortened to nothing it is `//*`, and only the texts of about the right length are worth the rules' time.
  const isAboutAsLong = (node: PageNode): boolean => ratio(textLength(node), example.signature.length) > 0.6;
  let nearest: PageNode[] = [];
  for (let length = LONGEST_SUBTREE; length >= 0; length--) {
    const fitting = length
      ? pool.filter((node) => endsIn(node, tags.slice(-length)))
      : unitsOf(page).filter(isAboutAsLong);
    const found = fitting.slice(0, MOST_FOUND);
    const isDone = found.some(passes);
    if (isDone || (length && !nearest.length)) nearest = found;
    if (isDone) break;
  }
  return loneColumns(
    query,
    nearest.map((node) => ({ node, attribute: example.attribute, nearness: 1 })),
  );
};
