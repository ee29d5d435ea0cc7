import { LONGEST_CAPTION } from '../page/caption-strength.ts';
import { hasCaptionedSibling } from '../page/captions.ts';
import { fragilityIn } from '../page/classes.ts';
import { type Page, type PageNode, textLength, textOf } from '../page/page.ts';
import { isNameable } from '../page/path.ts';
import { inlineCaption } from '../text/inline-caption.ts';
import { fold } from '../text/words.ts';
import type { Step, Test } from '../wrapper/index.ts';
import { normalizedText } from './locate.ts';

/** What each way of naming a node costs. The cheapest XPath is the one least likely to break or to slide. */
export const COST = {
  /** `itemprop`, test ids and the like, which authors keep for machines. */
  hook: 1,
  id: 1.2,
  class: 1.6,
  /** A tag with a meaning of its own, such as `h1`. */
  tellingTag: 1.5,
  caption: 2,
  /** Times how doubtful the caption is. */
  doubtfulCaption: 9,
  /** A caption inside the value may be the start of a title that has a colon. */
  loneInlineCaption: 9,
  /** A row or card named by its first text. */
  key: 4.5,
  plainTag: 2,
  /** For each level that a plain tag is searched below its anchor. */
  plainTagReach: 1.5,
  /** Times a name's fragility. */
  fragileName: 12,
  step: 0.5,
  first: 2,
  position: 4,
} as const;

/** A tag and tests that a node passes. */
export interface Description extends Pick<Step, 'tag' | 'tests'> {
  cost: number;
}

const HOOKS = /^(itemprop|property|data-(test|testid|test-id|qa|cy|field|component))$/;
const LESSER_HOOKS = /^(name|rel|role|for|slot)$/;
const TELLING_TAGS = new Set('h1 title main article time address html head body'.split(' '));
/** Past this, a name is worse than any position. */
const HOPELESS = 0.8;

/** The node's tag alone, as XPath can say it. */
export function plainDescription(page: Page, node: PageNode): Description {
  const cost = page.kind === 'xml' || TELLING_TAGS.has(node.tag) ? COST.tellingTag : COST.plainTag;
  if (node.tag === '#text') return { tag: node.tag, cost: COST.plainTag };
  if (!isNameable(page, node)) return { tag: '*', cost: COST.plainTag };
  return node.foreign ? { tag: '*', tests: [{ kind: 'name', value: node.tag }], cost } : { tag: node.tag, cost };
}

/** Whether a name spells out the node's own value, as `id="apple-pie"` does on the heading "Apple pie". */
function spellsValue(page: Page, node: PageNode, name: string): boolean {
  if (textLength(node) > 200 || textLength(node) < 3) return false;
  const value = fold(textOf(page, node));
  return value.length >= 3 && name.length >= value.length && fold(name).includes(value);
}

/** Every way to describe a node by itself, the cheapest first. None leans on its value. */
export function descriptionsOf(page: Page, node: PageNode): Description[] {
  const plain = plainDescription(page, node);
  const descriptions = [plain];
  const add = (test: Test, cost: number): void => {
    descriptions.push({ tag: plain.tag, tests: [...(plain.tests ?? []), test], cost });
  };
  const addName = (test: Test, name: string, cost: number): void => {
    const grade = fragilityIn(page, name);
    if (grade < HOPELESS && !spellsValue(page, node, name)) add(test, cost + grade * COST.fragileName);
  };
  for (const { name, value } of node.attributes) {
    const cost =
      name === 'id' ? COST.id : HOOKS.test(name) ? COST.hook : LESSER_HOOKS.test(name) ? COST.class + 0.5 : 0;
    // `og:title` is one name, though a colon in a class marks a utility.
    if (cost && value)
      addName({ kind: 'attribute', name, value }, name === 'id' ? value : value.replace(/[:.]/g, '-'), cost);
  }
  // Later classes tend to be modifiers, such as `price price--sale`.
  for (const [at, value] of node.classes.entries()) addName({ kind: 'class', value }, value, COST.class + at * 0.05);
  const caption = textLength(node) < 1000 && inlineCaption(textOf(page, node).slice(0, LONGEST_CAPTION));
  if (caption && normalizedText(page, node).startsWith(caption)) {
    add({ kind: 'starts', value: caption }, hasCaptionedSibling(page, node) ? COST.caption : COST.loneInlineCaption);
  }
  return descriptions.sort((a, b) => a.cost - b.cost);
}
