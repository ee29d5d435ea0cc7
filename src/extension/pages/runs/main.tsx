import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { earlierRuns } from '../../protocol/changes.ts';
import { askBackground, pageUrl } from '../../protocol/index.ts';
import { type Collection, isSuccess } from '../../protocol/runs.ts';
import { Button, Logo } from '../../ui/index.ts';
import { type Outcome, useActivity } from '../shared/activity.tsx';
import { CollectionView } from '../shared/collection.tsx';
import { Tabs } from '../shared/tabs.tsx';
import { useRuns } from '../shared/use-runs.ts';
import { when } from '../shared/words.ts';
import { RunChanges } from './changes.tsx';

/** The run that a link or a notification leads to. */
const linked = new URLSearchParams(location.search).get('run');

/** Every stored run, whatever has become of its tab or its wrapper. */
function Runs() {
  const { run, busy, outcome } = useActivity();
  const { runs, reloadRuns } = useRuns();
  const [chosen, choose] = useState(linked);
  const shown = runs?.find(({ id }) => id === chosen) ?? runs?.[0];

  // A notification leads to a run that may be far down the page.
  useEffect(() => document.querySelector('.run.shown')?.scrollIntoView({ block: 'nearest' }), [Boolean(runs)]);

  function viewOf(collection: Collection) {
    const rows = <CollectionView collection={collection} run={run} reloadRuns={reloadRuns} />;
    const earlier = collection.ending && collection.rows ? earlierRuns(collection, runs ?? []) : [];
    if (!earlier.length) return rows;
    const panes = { Rows: rows, Changes: <RunChanges collection={collection} earlier={earlier} run={run} /> };
    return <Tabs panes={panes} first={collection.id === linked ? 'Changes' : 'Rows'} />;
  }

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
          <div key={each.id} class={`card stack run ${each === shown ? 'shown' : ''}`}>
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
            {each === shown && viewOf(each)}
          </div>
        ))}
        {outcome}
      </main>
    </>
  );
}

render(<Runs />, document.body);
