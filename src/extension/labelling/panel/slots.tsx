import { useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { allSlots } from '../../../wrapper/index.ts';
import { Button, SlotRow, Was } from '../../ui/index.ts';
import { diagnoseAll, diagnoseSlot } from '../diagnosis.ts';
import { Decision, WithheldDecision } from './decision.tsx';
import type { Group } from './group.ts';
import { SlotEditor } from './slot-editor.tsx';

/** A line for each of a group's slots, within a list of the class `slots`. */
export function SlotRows({ group }: { group: Group }) {
  const { wrapper, extraction, selected } = group;
  // Who asks for one slot's details wants the next one's too.
  const [isDetailed, setDetailed] = useState(false);
  return (
    <>
      {allSlots(wrapper).map((slot, at) => {
        const diagnosis = diagnoseSlot(wrapper, extraction, slot);
        const { title: name, value, coverage, status, needsAttention, explanation, isFound } = diagnosis;
        const remove = () => group.edit({ kind: 'remove', slot: name });
        return (
          <SlotRow
            // Keyed by place, so that a renamed slot keeps the focus.
            key={at}
            {...{ name, value, coverage, status, needsAttention }}
            isOpen={name === selected}
            onToggle={() => group.select(name === selected ? undefined : name)}
            tools={<Button kind="quiet" icon="trash" label={`Remove ${name}`} onClick={remove} />}
          >
            {explanation && <p class="explanation">{explanation}</p>}
            <WithheldDecision {...{ group, diagnosis }} />
            {!isFound && (
              <>
                <Was value={slot.examples[0]?.value} locators={slot.locators} />
                <Decision {...{ group, diagnosis, isDetailed }} />
              </>
            )}
            <SlotEditor {...{ group, slot, isFound, isDetailed }} onDetailed={setDetailed} />
          </SlotRow>
        );
      })}
    </>
  );
}

/** The wrapper's own slots, under the button that accepts the repairs of all. */
export function Slots({ group }: { group: Group }) {
  const { session, wrapper, extraction } = group;
  const clear = diagnoseAll(wrapper, extraction).filter(({ status }) => status === 'repaired').length;
  async function acceptClear(): Promise<void> {
    for (const frame of session.state.previews.keys()) await session.edit({ kind: 'accept' }, frame);
  }

  return (
    <>
      {clear > 0 && (
        <Button icon="check" onClick={acceptClear}>
          Accept {count(clear, 'clear repair')}
        </Button>
      )}
      <ul class="slots" aria-label="Slots">
        <SlotRows group={group} />
      </ul>
    </>
  );
}
