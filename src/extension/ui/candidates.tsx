import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import { count } from '../../text/phrases.ts';
import { type Candidate, type Status, shownSelector } from '../../wrapper/index.ts';
import { briefReasons, leadingCandidates, UNLIKELY } from './briefly.ts';
import { Button } from './button.tsx';
import { ShortSelector } from './selector.tsx';

function Sureness({ confidence }: { confidence: number }) {
  if (confidence < UNLIKELY) return <span class="sure muted">Unlikely</span>;
  return <span class="sure">{Math.min(99, Math.round(confidence * 100))}% sure</span>;
}

interface Handlers {
  /** Called when the pointer or the focus enters a candidate's card. */
  onPoint(candidate: Candidate): unknown;
  onAccept(candidate: Candidate): unknown;
  onReject(candidate: Candidate): unknown;
}

interface CardProps extends Handlers {
  candidate: Candidate;
  isBest: boolean;
  isDetailed?: boolean;
}

/** The buttons are on its first line, so that they are in view whenever its value is. */
function Card({ candidate, isBest, isDetailed, onPoint, onAccept, onReject }: CardProps) {
  const { raw, p, t, score, confidence, reasons, failed } = candidate;
  const point = (): unknown => onPoint(candidate);
  return (
    <article class="candidate card stack" onPointerEnter={point} onFocusIn={point}>
      <div class="row">
        <strong class="grow" dir="auto" title={raw.trim().slice(0, 500)}>
          {raw.trim().slice(0, 200) || '(no text)'}
        </strong>
        <Button onClick={() => onReject(candidate)}>Reject</Button>
        <Button kind={isBest ? 'primary' : undefined} icon="check" onClick={() => onAccept(candidate)}>
          Accept
        </Button>
      </div>
      <p>
        <Sureness confidence={confidence} /> {(isDetailed ? reasons : briefReasons(reasons)).join(' · ')}
      </p>
      <p class="muted">
        Now at <ShortSelector locator={candidate} />
      </p>
      {isDetailed && (
        <>
          <code class="selector">{shownSelector(candidate)}</code>
          {failed.length > 0 && <p class="failed">Rules that it fails: {failed.join(' · ')}</p>}
          <p class="scores muted" title="R = (1 − α)p + αt">
            Structure p {p.toFixed(2)} · Text t {t.toFixed(2)} · Rank R {score.toFixed(2)}
          </p>
        </>
      )}
    </article>
  );
}

interface CandidatesProps extends Handlers {
  status: Status;
  /** Best first. */
  candidates: Candidate[];
  isDetailed?: boolean;
}

export function Candidates({ status, candidates, ...rest }: CandidatesProps) {
  const [showsAll, setShowsAll] = useState(false);
  const shown = showsAll ? candidates : leadingCandidates(status, candidates);
  const hidden = candidates.length - shown.length;
  const list = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    if (showsAll) list.current?.scrollIntoView({ block: 'nearest' });
  }, [showsAll]);

  if (!candidates.length) return null;
  return (
    <div ref={list} class="stack">
      {shown.map((candidate, at) => (
        <Card key={candidate.path + candidate.attribute} candidate={candidate} isBest={!at} {...rest} />
      ))}
      {hidden > 0 && (
        <button type="button" class="link" onClick={() => setShowsAll(true)}>
          Show {count(hidden, 'weaker candidate')}
        </button>
      )}
    </div>
  );
}
