import { useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import type { Extraction, Slot, Wrapper } from '../../../wrapper/index.ts';
import { Button, SlotRow, Was } from '../../ui/index.ts';
import { diagnose } from '../diagnosis.ts';
import type { Session } from '../session.ts';
import { Decision } from './decision.tsx';
import { SlotEditor } from './slot-editor.tsx';

interface SlotsProps {
  session: Session;
  wrapper: Wrapper;
  extraction: Extraction;
}

export function Slots({ session, wrapper, extraction }: SlotsProps) {
  const { selected, previews } = session.state;
  // Who asks for one slot's details wants the next one's too.
  const [isDetailed, setDetailed] = useState(false);
  const diagnoses = diagnose(wrapper, extraction);
  const clear = diagnoses.filter(({ status }) => status === 'repaired').length;
  async function acceptClear(): Promise<void> {
    for (const frame of previews.keys()) await session.edit({ kind: 'accept' }, frame);
  }

  return (
    <>
      {clear > 0 && (
        <Button icon="check" onClick={acceptClear}>
          Accept {count(clear, 'clear repair')}
        </Button>
      )}
      <ul class="slots" aria-label="Slots">
        {diagnoses
          .filter(({ slot }) => slot)
          .map((diagnosis, at) => {
            const { title: name, value, coverage, status, needsAttention, explanation, isFound } = diagnosis;
            const slot = diagnosis.slot as Slot;
            const remove = () => session.edit({ kind: 'remove', slot: name });
            return (
              <SlotRow
                // Keyed by place, so that a renamed slot keeps the focus.
                key={at}
                {...{ name, value, coverage, status, needsAttention }}
                isOpen={name === selected}
                onToggle={() => session.select(name === selected ? undefined : name)}
                tools={<Button kind="quiet" icon="trash" label={`Remove ${name}`} onClick={remove} />}
              >
                {explanation && <p class="explanation">{explanation}</p>}
                {!isFound && (
                  <>
                    <Was value={slot.examples[0]?.value} locators={slot.locators} />
                    <Decision {...{ session, diagnosis, isDetailed }} />
                  </>
                )}
                <SlotEditor {...{ session, slot, isFound, isDetailed }} onDetailed={setDetailed} />
              </SlotRow>
            );
          })}
      </ul>
    </>
  );
}
