import { useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import type { Extraction, Wrapper } from '../../../wrapper/index.ts';
import { type Diagnosis, diagnose } from '../../labelling/diagnosis.ts';
import { Button, Notice, SlotRow } from '../../ui/index.ts';
import { needAttention } from '../shared/words.ts';
import type { Actions } from './actions.ts';
import { Checkup } from './checkup.tsx';

interface HealthProps {
  wrapper: Wrapper;
  extraction: Extraction;
  actions: Actions;
}

function Verdict({ extraction: { page, records }, actions, broken }: HealthProps & { broken: Diagnosis[] }) {
  if (page === 'other') {
    return (
      <Notice tone="warn">
        This page is of another kind, such as a login, consent or error page, so Limpet gives no values. Go to the page
        that holds the data.
      </Notice>
    );
  }
  if (!broken.length && !records.length) return <Notice>The list is empty on this page. Nothing needs repair.</Notice>;
  if (!broken.length) return <Notice tone="good">Every slot is healthy on this page.</Notice>;
  const clear = broken.filter(({ status }) => status === 'repaired').map(({ slot }) => slot?.name ?? 'the records');
  const acceptClear = clear.length > 0 && (
    <Button kind="primary" onClick={() => actions.acceptClear(clear)}>
      Accept {count(clear.length, 'clear repair')}
    </Button>
  );
  return (
    <Notice tone="warn" action={acceptClear}>
      {broken[0]?.slot ? needAttention(broken.length) : 'The list has changed'}.
    </Notice>
  );
}

export function Health(props: HealthProps) {
  const { wrapper, extraction } = props;
  const diagnoses = diagnose(wrapper, extraction);
  const [isDetailed, setDetailed] = useState(false);
  // The user's choice holds for one check. After a change, the next broken slot opens.
  const [choice, choose] = useState<{ at: number; of: Extraction }>();
  const firstBroken = extraction.page === 'other' ? -1 : diagnoses.findIndex(({ needsAttention }) => needsAttention);
  const open = choice?.of === extraction ? choice.at : firstBroken;

  return (
    <>
      <Verdict {...props} broken={diagnoses.filter(({ needsAttention }) => needsAttention)} />
      <ul class="slots" aria-label="Slots">
        {diagnoses.map((diagnosis, at) => {
          const { slot, title, value, coverage, status, needsAttention } = diagnosis;
          return (
            <SlotRow
              key={slot?.name ?? ''}
              name={title}
              {...{ value, coverage, status, needsAttention }}
              isOpen={at === open}
              onToggle={() => choose({ at: at === open ? -1 : at, of: extraction })}
            >
              <Checkup {...props} diagnosis={diagnosis} isDetailed={isDetailed} onDetailed={setDetailed} />
            </SlotRow>
          );
        })}
      </ul>
    </>
  );
}
