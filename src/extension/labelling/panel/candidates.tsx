import type { Candidate } from '../../../wrapper/index.ts';
import { Button, CandidateCard } from '../../ui/index.ts';
import type { Session } from '../session.ts';

const SHOWN = 3;

interface CandidatesProps {
  session: Session;
  /** Absent for the list's records. */
  slot?: string;
  candidates: Candidate[];
}

export function Candidates({ session, slot, candidates }: CandidatesProps) {
  const frame = session.frameOf(slot);
  return candidates.slice(0, slot ? SHOWN : 1).map((candidate) => {
    const choices = [{ slot, path: candidate.path, attribute: candidate.attribute }];
    return (
      <CandidateCard
        key={candidate.path + candidate.attribute}
        candidate={candidate}
        onPoint={() => session.router.highlight([candidate.path], frame)}
      >
        <Button onClick={() => session.edit({ kind: 'reject', choices }, frame)}>Reject</Button>
        <Button kind="primary" onClick={() => session.edit({ kind: 'accept', choices }, frame)}>
          Accept
        </Button>
      </CandidateCard>
    );
  });
}
