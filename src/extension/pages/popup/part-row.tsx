import { useEffect, useRef, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import type { Candidate, Choice, Extraction, Wrapper } from '../../../wrapper/index.ts';
import { Button, CandidateCard, Notice, StatusBadge } from '../../ui/index.ts';
import { Selectors } from '../shared/selectors.tsx';
import type { Actions } from './actions.ts';
import { BeforeAndAfter } from './before-and-after.tsx';
import { type Part, pathsOf } from './parts.ts';

interface PartProps {
  part: Part;
  wrapper: Wrapper;
  extraction: Extraction;
  actions: Actions;
}

function Repair({ part, wrapper, extraction, actions }: PartProps) {
  const { slot, status, candidates, repeats } = part;
  const [showsAll, setShowsAll] = useState(status === 'uncertain');
  const [preview, setPreview] = useState<Extraction>();
  const pointed = useRef<Candidate>(undefined);
  const choiceOf = ({ path, attribute }: Candidate): Choice => ({ slot: slot?.name, path, attribute });

  async function point(candidate: Candidate): Promise<void> {
    if (pointed.current === candidate) return;
    pointed.current = candidate;
    const isProposed = status === 'repaired' && candidate === candidates[0];
    // A candidate that cannot be previewed is still shown in the page; accepting it gives the reason.
    const after = isProposed
      ? extraction
      : repeats
        ? await actions.preview(choiceOf(candidate)).catch(() => undefined)
        : undefined;
    if (pointed.current !== candidate) return;
    setPreview(after);
    const paths = after ? pathsOf(after, slot) : [];
    await actions.highlight(paths.length ? paths : [candidate.path], slot?.frame);
  }

  useEffect(() => {
    pointed.current = undefined;
    void (candidates[0] && status !== 'missing' ? point(candidates[0]) : actions.highlight([]));
  }, [extraction]);

  const shown = showsAll ? candidates : candidates.slice(0, status === 'repaired' ? 1 : 0);
  const hidden = candidates.length - shown.length;
  return (
    <>
      {!slot && <BeforeAndAfter wrapper={wrapper} after={preview} actions={actions} />}
      {status === 'missing' && <p>Nothing on this page looks like it. If it is here, pick it by hand.</p>}
      {status === 'uncertain' && !part.cause && (
        <p>No candidate is clearly right, so no value is given until you choose.</p>
      )}
      {shown.map((candidate, at) => (
        <CandidateCard
          key={candidate.path + candidate.attribute}
          candidate={candidate}
          onPoint={() => point(candidate)}
        >
          <Button onClick={() => actions.reject(choiceOf(candidate))}>Reject</Button>
          <Button kind={at ? undefined : 'primary'} icon="check" onClick={() => actions.accept(choiceOf(candidate))}>
            Accept
          </Button>
        </CandidateCard>
      ))}
      {hidden > 0 && (
        <Button kind="quiet" onClick={() => setShowsAll(true)}>
          Show {count(hidden, 'weaker candidate')}
        </Button>
      )}
    </>
  );
}

function Found({ part: { slot }, extraction, actions }: PartProps) {
  useEffect(() => void actions.highlight(pathsOf(extraction, slot), slot?.frame), [extraction]);
  return null;
}

/** A slot's health in one line, which opens to its selectors and, when it is broken, its candidates. */
export function PartRow({ isOpen, onToggle, ...props }: PartProps & { isOpen: boolean; onToggle(): void }) {
  const { part, wrapper, actions } = props;
  const { slot, status } = part;
  const row = useRef<HTMLLIElement>(null);
  useEffect(() => void (isOpen && row.current?.scrollIntoView({ block: 'nearest' })), [isOpen]);
  return (
    <li ref={row} class="part" data-status={status}>
      <button type="button" class="row" aria-expanded={isOpen} onClick={onToggle}>
        <strong class="clip">{part.title}</strong>
        <span class="value muted grow clip" dir="auto">
          {part.summary}
        </span>
        <StatusBadge status={status} />
      </button>
      {isOpen && (
        <div class="stack">
          {slot && status !== 'ok' && (
            <p class="clip">
              <span class="muted">Was</span> <bdi class="old-value">{slot.examples[0]?.value}</bdi>
            </p>
          )}
          <Selectors
            locators={part.locators}
            record={slot && part.repeats ? wrapper.list?.locators[0] : undefined}
            run={actions.run}
          />
          {part.cause && <Notice tone="warn">{part.cause}</Notice>}
          {status === 'ok' ? <Found {...props} /> : <Repair {...props} />}
          <Button icon="pick" onClick={() => actions.pickByHand(slot?.name)}>
            Pick by hand
          </Button>
          {slot && status === 'missing' && part.needsAttention && (
            <Button onClick={() => actions.makeOptional(slot)}>Some pages lack it: make it optional</Button>
          )}
        </div>
      )}
    </li>
  );
}
