import { groupBy } from '../../common/collections.ts';
import { mapInSteps, type Task } from '../../common/task.ts';
import { SURE_CAPTION } from '../../page/caption-strength.ts';
import { captionInside, captionOf } from '../../page/captions.ts';
import { columnHeader } from '../../page/headers.ts';
import { leafBefore, leafCount, outermost } from '../../page/leaves.ts';
import { commonAncestor, contains, type Page, type PageNode, rawOf, textLength, textOf } from '../../page/page.ts';
import { Trait } from '../../page/traits.ts';
import type { Label } from '../../wrapper/index.ts';
import type { Place } from '../occurrences.ts';
import { nameFrom, unlike } from '../suggest-name.ts';
import { leavesNearHeadline } from './headline.ts';
import { labelAt } from './suggestion.ts';

export interface Fact extends Place {
  caption: string;
  /** What holds it and the facts beside it. */
  table: PageNode;
}

const LEAST_FACTS = 3;
/** A `dl` says itself that it holds facts. */
const LEAST_DEFINED = 2;
const MOST_FACTS = 40;
const MOST_TEXTS = 8;
const LONGEST_VALUE = 300;
const LEAVES_PER_STEP = 100;
const ASIDE = Trait.margin | Trait.control | Trait.offscreen;

/** The fact whose value starts at a text: after a caption of its own, or after one within it. */
function factAt(page: Page, leaf: PageNode): Fact | undefined {
  if (leaf.traits & ASIDE || textLength(leaf) > LONGEST_VALUE) return undefined;
  const own = outermost(leaf);
  const inside = captionInside(page, own, textOf(page, own));
  if (inside && inside.strength >= SURE_CAPTION) {
    const raw = rawOf(page, { node: own });
    const range: Place['range'] = [raw.search(/[:：]/) + 1, raw.length];
    return { caption: inside.text, node: own, range, table: own.parent as PageNode };
  }
  const caption = captionOf(page, own);
  const isBeside = caption && contains(caption.node, leafBefore(page, leaf) ?? page.root);
  if (!isBeside || caption.strength < SURE_CAPTION || columnHeader(own) || /[:：]$/.test(textOf(page, leaf)))
    return undefined;
  // In a row of headers or in a menu, each text follows one like itself.
  const marksOf = ({ textTraits }: PageNode): number => textTraits & (Trait.bold | Trait.link | Trait.heading);
  if (
    marksOf(caption.node) & Trait.link ||
    (marksOf(own) && marksOf(own) === marksOf(caption.node) && !/[:：]$/.test(caption.text))
  )
    return undefined;
  const pair = commonAncestor(caption.node, own);
  let node = own;
  while (node.parent !== pair && node.parent) node = node.parent;
  const isOwnPair = pair.textStart === caption.node.textStart && pair.textEnd === node.textEnd;
  const table = isOwnPair ? (outermost(pair).parent as PageNode) : pair;
  return textLength(node) <= LONGEST_VALUE && leafCount(page, node) <= MOST_TEXTS
    ? { caption: caption.text, node, table }
    : undefined;
}

/** The captioned values of the page's tables of facts, such as a product's specifications. */
export function* findFacts(page: Page): Task<Fact[]> {
  const all = (yield* mapInSteps(leavesNearHeadline(page), LEAVES_PER_STEP, (leaf) => factAt(page, leaf) ?? [])).flat();
  // A caption that keeps coming back is a list's.
  const byName = groupBy(all, ({ caption }) => nameFrom(caption.replace(/\d/g, '')));
  const single = [...byName.values()].flatMap((own) => (own.length < LEAST_FACTS ? own.slice(0, 1) : []));
  const facts = [...groupBy(single, ({ table }) => table).values()]
    .filter((own) => own.length >= (own[0]?.table.tag === 'dl' ? LEAST_DEFINED : LEAST_FACTS))
    .flat();
  return facts.slice(0, MOST_FACTS);
}

/** Some labels, and one for each fact, named by its caption. */
export const factLabels = (page: Page, facts: Fact[], first: Label[]): Label[] =>
  facts.reduce((labels, fact) => {
    const name = unlike(
      nameFrom(fact.caption),
      labels.map(({ slot }) => slot),
    );
    return labels.concat(labelAt(page, name, fact));
  }, first);
