import { InputError } from '../../common/errors.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import { sourceOf } from '../../wrapper/index.ts';
import { choose } from '../choose.ts';
import { changedetection } from './changedetection.ts';
import { crawl4ai } from './crawl4ai.ts';
import type { ExportTarget } from './job.ts';
import { playwright } from './playwright.ts';
import { scrapy } from './scrapy/index.ts';
import { sheets } from './sheets.ts';
import { webscraper } from './webscraper.ts';

export const EXPORT_TARGETS = {
  scrapy,
  playwright,
  crawl4ai,
  webscraper,
  changedetection,
  sheets,
} satisfies Record<string, ExportTarget>;

export type ExportTargetName = keyof typeof EXPORT_TARGETS;

export interface Exported {
  fileName: string;
  mediaType: string;
  text: string;
  /** What the target cannot express. Show them with the file. */
  notes: string[];
}

const STAND_IN = 'https://example.org/';

function slugOf(name: string): string {
  const words =
    name
      .normalize('NFKD')
      .replace(/\p{M}/gu, '')
      .toLowerCase()
      .match(/[a-z0-9]+/g) ?? [];
  return (/^[a-z]/.test(words[0] ?? '') ? words : ['wrapper', ...words]).join('_').slice(0, 60);
}

function webAddress(address = ''): string | undefined {
  const url = URL.canParse(address) ? new URL(address) : undefined;
  return url?.protocol.startsWith('http') ? Object.assign(url, { username: '', password: '' }).href : undefined;
}

/** A wrapper as another tool's scraper. It starts at `url`, else where the wrapper was labelled. */
export function exportWrapper(wrapper: Wrapper, target: ExportTargetName, options: { url?: string } = {}): Exported {
  const { write, suffix, mediaType, readsJson }: ExportTarget = choose(EXPORT_TARGETS, target, 'target');
  if (!readsJson && wrapper.slots.every((slot) => sourceOf(slot) === 'json'))
    throw new InputError('This wrapper reads JSON, and only the Scrapy spider and the Playwright script can.');
  const url = webAddress(options.url ?? wrapper.url);
  const job = { wrapper, url: url ?? STAND_IN, slug: slugOf(wrapper.name), notes: new Set<string>() };
  const text = write(job);
  if (!url && text.includes(STAND_IN)) job.notes.add(`The wrapper has no web address. Replace ${STAND_IN} with one.`);
  return { fileName: job.slug + suffix, mediaType, text, notes: [...job.notes] };
}
