import type { ComponentChildren } from 'preact';
import { type Candidate, shownSelector } from '../../wrapper/index.ts';

interface CandidateProps {
  candidate: Candidate;
  /** Called when the pointer or the focus enters the card. */
  onPoint?(): void;
  /** Its buttons. */
  children?: ComponentChildren;
}

export function CandidateCard({ candidate, onPoint, children }: CandidateProps) {
  const { raw, p, t, score, confidence, reasons, failed } = candidate;
  return (
    <article class="candidate card stack" onPointerEnter={onPoint} onFocusIn={onPoint}>
      <div class="row">
        <strong class="grow clip" dir="auto" title={raw.trim().slice(0, 500)}>
          {raw.trim().slice(0, 200) || '(no text)'}
        </strong>
        <span class="chip">{Math.min(99, Math.round(confidence * 100))}% sure</span>
      </div>
      <ul>
        {reasons.map((reason) => (
          <li key={reason}>{reason}</li>
        ))}
        {failed.map((rule) => (
          <li key={rule} class="failed">
            Fails the rule: {rule}
          </li>
        ))}
      </ul>
      <code class="selector">{shownSelector(candidate)}</code>
      <div class="row">
        <span class="scores muted grow" title="Structure p and text t give the rank R = (1 − α)p + αt">
          p {p.toFixed(2)} · t {t.toFixed(2)} · R {score.toFixed(2)}
        </span>
        {children}
      </div>
    </article>
  );
}
