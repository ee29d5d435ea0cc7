import { cached, remembered } from '../../common/memo.ts';
import { perPage } from '../../page/derived.ts';
import { isElementTag, type Page, type PageNode } from '../../page/page.ts';
import { isGenerated } from '../../text/fragility.ts';
import { identifierWords, stem } from '../../text/words.ts';
import type { Slot } from '../../wrapper/index.ts';

/** Attributes besides `class` that name an element. Their values are the author's words, never the page's text. */
const NAMING =
  /^(id|itemprop|itemtype|property|name|rel|role|data-(test|qa|cy|field|component|module|tag|type)[\w-]*)$/;
const NONE: readonly string[] = [];

/** Stems with weights. */
export type Vector = Record<string, number>;
const MOST_WORDS = 32;
/** Each ancestor's names count this much of those a level below. */
export const ANCESTOR_DECAY = 0.8;

export interface Names {
  /** The stems of each node's names, by node id. */
  readonly words: readonly (readonly string[])[];
  /** The nodes that have each stem, in groups with the same names. */
  readonly holders: ReadonlyMap<string, readonly (readonly PageNode[])[]>;
  /** Inverse document frequency among the page's elements, from near 0 up to 1. */
  rarity(word: string): number;
}

function united<Source>(sources: readonly Source[], stemsOf: (source: Source) => readonly string[]): readonly string[] {
  if (sources.length === 1) return stemsOf(sources[0] as Source);
  const all: string[] = [];
  for (const source of sources) for (const word of stemsOf(source)) if (!all.includes(word)) all.push(word);
  return all;
}

const LONGEST_NAME = 300;
const MOST_CLASSES = 30;
const PLAIN_WORD = /^[a-z]+$/;
/** Generated classes, and utilities such as `md:flex`. */
const NO_WORDS = /^(css|sc|jsx)-|[[:]./;

function pieceStems(piece: string): string[] {
  if (PLAIN_WORD.test(piece))
    return piece.length > 1 && (piece.length < 5 || /[aeiouy]/.test(piece)) ? [stem(piece)] : [];
  return isGenerated(piece) ? [] : identifierWords(piece).map(stem);
}

/** The stems in a name. In `Price_amount__x9k2` only the hash is dropped. */
export const nameStems = (name: string): string[] => name.split(/[-_:\s]+/).flatMap(pieceStems);

export const namesOf = perPage((page): Names => {
  const stemsOfPiece = remembered(pieceStems);
  const stemsOfName = (name: string): readonly string[] => united(name.split(/[-_:/\s]+/), stemsOfPiece);
  const stemsOfClass = remembered((name) => (NO_WORDS.test(name) ? NONE : stemsOfName(name.slice(0, LONGEST_NAME))));
  const stemsOfClasses = remembered((names: readonly string[]) => united(names.slice(0, MOST_CLASSES), stemsOfClass));
  const stemsOfOther = remembered((name) => stemsOfName(name.replace(/^https?:\S*\//, '').slice(0, LONGEST_NAME)));
  const words = new Array<readonly string[]>(page.nodes.length).fill(NONE);
  const alike = new Map<readonly string[], PageNode[]>();
  for (const [tag, nodes] of page.byTag) {
    if (!isElementTag(tag)) continue;
    // An XML tag or a custom element's tag is a name that its author chose.
    const ofTag = page.cues.names || tag.includes('-') || tag === 'time' ? stemsOfOther(tag) : NONE;
    for (const node of nodes) {
      let stems = ofTag;
      for (const { name, value } of node.attributes) {
        const more = name === 'class' ? stemsOfClasses(node.classes) : NAMING.test(name) ? stemsOfOther(value) : NONE;
        if (more.length) stems = stems.length ? united([stems, more], (each) => each) : more;
      }
      words[node.id] = stems;
      if (stems.length && !alike.get(stems)?.push(node)) alike.set(stems, [node]);
    }
  }
  const holders = new Map<string, PageNode[][]>();
  for (const [stems, nodes] of alike)
    for (const word of stems) if (!holders.get(word)?.push(nodes)) holders.set(word, [nodes]);
  const countOf = (word: string): number => holders.get(word)?.reduce((sum, { length }) => sum + length, 0) ?? 1;
  // A small page is treated as a page of ordinary size, in which a word used twice is still rare.
  const size = Math.max(page.nodes.length / 2, 300);
  const rarity = remembered((word) => Math.max(0.02, Math.log(size / countOf(word)) / Math.log(size)));
  return { words, holders, rarity };
});

/** Nodes whose names count `weight` times, or for each further node `decay` times less. */
export type NamedNodes = [nodes: readonly PageNode[], weight: number, decay?: number];

/** The TF-IDF vector of the names in some regions, the weightiest region first. */
export function vectorOfRegions(page: Page, regions: NamedNodes[]): Vector {
  const { words, rarity } = namesOf(page);
  // With no prototype it is a hash table from the start, which is far quicker for ever-changing keys.
  const vector: Vector = Object.create(null);
  let size = 0;
  for (const [nodes, first, decay = 1] of regions) {
    let weight = first;
    for (const node of nodes) {
      for (const word of words[node.id] as string[]) {
        if (vector[word] !== undefined) continue;
        if (size++ === MOST_WORDS) return vector;
        vector[word] = Math.ceil(100 * weight * rarity(word)) / 100;
      }
      weight *= decay;
    }
  }
  return vector;
}

/** The stems of some nodes' names. */
export const wordsOfNodes = (page: Page, nodes: readonly PageNode[]): string[] =>
  united(nodes, ({ id }) => namesOf(page).words[id] as string[]).slice(0, MOST_WORDS);

export const vectorOf = (page: Page, nodes: readonly PageNode[], decay = 1): Vector =>
  vectorOfRegions(page, [[nodes, 1, decay]]);

/** Listing a vector's keys is slow, and the known one is set beside many others. */
const termsOf = cached((vector: Vector) => {
  const weights = Object.values(vector);
  return { words: Object.keys(vector), weights, size: weights.reduce((sum, weight) => sum + weight * weight, 0) };
});

export function cosine(known: Vector, other: Vector): number {
  const { words, weights, size } = termsOf(known);
  let product = 0;
  for (let at = 0; at < words.length; at++) product += (weights[at] as number) * (other[words[at] as string] ?? 0);
  if (!product) return 0;
  let otherSize = 0;
  for (const word in other) otherSize += (other[word] as number) ** 2;
  return product / Math.sqrt(size * otherSize);
}

export const slotStems = cached((slot: Slot): string[] => identifierWords(slot.name).map(stem));
