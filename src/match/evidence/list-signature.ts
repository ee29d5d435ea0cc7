import { mean, spread } from '../../common/collections.ts';
import { firstLeaves, leavesIn, nodesOf } from '../../page/builds.ts';
import { nestOf } from '../../page/leaves.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { ancestorsOf, isElement } from '../../page/page.ts';
import type { Row } from '../../page/rows.ts';
import { lengthOf } from '../../page/rows.ts';
import { Trait } from '../../page/traits.ts';
import type { ListSignature } from '../../wrapper/index.ts';
import { ANCESTOR_DECAY, vectorOf } from './names.ts';
import { rounded } from './profile.ts';

const REACH = { ancestors: 8, siblings: 6, descendants: 40, records: 10 };

/** A card that is wrapped in one link has many texts in it, and so none that is a link by itself. */
const isWholeLink = (leaf: PageNode): boolean => nestOf(leaf).some(({ tag }) => tag === 'a');

/** XMLMiner's signature of the instance node: the names of itself, its ancestors, its siblings and its descendants. */
export function listSignatureOf(page: Page, rows: readonly Row[]): Omit<ListSignature, 'surroundings'> {
  const row = rows[rows.length >> 1] as Row;
  const [node] = row;
  const above = ancestorsOf(node).filter(isElement).slice(0, REACH.ancestors);
  const siblings = (node.parent as PageNode).children.slice(0, REACH.siblings).filter(({ tag }) => tag !== node.tag);

  const sample = spread(rows, REACH.records);
  // In XML, attributes are values as much as texts are.
  const attributesOf = (each: Row): string[] =>
    page.cues.attributes ? nodesOf(page, each).flatMap(({ attributes }) => attributes.map(({ value }) => value)) : [];
  return {
    tag: node.tag,
    self: vectorOf(page, [node]),
    ancestors: vectorOf(page, above, ANCESTOR_DECAY),
    siblings: vectorOf(page, siblings),
    descendants: vectorOf(page, nodesOf(page, row).slice(1, REACH.descendants)),
    length: rounded(mean(sample, (each) => Math.log(lengthOf(each) + attributesOf(each).join('').length + 1))),
    count: rounded(Math.log(rows.length)),
    parts: rounded(mean(sample, (each) => Math.log(leavesIn(page, each) + attributesOf(each).length + 1))),
    links: rounded(mean(sample, (each) => mean(firstLeaves(page, each), isWholeLink))),
    images: rounded(mean(sample, (each) => nodesOf(page, each).some(({ tag }) => tag === 'img'))),
    margin: Boolean(node.traits & Trait.margin),
  };
}
