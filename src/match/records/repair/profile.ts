import { commonest, mean, spread } from '../../../common/collections.ts';
import { columnHeader } from '../../../page/captions.ts';
import { withinPage } from '../../../page/derived.ts';
import { nestOf } from '../../../page/leaves.ts';
import { isElement, type Page, type PageNode, textLength, textOf } from '../../../page/page.ts';
import { Trait } from '../../../page/traits.ts';
import { digitShare } from '../../../text/digits.ts';
import { hash } from '../../../text/hash.ts';
import { shapeOf, tokensOf } from '../../../text/words.ts';
import { LINK_ATTRIBUTES } from '../../../values/patterns.ts';
import type { Profile } from '../../../wrapper/index.ts';
import { ANCESTOR_DECAY, type Vector, vectorOf } from '../../evidence/names.ts';
import { isInline } from '../../evidence/signature.ts';
import { captionIn, lineOf, textKind } from '../appearance.ts';
import { XML_KEY } from '../likeness.ts';
import { type Cell, holds } from '../record.ts';

/** A cell with its text, as the slot reads it. */
export interface CellValue extends Cell {
  readonly text: string;
}

const MOST = { words: 12, shapes: 6, values: 12, read: 100, shaped: 40, caption: 50 };
/** A word or a shape is the column's own from this share of its values on. */
const COMMON = 0.25;
const SIGN = /[^\p{L}\p{N}\s]/u;

interface Facts {
  kind: string;
  shape: number;
  words: Set<number>;
  hash: number;
  digits: number;
  capitals: number;
  signs: number;
}

const factsOf = withinPage((_, text: string): Facts => {
  const read = text.length > MOST.read ? `${text.slice(0, MOST.read - 20)} ${text.slice(-20)}` : text;
  const words = new Set<number>();
  let [count, capitals, signs] = [0, 0, 0];
  for (const token of tokensOf(read)) {
    const lower = token.toLowerCase();
    words.add(hash(lower));
    if (token.length < 3 && SIGN.test(token)) signs++;
    else if (++count && lower.charCodeAt(0) !== token.charCodeAt(0)) capitals++;
  }
  return {
    kind: textKind(text),
    shape: hash(shapeOf(text.slice(0, MOST.shaped)).slice(0, 12)),
    words,
    hash: hash(read),
    digits: digitShare(read),
    capitals: capitals / (count || 1),
    signs: signs / read.length,
  };
});

export const rounded = (value: number): number => Math.round(value * 100) / 100;

/** The share of the values that have each of the commonest keys. */
function shares(
  facts: Facts[],
  keysOf: (facts: Facts) => Iterable<string | number>,
  least: number,
  most: number,
): Vector {
  const counts = new Map<string | number, number>();
  for (const each of facts) for (const key of keysOf(each)) counts.set(key, (counts.get(key) ?? 0) + 1);
  const common = [...counts].filter(([, count]) => count >= least).sort((a, b) => b[1] - a[1]);
  // With no prototype it is a hash table from the start. The prefix keeps a hash from being an array index.
  const vector: Vector = Object.create(null);
  for (const [key, count] of common.slice(0, most))
    vector[typeof key === 'number' ? `#${key.toString(36)}` : key] = rounded(count / facts.length);
  return vector;
}

const hasLooseText = ({ children }: PageNode): boolean =>
  children.some((child) => child.tag === '#text' && textLength(child) > 1);

/** How much of its line of running text a node is. Elements side by side with no text between are no such line. */
function lineShare(node: PageNode): number {
  let top = node;
  while (isInline(top) && top.parent && top.parent.children.length < 20 && top.parent.children.every(isInline))
    top = top.parent;
  const isRunning = node.tag === '#text' || hasLooseText(top) || hasLooseText(node.parent as PageNode);
  return isRunning ? textLength(node) / (textLength(top) || 1) : 1;
}

const holdsSeveral = (node: PageNode): boolean =>
  node.children.filter((child) => textLength(child) && !(isInline(child) && hasLooseText(node))).length > 1;

