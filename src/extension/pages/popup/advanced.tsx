import { useRef, useState } from 'preact/hooks';
import { DEFAULT_ALPHA, type StrategyName, type Wrapper } from '../../../wrapper/index.ts';
import type { Actions } from './actions.ts';

const STRATEGIES: Record<StrategyName, [title: string, meaning: string]> = {
  adaptive: ['Adaptive', 'Weighs captions, names and the whole page, and says when a value is gone.'],
  flexipy: ['FleXipy', 'Searches around the old path and checks the text rules, as in the paper.'],
  strict: ['Strict', 'Uses the stored selectors only, and never repairs.'],
};

export const describeRanking = ({ strategy = 'adaptive', alpha = DEFAULT_ALPHA }: Wrapper): string =>
  `Strategy: ${STRATEGIES[strategy][0]}, with alpha ${alpha}. The Advanced tab changes both.`;

/** How candidates are found and ranked. It is saved in the wrapper, so the command and the library do the same. */
export function Advanced({ wrapper, actions }: { wrapper: Wrapper; actions: Actions }) {
  const { strategy = 'adaptive' } = wrapper;
  // The slider shows the stored alpha, except from when it is moved until that is saved.
  const [moved, setMoved] = useState<number>();
  const saves = useRef(0);
  const alpha = moved ?? wrapper.alpha ?? DEFAULT_ALPHA;
  async function saveAlpha(alpha: number): Promise<void> {
    const turn = ++saves.current;
    await actions.change(`Set alpha to ${alpha}`, (now) => ({ ...now, alpha }));
    if (turn === saves.current) setMoved((now) => (now === alpha ? undefined : now));
  }
  const choose = (name: StrategyName) =>
    actions.change(`Chose the ${STRATEGIES[name][0]} strategy`, (now) => ({ ...now, strategy: name }));

  return (
    <>
      <p class="muted">How Limpet looks for a value that has moved. The first choice suits most pages.</p>
      <div class="card stack" role="radiogroup" aria-label="Strategy">
        {Object.entries(STRATEGIES).map(([name, [title, meaning]]) => (
          <label class="row strategy" key={name}>
            <input
              type="radio"
              name="strategy"
              checked={name === strategy}
              onChange={() => choose(name as StrategyName)}
            />
            <span>
              <strong>{title}</strong> <span class="muted">{meaning}</span>
            </span>
          </label>
        ))}
      </div>
      <div class="card stack">
        <label for="alpha">
          <strong>Alpha {alpha.toFixed(2)}</strong> <span class="muted">in the rank R = (1 − α)p + αt</span>
        </label>
        <div class="row">
          <span class="muted">Structure</span>
          <input
            id="alpha"
            class="grow"
            type="range"
            min="0"
            max="1"
            step="0.05"
            value={alpha}
            disabled={strategy === 'strict'}
            onInput={({ currentTarget }) => setMoved(currentTarget.valueAsNumber)}
            onChange={({ currentTarget }) => saveAlpha(currentTarget.valueAsNumber)}
          />
          <span class="muted">Text</span>
        </div>
      </div>
    </>
  );
}
