import { chancesOf, type Point } from './model.ts';
import type { Sample, SampleOption } from './samples.ts';

export interface Outcome {
  sample: Sample;
  /** One for each text, best first. */
  candidates: { option: SampleOption; confidence: number }[];
  kind: 'hit' | 'substitution' | 'deletion' | 'insertion' | 'absent';
}

export function outcomeOf(point: Point, sample: Sample): Outcome {
  const { chances } = chancesOf(point, sample);
  const pools = new Map<unknown, { option: SampleOption; confidence: number }>();
  const options = sample.options.map((option, at) => ({ option, confidence: chances[at] as number }));
  for (const { option, confidence } of options.sort(
    (a, b) => +b.option.strict - +a.option.strict || b.confidence - a.confidence,
  )) {
    const pool = pools.get(option.text || option) ?? { option, confidence: 0 };
    pools.set(option.text || option, { ...pool, confidence: pool.confidence + confidence });
  }
  const candidates = [...pools.values()].sort((a, b) => b.confidence - a.confidence);
  const [best] = candidates;
  const answered = best !== undefined && best.confidence >= best.option.needs;
  const ifPresent = !answered ? 'deletion' : best.option.right ? 'hit' : 'substitution';
  return { sample, candidates, kind: sample.present ? ifPresent : answered ? 'insertion' : 'absent' };
}

const share = (part: number, whole: number): number | undefined =>
  whole ? Number((part / whole).toFixed(3)) : undefined;

export function accuracyOf(outcomes: Outcome[]) {
  const count = (...kinds: Outcome['kind'][]): number => outcomes.filter(({ kind }) => kinds.includes(kind)).length;
  const [hits, present, answers] = [
    count('hit'),
    count('hit', 'substitution', 'deletion'),
    count('hit', 'substitution', 'insertion'),
  ];
  const within = (most: number): number =>
    outcomes.filter(({ candidates }) => candidates.slice(0, most).some(({ option }) => option.right)).length;
  return {
    present,
    precision: share(hits, answers),
    recall: share(hits, present),
    F1: share(2 * hits, present + answers),
    top3: share(within(3), present),
    shortlisted: share(within(Number.POSITIVE_INFINITY), present),
    absent: count('insertion', 'absent'),
    'absent, answered': count('insertion'),
  };
}

export function accuracyByRow(outcomes: Outcome[]): Record<string, ReturnType<typeof accuracyOf>> {
  const rows = [...new Set(outcomes.map(({ sample }) => sample.row))].sort();
  return Object.fromEntries(rows.map((row) => [row, accuracyOf(outcomes.filter(({ sample }) => sample.row === row))]));
}

const BANDS = [0.05, 0.2, 0.4, 0.6, 0.8, 0.95, 1.01];

/** How often the candidates in each band of confidence are right. */
export function calibrationOf(outcomes: Outcome[]): Record<string, object> {
  const candidates = outcomes.flatMap((outcome) => outcome.candidates);
  const bands = BANDS.slice(1).map((to, at) => {
    const from = BANDS[at] as number;
    const band = candidates.filter(({ confidence }) => confidence >= from && confidence < to);
    const mean = share(
      band.reduce((sum, { confidence }) => sum + confidence, 0),
      band.length,
    );
    return [
      `${from} to ${Math.min(1, to)}`,
      {
        candidates: band.length,
        confidence: mean,
        right: share(band.filter(({ option }) => option.right).length, band.length),
      },
    ];
  });
  return Object.fromEntries(bands);
}

export function describeMiss({ sample, candidates, kind }: Outcome): string {
  const show = (candidate: Outcome['candidates'][number] | undefined): string =>
    candidate ? `${candidate.confidence.toFixed(2)} ${JSON.stringify(candidate.option.text.slice(0, 50))}` : 'none';
  return `${kind} [${sample.row}] ${sample.where}: best ${show(candidates[0])}, right ${show(candidates.find(({ option }) => option.right))}`;
}
