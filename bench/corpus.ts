import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gunzipSync } from 'node:zlib';
import type { Label } from '../src/wrapper/index.ts';

/** The accepted answers for a slot, as texts or as XPaths. Null when the slot is truly absent. */
export type Answer = { values?: string[]; nodes?: string[] } | null;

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
  labels: Label[];
  train: CorpusPage;
  tests: (CorpusPage & { records: Record<string, Answer>[] })[];
}

interface Cases {
  repeats: boolean;
  content?: string;
  train: { page: string; url?: string; clicks: Label[] };
  tests: { page: string; records: Record<string, Answer>[] }[];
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
      const { repeats, content, train, tests }: Cases = JSON.parse(read('cases.json').toString());
      yield {
        set,
        name,
        repeats,
        content,
        labels: train.clicks.map(({ slot, record, xpath, attribute }) => ({ slot, record, xpath, attribute })),
        train: { ...open(train.page), url: train.url },
        tests: tests.map(({ page, records }) => ({ ...open(page), records })),
      };
    }
  }
}

export const squeeze = (text: string): string => text.replace(/[\s\u200b-\u200d\u2060]/g, '');
