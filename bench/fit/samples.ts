import { mean, spread } from '../../src/common/collections.ts';
import { finish } from '../../src/common/task.ts';
import { areNested } from '../../src/match/cells.ts';
import { rankSlots } from '../../src/match/rank.ts';
import { overlaps, rankColumns, rankRecords, searchRecords } from '../../src/match/records/rivals.ts';
import type { Signal, Weight } from '../../src/match/score.ts';
import { blendOf } from '../../src/match/score.ts';
import { GONE_SIGNALS } from '../../src/match/signals/gone.ts';
import { SIGNALS } from '../../src/match/signals/index.ts';
import { RECORDS_SIGNALS } from '../../src/match/signals/records.ts';
import type { Matcher } from '../../src/match/strategies.ts';
import { matcherFor } from '../../src/match/strategies.ts';
import { nodesOf } from '../../src/page/builds.ts';
import { rawOf } from '../../src/page/page.ts';
import type { Row } from '../../src/page/rows.ts';
import { rowsAt } from '../../src/selectors/locate-in-record.ts';
import { hash } from '../../src/text/hash.ts';
import { squeeze } from '../corpus.ts';
import type { Pair } from './pairs.ts';
import { PARAMETERS } from './parameters.ts';
import { isAnswer } from './tally.ts';

/** One choice among candidates, of which any number are right. With none right, the answer is "gone". */
export interface Sample {
  site: string;
  importance: number;
  blend: Weight;
  /** The places in `PARAMETERS` of the candidates' measures, and of the measures that speak for "gone". */
  signals: number[];
  goneSignals: number[];
  gone: number[];
  candidates: { measures: number[]; right: boolean }[];
}

const MOST_COLUMNS = 16;
/** What a sample counts for. Pages of one template repeat each other, and edited pages are not real. */
const IMPORTANCE = { sameTemplate: 0.5, edited: 0.3, removal: 0.25 };

const placesOf = (names: string[]): number[] => names.map((name) => PARAMETERS.findIndex((each) => each.name === name));

function measurer<Compared>(signals: Record<string, Signal<Compared>>, kind: 0 | 1) {
  const used = Object.entries(signals).filter(([, { prior }]) => prior[kind]);
  return {
    signals: placesOf(used.map(([name]) => name)),
    measure: (comparison: Compared): number[] => used.map(([, { measure }]) => Number(measure(comparison))),
  };
}

const [ONE, MANY, RECORDS] = [measurer(SIGNALS, 0), measurer(SIGNALS, 1), measurer(RECORDS_SIGNALS, 1)];
const [PAGE_GONE, COLUMN_GONE, LIST_GONE] = [Object.keys(GONE_SIGNALS), ['gone'], ['listGone']].map(placesOf) as [
  number[],
  number[],
  number[],
];

function pageSamples(pair: Pair, matcher: Matcher): Sample[] {
  const {
    page,
    wrapper,
    expected: [answers],
    site,
    row,
  } = pair;
  const importance =
    row.includes(',') || pair.isCut
      ? IMPORTANCE.edited
      : /^(templates|removals|shops)/.test(row)
        ? IMPORTANCE.sameTemplate
        : 1;
  return finish(rankSlots(matcher, wrapper.slots, [[page.root]], { isNew: true })).flatMap(({ query, ranked }) => {
    const answer = answers?.[query.slot.name];
    if (answer === undefined) return [];
    const [matched] = query.examples;
    return {
      site,
      importance,
      blend: blendOf(query, matched.sameTemplate),
      signals: ONE.signals,
      goneSignals: PAGE_GONE,
      gone: Object.values(GONE_SIGNALS).map((measure) => measure(matched, query)),
      candidates: ranked
        .filter(({ odds }) => odds)
        .map(({ comparison }) => ({
          measures: ONE.measure(comparison),
          right: isAnswer(page, answer, comparison.column.series?.map((node) => ({ node })) ?? comparison.column.cells),
        })),
    };
  });
}

const storedRows = ({ page }: Pair, wrapper: Pair['native']): Row[] =>
  wrapper?.list?.locators.flatMap((locator) => rowsAt(page, locator)) ?? [];

const answersOf = ({ expected }: Pair, slot: string): Set<string> =>
  new Set(expected.flatMap((record) => record[slot]?.values?.map(squeeze) ?? []));

