// Measures `relocate` on real pairs of pages: npm run bench:relocate -- CORPUS [--misses] [SET...]
import { parseArgs } from 'node:util';
import { selectAny } from '../src/import/select.ts';
import { learn, matchCss, type Page, parseDocument, type Relocated, relocate, selectorAs } from '../src/index.ts';
import { attributeOf, isElement, type PageNode, rawOf } from '../src/page/page.ts';
import { findOne } from '../src/page/path.ts';
import type { Label } from '../src/wrapper/index.ts';
import { type Site, sitesIn, squeeze } from './corpus.ts';

const LANGUAGES = ['css', 'xpath', 'scrapy'] as const;
type Language = (typeof LANGUAGES)[number];
type Scraper = { record?: string; selectors: Record<string, string> };
const OUTCOMES = ['left alone', 'corrected', 'rightly gone', 'offered', 'unsure', 'wrongly gone', 'wrong'] as const;
type Outcome = (typeof OUTCOMES)[number];

/** A column is right when it gives this share of its expected values, and this share of what it gives is expected. */
const ENOUGH = 0.8;

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { misses: { type: 'boolean' } },
});
const [corpus, ...named] = positionals;
if (!corpus) throw new Error('Name a corpus folder.');

/** As a browser's "Copy selector" writes one: the way down from the nearest id. */
function copied(node: PageNode, isXPath: boolean): string {
  const id = /^[a-z][\w-]*$/i.exec(attributeOf(node, 'id') ?? '')?.[0];
  if (id) return isXPath ? `//*[@id="${id}"]` : `#${id}`;
  const tag = /^\w+$/.test(node.tag) ? node.tag : '*';
  if (!node.parent?.parent) return isXPath ? `/${tag}` : tag;
  const place = node.parent.children.filter(isElement).indexOf(node) + 1;
  const step = isXPath ? `/${tag}[${tag === '*' ? place : node.position}]` : ` > ${tag}:nth-child(${place})`;
  return copied(node.parent, isXPath) + step;
}

const scrapyEnding = (attribute?: string): string => (attribute ? `::attr(${attribute})` : ' ::text');

function pageSelector(page: Page, { xpath, attribute }: Label, language: Language): string | undefined {
  const { node } = findOne(page, xpath);
  if (language === 'xpath')
    return isElement(node)
      ? copied(node, true) + (attribute ? `/@${attribute}` : '')
      : `${copied(node.parent as PageNode, true)}/text()[${node.position}]`;
  if (!isElement(node) || (attribute && language === 'css')) return undefined;
  return copied(node, false) + (language === 'scrapy' ? scrapyEnding(attribute) : '');
}

/** A list's selectors are those that Limpet learns from the labels. What a language cannot say is left out. */
function scraperFor(page: Page, { repeats, labels }: Site, language: Language): Scraper | undefined {
  if (!repeats) {
    const single = labels.filter(({ many }) => !many);
    const pairs = single.map((label) => [label.slot, pageSelector(page, label, language)]);
    return { selectors: Object.fromEntries(pairs.filter(([, selector]) => selector)) };
  }
  const { list, slots } = learn(page, { name: 'list', repeats, labels });
  const as = language === 'xpath' ? 'xpath' : 'css';
  const record = list?.locators[0] && selectorAs(as, list.locators[0]).text;
  const pairs = slots.flatMap(({ name, locators: [locator] }) => {
    const text = locator && selectorAs(as, locator, list?.locators[0]).text;
    if (!text || (locator.attribute && language === 'css')) return [];
    return [[name, language === 'scrapy' ? text + scrapyEnding(locator.attribute) : text]];
  });
  return record ? { record, selectors: Object.fromEntries(pairs) } : undefined;
}

