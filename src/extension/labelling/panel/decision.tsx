import type { Candidate } from '../../../wrapper/index.ts';
import { Candidates } from '../../ui/index.ts';
import { choiceOf, type Diagnosis, withShownColumns } from '../diagnosis.ts';
import type { Session } from '../session.ts';

interface DecisionProps {
  session: Session;
  diagnosis: Diagnosis;
  isDetailed?: boolean;
}

/** The candidates of a slot, or of the list's records, to accept or reject in the draft. */
export function Decision({ session, diagnosis: { slot, status, candidates }, isDetailed }: DecisionProps) {
  const frame = session.frameOf(slot?.name);

  function accept(candidate: Candidate): Promise<void> {
    const choice = choiceOf(slot?.name, candidate);
    const isPreviewed = !slot && candidate === candidates[0];
    const shown = isPreviewed ? session.state.previews.get(frame)?.extraction : undefined;
    return session.edit({ kind: 'accept', choices: withShownColumns(choice, shown) }, frame);
  }

  return (
    <Candidates
      {...{ status, candidates, isDetailed }}
      onPoint={({ path }) => session.router.highlight([path], frame)}
      onAccept={accept}
      onReject={(candidate) => session.edit({ kind: 'reject', choices: [choiceOf(slot?.name, candidate)] }, frame)}
    />
  );
}
