import { mean } from '../common/collections.ts';
import { areNested } from '../match/cells.ts';
import { agreementUnder, metadataOf, TITLE_KEY } from '../match/evidence/metadata.ts';
import { lookAlikesOf, placeOf } from '../match/evidence/place.ts';
import { termsOf } from '../match/evidence/prices.ts';
import type { Cell } from '../match/query.ts';
import { textsOf } from '../match/searches/prose.ts';
import { outermost } from '../page/leaves.ts';
import type { Page, PageNode } from '../page/page.ts';
import { ancestorsOf, isElement, textLength } from '../page/page.ts';
import { isWholePage } from '../page/rows.ts';
import { isGlued, UNREAD } from '../page/shown-text.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import { classTraits } from '../page/traits.ts';
import { formatOf } from '../text/formats.ts';
import { hash } from '../text/hash.ts';
import type { Example, Signature } from '../wrapper/index.ts';
import { KEPT } from '../wrapper/index.ts';

const MOST_HOMES = 4;

/** What stood around a labelled value, by which another page's value is checked. */
export function contextOf(page: Page, cell: Cell, values: Cell[]): Partial<Example> {
  const { tagClass, counts } = tagClassesOf(page);
  const hashOf = ({ id }: PageNode): number => tagClass[id] as number;
  const { node, row, text, attribute } = cell;
  const above = isWholePage(row)
    ? ancestorsOf(outermost(node)).filter((each) => each.depth > 2 && isElement(each))
    : [];
  const parts = attribute ? [] : page.nodes.slice(node.id + 1, node.end);
  const styleTraits = ({ traits, parent, classes }: PageNode): number =>
    traits & ~(parent as PageNode).traits & ~classTraits(classes.join(' '));
  const unread = parts.filter((part) => isElement(part) && textLength(part) && styleTraits(part) & UNREAD);
  return {
    homes: above
      .map(hashOf)
      .filter((each) => counts.get(each) === 1)
      .slice(0, MOST_HOMES),
    place: placeOf(page, cell),
    lookAlikes: lookAlikesOf(page, cell, values),
    ...(formatOf(text) === 'price' && { terms: [...new Set(termsOf(page, cell).map(hash))].slice(0, KEPT.rejections) }),
    ...(values.some((each) => !each.attribute && isGlued(page, each.node)) && { isGlued: true }),
    ...(unread.length && { unread: [...new Set(unread.map(hashOf))].slice(0, KEPT.rejections) }),
  };
}

export function seriesOf(page: Page, cells: Cell[]): Signature['series'] {
  const [longest = []] = textsOf(page);
  const isLongest = mean(longest, (node) => cells.some((cell) => areNested(cell, { node }))) > 0.5;
  return { count: cells.length, length: cells.reduce((sum, { text }) => sum + text.length, 0), isLongest };
}

/** A key that says something else than the value on one labelled page is not trusted on any. */
export function withoutStaleKeys(page: Page, example: Example, { text }: Cell): Example {
  const holds = (key: string): boolean =>
    key === TITLE_KEY || !metadataOf(page).has(key) || agreementUnder(page, key, text) > 0;
  return { ...example, signature: { ...example.signature, metadata: example.signature.metadata.filter(holds) } };
}
