import { cached, isElement, type Page, type PageNode } from '../page/page.ts';
import { isGenerated } from '../selectors/grade.ts';
import { identifierWords, stem } from '../text/words.ts';

/** Attributes that name an element. Their values are the author's words, never the page's text. */
const NAMING =
  /^(class|id|itemprop|itemtype|property|name|rel|role|data-(test|qa|cy|field|component|module|tag|type)[\w-]*)$/;
const NONE: readonly string[] = [];

/** Stems with weights. */
export type Vector = Record<string, number>;
const MOST_WORDS = 24;

export interface Names {
  /** The stems of each node's names, by node id. */
  readonly words: readonly (readonly string[])[];
  /** The nodes that have each stem. */
  readonly holders: ReadonlyMap<string, readonly PageNode[]>;
  /** Inverse document frequency among the page's elements, from near 0 up to 1. */
  rarity(word: string): number;
}

/** The stems in a class list or another name. In `Price_amount__x9k2` only the hash is dropped. */
export function nameStems(value: string): string[] {
  const pieces = value
    .replace(/^https?:\S*\//, '')
    .split(/\s+/)
    .filter((name) => !/^(css|sc|jsx)-/.test(name));
  return pieces
    .flatMap((name) => name.split(/[-_:]+/))
    .filter((piece) => !isGenerated(piece))
    .flatMap(identifierWords)
    .map(stem);
}

export const namesOf = cached((page: Page): Names => {
  const stemsByName = new Map<string, string[]>();
  const stemsByNames = new Map<string, readonly string[]>();
  const holders = new Map<string, PageNode[]>();
  const stemsOfName = (name: string): string[] => {
    const stems = stemsByName.get(name) ?? nameStems(name);
    stemsByName.set(name, stems);
    return stems;
  };
  const words = page.nodes.map((node) => {
    if (!isElement(node)) return NONE;
    // An XML tag or a custom element's tag is a name that its author chose.
    let names = page.kind === 'xml' || node.tag.includes('-') || node.tag === 'time' ? node.tag : '';
    for (const { name, value } of node.attributes)
      if (name === 'class' || NAMING.test(name)) names += ` ${value.slice(0, 300)}`;
    if (!names) return NONE;
    let stems = stemsByNames.get(names);
    if (!stems) {
      stems = [...new Set(names.split(' ').flatMap(stemsOfName))];
      stemsByNames.set(names, stems);
    }
    for (const word of stems) {
      const nodes = holders.get(word);
      if (nodes) nodes.push(node);
      else holders.set(word, [node]);
    }
    return stems;
  });
  // A small page is treated as a page of ordinary size, in which a word used twice is still rare.
  const size = Math.max(page.nodes.length / 2, 300);
  const rarity = (word: string): number =>
    Math.max(0.02, Math.log(size / (holders.get(word)?.length ?? 1)) / Math.log(size));
  return { words, holders, rarity };
});

/** The TF-IDF vector of a region's names. Each node counts `decay` times as much as the one before it. */
export function vectorOf(page: Page, region: readonly PageNode[], decay = 1): Vector {
  const { words, rarity } = namesOf(page);
  const vector: Vector = {};
  let [weight, size] = [1, 0];
  for (const node of region) {
    for (const word of words[node.id] as string[]) {
      if (vector[word] === undefined && size++ < MOST_WORDS)
        vector[word] = Math.ceil(100 * weight * rarity(word)) / 100;
    }
    weight *= decay;
  }
  return vector;
}

export function cosine(a: Vector, b: Vector): number {
  let [product, sizeOfA, sizeOfB] = [0, 0, 0];
  for (const word in a) {
    const weight = a[word] as number;
    product += weight * (b[word] ?? 0);
    sizeOfA += weight * weight;
  }
  if (!product) return 0;
  for (const word in b) sizeOfB += (b[word] as number) ** 2;
  return product / Math.sqrt(sizeOfA * sizeOfB);
}
