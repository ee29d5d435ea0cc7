import { useState } from 'preact/hooks';
import type { List } from '../../../wrapper/index.ts';
import { Button, DetailsButton, FoundAt, SlotRow, TextField, Was } from '../../ui/index.ts';
import { diagnoseRecords } from '../diagnosis.ts';
import { Decision, SkipDecision } from './decision.tsx';
import type { Group } from './group.ts';
import { Preview } from './preview.tsx';
import { SlotRows } from './slots.tsx';

/** A list within each record: its own line, its rows and its slots. Its name is one of its parent's. */
export function ChildList({ parent, group }: { parent: Group; group: Group }) {
  const { name, list } = group.wrapper;
  const diagnosis = diagnoseRecords(list as List, group.extraction);
  const { value, coverage, status, needsAttention, isFound, explanation, locators } = diagnosis;
  const [isDetailed, setDetailed] = useState(false);
  const isOpen = parent.selected === name;
  return (
    <ul class="slots child-list" aria-label={`Slots of ${name}`}>
      <SlotRow
        {...{ name, value, coverage, status, needsAttention, isOpen }}
        onToggle={() => parent.select(isOpen ? undefined : name)}
        tools={
          <Button
            kind="quiet"
            icon="trash"
            label={`Remove ${name}`}
            onClick={() => parent.edit({ kind: 'remove', slot: name })}
          />
        }
      >
        <TextField label="Name" value={name} onCommit={(to) => parent.edit({ kind: 'rename', slot: name, name: to })} />
        {isFound ? (
          <>
            <FoundAt locators={locators} />
            <p class="muted">Click more values in any of its records.</p>
          </>
        ) : (
          <>
            {explanation && <p class="explanation">{explanation}</p>}
            <div class="row">
              <Was locators={locators} />
              <span class="grow" />
              <DetailsButton isOn={isDetailed} onFlip={setDetailed} />
            </div>
            <Decision {...{ group, diagnosis, isDetailed }} />
          </>
        )}
        <SkipDecision {...{ group, diagnosis }} />
      </SlotRow>
      {group.extraction.records.length > 0 && (
        <li>
          <Preview group={group} />
        </li>
      )}
      <SlotRows group={group} />
    </ul>
  );
}
