import type { Family } from '../../src/match/ranking/inquiry.ts';
import { STRUCTURE } from '../../src/match/ranking/rank.ts';
import { GONE_SIGNALS } from '../../src/match/ranking/signals/gone.ts';
import { SIGNALS } from '../../src/match/ranking/signals/index.ts';
import { MIDPOINT, SHARPNESS, squash, type Weight, type Weights } from '../../src/match/ranking/strategies/adaptive.ts';
import { DEFAULT_ALPHA } from '../../src/wrapper/index.ts';
import { minimise, type Objective } from './minimise.ts';
import type { Sample } from './samples.ts';

const signals = Object.values(SIGNALS);
const NAMES = [...Object.keys(SIGNALS), ...Object.keys(GONE_SIGNALS)];
const isStructure = Uint8Array.from(signals, ({ family }) => Number(STRUCTURE.has(family)));
/** Weights are drawn towards their priors, and a signal's two weights towards each other. */
const PENALTY = { size: 0.06, difference: 0.06, wrongSign: 30 };
/** What a sample counts for. Pages of one template repeat each other, and edited pages are not real. */
const importance = ({ row }: Sample): number => (row.includes(',') ? 0.3 : /^(templates|removals)/.test(row) ? 0.5 : 1);

const signOf = (at: number): number => (signals[at] ? (signals[at].against ? -1 : 1) : 0);
const priorOf = (at: number): number => signOf(at) * (signals[at]?.prior ?? 0.5);

/** The weights as one vector: those for a redesign, then those for the same template. */
export type Point = Float64Array;

/** The chance of each option, and last that of "gone", with how each option's log-odds move with its two sums. */
export function chancesOf(point: Point, sample: Sample) {
  const weights = Float64Array.from(
    NAMES,
    (_, at) =>
      (point[at] as number) * (1 - sample.sameTemplate) + (point[NAMES.length + at] as number) * sample.sameTemplate,
  );
  const slopes: number[] = [];
  const logits = sample.options.map(({ measures }) => {
    let [structure, text] = [-MIDPOINT.structure, -MIDPOINT.text];
    for (let at = 0; at < measures.length; at++) {
      if (isStructure[at]) structure += (weights[at] as number) * (measures[at] as number);
      else text += (weights[at] as number) * (measures[at] as number);
    }
    const [p, t] = [squash(structure, 1 - DEFAULT_ALPHA), squash(text, DEFAULT_ALPHA)];
    slopes.push(4 * t * (1 - t), 4 * p * (1 - p));
    return SHARPNESS * ((1 - DEFAULT_ALPHA) * p + DEFAULT_ALPHA * t - 0.5);
  });
  logits.push(sample.gone.reduce((sum, measure, at) => sum + measure * (weights[signals.length + at] as number), 0));
  const odds = logits.map(Math.exp);
  const total = odds.reduce((sum, each) => sum + each);
  return { chances: odds.map((each) => each / total), slopes };
}

/** Adds a sample's gradient, and returns its loss: the negative log of the chance given to right answers. */
function addLoss(point: Point, sample: Sample, gradient: Float64Array): number {
  const { chances, slopes } = chancesOf(point, sample);
  const right = sample.options.map((option) => option.right);
  // When the search missed the value, no answer is the best answer.
  right.push(!right.includes(true));
  const mass = chances.reduce((sum, chance, at) => (right[at] ? sum + chance : sum), 0);
  const own = new Float64Array(NAMES.length);
  for (const [index, chance] of chances.entries()) {
    const error = chance - (right[index] ? chance / mass : 0);
    const measures = sample.options[index]?.measures;
    if (Math.abs(error) < 1e-6) continue;
    if (!measures) for (const [at, measure] of sample.gone.entries()) own[signals.length + at] = error * measure;
    else
      for (let at = 0; at < measures.length; at++)
        own[at] =
          (own[at] as number) +
          error * (measures[at] as number) * (slopes[2 * index + (isStructure[at] as number)] as number);
  }
  for (const [at, slope] of own.entries()) {
    gradient[at] = (gradient[at] as number) + importance(sample) * slope * (1 - sample.sameTemplate);
    gradient[NAMES.length + at] =
      (gradient[NAMES.length + at] as number) + importance(sample) * slope * sample.sameTemplate;
  }
  return -importance(sample) * Math.log(mass);
}

function objectiveOf(samples: Sample[], silenced: (at: number) => boolean): Objective {
  return (point) => {
    const gradient = new Float64Array(point.length);
    let value = samples.reduce((sum, sample) => sum + addLoss(point, sample, gradient), 0);
    for (const [index, weight] of point.entries()) {
      const at = index % NAMES.length;
      const fromPrior = NAMES[at] === 'always' ? 0 : weight - priorOf(at);
      const fromTwin = NAMES[at] === 'always' ? 0 : weight - (point[(index + NAMES.length) % point.length] as number);
      const wrong = weight * signOf(at) < 0 ? weight : 0;
      value +=
        PENALTY.size * fromPrior ** 2 + (PENALTY.difference * fromTwin ** 2) / 2 + PENALTY.wrongSign * wrong ** 2;
      const slope = 2 * (PENALTY.size * fromPrior + PENALTY.difference * fromTwin + PENALTY.wrongSign * wrong);
      gradient[index] = silenced(at) ? 0 : (gradient[index] as number) + slope;
    }
    return { value, gradient };
  };
}

/** Leaves out the wrong options that a rough fit gives next to no chance, which are most of them. */
function thinned(point: Point, sample: Sample): Sample {
  const { chances } = chancesOf(point, sample);
  return { ...sample, options: sample.options.filter(({ right }, at) => right || (chances[at] as number) > 1e-5) };
}

/** Fits the weights from their priors, leaving out one family of evidence if asked. */
export function fitWeights(samples: Sample[], without?: Family): Point {
  const silenced = (at: number): boolean => without !== undefined && signals[at]?.family === without;
  const start = Float64Array.from({ length: 2 * NAMES.length }, (_, index) =>
    silenced(index % NAMES.length) ? 0 : priorOf(index % NAMES.length),
  );
  const rough = minimise(objectiveOf(samples, silenced), start, 12);
  const contested = samples.map((sample) => thinned(rough, sample));
  return minimise(objectiveOf(contested, silenced), rough, 80).map((weight, index) =>
    weight * signOf(index % NAMES.length) < 0 ? 0 : weight,
  );
}

export function weightsOf(point: Point): Weights {
  const rounded = (index: number): number => Math.round(10 * (point[index] as number)) / 10 || 0;
  const entries = NAMES.map((name, at): [string, Weight] => [name, [rounded(at), rounded(NAMES.length + at)]]);
  return {
    signals: Object.fromEntries(entries.slice(0, signals.length)),
    gone: Object.fromEntries(entries.slice(signals.length)),
  };
}
