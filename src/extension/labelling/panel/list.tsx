import { count } from '../../../text/phrases.ts';
import { Button, Notice, Was } from '../../ui/index.ts';
import { diagnoseRecords } from '../diagnosis.ts';
import type { Session } from '../session.ts';
import { draftIn } from '../work.ts';
import { Decision } from './decision.tsx';

/** The offer of similar records or, once there is a list, its count and health. */
export function ListBar({ session }: { session: Session }) {
  const { previews, extraction, work } = session.state;
  const frame = session.frameOf();
  const offered = previews.get(frame)?.offered;
  const decide = (repeats: boolean) => () => session.edit({ kind: 'list', repeats });

  if (extraction?.page === 'other') {
    return <Notice tone="warn">This is not the kind of page that the wrapper was labelled on.</Notice>;
  }
  if (extraction?.list && work.wrapper?.list) {
    const records = diagnoseRecords(work.wrapper.list, extraction);
    const isNew = !draftIn(work, frame).base;
    return (
      <div class="records stack">
        <div class="row">
          <strong class="grow" role="status">
            {records.value || 'The list has changed'}
          </strong>
          {isNew && (
            <Button kind="quiet" onClick={decide(false)}>
              Not a list
            </Button>
          )}
        </div>
        {!records.needsAttention ? (
          <p class="muted">Click more values in any record. The × beside a row leaves that record out.</p>
        ) : (
          <>
            {records.explanation && <p>{records.explanation}</p>}
            <Was locators={records.locators} />
            <Decision session={session} diagnosis={records} />
          </>
        )}
      </div>
    );
  }
  if (!offered) return null;
  return (
    <div class="records stack">
      <strong role="status">{count(offered, 'similar record')}</strong>
      <p class="muted">Click the same value in another record to confirm or correct them.</p>
      <div class="row">
        <Button kind="primary" onClick={decide(true)}>
          Take all {offered.toLocaleString('en')}
        </Button>
        <Button onClick={decide(false)}>Not a list</Button>
      </div>
    </div>
  );
}
