import { useCallback, useRef, useState } from 'preact/hooks';
import { accept } from '../../../learn/decide.ts';
import { learn } from '../../../learn/learn.ts';
import { extract } from '../../../match/extract.ts';
import { type Locator, type Wrapper, xpathLiteral } from '../../../wrapper/index.ts';
import { Button, Glossary, ShortSelector, StatusBadge } from '../../ui/index.ts';
import { After, Before, pageOf, type SlotName, VALUES } from './example.tsx';

const PAGES = { before: pageOf(Before), after: pageOf(After) };

const STEPS = [
  ['Label', 'Click the name, the price and the weight.'],
  ['Break', 'Sites change without warning. Redesign the shop, and see what becomes of your slots.'],
  ['Repair', 'The values have moved, but Limpet has found each one again and says why. You decide.'],
  ['Go on', 'Every slot is healthy, and the old layout still works too. That is the whole loop.'],
];

/** The whole loop on a small example, run by the real engine. Nothing is stored. */
export function Lesson() {
  const [wrapper, setWrapper] = useState<Wrapper>();
  const [step, setStep] = useState(0);
  const page = step < 2 ? PAGES.before : PAGES.after;
  const fields = (wrapper && extract(wrapper, page).records[0]) ?? {};

  function label(slot: SlotName): void {
    if (fields[slot] || step > 1) return;
    const labels = [{ slot, xpath: `//body//*[text()=${xpathLiteral(VALUES[slot])}]` }];
    const learnt = learn(page, { name: 'Example', labels }, wrapper);
    setWrapper(learnt);
    if (learnt.slots.length === Object.keys(VALUES).length) setStep(1);
  }

  // One component for all renders, so that a value keeps the focus when it is labelled.
  const latest = useRef({ fields, label });
  latest.current = { fields, label };
  const Value = useCallback(({ slot }: { slot: SlotName }) => {
    const { fields, label } = latest.current;
    return (
      <button
        type="button"
        class="value"
        data-status={fields[slot]?.status}
        aria-pressed={slot in fields}
        onClick={() => label(slot)}
      >
        {VALUES[slot]}
      </button>
    );
  }, []);

  function next(): void {
    if (step === 2) setWrapper(wrapper && accept(wrapper, page));
    if (step === 3) setWrapper(undefined);
    setStep((step + 1) % STEPS.length);
  }

  return (
    <section class="lesson card" aria-label="Example">
      <ol class="steps">
        {STEPS.map(([title], at) => (
          <li key={title} aria-current={at === step && 'step'}>
            {title}
          </li>
        ))}
      </ol>
      <div class="shop">{step < 2 ? <Before Value={Value} /> : <After Value={Value} />}</div>
      <div class="stack">
        <p class="instruction" role="status">
          {STEPS[step]?.[1]}
        </p>
        {step === 0 && <Glossary />}
        {wrapper?.slots.map(({ name, locators }) => {
          const { status = 'missing', value, candidates = [] } = fields[name] ?? {};
          const best = status === 'ok' ? undefined : candidates[0];
          return (
            <div class="lesson-slot stack" key={name}>
              <div class="row">
                <strong>{name}</strong>
                <span class="muted grow clip">{value}</span>
                <StatusBadge status={status} />
              </div>
              <p class="muted">
                {best ? 'Was' : 'Found'} at <ShortSelector locator={locators[0] as Locator} />
                {best && (
                  <>
                    , now at <ShortSelector locator={best} />
                  </>
                )}
              </p>
              {best && <span class="muted">{best.reasons[0]}</span>}
            </div>
          );
        })}
        {step > 0 && (
          <Button kind={step < 3 ? 'primary' : undefined} onClick={next}>
            {['', 'Redesign the shop', 'Accept the repairs', 'Start again'][step]}
          </Button>
        )}
      </div>
    </section>
  );
}
