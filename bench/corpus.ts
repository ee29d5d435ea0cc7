import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Label } from '../src/wrapper/index.ts';

/** The accepted answers for a slot. Null when the slot is truly absent. */
export type Answer = {
  values?: string[];
  /** As XPaths. */
  nodes?: string[];
  /** Each of a slot's many values, and other texts that may stand among them. */
  all?: string[];
  allowed?: string[];
} | null;

interface Test {
  records: Record<string, Answer>[];
  /** By slot, the ranges of the page's source that show its value. */
  cuts?: Record<string, [number, number][]>;
}

export interface CorpusPage {
  file: string;
  type: 'html' | 'xml';
  source: string;
  url?: string;
}

export interface Site {
  set: string;
  name: string;
  repeats: boolean;
  /** For a redesign: whether the test page shows the `same` content or `different` content. */
  content?: string;
  /** Its answers skip real rows. */
  partial?: boolean;
  labels: Label[];
  train: CorpusPage;
  tests: (CorpusPage & Test)[];
}

interface Cases {
  repeats: boolean;
  content?: string;
  train: { page: string; url?: string; clicks: Label[] };
  partial?: boolean;
  tests: (Test & { page: string })[];
  /** Several labellings of one site, each with its own `train` and `tests`. */
  rounds?: Cases[];
}

export function foldersIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .flatMap((entry) => (entry.isDirectory() ? entry.name : []))
    .sort();
}

/** Reads the sites of a corpus folder one at a time: SET/SITE/cases.json beside gzipped pages. */
export function* sitesIn(corpus: string, sets: string[] = foldersIn(corpus)): Generator<Site> {
  for (const set of sets) {
    for (const name of foldersIn(join(corpus, set))) {
      const read = (file: string): Buffer => readFileSync(join(corpus, set, name, file));
      const open = (file: string): CorpusPage => ({
        file,
        type: file.endsWith('.xml.gz') ? 'xml' : 'html',
        source: gunzipSync(read(file)).toString(),
      });
      const cases: Cases = JSON.parse(read('cases.json').toString());
      const { repeats, content, partial } = cases;
      for (const { train, tests } of cases.rounds ?? [cases]) {
        yield {
          set,
          name,
          repeats,
          content,
          partial,
          labels: train.clicks.map(({ slot, record, xpath, attribute, many }) => ({
            slot,
            record,
            xpath,
            attribute,
            many,
          })),
          train: { ...open(train.page), url: train.url },
          tests: tests.map(({ page, records, cuts }) => ({ ...open(page), records, cuts })),
        };
      }
    }
  }
}

export const squeeze = (text: string): string => text.replace(/[\s\u200b-\u200d\u2060]/g, '');
