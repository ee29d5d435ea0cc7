import { useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { Button, DetailsButton, Notice, Was } from '../../ui/index.ts';
import { type Diagnosis, diagnoseRecords } from '../diagnosis.ts';
import type { Session } from '../session.ts';
import { draftIn } from '../work.ts';
import { Decision } from './decision.tsx';

const deciding = (session: Session, repeats: boolean) => () => session.edit({ kind: 'list', repeats });

function Offer({ session, offered }: { session: Session; offered: number }) {
  return (
    <div class="records stack">
      <strong role="status">{count(offered, 'similar record')}</strong>
      <p class="muted">Click the same value in another record to confirm or correct them.</p>
      <div class="row">
        <Button kind="primary" onClick={deciding(session, true)}>
          Take all {offered.toLocaleString('en')}
        </Button>
        <Button onClick={deciding(session, false)}>Not a list</Button>
      </div>
    </div>
  );
}

function Records({ session, diagnosis }: { session: Session; diagnosis: Diagnosis }) {
  const { value, needsAttention, explanation, locators } = diagnosis;
  const [isDetailed, setDetailed] = useState(false);
  const isNew = !draftIn(session.state.work, session.frameOf()).base;
  return (
    <div class="records stack">
      <div class="row">
        <strong class="grow" role="status">
          {value || 'The list has changed'}
        </strong>
        {isNew && (
          <Button kind="quiet" onClick={deciding(session, false)}>
            Not a list
          </Button>
        )}
        {diagnosis.candidates.length > 0 && needsAttention && <DetailsButton isOn={isDetailed} onFlip={setDetailed} />}
      </div>
      {needsAttention ? (
        <>
          {explanation && <p>{explanation}</p>}
          <Was locators={locators} />
          <Decision {...{ session, diagnosis, isDetailed }} />
        </>
      ) : (
        <p class="muted">Click more values in any record. The × beside a row leaves that record out.</p>
      )}
    </div>
  );
}

/** The offer of similar records or, once there is a list, its count and health. */
export function ListBar({ session }: { session: Session }) {
  const { previews, extraction, work } = session.state;
  const offered = previews.get(session.frameOf())?.offered;
  if (extraction?.page === 'other') {
    return <Notice tone="warn">This is not the kind of page that the wrapper was labelled on.</Notice>;
  }
  if (extraction?.list && work.wrapper?.list) {
    return <Records session={session} diagnosis={diagnoseRecords(work.wrapper.list, extraction)} />;
  }
  return offered ? <Offer session={session} offered={offered} /> : null;
}
