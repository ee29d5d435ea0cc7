import { useLayoutEffect, useRef } from 'preact/hooks';
import { NEXT_SLOT, type Slot } from '../../../wrapper/index.ts';
import { Button, StatusBadge, shownValue } from '../../ui/index.ts';
import { slotsOf } from '../draft/draft.ts';
import type { Session } from '../session.ts';
import { Candidates } from './candidates.tsx';
import { SlotEditor } from './slot.tsx';

function SlotRow({ session, slot }: { session: Session; slot: Slot }) {
  const { extraction, selected } = session.state;
  const { name } = slot;
  const records = extraction?.records ?? [];
  const filled = records.find((record) => record[name]?.value != null) ?? records[0];
  const field = name === NEXT_SLOT ? extraction?.next : filled?.[name];
  const health = extraction?.list?.slots[name] ?? field;
  const isOpen = name === selected;
  const head = useRef<HTMLButtonElement>(null);
  useLayoutEffect(() => {
    if (isOpen) head.current?.scrollIntoView({ block: 'nearest' });
  }, [isOpen]);
  return (
    <li class={`slot ${isOpen ? 'open' : ''}`}>
      <div class="row">
        <button
          type="button"
          ref={head}
          class="head row grow"
          aria-expanded={isOpen}
          onClick={() => session.select(isOpen ? undefined : name)}
        >
          <strong class="clip">{name}</strong>
          <span class="value grow clip" dir="auto">
            {shownValue(field?.value)}
          </span>
          {health && <StatusBadge status={health.status} />}
        </button>
        <Button
          kind="quiet"
          icon="trash"
          label={`Remove ${name}`}
          onClick={() => session.edit({ kind: 'remove', slot: name })}
        />
      </div>
      {isOpen && (
        <div class="editor stack">
          {field?.cause && <p class="cause">{field.cause}</p>}
          {health && health.status !== 'ok' && (
            <Candidates session={session} slot={name} candidates={health.candidates} />
          )}
          <SlotEditor session={session} slot={slot} />
        </div>
      )}
    </li>
  );
}

export function Slots({ session }: { session: Session }) {
  const { work, extraction } = session.state;
  const fields = Object.values(extraction?.list?.slots ?? extraction?.records[0] ?? {});
  const clear = [...fields, extraction?.list].filter((field) => field?.status === 'repaired').length;
  async function acceptAll(): Promise<void> {
    for (const frame of session.state.previews.keys()) await session.edit({ kind: 'accept' }, frame);
  }
  return (
    <>
      {clear > 0 && (
        <Button icon="check" onClick={acceptAll}>
          Accept all clear repairs ({clear})
        </Button>
      )}
      <ul class="slots" aria-label="Slots">
        {slotsOf(work).map((slot, at) => (
          // Keyed by place, so that a renamed slot keeps the focus.
          <SlotRow key={at} session={session} slot={slot} />
        ))}
      </ul>
    </>
  );
}
