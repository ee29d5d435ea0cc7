import { render } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { count } from '../../../text/phrases.ts';
import { diagnoseAll } from '../../labelling/diagnosis.ts';
import { type Entry, siteOf, withoutLogin } from '../../protocol/index.ts';
import { Button, Notice } from '../../ui/index.ts';
import { useActivity } from '../shared/activity.tsx';
import { CollectionView } from '../shared/collection.tsx';
import { Data } from '../shared/data.tsx';
import { Exporter } from '../shared/exporter.tsx';
import { Tabs } from '../shared/tabs.tsx';
import { useRuns } from '../shared/use-runs.ts';
import { needAttention } from '../shared/words.ts';
import { type Actions, actionsFor } from './actions.ts';
import { Advanced } from './advanced.tsx';
import { Collect } from './collect.tsx';
import { Health } from './health.tsx';
import { RunData, runThatLeft } from './last-run.tsx';
import { Masthead } from './masthead.tsx';
import { Nothing, openPage } from './nothing.tsx';
import { activeTab, handOver, othersInTrouble, readTab, shownEntry, type TabState } from './tab.ts';
import { Watch } from './watch.tsx';

interface PanesProps extends ReturnType<typeof useRuns> {
  state: TabState;
  entry: Entry;
  actions: Actions;
}

function Panes({ state: { tab, checks, owners }, entry, actions, runs: all = [], reloadRuns }: PanesProps) {
  const { wrapper } = entry;
  const check = checks.get(entry.id) ?? { error: 'This wrapper has not been checked.' };
  const failure = 'error' in check && <Notice tone="bad">{check.error}</Notice>;
  const extraction = 'error' in check ? undefined : check;
  const source = tab.url && URL.canParse(tab.url) ? withoutLogin(tab.url) : 'file';
  const owner = owners[entry.id];
  const runs = all.filter(({ wrapperId }) => wrapperId === entry.id);
  const hasRunHere = runs.some(({ tabs, ending, url }) => tabs.list === tab.id && (!ending || url === source));
  const left = runThatLeft(runs, tab.id, source, extraction);
  // What a sound list with later pages lacks is its first run.
  const isReady =
    wrapper.paging &&
    !runs.length &&
    extraction?.list &&
    !diagnoseAll(wrapper, extraction).some((each) => each.needsAttention);
  const [first, open] = useState({ title: hasRunHere || isReady ? 'Collect' : 'Health', times: 0 });
  const collect = tab.kind === 'page' && siteOf(source) && !owner && (
    <Collect
      {...{ entry, extraction, runs, left, reloadRuns, actions }}
      tabId={tab.id}
      url={source}
      onRepair={() => open({ title: 'Health', times: first.times + 1 })}
    />
  );
  const data = extraction ? <Data wrapper={wrapper} readings={[{ source, extraction }]} run={actions.run} /> : failure;
  const panes = {
    Health: extraction ? <Health wrapper={wrapper} extraction={extraction} actions={actions} /> : failure,
    Data: left ? (
      <RunData collection={left} run={actions.run}>
        {data}
      </RunData>
    ) : (
      data
    ),
    ...(collect && { Collect: collect }),
    // Both wrappers travel in one file.
    Export: (
      <Exporter wrapper={owner ?? wrapper} url={owner ? undefined : (left?.start ?? tab.url)} run={actions.run} />
    ),
    Advanced: <Advanced key={entry.id} wrapper={wrapper} actions={actions} />,
  };
  return <Tabs key={`${first.times} ${Boolean(collect)}`} panes={panes} first={first.title} />;
}

function Popup() {
  const { run, busy, outcome } = useActivity();
  const [state, setState] = useState<TabState>();
  const [chosen, setChosen] = useState<string>();
  const [started, setStarted] = useState(false);
  useEffect(() => void run(async () => setState(await readTab(await activeTab()))).then(() => setStarted(true)), []);

  const { runs, reloadRuns } = useRuns();
  const running = runs?.find(({ ending, tabs }) => !ending && tabs.list === state?.tab.id);

  const entry = state && shownEntry(state, chosen ?? running?.wrapperId);
  const reloads = useRef(0);
  async function reload(id = entry?.id): Promise<boolean> {
    const turn = ++reloads.current;
    const read = state && (await readTab(state.tab, id));
    // A later reload knows of a later change.
    if (turn !== reloads.current) return false;
    setState(read);
    setChosen(id);
    return true;
  }
  const show = (id: string) => run(async () => void (await reload(id)));
  // A run moves the tab on, so what the popup knew of the page is out of date when it ends.
  const hasRun = useRef(false);
  useEffect(() => {
    if (hasRun.current && !running) {
      setChosen(entry?.id);
      void activeTab().then(readTab).then(setState);
    }
    hasRun.current = Boolean(running);
  }, [running?.id]);
  const actions = state && entry && actionsFor(state.tab, entry, run, reload);
  const adopt = (other: Entry) => state && actionsFor(state.tab, other, run, reload).addThisPage();
  const label = () => state && run(() => handOver(state.tab, 'openPanel', {}));

  return (
    <>
      <Masthead entries={state?.entries ?? []} shown={entry} onShow={show} onEdit={actions?.edit} onNew={label} />
      <main aria-busy={busy || !started || !runs}>
        {state && state.damaged > 0 && (
          <Notice tone="warn" action={<Button onClick={() => openPage('library')}>Recover</Button>}>
            {count(state.damaged, 'stored wrapper')} cannot be read. The others are fine.
          </Notice>
        )}
        {state?.hasDraft && entry && (
          <Notice action={<Button onClick={label}>Resume labelling</Button>}>You have unsaved labels here.</Notice>
        )}
        {state &&
          othersInTrouble(state, entry).map(({ other: { id, wrapper }, slots }) => (
            <Notice key={id} tone="warn" action={<Button onClick={() => show(id)}>Show</Button>}>
              “{wrapper.name}” reads this page too, and {needAttention(slots)} there.
            </Notice>
          ))}
        {!started && !state && <p class="empty muted">Checking this page…</p>}
        {running && !entry && <CollectionView collection={running} run={run} reloadRuns={reloadRuns} />}
        {state && !entry && !running && <Nothing state={state} onLabel={label} onUse={adopt} />}
        {state && entry && actions && runs && <Panes {...{ state, entry, actions, runs, reloadRuns }} />}
        {outcome}
      </main>
      {state && entry && actions && (
        <footer class="row">
          {state.tab.kind === 'page' && <Watch url={state.tab.url ?? ''} watching={state.watching} run={run} />}
          <Button
            kind="quiet"
            icon="undo"
            repeats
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
