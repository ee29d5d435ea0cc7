import { render } from 'preact';
import { useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { askBackground, pageUrl } from '../../protocol/index.ts';
import { type Collection, isSuccess } from '../../protocol/runs.ts';
import { Button, Logo } from '../../ui/index.ts';
import { type Outcome, useActivity } from '../shared/activity.tsx';
import { CollectionView } from '../shared/collection.tsx';
import { useRuns } from '../shared/use-runs.ts';
import { when } from '../shared/words.ts';

/** Every stored run, whatever has become of its tab or its wrapper. */
function Runs() {
  const { run, busy, outcome } = useActivity();
  const { runs, reloadRuns } = useRuns();
  const [chosen, choose] = useState<string>();
  const shown = runs?.find(({ id }) => id === chosen) ?? runs?.[0];

  const act = (type: 'deleteRun' | 'undelete', id: string) => askBackground(type, { id }).then(reloadRuns);

  /** A private window's run cannot be brought back, so that is asked first. */
  const remove = ({ id, rows, wrapper, isUnsaved }: Collection): Promise<void> =>
    run(async (): Promise<Outcome> => {
      const name = `run of “${wrapper.name}” and its ${count(rows, 'record')}`;
      if (isUnsaved) {
        const action = (
          <Button kind="danger" onClick={() => run(() => act('deleteRun', id))}>
            Delete for good
          </Button>
        );
        return { tone: 'warn', text: `Delete this ${name}?`, action };
      }
      await act('deleteRun', id);
      const undo = rows > 0 && <Button onClick={() => run(() => act('undelete', id))}>Undo</Button>;
      return { tone: 'good', text: `Deleted the ${name}.`, action: undo };
    });

  return (
    <>
      <header class="masthead row">
        <Logo size={28} />
        <h1 class="grow">Limpet runs</h1>
        <a class="button quiet" href={pageUrl('library')}>
          Library
        </a>
      </header>
      <main class="stack" aria-busy={busy || !runs}>
        {runs && !shown && (
          <div class="empty stack card">
            <Logo size={56} />
            <h2>No runs yet</h2>
            <p class="muted">On a list that has a wrapper, click Limpet in the toolbar and open the Collect tab.</p>
          </div>
        )}
        {runs?.map((each) => (
          <div key={each.id} class="card stack run">
            <div class="row">
              <h2 class="clip">{each.wrapper.name}</h2>
              <span class="grow muted clip">
                {when(each.startedAt)} · {new URL(each.url).host} ·{' '}
                {each.ending ? count(each.rows, 'record') : 'running'}
                {each.ending && !isSuccess(each) && ' · incomplete'}
                {each.isUnsaved && ' · private'}
              </span>
              {each !== shown && <Button onClick={() => choose(each.id)}>Show</Button>}
              <Button kind="quiet" icon="trash" label="Delete this run" onClick={() => remove(each)} />
            </div>
            {each === shown && <CollectionView collection={each} run={run} reloadRuns={reloadRuns} />}
          </div>
        ))}
        {outcome}
      </main>
    </>
  );
}

render(<Runs />, document.body);
