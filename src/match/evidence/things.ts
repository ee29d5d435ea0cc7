import { follow, isItem, isScalar, jsonOf, keyedOf, lineTo, segmentTo, topOf } from '../../page/json.ts';
import { attributeOf, type Page, type PageNode, textOf } from '../../page/page.ts';
import { ANY_THINGS_KEY, FORMER_PRICE_TYPE, NAME_KEY } from '../../text/lexicon/json-keys.ts';
import { overlap } from '../../text/likeness.ts';
import type { Keys } from '../../wrapper/index.ts';
import { differenceOf, keyStems, keysIn, MOST_KEPT, plainKey, trailOf } from './keys.ts';

/** The share of their keys by which two things of unrelated classes are of one kind. */
const SAME_KIND = 0.75;

const classOf = (node: PageNode): string | undefined => attributeOf(node, 'class');

/** An object with a class or a name is something by itself. Any other only groups some values. */
const isThing = (node: PageNode): boolean =>
  Boolean(classOf(node)) || node.children.some((member) => NAME_KEY.test(jsonOf(member).key ?? ''));

/** Whether one's class has all the words of the other's, as `ProductGroup` has those of `Product`. */
function areKin(page: Page, ours: PageNode, theirs: PageNode): boolean {
  const words = [ours, theirs].map((node) => keyStems(page, [classOf(node) ?? '']));
  const [fewer, more] = words.sort((a, b) => a.size - b.size) as [Set<string>, Set<string>];
  return fewer.size > 0 && [...fewer].every((word) => more.has(word));
}

const tellingKeys = ({ children }: PageNode): Set<string> =>
  new Set(children.map((member) => jsonOf(member).key ?? '').filter((key) => !ANY_THINGS_KEY.test(key)));

/** Whether a value belongs to a thing that another one holds under a new key, as a product holds its accessory. */
export function isInInnerThing(page: Page, node: PageNode, labelled: Keys): boolean {
  const home = keyedOf(node).parent as PageNode;
  const old = labelled.trail.map((key) => plainKey(page, key));
  const things = [topOf(page), ...lineTo(home)].filter(isThing);
  return things.some(
    (thing, at) =>
      !old.includes(plainKey(page, keyedOf(thing).tag)) &&
      things.slice(0, at).some((outer) => thing !== home || areKin(page, outer, thing)),
  );
}

/**
 * A thing among a page's scripts that is of the kind of the one that holds a value, and was not on the labelled page.
 * Either may be what the page is about: a `ProductGroup`, or the `Product` beside it.
 */
export function newRivalOf(page: Page, node: PageNode, labelled: readonly Keys[]): PageNode | undefined {
  const line = lineTo(node);
  const at = line.findIndex((each) => isItem(each) && jsonOf(each.parent as PageNode).isGathered);
  const own = line[at];
  if (!own || !classOf(own)) return undefined;
  const rest = line.slice(at + 1).map(segmentTo);
  const isKnown = (value: PageNode): boolean =>
    labelled.some(({ trail, others }) => others.includes(differenceOf(page, trail, trailOf(value))));
  // Of a large page, a wrapper keeps for certain only the other values of the same key.
  const knowsAll = labelled.every(({ others }) => others.length < MOST_KEPT);
  const keys = tellingKeys(own);
  return own.parent?.children.find((other) => {
    if (other === own || !classOf(other)) return false;
    const [value] = follow(page, rest, other);
    const isAlike =
      areKin(page, own, other) || (value && keys.size > 0 && overlap(keys, tellingKeys(other)) >= SAME_KIND);
    if (!isAlike || (value ? textOf(page, value) === textOf(page, node) : !knowsAll)) return false;
    return !(value ? [value] : other.children.filter(isScalar)).some(isKnown);
  });
}

/** Whether a key that the labelled object lacked says that this one's price is not the one that is charged. */
export function isMarkedAsFormer(page: Page, node: PageNode, labelled: readonly Keys[]): boolean {
  const home = keyedOf(node).parent as PageNode;
  return keysIn(page, home).some(
    (key, at) =>
      FORMER_PRICE_TYPE.test(jsonOf(home.children[at] as PageNode).text ?? '') &&
      labelled.every(({ beside }) => !beside.includes(key)),
  );
}
