import { useMemo, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { childExtraction, childWrapper, type Extraction, type Wrapper } from '../../../wrapper/index.ts';
import { type Diagnosis, diagnoseAll, titleOf } from '../../labelling/diagnosis.ts';
import { Button, Notice, SlotRow } from '../../ui/index.ts';
import { needAttention } from '../shared/words.ts';
import type { Actions } from './actions.ts';
import { Checkup, type CheckupProps } from './checkup.tsx';

interface HealthProps {
  wrapper: Wrapper;
  extraction: Extraction;
  actions: Actions;
}

function describeTrouble(broken: Diagnosis[]): string {
  const { slot, child, isFound, skipped } = broken[0] as Diagnosis;
  if (slot) return needAttention(broken.length);
  const doubtful = skipped.filter(({ status }) => status === 'uncertain').length;
  if (isFound) return `${count(doubtful, 'skipped row')} may be ${doubtful === 1 ? 'a record' : 'records'}`;
  return `The list ${child ? `“${child}” ` : ''}has changed`;
}

/** A line's checkup, which takes a child list for a wrapper of its own. */
function GroupCheckup({ wrapper, extraction, actions, ...props }: HealthProps & Omit<CheckupProps, keyof HealthProps>) {
  const { child } = props.diagnosis;
  const group = useMemo(
    () =>
      child
        ? { wrapper: childWrapper(wrapper, child), extraction: childExtraction(extraction, child) }
        : { wrapper, extraction },
    [wrapper, extraction, child],
  );
  return <Checkup {...props} {...group} actions={actions.within(child)} />;
}

function Verdict({ extraction: { page, records }, actions, diagnoses }: HealthProps & { diagnoses: Diagnosis[] }) {
  const broken = diagnoses.filter(({ needsAttention }) => needsAttention);
  const withholding = diagnoses.flatMap(({ title, withheld }) => (withheld.length ? title : []));
  if (page === 'other') {
    return (
      <Notice tone="warn">
        This page is of another kind, such as a login, consent or error page, so Limpet gives no values. Go to the page
        that holds the data.
      </Notice>
    );
  }
  if (!broken.length && !records.length) return <Notice>The list is empty on this page. Nothing needs repair.</Notice>;
  if (!broken.length && withholding.length)
    return <Notice>Nothing needs repair. Some values of {withholding.join(', ')} are withheld.</Notice>;
  if (!broken.length) return <Notice tone="good">Every slot is healthy on this page.</Notice>;
  const clear = broken
    .filter(({ status }) => status === 'repaired')
    .map(({ child, slot }) => titleOf({ child, slot: slot?.name }));
  const acceptClear = clear.length > 0 && (
    <Button kind="primary" onClick={() => actions.acceptClear(clear)}>
      Accept {count(clear.length, 'clear repair')}
    </Button>
  );
  return (
    <Notice tone="warn" action={acceptClear}>
      {describeTrouble(broken)}.
    </Notice>
  );
}

export function Health(props: HealthProps) {
  const { wrapper, extraction } = props;
  const diagnoses = diagnoseAll(wrapper, extraction);
  const [isDetailed, setDetailed] = useState(false);
  // The user's choice holds for one check. After a change, the next broken slot opens.
  const [choice, choose] = useState<{ at: number; of: Extraction }>();
  const firstBroken = extraction.page === 'other' ? -1 : diagnoses.findIndex(({ needsAttention }) => needsAttention);
  const open = choice?.of === extraction ? choice.at : firstBroken;

  return (
    <>
      <Verdict {...props} diagnoses={diagnoses} />
      <ul class="slots" aria-label="Slots">
        {diagnoses.map((diagnosis, at) => {
          const { slot, child, title, value, coverage, status, needsAttention } = diagnosis;
          return (
            <SlotRow
              key={`${child} ${slot?.name ?? ''}`}
              name={title}
              {...{ value, coverage, status, needsAttention }}
              isOpen={at === open}
              onToggle={() => choose({ at: at === open ? -1 : at, of: extraction })}
            >
              <GroupCheckup {...props} diagnosis={diagnosis} isDetailed={isDetailed} onDetailed={setDetailed} />
            </SlotRow>
          );
        })}
      </ul>
    </>
  );
}