/** Whether a sibling beside the node has its tag and names. For an attribute, the other attributes are names too. */
function hasTwin(node: PageNode, attribute: string | undefined): boolean {
  const namesOf = ({ attributes }: PageNode): string =>
    attributes
      .flatMap(({ name, value }) =>
        name === 'class' || (attribute && name !== attribute && XML_KEY.test(value)) ? value : [],
      )
      .join();
  const isTwin = (other: PageNode | undefined): boolean => other?.tag === node.tag && namesOf(other) === namesOf(node);
  const siblings = node.parent?.children ?? [];
  return node.tag !== 'td' && (isTwin(siblings[node.index - 1]) || isTwin(siblings[node.index + 1]));
}

function captionOfColumn(page: Page, values: CellValue[], typical: CellValue): string | undefined {
  const captions = spread(values, 3).map((value) => captionIn(page, value));
  const [own, ...others] = commonest(captions, (text) => text);
  if (own && (others.length || values.length === 1)) return own;
  const header = page.kind === 'html' ? columnHeader(typical.node) : undefined;
  return (header && textOf(page, header).slice(0, MOST.caption)) || undefined;
}

/** What some values of a column have in common. `records` is how many records they were looked for in. */
export function profileOf(page: Page, values: CellValue[], records: number): Profile {
  const facts = values.map(({ text }) => factsOf(page, text));
  const nests = values.map(({ node, attribute, row }) => {
    const nest = attribute ? [node] : nestOf(node).filter((each) => holds(row, each));
    // A record whose only text is one value is not that value's own element.
    return nest[0] === row[0] && nest[1] && isElement(nest[1]) ? nest.slice(1) : nest;
  });
  const [nest = []] = commonest(nests, (nodes) => 64 * nodes.length + (nodes[0] as PageNode).depth);
  const typical = values[nests.indexOf(nest)] as CellValue;
  const line = lineOf({ row: typical.row, node: nest.at(-1) as PageNode }).filter(isElement);
  const above = line.slice(1).filter((node) => !nest.includes(node));
  const { attribute } = typical;
  const inners = nests.map((nodes) => nodes.at(-1) as PageNode);
  const outers = nests.map(([outer]) => outer as PageNode);
  const average = <Item>(items: Item[], measure: (item: Item) => number | boolean): number =>
    rounded(mean(items, measure));
  const caption = captionOfColumn(page, values, typical);
  const least = Math.max(Math.min(2, values.length), COMMON * values.length);
  const isLink = page.kind === 'html' && LINK_ATTRIBUTES.includes(attribute ?? '');
  const place = ({ node, row }: CellValue): number =>
    Math.max(0, node.textStart - row[0].textStart) /
    ((row.at(-1) as PageNode).textEnd - row[0].textStart - textLength(node) + 1);
  const profile: Profile = {
    trail: line.slice(-20).map(({ tag }) => tag),
    self: vectorOf(page, nest),
    ancestors: vectorOf(page, above.reverse(), ANCESTOR_DECAY),
    formats: isLink ? { url: 1 } : shares(facts, ({ kind }) => [kind], 1, MOST.shapes),
    shapes: shares(facts, ({ shape }) => [shape], 1, MOST.shapes),
    words: shares(facts, ({ words }) => words, least, MOST.words),
    values: [...new Set(facts.map((each) => each.hash))].slice(0, MOST.values),
    filled: rounded(values.length / records),
    distinct:
      values.length > 1 ? rounded((new Set(values.map(({ text }) => text)).size - 1) / (values.length - 1)) : -1,
    length: average(values, ({ text }) => Math.log(text.length + 1)),
    textLength: average(values, ({ node }) => Math.log(textLength(node) + 1)),
    digits: average(facts, ({ digits }) => digits),
    capitals: average(facts, ({ capitals }) => capitals),
    signs: average(facts, ({ signs }) => signs),
    fragments: average(values, ({ text }) => /^\S*#\S+$/.test(text)),
    heading: average(inners, (node) => Boolean((node.traits | (node.children[0]?.traits ?? 0)) & Trait.heading)),
    link: average(inners, (node) => Boolean(node.traits & Trait.link)),
    unseen: average(inners, ({ traits }) => Boolean(traits & (Trait.hidden | Trait.struck))),
    twins: average(outers, (node) => !values.some(({ row }) => row[0] === node) && hasTwin(node, attribute)),
    place: average(values, place),
    lineShare: average(outers, lineShare),
    blocks: average(inners, holdsSeveral),
  };
  // Spreading these into the literal would make it several times slower to build.
  if (attribute) profile.attribute = attribute;
  if (caption) profile.caption = caption;
  return profile;
}
