import { render } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { askBackground, pageUrl } from '../../protocol/index.ts';
import type { Library } from '../../protocol/library.ts';
import { Button, Logo } from '../../ui/index.ts';
import { type Run, useActivity } from '../shared/activity.tsx';
import { download } from '../shared/files.ts';
import { CheckAll } from './check-all.tsx';
import { DamagedNotice } from './damaged.tsx';
import { RecentlyDeleted } from './deleted.tsx';
import { Detail } from './detail.tsx';
import { useImport } from './import.tsx';
import { News } from './news.tsx';
import { CheckedSites, WrapperList } from './sidebar.tsx';
import { writeBackup } from './transfer.ts';

/** In milliseconds, while a schedule's turn is under way. */
const TURN_REFRESH = 1000;

function LibraryPage() {
  const { run, busy, outcome } = useActivity();
  const [library, setLibrary] = useState<Library>();
  const [chosen, setChosen] = useState(new URLSearchParams(location.search).get('wrapper') ?? undefined);
  const load = async (): Promise<void> => setLibrary(await askBackground('library', {}));
  /** Runs an action, then reads the library again. */
  const change: Run = (action) => run(() => action().finally(load));
  const importing = useImport(change);

  useEffect(() => {
    void run(load);
    // Wrappers are made and repaired in other tabs.
    addEventListener('focus', load);
  }, []);

  const backUp = () =>
    run(async () =>
      download(
        `limpet-backup-${new Date().toISOString().slice(0, 10)}.json`,
        writeBackup(await askBackground('backup', {})),
      ),
    );
  const entries = library?.entries ?? [];
  const entry = entries.find(({ id }) => id === chosen) ?? entries[0];
  useEffect(() => void (entry && setChosen(entry.id)), [entry?.id]);
  const schedules = library?.schedules ?? [];
  useEffect(() => {
    if (!schedules.some(({ dueAt }) => dueAt <= Date.now())) return undefined;
    const timer = setTimeout(load, TURN_REFRESH);
    return () => clearTimeout(timer);
  }, [library]);

  return (
    <>
      <header class="masthead row">
        <Logo size={28} />
        <h1 class="grow">Limpet library</h1>
        <a class="button quiet" href={pageUrl('welcome')}>
          How it works
        </a>
        <a class="button quiet" href={pageUrl('runs')}>
          Runs
        </a>
        <a class="button quiet" href={pageUrl('viewer')}>
          Label a file
        </a>
        <CheckAll entries={entries} change={change} reload={load} />
        <Button icon="download" disabled={!entries.length} onClick={backUp}>
          Back up all
        </Button>
        <Button kind="primary" icon="upload" onClick={importing.choose}>
          Import or restore
        </Button>
      </header>
      <main class="stack" aria-busy={busy || !library}>
        {importing.prompt}
        {library?.damaged.map((damaged) => (
          <DamagedNotice key={damaged.id} damaged={damaged} change={change} />
        ))}
        <News entries={entries} schedules={schedules} change={change} />
        {library && !entry && (
          <div class="empty stack card">
            <Logo size={56} />
            <h2>No wrappers yet</h2>
            <p class="muted">
              Go to a page with data, click Limpet in the toolbar and choose “Label this page”. Or drop a wrapper file
              or a backup here.
            </p>
            <a class="button primary" href={pageUrl('welcome')}>
              Try the example
            </a>
          </div>
        )}
        <div class="columns">
          <div class="stack">
            {entry && <WrapperList entries={entries} schedules={schedules} shown={entry.id} onShow={setChosen} />}
            <CheckedSites sites={library?.watched ?? []} change={change} />
            <RecentlyDeleted deleted={library?.deleted ?? []} change={change} />
          </div>
          {entry && (
            <Detail
              key={entry.id}
              entry={entry}
              entries={entries}
              schedule={schedules.find(({ id }) => id === entry.id)}
              change={change}
              run={run}
            />
          )}
        </div>
        {outcome}
      </main>
    </>
  );
}

render(<LibraryPage />, document.body);
