import type { Candidate, Slot } from '../../../wrapper/index.ts';
import { Candidates, SkippedRows, type Withheld, WithheldTexts } from '../../ui/index.ts';
import { choiceOf, type Diagnosis, withShownColumns } from '../diagnosis.ts';
import type { Group } from './group.ts';

interface DecisionProps {
  group: Group;
  diagnosis: Diagnosis;
  isDetailed?: boolean;
}

/** The candidates of a slot, or of the list's records, to accept or reject in the draft. */
export function Decision({ group, diagnosis: { slot, status, candidates }, isDetailed }: DecisionProps) {
  const name = slot?.name;

  function accept(candidate: Candidate): Promise<void> {
    const shown = !slot && candidate === candidates[0] ? group.extraction : undefined;
    return group.edit({ kind: 'accept', choices: withShownColumns(choiceOf(name, candidate), shown) }, name);
  }

  return (
    <Candidates
      {...{ status, candidates, isDetailed }}
      onPoint={({ path }) => group.highlight([path], name)}
      onAccept={accept}
      onReject={(candidate) => group.edit({ kind: 'reject', choices: [choiceOf(name, candidate)] }, name)}
    />
  );
}

export function SkipDecision({ group, diagnosis: { skipped, needsAttention } }: DecisionProps) {
  return (
    <SkippedRows
      rows={skipped}
      isOpen={needsAttention}
      onPoint={(path) => group.highlight([path])}
      onAccept={(path) => group.edit({ kind: 'accept', choices: [{ path }] })}
      onReject={(paths) => group.edit({ kind: 'reject', choices: paths.map((path) => ({ path })) })}
    />
  );
}

export function WithheldDecision({ group, diagnosis }: DecisionProps) {
  const { name: slot, nonValues = [] } = diagnosis.slot as Slot;
  const teach = ({ path, attribute }: Withheld) => group.edit({ kind: 'teach', slot, path, attribute });
  return (
    <WithheldTexts
      texts={diagnosis.withheld}
      onPoint={(path) => group.highlight([path], slot)}
      onAccept={teach}
      onNonValue={(text) => group.edit({ kind: 'set', slot, settings: { nonValues: [...nonValues, text] } })}
    />
  );
}
