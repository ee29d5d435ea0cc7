import * as v from 'valibot';
import { InputError } from '../common/errors.ts';
import { finish, type Task } from '../common/task.ts';
import type { Page } from '../page/page.ts';
import { LIMITS } from '../wrapper/index.ts';
import { type Adoption, type AdoptOptions, adoptSelectorsInSteps, type Scraper } from './adopt.ts';
import { withChildList } from './child-lists.ts';
import { Crawl4aiSchema, readCrawl4ai } from './crawl4ai.ts';
import { readSitemap, SitemapSchema } from './sitemap.ts';

export interface Imported {
  scraper: Scraper;
  /** Lists within its records, each with selectors that start at the page. */
  children?: Scraper[];
  notes: string[];
}

function checked<Schema extends v.GenericSchema>(schema: Schema, data: unknown, kind: string): v.InferOutput<Schema> {
  const result = v.safeParse(schema, data, { abortEarly: true });
  if (result.success) return result.output;
  throw new InputError(
    `This ${kind} cannot be read at ${v.getDotPath(result.issues[0])}: ${result.issues[0].message}.`,
  );
}

function readScrapers(page: Page, text: string, { css }: AdoptOptions): Imported[] {
  if (text.length > LIMITS.wrapperBytes) {
    throw new InputError(`This is over the limit of ${LIMITS.wrapperBytes / 1e6} MB for a sitemap or a schema.`);
  }
  let data: unknown;
  try {
    data = JSON.parse(text.trim());
  } catch (error) {
    throw new InputError(`This sitemap or schema is not valid JSON: ${(error as Error).message}`);
  }
  if ('selectors' in Object(data)) return readSitemap(checked(SitemapSchema, data, 'sitemap'), page, css);
  if ('baseSelector' in Object(data)) return [readCrawl4ai(checked(Crawl4aiSchema, data, 'crawl4ai schema'))];
  throw new InputError(
    'This is neither a Web Scraper sitemap nor a crawl4ai schema: it has no "selectors" or "baseSelector".',
  );
}

/** `adoptScraper`, in steps. */
export function* adoptScraperInSteps(page: Page, text: string, options: AdoptOptions = {}): Task<Adoption> {
  const failures: InputError[] = [];
  // A sitemap may cover several kinds of page. This page is of the kind that gives the most slots.
  const adoptions: Adoption[] = [];
  for (const { scraper, children = [], notes } of readScrapers(page, text, options)) {
    try {
      let adoption = yield* adoptSelectorsInSteps(page, scraper, options);
      for (const child of children) adoption = yield* withChildList(page, adoption, child, options.css);
      adoptions.push({ ...adoption, notes: [...notes, ...adoption.notes] });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(new InputError([error.message, ...notes].join(' ')));
    }
  }
  const [best] = adoptions.sort((a, b) => b.wrapper.slots.length - a.wrapper.slots.length);
  if (!best) throw failures[0];
  return best;
}

/** Learns a wrapper from the text of a Web Scraper sitemap or a crawl4ai schema, on a page where it still works. */
export function adoptScraper(page: Page, text: string, options?: AdoptOptions): Adoption {
  return finish(adoptScraperInSteps(page, text, options));
}
