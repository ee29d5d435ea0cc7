import { learn, parseDocument } from '../../src/index.ts';
import { isElement, type Page, rawOf, type Target, textLength } from '../../src/page/page.ts';
import { absolutePath } from '../../src/page/path.ts';
import type { Label, Wrapper } from '../../src/wrapper/index.ts';
import { type Answer, type Site, squeeze } from '../corpus.ts';

export type Expected = Record<string, Answer>[];

/** A wrapper, and a page of its site to read with it. */
export interface Pair {
  site: string;
  /** The set, and whether the labels are the corpus's own or made from another page's answers. */
  row: string;
  name: string;
  wrapper: Wrapper;
  page: Page;
  expected: Expected;
  /** Labelled on this page, which tells where its records are. */
  native?: Wrapper;
}

const LONGEST_VALUE = 2000;

/** The deepest element or link for each text, or else the text node. */
function placesOf(page: Page): Map<string, Target[]> {
  const places = new Map<string, Target[]>();
  const add = (target: Target): void => {
    const text = squeeze(rawOf(page, target));
    places.set(text, [...(places.get(text) ?? []), target]);
  };
  for (const node of page.nodes) {
    if (node.attributes.some(({ name }) => name === 'href')) add({ node, attribute: 'href' });
    const length = textLength(node);
    if (
      !length ||
      length > LONGEST_VALUE ||
      node.children.some((child) => isElement(child) && textLength(child) === length)
    )
      continue;
    if (isElement(node) || textLength(node.parent ?? node) !== length) add({ node });
  }
  return places;
}

/** Clicks on two of a page's fullest records, a third and two thirds of the way down. */
function labelsFor(page: Page, expected: Expected): Label[] {
  const places = placesOf(page);
  const records = expected.map((record) => {
    const found = Object.entries(record).flatMap(([slot, answer]) => {
      const targets = answer?.values?.flatMap((value) => places.get(squeeze(value)) ?? []) ?? [];
      return targets.length ? { slot, targets } : [];
    });
    const anchor = found.find(({ targets }) => targets.length === 1)?.targets[0]?.node.id;
    if (anchor === undefined) return [];
    const distance = ({ node }: Target): number => Math.abs(node.id - anchor);
    return found.map(({ slot, targets }) => {
      const related = (target: Target): number => {
        let depth = 0;
        for (let at = target.node.parent; at && !depth; at = at.parent)
          if (at.id <= anchor && anchor < at.end) depth = at.depth;
        return depth;
      };
      const [target] = targets.toSorted((a, b) => related(b) - related(a) || distance(a) - distance(b)) as [Target];
      return { slot, xpath: absolutePath(page, target.node), attribute: target.attribute };
    });
  });
  const most = Math.max(...records.map(({ length }) => length));
  const fullest = records.filter(({ length }) => length === most);
  const chosen = new Set([1, 2].map((third) => fullest[Math.floor((third * fullest.length) / 3)] ?? []));
  return [...chosen].flatMap((labels, record) => labels.map((label) => ({ ...label, record })));
}

/** Every page of a site, read with the corpus's labels and with labels made on each of its pages. */
export async function pairsOf(site: Site): Promise<Pair[]> {
  const labelled = (page: Page, labels: Label[]): Wrapper | undefined =>
    labels.length ? JSON.parse(JSON.stringify(learn(page, { name: site.name, repeats: true, labels }))) : undefined;
  const tests = [];
  for (const { source, type, file, records } of site.tests) {
    const page = await parseDocument(source, { type });
    tests.push({ file, page, expected: records, native: labelled(page, labelsFor(page, records)) });
  }
  const given = labelled(await parseDocument(site.train.source, { type: site.train.type }), site.labels);
  const sources = [
    { from: site.train.file, wrapper: given, kind: '' },
    ...tests.map(({ file, native }) => ({ from: file, wrapper: native, kind: ', relabelled' })),
  ];
  return tests.flatMap(({ file, ...test }) =>
    sources.flatMap(({ from, wrapper, kind }) => {
      const row = `${site.set}/${from === file ? 'labelled' : 'other'}${kind}`;
      const name = `${site.name} ${from.slice(0, 3)}${kind && 'r'} → ${file.slice(0, 3)}`;
      return wrapper ? { site: site.name, row, name, wrapper, ...test } : [];
    }),
  );
}

/** Feeds all hold the same slots, so each site's wrapper can read the other sites' pages too. */
export function crossed(pairs: Pair[]): Pair[] {
  const feeds = pairs.filter(({ row }) => row === 'feeds/other');
  const wrappers = new Map(feeds.map(({ site, wrapper }) => [site, wrapper]));
  return feeds.flatMap((pair) =>
    [...wrappers].flatMap(([site, wrapper]) => (site === pair.site ? [] : { ...pair, wrapper })),
  );
}
