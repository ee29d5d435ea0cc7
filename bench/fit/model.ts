import type { Family, Weight, Weights } from '../../src/match/score.ts';
import { MIDPOINT, SHARPNESS, STRUCTURE, squash } from '../../src/match/score.ts';
import { DEFAULT_ALPHA } from '../../src/wrapper/index.ts';
import type { Objective } from './minimise.ts';
import { minimise } from './minimise.ts';
import { PARAMETERS } from './parameters.ts';
import type { Sample } from './samples.ts';

/** The weights as one vector: for each parameter, its five cases. */
type Point = Float64Array;
const CASES = 5;

/** How firmly a weight is drawn to its prior, in each case. The corpus's data is all feeds, and says little of names. */
const FIRMNESS = [0.06, 0.06, 0.3, 0.3, 7.5];
/** A large prior is for evidence that is decisive and rare, which the corpus cannot be left to overrule. */
const DECISIVE = { prior: 8, firmness: 50 };
/** How firmly a weight on the labelled template is drawn to that after a redesign, and any to its own side of zero. */
const TWIN_FIRMNESS = 0.06;
const TO_TWIN = [1, -1, 1, -1, 0];
const SIGN_FIRMNESS = 30;

const isStructure = Uint8Array.from(PARAMETERS, ({ family }) => Number(family && STRUCTURE.has(family)));
const priorAt = (index: number): number | undefined => PARAMETERS[Math.floor(index / CASES)]?.priors[index % CASES];

/** The chance of each candidate, and last that of "gone", with how each candidate's log-odds move with its two sums. */
function chancesOf(point: Point, { blend, signals, goneSignals, gone, candidates }: Sample) {
  const weightAt = (at: number): number =>
    blend.reduce((sum, share, each) => sum + share * (point[at * CASES + each] as number), 0);
  const weights = signals.map(weightAt);
  const slopes: number[] = [];
  const logits = candidates.map(({ measures }) => {
    let [structure, text] = [-MIDPOINT.structure, -MIDPOINT.text];
    for (let at = 0; at < measures.length; at++) {
      if (isStructure[signals[at] as number]) structure += (weights[at] as number) * (measures[at] as number);
      else text += (weights[at] as number) * (measures[at] as number);
    }
    const [p, t] = [squash(structure, 1 - DEFAULT_ALPHA), squash(text, DEFAULT_ALPHA)];
    slopes.push(4 * t * (1 - t), 4 * p * (1 - p));
    return SHARPNESS * ((1 - DEFAULT_ALPHA) * p + DEFAULT_ALPHA * t - 0.5);
  });
  logits.push(gone.reduce((sum, measure, at) => sum + measure * weightAt(goneSignals[at] as number), 0));
  const odds = logits.map(Math.exp);
  const total = odds.reduce((sum, each) => sum + each);
  return { chances: odds.map((each) => each / total), slopes };
}

/** Adds a sample's gradient, and returns its loss: the negative log of the chance given to right answers. */
function addLoss(point: Point, sample: Sample, gradient: Float64Array): number {
  const { blend, importance, signals, goneSignals, candidates } = sample;
  const { chances, slopes } = chancesOf(point, sample);
  const right = candidates.map((candidate) => candidate.right);
  // When the search missed the value, no answer is the best answer.
  right.push(!right.includes(true));
  const mass = chances.reduce((sum, chance, at) => (right[at] ? sum + chance : sum), 0);
  const own = new Float64Array(PARAMETERS.length);
  for (const [index, chance] of chances.entries()) {
    const error = chance - (right[index] ? chance / mass : 0);
    const measures = candidates[index]?.measures;
    if (Math.abs(error) < 1e-6) continue;
    for (let at = 0; at < (measures ?? sample.gone).length; at++) {
      const place = (measures ? signals[at] : goneSignals[at]) as number;
      const slope = measures ? (slopes[2 * index + (isStructure[place] as number)] as number) : 1;
      own[place] = (own[place] as number) + error * slope * ((measures ?? sample.gone)[at] as number);
    }
  }
  for (let index = 0; index < gradient.length; index++)
    gradient[index] =
      (gradient[index] as number) +
      importance * (own[Math.floor(index / CASES)] as number) * (blend[index % CASES] as number);
  return -importance * Math.log(mass);
}

function objectiveOf(samples: Sample[], isFree: (index: number) => boolean): Objective {
  return (point) => {
    const gradient = new Float64Array(point.length);
    let value = samples.reduce((sum, sample) => sum + addLoss(point, sample, gradient), 0);
    for (const [index, weight] of point.entries()) {
      const prior = priorAt(index) ?? 0;
      const isBias = /^(listG|g)one$/.test(PARAMETERS[Math.floor(index / CASES)]?.name ?? '');
      const firmness = isBias
        ? 0.001
        : Math.abs(prior) >= DECISIVE.prior
          ? DECISIVE.firmness
          : (FIRMNESS[index % CASES] as number);
      const fromTwin = isBias ? 0 : weight - (point[index + (TO_TWIN[index % CASES] as number)] as number);
      const wrong = weight * prior < 0 ? weight : 0;
      value += firmness * (weight - prior) ** 2 + (TWIN_FIRMNESS * fromTwin ** 2) / 2 + SIGN_FIRMNESS * wrong ** 2;
      const slope = 2 * (firmness * (weight - prior) + TWIN_FIRMNESS * fromTwin + SIGN_FIRMNESS * wrong);
      gradient[index] = isFree(index) ? (gradient[index] as number) + slope : 0;
    }
    return { value, gradient };
  };
}

/** Leaves out the wrong candidates that a rough fit gives next to no chance, which are most of them. */
function thinned(point: Point, sample: Sample): Sample {
  const { chances } = chancesOf(point, sample);
  return {
    ...sample,
    candidates: sample.candidates.filter(({ right }, at) => right || (chances[at] as number) > 1e-6),
  };
}

/** Fits all weights from their priors, leaving out one family of evidence if asked. */
export function fitWeights(samples: Sample[], without?: Family): Weights {
  const isFree = (index: number): boolean =>
    priorAt(index) !== undefined && (!without || PARAMETERS[Math.floor(index / CASES)]?.family !== without);
  const start = Float64Array.from({ length: CASES * PARAMETERS.length }, (_, index) =>
    isFree(index) ? (priorAt(index) as number) : 0,
  );
  const rough = minimise(objectiveOf(samples, isFree), start, 25);
  const point = minimise(
    objectiveOf(
      samples.map((sample) => thinned(rough, sample)),
      isFree,
    ),
    rough,
    200,
  );
  const weightAt = (index: number): number => {
    const weight = point[index] as number;
    return weight * (priorAt(index) ?? 0) < 0 ? 0 : Math.round(10 * weight) / 10 || 0;
  };
  return Object.fromEntries(
    PARAMETERS.map(({ name }, at) => [
      name,
      FIRMNESS.map((_, each) => weightAt(at * CASES + each)) as unknown as Weight,
    ]),
  );
}
