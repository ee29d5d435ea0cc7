import type { ComponentChildren } from 'preact';
import { useRef, useState } from 'preact/hooks';
import { Button, Notice, type Tone } from '../../ui/index.ts';

export interface Outcome {
  tone: Tone;
  text: ComponentChildren;
  action?: ComponentChildren;
}

/** Runs one of the user's actions, and shows its outcome or its error. A string is a success. */
// biome-ignore lint/suspicious/noConfusingVoidType: an action may have nothing to say.
export type Run = (action: () => Promise<Outcome | string | void>) => Promise<void>;

export function useActivity(): { run: Run; busy: boolean; outcome: ComponentChildren } {
  const [running, setRunning] = useState(0);
  const [outcome, setOutcome] = useState<Outcome>();
  const count = useRef(0);

  const run: Run = async (action) => {
    setRunning(++count.current);
    setOutcome(undefined);
    try {
      const result = await action();
      if (result) setOutcome(typeof result === 'string' ? { tone: 'good', text: result } : result);
    } catch (error) {
      setOutcome({ tone: 'bad', text: (error as Error).message });
    }
    setRunning(--count.current);
  };

  const dismiss = <Button kind="quiet" icon="close" label="Dismiss" onClick={() => setOutcome(undefined)} />;
  return {
    run,
    busy: running > 0,
    outcome: (
      <div class="outcome" aria-live="polite">
        {outcome && (
          <Notice tone={outcome.tone} action={[outcome.action, dismiss]}>
            {outcome.text}
          </Notice>
        )}
      </div>
    ),
  };
}

/** A success, with whatever the user must know about it. */
export function withNotes(done: string, notes: string[]): Outcome {
  const list = notes.map((note) => <li key={note}>{note}</li>);
  return { tone: notes.length ? 'warn' : 'good', text: [done, notes.length > 0 && <ul key="notes">{list}</ul>] };
}
