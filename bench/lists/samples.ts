import { mean, spread } from '../../src/common/collections.ts';
import { finish } from '../../src/common/task.ts';
import { nodesOf } from '../../src/match/records/likeness.ts';
import { type Row, rowsAt } from '../../src/match/records/record.ts';
import { mapSlots, type RankedColumn } from '../../src/match/records/repair/mapping.ts';
import { overlaps, rankRecords, scoreGroups } from '../../src/match/records/repair/search.ts';
import type { ListWeights } from '../../src/match/records/repair/strategies.ts';
import { contains, rawOf } from '../../src/page/page.ts';
import { DEFAULT_ALPHA } from '../../src/wrapper/index.ts';
import { squeeze } from '../corpus.ts';
import type { Pair } from './pairs.ts';

/** One choice among options, of which any number are right. With none right, the answer is "gone". */
export interface Sample {
  site: string;
  xml: boolean;
  importance: number;
  options: { measures: number[]; right: boolean }[];
}

const MOST_OPTIONS = 16;
/** What a sample counts for when it is of one template, which is easy, or has had its answer taken out. */
const IMPORTANCE = { sameTemplate: 0.5, removal: 0.25 };

const strictRows = ({ page }: Pair, wrapper: Pair['native']): Row[] =>
  wrapper?.list?.locators.flatMap((locator) => rowsAt(page, locator)) ?? [];

export const sharesTemplate = (pair: Pair): boolean =>
  pair.wrapper.slots.every(({ locators }, at) => locators[0]?.xpath === pair.native?.slots[at]?.locators[0]?.xpath);

function answersOf({ expected }: Pair, slot: string): Set<string> {
  return new Set(expected.flatMap((record) => record[slot]?.values?.map(squeeze) ?? []));
}

/** For each slot, the columns of the page's true records; and again with the right ones taken out. */
export function columnSamples(pair: Pair, weights: ListWeights): Sample[] {
  const { page, wrapper, expected, site } = pair;
  const [own, native] = [strictRows(pair, wrapper), strictRows(pair, pair.native)];
  const strict = own.length > 0 && overlaps(own, native);
  if (!native.length) return [];
  const options = { weights, alpha: DEFAULT_ALPHA, strict, thorough: true };
  return finish(mapSlots(page, wrapper.slots, strict ? own : native, options)).flatMap(({ slot, ranked }) => {
    if (expected.filter((record) => slot.name in record).length < 0.7 * expected.length) return [];
    const answers = answersOf(pair, slot.name);
    const hits = ({ column }: RankedColumn): number =>
      column.values.filter((value) => answers.has(squeeze(rawOf(page, value)))).length;
    const most = Math.max(0, ...ranked.map(hits));
    const isRight = (each: RankedColumn): boolean =>
      hits(each) >= Math.max(1, 0.75 * most, 0.6 * each.column.values.length);
    const right = ranked.filter(isRight);
    if (answers.size && !right.length) return [];
    const touches = ({ column }: RankedColumn): boolean =>
      column.values.some((value) =>
        right[0]?.column.values.some(({ node }) => contains(node, value.node) || contains(value.node, node)),
      );
    const wrong = ranked.filter((each) => hits(each) < 0.4 * each.column.values.length);
    const sample = (importance: number, all: RankedColumn[]): Sample => ({
      site,
      xml: page.kind === 'xml',
      importance: importance * (right.some(({ column }) => column.strict) ? IMPORTANCE.sameTemplate : 1),
      options: all.slice(0, MOST_OPTIONS).map((each) => ({ measures: each.measures, right: isRight(each) })),
    });
    const removal = sample(
      IMPORTANCE.removal,
      wrong.filter((each) => !touches(each)),
    );
    return [sample(1, [...right, ...wrong]), ...(right.length ? [removal] : [])];
  });
}

/** The page's likely sets of records; and again with the true ones taken out. */
export function recordSamples(pair: Pair, weights: ListWeights): Sample[] {
  const { page, wrapper, expected, site } = pair;
  const settings = { weights, alpha: DEFAULT_ALPHA };
  const own = strictRows(pair, wrapper);
  const stored = own.length ? [finish(rankRecords(wrapper, page, own, { ...settings, strict: true }))] : [];
  const answers = new Set(wrapper.slots.flatMap(({ name }) => (name === 'date' ? [] : [...answersOf(pair, name)])));
  const hasAnswer = (row: Row): boolean =>
    nodesOf(page, row).some((node) =>
      [undefined, 'href'].some((attribute) => answers.has(squeeze(rawOf(page, { node, attribute }).slice(0, 2000)))),
    );
  const all = [...stored, ...finish(scoreGroups(wrapper, page, settings))].map(({ measures, comparison: { rows } }) => {
    const share = mean(spread(rows, 10), hasAnswer);
    const count = share * rows.length;
    return { measures, share, right: share >= 0.5 && count >= 0.6 * expected.length && count <= 1.5 * expected.length };
  });
  const [right, wrong] = [all.filter((each) => each.right), all.filter(({ share }) => !share)];
  const importance = all[0]?.right && stored.length ? IMPORTANCE.sameTemplate : 1;
  const sample = { site, xml: page.kind === 'xml', importance, options: [...right, ...wrong] };
  return right.length ? [sample, { ...sample, importance: IMPORTANCE.removal, options: wrong }] : [];
}
