import { mean, spread } from '../../../common/collections.ts';
import { nestOf } from '../../../page/leaves.ts';
import { ancestorsOf, isElement, type Page, type PageNode } from '../../../page/page.ts';
import { Trait } from '../../../page/traits.ts';
import type { ListSignature } from '../../../wrapper/index.ts';
import { ANCESTOR_DECAY, cosine, vectorOf } from '../../evidence/names.ts';
import { hadText } from '../../evidence/sketch.ts';
import { hashOfText } from '../../evidence/texts.ts';
import { firstLeaves, isNamedAdvert } from '../furniture.ts';
import { leavesIn, nodesOf } from '../likeness.ts';
import { lengthOf, type Row } from '../record.ts';
import type { Mapping } from './mapping.ts';
import { rounded } from './profile.ts';
import { capped, signalsOf } from './signal.ts';

const REACH = { ancestors: 8, siblings: 6, descendants: 40, records: 10 };

/** A card that is wrapped in one link has many texts in it, and so none that is a link by itself. */
const isWholeLink = (leaf: PageNode): boolean => nestOf(leaf).some(({ tag }) => tag === 'a');

/** XMLMiner's signature of the instance node: the names of itself, its ancestors, its siblings and its descendants. */
export function listSignatureOf(page: Page, rows: Row[]): Omit<ListSignature, 'surroundings'> {
  const row = rows[rows.length >> 1] as Row;
  const [node] = row;
  const above = ancestorsOf(node).filter(isElement).slice(0, REACH.ancestors);
  const siblings = (node.parent as PageNode).children.slice(0, REACH.siblings).filter(({ tag }) => tag !== node.tag);

  const sample = spread(rows, REACH.records);
  // In XML, attributes are values as much as texts are.
  const attributesOf = (each: Row): string[] =>
    page.kind === 'xml' ? nodesOf(page, each).flatMap(({ attributes }) => attributes.map(({ value }) => value)) : [];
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

/** Some records beside what the list was like: what a signal measures. */
export interface ListComparison {
  readonly page: Page;
  readonly rows: Row[];
  /** One of the list's locators finds them. */
  readonly strict: boolean;
  readonly was: ListSignature;
  readonly now: ReturnType<typeof listSignatureOf>;
  readonly mapping: Mapping;
}

/** A mean over the slots, in which one that most records lacked counts for less. */
function overSlots({ mapping }: ListComparison, measure: (slot: Mapping[number]) => number): number {
  const weightOf = ({ slot }: Mapping[number]): number => slot.profiles?.[0]?.filled ?? 1;
  return mean(mapping, (each) => weightOf(each) * measure(each)) / (mean(mapping, weightOf) || 1);
}

/** The share of the values that stood on the labelled page outside its list. */
function boilerplate({ mapping, was: { texts } }: ListComparison): number {
  const values = mapping
    .flatMap(({ ranked: [best] }) => best?.column.values ?? [])
    .filter(({ attribute }) => !attribute);
  return texts ? mean(values, ({ text }) => hadText({ texts }, hashOfText(text))) : 0;
}

const signal = signalsOf<ListComparison>();

export const LIST_SIGNALS = {
  foundBySelector: signal('structure', 4, 'is found by the stored selector', ({ strict }) => strict),
  sameTag: signal('structure', 0.5, 'has the same tag as before', ({ was, now }) => was.tag === now.tag),
  sameNames: signal('structure', 1, 'has the same names in the page’s code', ({ was, now }) =>
    cosine(was.self, now.self),
  ),
  namesAbove: signal('structure', 1.5, 'is in a section with the same names', ({ was, now }) =>
    cosine(was.ancestors, now.ancestors),
  ),
  namesBeside: signal('structure', 0.5, 'has neighbours with the same names', ({ was, now }) =>
    cosine(was.siblings, now.siblings),
  ),
  namesWithin: signal('structure', 1.5, 'has parts with the same names', ({ was, now }) =>
    cosine(was.descendants, now.descendants),
  ),
  inMargin: signal('structure', -4, 'is in a menu, a sidebar or a footer', ({ was, now }) => now.margin && !was.margin),
  hidden: signal('structure', -3, 'is hidden', ({ rows }) =>
    mean(spread(rows, 5), ([node]) => Boolean(node.traits & Trait.hidden)),
  ),
  adverts: signal('structure', -4, 'is marked as advertising', ({ rows, strict }) =>
    strict ? 0 : mean(spread(rows, 5), ([node]) => isNamedAdvert(node.parent as PageNode) || isNamedAdvert(node)),
  ),
  manyRecords: signal(
    'structure',
    3,
    ({ rows }) => `has ${rows.length} records of one build`,
    ({ rows, strict }) => (strict ? 0.7 : capped(Math.log(rows.length), Math.log(30))),
  ),
  muchOfThePage: signal('text', 3, 'is a large part of the page', ({ page, rows }) =>
    Math.sqrt((mean(spread(rows, 20), lengthOf) * rows.length) / (page.text.length + 1)),
  ),
  otherLength: signal('text', -3, 'has records of another length', ({ was, now }) =>
    capped(Math.abs(was.length - now.length) - 0.3, 2),
  ),
  fewerParts: signal('structure', -3, 'has records with fewer parts', ({ was, now }) =>
    capped(was.parts - now.parts - 0.2, 1.2),
  ),
  onlyLinks: signal('structure', -8, 'is all links, as a menu is', ({ was, now }) =>
    capped(now.links - Math.max(was.links, 0.6), 0.35),
  ),
  lostImages: signal('structure', -1.5, 'has no pictures', ({ was, now }) => capped(was.images - now.images, 1)),
  farMore: signal('structure', -2, 'has far more records', ({ was, now, strict }) =>
    strict ? 0 : capped(now.count - Math.max(was.count, Math.log(10)) - 1, 2),
  ),
  slotsFound: signal('text', 6, 'has a column for each slot', (it) => overSlots(it, ({ gone }) => 1 - gone)),
  slotsFit: signal('text', 6, 'has values like the labelled ones', (it) =>
    overSlots(it, ({ ranked: [best] }) => capped((best?.odds ?? -9) + 4, 16)),
  ),
  boilerplate: signal('text', -6, 'stood on the labelled page too, outside the list', boilerplate),
  /** The odds of any records against the list's being gone. */
  always: signal('text', -11, '', () => 1),
};
