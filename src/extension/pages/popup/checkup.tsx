import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { cached } from '../../../common/memo.ts';
import { type Candidate, describeRule, type Extraction, type Wrapper } from '../../../wrapper/index.ts';
import { choiceOf, type Diagnosis, givenChoice, pathsOf } from '../../labelling/diagnosis.ts';
import { frameOfSlot } from '../../labelling/frames/parts.ts';
import { Button, Candidates, Chip, DetailsButton, FoundAt, SkippedRows, Was, WithheldTexts } from '../../ui/index.ts';
import { Selectors } from '../shared/selectors.tsx';
import type { GroupActions } from './actions.ts';
import { describeRanking } from './advanced.tsx';
import { BeforeAndAfter } from './before-and-after.tsx';

export interface CheckupProps {
  diagnosis: Diagnosis;
  wrapper: Wrapper;
  extraction: Extraction;
  actions: GroupActions;
  isDetailed: boolean;
  onDetailed(on: boolean): void;
}

function Repair({ diagnosis, wrapper, extraction, actions, isDetailed }: CheckupProps) {
  const { slot, status, candidates, repeats, locators } = diagnosis;
  const [after, setAfter] = useState<Extraction>();
  const pointed = useRef<Candidate>(undefined);
  const previewOf = useMemo(
    () =>
      cached(async (candidate: Candidate) => {
        if (status === 'repaired' && candidate === candidates[0]) return extraction;
        // A candidate that cannot be previewed is still shown in the page; accepting it gives the reason.
        return repeats ? actions.preview(choiceOf(slot?.name, candidate)).catch(() => undefined) : undefined;
      }),
    [extraction],
  );

  async function point(candidate: Candidate): Promise<void> {
    if (pointed.current === candidate) return;
    pointed.current = candidate;
    const preview = await previewOf(candidate);
    if (pointed.current !== candidate) return;
    setAfter(preview);
    const paths = preview ? pathsOf(preview, slot) : [];
    await actions.highlight(paths.length ? paths : [candidate.path], frameOfSlot(wrapper, slot?.name));
  }

  useEffect(() => {
    pointed.current = undefined;
    void (candidates[0] && status !== 'missing' ? point(candidates[0]) : actions.highlight([]));
  }, [extraction]);

  return (
    <>
      <Was value={slot?.examples[0]?.value} locators={locators} />
      <Candidates
        {...{ status, candidates, isDetailed }}
        onPoint={point}
        onAccept={(candidate) =>
          actions.accept(choiceOf(slot?.name, candidate), slot ? undefined : previewOf(candidate))
        }
        onReject={(candidate) => actions.reject(choiceOf(slot?.name, candidate))}
      />
      {!slot && <BeforeAndAfter wrapper={wrapper} after={after} actions={actions} />}
    </>
  );
}

function Found({ diagnosis: { slot, locators, skipped, withheld }, wrapper, extraction, actions }: CheckupProps) {
  const doubts = [...skipped.filter(({ status }) => status === 'uncertain'), ...withheld].map(({ path }) => path);
  const paths = doubts.length ? doubts : pathsOf(extraction, slot);
  useEffect(() => void actions.highlight(paths, frameOfSlot(wrapper, slot?.name)), [extraction]);
  return <FoundAt locators={locators} />;
}

function Details({ diagnosis: { slot, locators, repeats }, wrapper, actions }: CheckupProps) {
  const record = slot && repeats && !slot.scope ? wrapper.list?.locators[0] : undefined;
  return (
    <div class="technical stack">
      <Selectors locators={locators} record={record} run={actions.run} />
      {slot && slot.rules.length > 0 && (
        <ul class="rules row wrap" aria-label="Rules">
          {slot.rules.map((rule) => (
            <li key={describeRule(rule)}>
              <Chip tone={rule.pinned ? 'info' : undefined}>
                {rule.pinned && 'required: '}
                {describeRule(rule)}
              </Chip>
            </li>
          ))}
        </ul>
      )}
      <p class="note muted">{describeRanking(wrapper)}</p>
    </div>
  );
}

/** What a line of the Health tab opens to: where the slot is read or, when it is broken, how to repair it. */
export function Checkup(props: CheckupProps) {
  const { diagnosis, wrapper, extraction, actions, isDetailed, onDetailed } = props;
  const { slot, status, needsAttention, explanation, isFound, skipped, withheld } = diagnosis;
  const point = (path: string) => actions.highlight([path], frameOfSlot(wrapper, slot?.name));
  const given = slot && isFound && givenChoice(extraction, slot.name);
  return (
    <>
      {explanation && <p class="explanation">{explanation}</p>}
      {isFound ? <Found {...props} /> : <Repair {...props} />}
      {slot && (
        <WithheldTexts
          texts={withheld}
          onPoint={point}
          onAccept={({ path, attribute }) => actions.acceptWithheld({ slot: slot.name, path, attribute })}
          onNonValue={(text) => actions.addNonValue(slot, text)}
        />
      )}
      <SkippedRows rows={skipped} isOpen onPoint={point} onAccept={actions.acceptSkipped} onReject={actions.leaveOut} />
      <div class="row wrap">
        <Button icon="pick" onClick={() => actions.pickByHand(slot?.name)}>
          Pick by hand
        </Button>
        {given && (
          <Button
            icon="close"
            title="Stop giving this value, and pick the right one"
            onClick={() => actions.markWrong(given)}
          >
            This is wrong
          </Button>
        )}
        {slot && status === 'missing' && needsAttention && (
          <Button title="Some pages lack it, and that needs no repair" onClick={() => actions.makeOptional(slot)}>
            Make it optional
          </Button>
        )}
        <span class="grow" />
        <DetailsButton isOn={isDetailed} onFlip={onDetailed} />
      </div>
      {isDetailed && <Details {...props} />}
    </>
  );
}
