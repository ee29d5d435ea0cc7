import { groupBy } from '../../src/common/collections.ts';
import { remembered } from '../../src/common/memo.ts';
import { nestOf } from '../../src/page/leaves.ts';
import type { Page, Target } from '../../src/page/page.ts';
import { rawOf } from '../../src/page/page.ts';
import { find, findOne } from '../../src/page/path.ts';
import { fold } from '../../src/text/words.ts';
import type { Candidate, Extraction, Field } from '../../src/wrapper/index.ts';
import { isDelivered } from '../../src/wrapper/index.ts';
import type { Answer } from '../corpus.ts';
import { squeeze } from '../corpus.ts';
import type { Expected, Pair } from './pairs.ts';

/** Counts of values, in which a page of a list weighs as much as one record. */
export interface Tally {
  row: string;
  hits: number;
  answers: number;
  present: number;
  /** Hits, and values that are among the first three candidates. */
  offered: number;
}

const lettersOf = (text: string): string => fold(text.normalize('NFKC'));
/** The share of the first texts' letters that stand in the others. */
function shareWithin(texts: string[], others: string[]): number {
  const [parts, whole] = [texts.map(lettersOf), others.map(lettersOf).join('')];
  return parts.filter((part) => whole.includes(part)).join('').length / (parts.join('').length || 1);
}

/** Whether some texts of a page are the answer. Many values must hold nine tenths of it, and little else. */
export function isAnswer(page: Page, answer: Answer | undefined, targets: readonly Target[]): boolean {
  const [first] = targets;
  if (!answer || !first) return false;
  const { values, nodes, all, allowed = [] } = answer;
  const texts = targets.map((target) => rawOf(page, target));
  if (all) return shareWithin(all, texts) >= 0.9 && shareWithin(texts, [...all, ...allowed]) >= 0.9;
  if (values) return values.some((value) => squeeze(value) === squeeze(texts[0] as string));
  return Boolean(nodes?.some((xpath) => find(page, xpath).some(({ node }) => nestOf(first.node).includes(node))));
}

/** Pairs each record with the expected one that it has the most values of. Only the wrapper's slots are scored. */
export function tallyOf({ row, page, wrapper, expected, isCut, partial }: Pair, { records }: Extraction): Tally {
  const slots = wrapper.slots.map(({ name }) => name);
  const targetOf = remembered(({ path, attribute }: Field | Candidate) => findOne(page, path as string, attribute));
  const isHit = (answer: Answer | undefined, field: Field | undefined): boolean =>
    Boolean(field && isDelivered(field) && isAnswer(page, answer, (field.items ?? [field]).map(targetOf)));
  const left = new Set(expected);
  const tally = { hits: 0, answers: 0, offered: 0 };
  for (const record of records) {
    const hitsIn = (wanted: Expected[number]): number =>
      slots.filter((slot) => isHit(wanted[slot], record[slot])).length;
    const needed = slots.length > 2 ? 2 : 1;
    const partner = wrapper.list
      ? ([...left].find((wanted) => hitsIn(wanted) >= needed) ?? [...left].slice(0, 1).find(hitsIn))
      : expected[0];
    if (partner) left.delete(partner);
    else if (partial && Object.values(record).every(isDelivered)) continue;
    for (const slot of slots.filter((each) => each in (partner ?? expected[0] ?? {}))) {
      const [answer, field] = [partner?.[slot], record[slot] as Field];
      const isRight = isHit(answer, field);
      tally.hits += Number(isRight && !isCut);
      tally.answers += Number(isDelivered(field) && !(isRight && isCut));
      tally.offered += Number(
        isRight || field.candidates.slice(0, 3).some((each) => isAnswer(page, answer, [targetOf(each)])),
      );
    }
  }
  const present = expected.flatMap((record) => slots.filter((slot) => record[slot])).length;
  const weight = 1 / (expected.length || 1);
  return {
    row,
    hits: weight * tally.hits,
    answers: weight * tally.answers,
    offered: weight * tally.offered,
    present: weight * present,
  };
}

export const totalOf = (tallies: Tally[], key: Exclude<keyof Tally, 'row'>): number =>
  tallies.reduce((sum, tally) => sum + tally[key], 0);

/** Precision and recall for each line of the report. */
export function accuracyByRow(tallies: Tally[]): Record<string, object> {
  const rows = [...groupBy(tallies, ({ row }) => row)].sort(([a], [b]) => a.localeCompare(b));
  return Object.fromEntries(
    rows.map(([row, own]) => {
      const [hits, answers, present] = [totalOf(own, 'hits'), totalOf(own, 'answers'), totalOf(own, 'present')];
      const share = (part: number, whole: number): number => Number((part / whole).toFixed(3));
      const figures = hits && {
        precision: share(hits, answers),
        recall: share(hits, present),
        top3: share(totalOf(own, 'offered'), present),
      };
      return [row, { values: Math.round(present), wrong: Number((answers - hits).toFixed(1)), ...figures }];
    }),
  );
}
