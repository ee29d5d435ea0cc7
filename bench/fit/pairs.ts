import { learn } from '../../src/learn/learn.ts';
import type { Page } from '../../src/page/page.ts';
import { parseDocument } from '../../src/sources/parse.ts';
import type { Label, Wrapper } from '../../src/wrapper/index.ts';
import type { Answer, Site } from '../corpus.ts';
import { sitesIn } from '../corpus.ts';
import { EDITS, sourceOf } from './edits.ts';
import { generatedSites } from './generated.ts';
import { twoRecords } from './list-labels.ts';
import { relabelled } from './relabel.ts';

export type Expected = Record<string, Answer>[];

/** A wrapper, and a page to read with it. */
export interface Pair {
  site: string;
  /** The line of the report that it counts in. One with a comma is of edited, relabelled or generated pages. */
  row: string;
  name: string;
  wrapper: Wrapper;
  page: Page;
  expected: Expected;
  /** The expected values were cut out of the page. Another showing of one is no error, and none is needed. */
  isCut?: boolean;
  partial?: boolean;
  /** For a list, a wrapper that was labelled on this page, and so tells where its records are. */
  native?: Wrapper;
}

/** Pages of one template are much alike, so only a few of each site are edited. */
const EDITED_PAGES = 4;
const GENERATED_SITES = 80;

const labelled = (page: Page, { name, repeats }: Site, labels: Label[]): Wrapper =>
  JSON.parse(JSON.stringify(learn(page, { name, repeats, labels })));

/** A site with no list: each test page as it is, with each value cut out, and as edited. */
async function* pagePairs(site: Site): AsyncGenerator<Pair> {
  const wrapper = labelled(await parseDocument(site.train.source, site.train), site, site.labels);
  for (const [at, test] of site.tests.entries()) {
    const [answers = {}] = test.records;
    const name = `${site.set}/${site.name} ${site.train.file.slice(0, 3)} → ${test.file.slice(0, 3)}`;
    const row = site.content ? `${site.set}/${site.content}` : site.set;
    const pair = {
      site: site.name,
      row,
      name,
      wrapper,
      page: await parseDocument(test.source, test),
      expected: [answers],
    };
    yield pair;
    if (site.set === 'redesigns' && site.content === 'different') {
      // The corpus names its slots well, and a user may not.
      const slots = wrapper.slots.map((slot, number) => ({ ...slot, name: `${number}` }));
      const expected = wrapper.slots.flatMap(({ name }, number) => (name in answers ? [[number, answers[name]]] : []));
      yield {
        ...pair,
        row: `${site.set}, unnamed`,
        wrapper: { ...wrapper, slots },
        expected: [Object.fromEntries(expected)],
      };
    }
    for (const [slot, ranges] of site.set.includes(',') ? [] : Object.entries(test.cuts ?? {})) {
      const source = ranges.reduceRight((text, [from, to]) => text.slice(0, from) + text.slice(to), test.source);
      yield {
        ...pair,
        row: 'gone',
        page: await parseDocument(source, test),
        expected: [{ [slot]: answers[slot] ?? null }],
        isCut: true,
      };
    }
    for (const [kind, edit] of at < EDITED_PAGES ? Object.entries(EDITS[site.set] ?? {}) : []) {
      const page = await parseDocument(test.source, test);
      const edited = edit(page, answers, at + site.name.length);
      if (edited)
        yield {
          ...pair,
          row: `${site.set}, ${kind}`,
          page: await parseDocument(sourceOf(page), test),
          expected: [edited],
        };
    }
  }
}

/** Every page of a list's site, read with the corpus's labels and with labels made on each of its pages. */
async function listPairs(site: Site): Promise<Pair[]> {
  const tests = [];
  for (const { source, type, file, records } of site.tests) {
    const page = await parseDocument(source, { type });
    const labels = twoRecords(page, records);
    tests.push({ file, page, expected: records, native: labels.length ? labelled(page, site, labels) : undefined });
  }
  const given = labelled(await parseDocument(site.train.source, site.train), site, site.labels);
  const sources = [
    { from: site.train.file, wrapper: given, kind: '' },
    ...tests.map(({ file, native }) => ({ from: file, wrapper: native, kind: ', relabelled' })),
  ];
  return tests.flatMap(({ file, ...test }) =>
    sources.flatMap(({ from, wrapper, kind }) => {
      const row = `${site.set}/${from === file ? 'labelled' : 'other'}${kind}`;
      const name = `${site.set}/${site.name} ${from.slice(0, 3)}${kind && 'r'} → ${file.slice(0, 3)}`;
      return wrapper ? { site: site.name, row, name, wrapper, partial: site.partial, ...test } : [];
    }),
  );
}

/** Feeds all hold the same slots, so each site's wrapper can read the other sites' pages too. */
function crossed(feeds: Pair[]): Pair[] {
  const wrappers = new Map(feeds.map(({ site, wrapper }) => [site, wrapper]));
  return feeds.flatMap((pair) =>
    [...wrappers].flatMap(([site, wrapper]) => (site === pair.site ? [] : { ...pair, row: 'feeds, crossed', wrapper })),
  );
}

/** Every pair that a corpus gives, a site at a time. With no `sets` named, generated pages follow. */
export async function* pairsIn(corpus: string, sets?: string[]): AsyncGenerator<Pair> {
  const feeds: Pair[] = [];
  for (const site of sitesIn(corpus, sets)) {
    const lists = site.repeats ? await listPairs(site) : [];
    feeds.push(...lists.filter(({ row }) => row === 'feeds/other'));
    yield* lists;
    for (const each of site.repeats ? [] : [site, ...(await relabelled(site))]) yield* pagePairs(each);
  }
  yield* crossed(feeds);
  for (const site of sets ? [] : generatedSites(GENERATED_SITES)) yield* pagePairs(site);
}