/** Runs the selectors that were printed, as the user's code would. */
function valuesOf(
  page: Page,
  record: string | null | undefined,
  { selector, attribute }: Partial<Relocated>,
): string[] {
  if (!selector || record === null) return [];
  const starts = record ? selectAny(page, record, page.root, matchCss).map(({ node }) => node) : [page.root];
  const texts = starts.map((start) =>
    selectAny(page, selector, start, matchCss).map((target) =>
      rawOf(page, attribute ? { ...target, attribute } : target),
    ),
  );
  return texts.map((own) => squeeze(own.join(''))).filter(Boolean);
}

function isRight(given: string[], expected: string[][], isPartial = false): boolean {
  const found = expected.filter((values) => values.some((value) => given.includes(value)));
  const wanted = given.filter((value) => expected.flat().includes(value));
  return (
    found.length > 0 &&
    found.length >= ENOUGH * expected.length &&
    (isPartial || wanted.length >= ENOUGH * given.length)
  );
}

/** Undefined for a slot whose answers are not texts. */
function expectedOf({ records }: Site['tests'][number], slot: string): string[][] | undefined {
  const answers = records.map((each) => each[slot]).filter((answer) => answer !== undefined);
  if (!answers.length || answers.some((answer) => answer && !answer.values)) return undefined;
  return answers.flatMap((answer) => (answer?.values ? [answer.values.map(squeeze)] : []));
}

/** Only the selectors that are right on the old page, where that has answers. */
function working(page: Page, site: Site, { record, selectors }: Scraper): Scraper {
  const own = site.tests.find(({ file }) => file === site.train.file);
  const works = ([name, selector]: [string, string]): boolean =>
    site.repeats
      ? !own || isRight(valuesOf(page, record, { selector }), expectedOf(own, name) ?? [], site.partial)
      : selectAny(page, selector, page.root, matchCss).length === 1;
  return { record, selectors: Object.fromEntries(Object.entries(selectors).filter(works)) };
}

function outcomeOf(result: Relocated, isRightWith: (part: Partial<Relocated>) => boolean, isPresent: boolean): Outcome {
  if (result.status === 'missing') return isPresent ? 'wrongly gone' : 'rightly gone';
  if (result.status === 'uncertain') return [result, ...result.candidates].some(isRightWith) ? 'offered' : 'unsure';
  return !isRightWith(result) ? 'wrong' : result.status === 'ok' ? 'left alone' : 'corrected';
}

const table: Record<string, Record<Outcome, number>> = {};
for (const site of sitesIn(corpus, named.length ? named : ['redesigns', 'lists', 'removals'])) {
  const before = await parseDocument(site.train.source, site.train);
  const scrapers = LANGUAGES.map((language) => scraperFor(before, site, language)).map(
    (each) => each && working(before, site, each),
  );
  for (const test of site.tests.filter(({ file }) => file !== site.train.file)) {
    const now = await parseDocument(test.source, test);
    for (const [at, language] of LANGUAGES.entries()) {
      const scraper = scrapers[at];
      if (!scraper || !Object.keys(scraper.selectors).length) continue;
      const row = `${site.set} ${language}`;
      table[row] ??= Object.fromEntries(OUTCOMES.map((outcome) => [outcome, 0])) as Record<Outcome, number>;
      const { record, selectors } = relocate(before, now, { ...scraper, css: matchCss });
      for (const result of selectors) {
        const expected = expectedOf(test, result.name);
        if (!expected) continue;
        const isRightWith = (part: Partial<Relocated>): boolean =>
          isRight(valuesOf(now, record?.candidates[0]?.selector ?? record?.selector, part), expected, site.partial);
        const outcome = outcomeOf(result, isRightWith, expected.length > 0);
        table[row][outcome]++;
        if (options.misses && /wrong|unsure/.test(outcome))
          console.log(
            outcome,
            `${site.name}/${test.file}`,
            language,
            result.name,
            result.status,
            `${result.count}/${expected.length}`,
            result.selector,
            result.reasons.at(-1),
          );
      }
    }
  }
}
console.table(table);