/** For each slot, the columns of the page's true records; and again with the right ones taken out. */
function columnSamples(pair: Pair, matcher: Matcher): Sample[] {
  const { page, expected, site } = pair;
  const [own, native] = [storedRows(pair, pair.wrapper), storedRows(pair, pair.native)];
  if (!native.length) return [];
  const rows = own.length && overlaps(own, native) ? own : native;
  return finish(rankColumns(matcher, rows, { isNew: true })).flatMap(({ query, ranked }) => {
    if (expected.filter((record) => query.slot.name in record).length < 0.7 * expected.length) return [];
    const answers = answersOf(pair, query.slot.name);
    const all = ranked
      .filter(({ odds }) => odds)
      .map(({ comparison }) => {
        const { cells } = comparison.column;
        return { comparison, cells, hits: cells.filter((cell) => answers.has(squeeze(rawOf(page, cell)))).length };
      });
    const most = Math.max(0, ...all.map(({ hits }) => hits));
    const right = all.filter(({ hits, cells }) => hits >= Math.max(1, 0.75 * most, 0.6 * cells.length));
    if (answers.size && !right.length) return [];
    const wrong = all.filter(({ hits, cells }) => hits < 0.4 * cells.length);
    const apart = wrong.filter(
      ({ cells }) => !cells.some((cell) => right[0]?.cells.some((other) => areNested(cell, other))),
    );
    const sample = (importance: number, columns: typeof all): Sample => ({
      site,
      importance: importance * (right.some(({ comparison }) => comparison.column.stored) ? IMPORTANCE.sameTemplate : 1),
      blend: blendOf(query, query.examples[0].sameTemplate),
      signals: MANY.signals,
      goneSignals: COLUMN_GONE,
      gone: [1],
      candidates: columns
        .slice(0, MOST_COLUMNS)
        .map((each) => ({ measures: MANY.measure(each.comparison), right: right.includes(each) })),
    });
    return [sample(1, [...right, ...wrong]), ...(right.length ? [sample(IMPORTANCE.removal, apart)] : [])];
  });
}

/** The page's likely sets of records; and again with the true ones taken out. */
function recordSamples(pair: Pair, matcher: Matcher): Sample[] {
  const { page, wrapper, expected, site } = pair;
  const own = storedRows(pair, wrapper);
  const stored = own.length ? [finish(rankRecords(matcher, own))] : [];
  const answers = new Set(wrapper.slots.flatMap(({ name }) => (name === 'date' ? [] : [...answersOf(pair, name)])));
  const hasAnswer = (row: Row): boolean =>
    nodesOf(page, row).some((node) =>
      [undefined, 'href'].some((attribute) => answers.has(squeeze(rawOf(page, { node, attribute }).slice(0, 2000)))),
    );
  const all = [...stored, ...finish(searchRecords(matcher))].map(({ comparison }) => {
    const share = mean(spread(comparison.rows, 10), hasAnswer);
    const count = share * comparison.rows.length;
    const right = share >= 0.5 && count >= 0.6 * expected.length && count <= 1.5 * expected.length;
    return { measures: RECORDS.measure(comparison), share, right, blend: blendOf(comparison, 0) };
  });
  const [right, wrong] = [all.filter((each) => each.right), all.filter(({ share }) => !share)];
  if (!right[0]) return [];
  const importance = all[0]?.right && stored.length ? IMPORTANCE.sameTemplate : 1;
  const sample = {
    site,
    importance,
    blend: right[0].blend,
    signals: RECORDS.signals,
    goneSignals: LIST_GONE,
    gone: [1],
  };
  return [
    { ...sample, candidates: [...right, ...wrong] },
    { ...sample, importance: IMPORTANCE.removal, candidates: wrong },
  ];
}

const sharesTemplate = (pair: Pair): boolean =>
  pair.wrapper.slots.every(({ locators }, at) => locators[0]?.xpath === pair.native?.slots[at]?.locators[0]?.xpath);

/** The choices that reading a pair takes, as the current weights lay them out. */
export function samplesOf(pair: Pair): Sample[] {
  const matcher = matcherFor(pair.wrapper, pair.page);
  if (!pair.wrapper.list) return pageSamples(pair, matcher);
  // Lists of one template teach little and are many, so only some of them are used.
  const isTelling =
    /other, relabelled|^feeds(\/other|, crossed)/.test(pair.row) &&
    (!sharesTemplate(pair) || hash(pair.name) % 3 === 0);
  return isTelling ? [...columnSamples(pair, matcher), ...recordSamples(pair, matcher)] : [];
}
