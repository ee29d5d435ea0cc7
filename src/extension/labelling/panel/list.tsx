import { count } from '../../../text/phrases.ts';
import { Button, Notice } from '../../ui/index.ts';
import type { Session } from '../session.ts';
import { draftIn } from '../work.ts';
import { Candidates } from './candidates.tsx';

/** The offer of similar records or, once there is a list, its count and health. */
export function ListBar({ session }: { session: Session }) {
  const { previews, extraction, work } = session.state;
  const frame = session.frameOf();
  const offered = previews.get(frame)?.offered;
  const decide = (repeats: boolean) => () => session.edit({ kind: 'list', repeats });

  if (extraction?.page === 'other') {
    return <Notice tone="warn">This is not the kind of page that the wrapper was labelled on.</Notice>;
  }
  if (extraction?.list) {
    const { status, candidates } = extraction.list;
    const isNew = !draftIn(work, frame).base;
    return (
      <div class="records stack">
        <div class="row">
          <strong class="grow" role="status">
            {count(extraction.records.length, 'record')}
          </strong>
          {isNew && (
            <Button kind="quiet" onClick={decide(false)}>
              Not a list
            </Button>
          )}
        </div>
        {status === 'ok' ? (
          <p class="muted">Click more values in any record. Click a wrong record's marked value to leave it out.</p>
        ) : (
          <Candidates session={session} candidates={candidates} />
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
