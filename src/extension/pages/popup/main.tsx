import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Entry } from '../../protocol/index.ts';
import { Button, Logo, Notice } from '../../ui/index.ts';
import { useActivity } from '../shared/activity.tsx';
import { Exporter } from '../shared/exporter.tsx';
import { Tabs } from '../shared/tabs.tsx';
import { count } from '../shared/words.ts';
import { type Actions, actionsFor } from './actions.ts';
import { Data } from './data.tsx';
import { Health } from './health.tsx';
import { Nothing, openPage } from './nothing.tsx';
import { Ranking } from './ranking.tsx';
import { activeTab, handOver, readTab, shownEntry, type TabState } from './tab.ts';
import { Watch } from './watch.tsx';

function Panes({ state: { tab, checks }, entry, actions }: { state: TabState; entry: Entry; actions: Actions }) {
  const { wrapper } = entry;
  const check = checks.get(entry.id) ?? { error: 'This wrapper has not been checked.' };
  const failure = 'error' in check && <Notice tone="bad">{check.error}</Notice>;
  const extraction = 'error' in check ? undefined : check;
  const source = Object.assign(URL.parse(tab.url ?? '') ?? { href: 'file' }, { username: '', password: '' }).href;
  const panes = {
    Health: extraction ? <Health wrapper={wrapper} extraction={extraction} actions={actions} /> : failure,
    Data: extraction ? <Data wrapper={wrapper} readings={[{ source, extraction }]} run={actions.run} /> : failure,
    Export: <Exporter wrapper={wrapper} url={tab.url} run={actions.run} />,
    Ranking: <Ranking key={entry.id} wrapper={wrapper} actions={actions} />,
  };
  return <Tabs panes={panes} />;
}

function Popup() {
  const { run, busy, outcome } = useActivity();
  const [state, setState] = useState<TabState>();
  const [chosen, setChosen] = useState<string>();
  const [started, setStarted] = useState(false);
  useEffect(() => void run(async () => setState(await readTab(await activeTab()))).then(() => setStarted(true)), []);

  const entry = state && shownEntry(state, chosen);
  async function reload(id = entry?.id): Promise<void> {
    if (state) setState(await readTab(state.tab, id));
    setChosen(id);
  }
  const actions = state && entry && actionsFor(state.tab, entry, run, reload);
  const adopt = (other: Entry) => state && actionsFor(state.tab, other, run, reload).addThisPage();
  const label = () => state && run(() => handOver(state.tab, 'openPanel', {}));

  return (
    <>
      <header class="masthead row">
        <Logo />
        {state && state.entries.length > 1 ? (
          <>
            <h1>Limpet</h1>
            <select
              class="grow"
              aria-label="Wrapper"
              value={entry?.id}
              onChange={({ currentTarget: { value } }) => run(() => reload(value))}
            >
              {state.entries.map(({ id, wrapper }) => (
                <option key={id} value={id}>
                  {wrapper.name}
                </option>
              ))}
            </select>
          </>
        ) : (
          <h1 class="grow clip">{entry?.wrapper.name ?? 'Limpet'}</h1>
        )}
        {actions && <Button kind="quiet" icon="edit" label="Edit slots" onClick={actions.edit} />}
        {actions && <Button kind="quiet" icon="plus" label="New wrapper" onClick={label} />}
        <Button kind="quiet" icon="file" label="Open a file" onClick={() => openPage('viewer')} />
        <Button kind="quiet" icon="library" label="Library" onClick={() => openPage('library')} />
      </header>
      <main aria-busy={busy || !started}>
        {state && state.damaged > 0 && (
          <Notice tone="warn" action={<Button onClick={() => openPage('library')}>Recover</Button>}>
            {count(state.damaged, 'stored wrapper')} cannot be read. The others are fine.
          </Notice>
        )}
        {state?.hasDraft && entry && (
          <Notice action={<Button onClick={label}>Resume labelling</Button>}>You have unsaved labels here.</Notice>
        )}
        {!started && !state && <p class="empty muted">Checking this page…</p>}
        {state && !entry && <Nothing state={state} onLabel={label} onUse={adopt} />}
        {state && entry && actions && <Panes state={state} entry={entry} actions={actions} />}
        {outcome}
      </main>
      {state && entry && actions && (
        <footer class="row">
          {state.tab.kind === 'page' && <Watch url={state.tab.url ?? ''} watching={state.watching} run={run} />}
          <Button
            kind="quiet"
            icon="undo"
            title={entry.history[0]?.note}
            disabled={!entry.history[0]?.undo}
            onClick={actions.undo}
          >
            Undo
          </Button>
        </footer>
      )}
    </>
  );
}

render(<Popup />, document.body);
