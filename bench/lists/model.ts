import type { Weight } from '../../src/match/records/repair/strategies.ts';
import { minimise, type Objective } from '../fit/minimise.ts';
import type { Sample } from './samples.ts';

/** Weights are drawn towards their priors, and a signal's weights in HTML and XML towards each other. */
const PENALTY = { size: 0.5, difference: 0.01, wrongSign: 30 };

/** The corpus's XML is all feeds, and accepts either of two dates, so it is not left to say that names mean little. */
const XML_FIRMNESS = 15;

/** Adds a sample's gradient, and returns its loss: the negative log of the chance given to right answers. */
function addLoss(point: Float64Array, { xml, options, importance }: Sample, gradient: Float64Array): number {
  const offset = xml ? point.length / 2 : 0;
  const odds = options.map(({ measures }) =>
    Math.exp(measures.reduce((sum, measure, at) => sum + measure * (point[offset + at] as number), 0)),
  );
  const total = odds.reduce((sum, each) => sum + each, 1);
  const right = odds.reduce((sum, each, at) => (options[at]?.right ? sum + each : sum), 0) || 1;
  for (const [index, option] of options.entries()) {
    const error = importance * (odds[index] as number) * (1 / total - (option.right ? 1 / right : 0));
    if (Math.abs(error) < 1e-6) continue;
    for (const [at, measure] of option.measures.entries())
      gradient[offset + at] = (gradient[offset + at] as number) + error * measure;
  }
  return importance * Math.log(total / right);
}

/** A softmax over each sample's options and "gone". */
export function fitSignals(signals: Record<string, { prior: number }>, samples: Sample[]): Record<string, Weight> {
  const priors = Object.values(signals).map(({ prior }) => prior);
  const size = priors.length;
  const objective: Objective = (point) => {
    const gradient = new Float64Array(point.length);
    let value = samples.reduce((sum, sample) => sum + addLoss(point, sample, gradient), 0);
    for (const [index, weight] of point.entries()) {
      const prior = priors[index % size] as number;
      const fromTwin = weight - (point[(index + size) % point.length] as number);
      const wrong = weight * prior < 0 ? weight : 0;
      // A large prior is for evidence that is decisive and rare, which the corpus cannot be left to overrule.
      // The last weight is the bias, which is free.
      const firmness = Math.abs(prior) >= 8 ? 100 : index < size ? 1 : XML_FIRMNESS;
      const pull = index % size === size - 1 ? 0.01 : PENALTY.size * firmness;
      value += pull * (weight - prior) ** 2 + (PENALTY.difference * fromTwin ** 2) / 2 + PENALTY.wrongSign * wrong ** 2;
      const slope = 2 * (pull * (weight - prior) + PENALTY.difference * fromTwin + PENALTY.wrongSign * wrong);
      gradient[index] = (gradient[index] as number) + slope;
    }
    return { value, gradient };
  };
  const point = minimise(objective, Float64Array.from([...priors, ...priors]), 100);
  const weightAt = (index: number): number => {
    const weight = point[index] as number;
    return weight * (priors[index % size] as number) < 0 ? 0 : Math.round(10 * weight) / 10 || 0;
  };
  return Object.fromEntries(Object.keys(signals).map((name, at) => [name, [weightAt(at), weightAt(size + at)]]));
}
