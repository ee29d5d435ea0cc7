import { parse } from 'parse5';
import type * as Limpet from '../../src/index.ts';
import { type Site, sitesIn } from '../corpus.ts';

const RUNS = 5;

/** The fastest of several runs, which is the one that the machine disturbed least. In milliseconds. */
export async function fastest(work: () => unknown, runs = RUNS): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  for (let run = 0; run < runs; run++) {
    const start = performance.now();
    await work();
    best = Math.min(best, performance.now() - start);
  }
  return best;
}

interface Timing {
  parse: number;
  extract: number;
}

async function timeSite(limpet: typeof Limpet, site: Site, rows: Map<string, Timing[]>): Promise<void> {
  const wrapper = limpet.learn(await limpet.parseDocument(site.train.source, site.train), site);
  for (const { source, type } of [site.train, ...site.tests.slice(0, 3)].filter(({ type }) => type === 'html')) {
    const read = async (): Promise<Limpet.Extraction> =>
      limpet.extract(wrapper, await limpet.parseDocument(source, { type }));
    const { list, records } = await read();
    const statuses = list ? [list, ...Object.values(list.slots)] : Object.values(records[0] ?? {});
    const row = `${site.repeats ? 'list' : 'one record'}, ${statuses.every(({ status }) => status === 'ok') ? 'healthy' : 'to repair'}`;
    const timing = {
      parse: await fastest(() => parse(source, { scriptingEnabled: false })),
      extract: await fastest(read),
    };
    rows.set(row, [...(rows.get(row) ?? []), timing]);
  }
}

/** What reading a page and extracting from it costs, in bare parse5 parses of the same page. */
export async function parseRatios(
  limpet: typeof Limpet,
  corpus: string,
  sets: string[],
): Promise<Record<string, object>> {
  const rows = new Map<string, Timing[]>();
  for (const site of sitesIn(corpus, sets)) await timeSite(limpet, site, rows);
  const summary = (timings: Timing[]): object => {
    const total = (part: keyof Timing): number => timings.reduce((sum, timing) => sum + timing[part], 0);
    const ratios = timings.map(({ parse, extract }) => extract / parse).sort((a, b) => a - b);
    const at = (share: number): number => Number(ratios[Math.floor(share * ratios.length)]?.toFixed(1));
    return {
      pages: timings.length,
      overall: Number((total('extract') / total('parse')).toFixed(1)),
      median: at(0.5),
      '90th percentile': at(0.9),
    };
  };
  return Object.fromEntries([...rows].sort().map(([row, timings]) => [row, summary(timings)]));
}
