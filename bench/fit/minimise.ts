export type Objective = (point: Float64Array) => { value: number; gradient: Float64Array };

const MEMORY = 12;
const dot = (a: Float64Array, b: Float64Array): number =>
  a.reduce((sum, each, at) => sum + each * (b[at] as number), 0);
const plus = (a: Float64Array, scale: number, b: Float64Array): Float64Array =>
  a.map((each, at) => each + scale * (b[at] as number));

/** L-BFGS with a backtracking line search. */
export function minimise(objective: Objective, start: Float64Array, rounds: number): Float64Array {
  let point = start;
  let here = objective(point);
  const history: { step: Float64Array; change: Float64Array }[] = [];
  for (let round = 0; round < rounds; round++) {
    let direction = here.gradient;
    const shares = history.toReversed().map(({ step, change }) => {
      const share = dot(step, direction) / dot(step, change);
      direction = plus(direction, -share, change);
      return share;
    });
    const last = history.at(-1);
    const scale = last
      ? dot(last.step, last.change) / dot(last.change, last.change)
      : 1 / Math.sqrt(dot(direction, direction));
    direction = direction.map((each) => each * scale);
    for (const { step, change } of history)
      direction = plus(direction, (shares.pop() as number) - dot(change, direction) / dot(step, change), step);
    let length = 1;
    let there = objective(plus(point, -length, direction));
    while (!(there.value < here.value) && length > 1e-6) {
      length /= 2;
      there = objective(plus(point, -length, direction));
    }
    if (!(there.value < here.value - 1e-4)) break;
    const [step, change] = [direction.map((each) => -length * each), plus(there.gradient, -1, here.gradient)];
    if (dot(step, change) > 0 && history.push({ step, change }) > MEMORY) history.shift();
    [point, here] = [plus(point, 1, step), there];
  }
  return point;
}
