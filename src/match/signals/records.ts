import { mean, spread } from '../../common/collections.ts';
import { steadyClasses } from '../../page/builds.ts';
import type { Page, PageNode } from '../../page/page.ts';
import { lengthOf, type Row } from '../../page/rows.ts';
import { tagClassesOf } from '../../page/tag-classes.ts';
import { Trait } from '../../page/traits.ts';
import { ramp } from '../../text/likeness.ts';
import type { ListSignature } from '../../wrapper/index.ts';
import { hadText } from '../evidence/fingerprint.ts';
import type { listSignatureOf } from '../evidence/list-signature.ts';
import { cosine } from '../evidence/names.ts';
import { hashOfText } from '../evidence/texts.ts';
import type { Ranking } from '../rank.ts';
import { isNamedAdvert } from '../records/non-data.ts';
import type { Family, Signal } from '../score.ts';

/** Some records beside what the list was like: what a signal measures. */
export interface RecordsComparison {
  readonly page: Page;
  readonly rows: Row[];
  /** One of the list's locators finds them. */
  readonly isStored: boolean;
  readonly was: ListSignature;
  readonly now: ReturnType<typeof listSignatureOf>;
  /** Each slot's columns in them. */
  readonly rankings: readonly Ranking[];
}

/** A mean over the slots, in which one that most records lacked counts for less. */
function overSlots({ rankings }: RecordsComparison, measure: (ranking: Ranking) => number): number {
  const weightOf = ({ query }: Ranking): number => query.examples[0].profile.filled;
  return mean(rankings, (each) => weightOf(each) * measure(each)) / (mean(rankings, weightOf) || 1);
}

/** The share of the values that stood on the labelled page outside its list. */
function boilerplate({ rankings, was: { texts } }: RecordsComparison): number {
  const cells = rankings.flatMap(({ ranked: [best] }) => best?.comparison.column.cells ?? []);
  return texts
    ? mean(
        cells.filter(({ attribute }) => !attribute),
        ({ text }) => hadText({ texts }, hashOfText(text)),
      )
    : 0;
}

type RecordsSignal = Signal<RecordsComparison>;
const signal = (
  family: Family,
  prior: number,
  reason: RecordsSignal['reason'],
  measure: RecordsSignal['measure'],
): RecordsSignal => ({ family, prior: [0, prior], reason, measure });

/** The evidence for and against a set of records. */
export const RECORDS_SIGNALS = {
  listFound: signal('selector', 4, 'the saved selector still finds it', ({ isStored }) => isStored),
  listTag: signal('path', 0.5, 'has the same tag as before', ({ was, now }) => was.tag === now.tag),
  listNames: signal('names', 1, "has the same names in the page's code", ({ was, now }) => cosine(was.self, now.self)),
  listNamesAbove: signal('names', 1.5, 'is in a section with the same names', ({ was, now }) =>
    cosine(was.ancestors, now.ancestors),
  ),
  listNamesWithin: signal('names', 1.5, 'has parts with the same names', ({ was, now }) =>
    cosine(was.descendants, now.descendants),
  ),
  listInMargin: signal('path', -4, 'is in a menu, a sidebar or a footer', ({ was, now }) => now.margin && !was.margin),
  listHidden: signal('path', -3, 'is hidden', ({ rows }) =>
    mean(spread(rows, 5), ([node]) => Boolean(node.traits & Trait.hidden)),
  ),
  listOfAdverts: signal('names', -4, 'is marked as advertising', ({ rows, isStored }) =>
    isStored ? 0 : mean(spread(rows, 5), ([node]) => isNamedAdvert(node.parent as PageNode) || isNamedAdvert(node)),
  ),
  manyRecords: signal(
    'extent',
    3,
    ({ rows }) => `has ${rows.length} records of one build`,
    ({ rows, was, isStored }) =>
      isStored ? 0.7 : ramp(Math.log(rows.length), 0, Math.min(Math.max(was.count, 2), 3.4)),
  ),
  muchOfThePage: signal('extent', 3, 'is a large part of the page', ({ page, rows }) =>
    Math.sqrt((mean(spread(rows, 20), lengthOf) * rows.length) / (page.text.length + 1)),
  ),
  otherLength: signal('extent', -3, 'has records of another length', ({ was, now }) =>
    ramp(Math.abs(was.length - now.length), 0.3, 2.3),
  ),
  fewerParts: signal('extent', -3, 'has records with fewer parts', ({ was, now }) =>
    ramp(was.parts - now.parts, 0.2, 1.4),
  ),
  onlyLinks: signal('text', -8, 'is all links, as a menu is', ({ was, now }) =>
    ramp(now.links - Math.max(was.links, 0.6), 0, 0.35),
  ),
  lostImages: signal('path', -1.5, 'has no pictures', ({ was, now }) => ramp(was.images - now.images, 0, 1)),
  farMore: signal('extent', -2, 'has far more records', ({ was, now, isStored }) =>
    isStored ? 0 : ramp(now.count - Math.max(was.count, Math.log(10)), 1, 3),
  ),
  slotsFound: signal('text', 6, 'has a column for each slot', (it) => overSlots(it, ({ gone }) => 1 - gone)),
  slotsFit: signal('text', 6, 'has values like the labelled ones', (it) =>
    overSlots(it, ({ ranked: [best] }) => ramp(Math.log(best?.odds ?? 0), -4, 12)),
  ),
  listWasThere: signal(
    'names',
    -4,
    'stood on the labelled page too, as something else',
    ({ page, rows, isStored, rankings: [first] }) => {
      const { fingerprint, sameTemplate } = first?.query.examples[0] ?? {};
      const [start] = rows[0] as Row;
      const isNamed = steadyClasses(page, start).length > 0 || steadyClasses(page, start.parent as PageNode).length > 0;
      return !isStored &&
        isNamed &&
        fingerprint &&
        hadText(fingerprint, tagClassesOf(page).tagClass[start.id] as number)
        ? (sameTemplate ?? 0)
        : 0;
    },
  ),
  listBoilerplate: signal('text', -6, 'stood on the labelled page too, outside the list', boilerplate),
};
