import { askBackground, type Entry, freeName } from '../../protocol/index.ts';
import type { Schedule } from '../../protocol/schedules.ts';
import { Button } from '../../ui/index.ts';
import type { Outcome, Run } from '../shared/activity.tsx';
import { type Rewrite, saveEdit } from '../shared/edits.ts';
import { Exporter } from '../shared/exporter.tsx';
import { HealthBadge } from '../shared/health-badge.tsx';
import { Tabs } from '../shared/tabs.tsx';
import { when } from '../shared/words.ts';
import { deleteWrapper } from './deleted.tsx';
import { History } from './history.tsx';
import { Monitor } from './monitor.tsx';

import { Settings } from './settings.tsx';

interface DetailProps {
  entry: Entry;
  entries: Entry[];
  schedule?: Schedule;
  change: Run;
  run: Run;
}

export function Detail({ entry, entries, schedule, change, run }: DetailProps) {
  const { id, wrapper, health } = entry;
  const edit = (note: string, rewrite: Rewrite) =>
    change(async (): Promise<Outcome> => {
      const { notice } = await saveEdit(entry, note, rewrite);
      return notice ? { tone: 'warn', text: notice } : { tone: 'good', text: `${note}.` };
    });
  const duplicate = () =>
    change(async () => {
      const name = freeName(wrapper.name, entries);
      await askBackground('add', { wrapper: { ...wrapper, name }, note: `Duplicated from ${wrapper.name}` });
      return `Duplicated as “${name}”.`;
    });

  const panes = {
    Slots: <Settings entry={entry} edit={edit} run={run} />,
    Monitor: <Monitor entry={entry} schedule={schedule} change={change} />,
    History: <History entry={entry} change={change} />,
    Export: <Exporter wrapper={wrapper} run={run} />,
  };
  return (
    <section class="detail stack" aria-label="Wrapper">
      <div class="row">
        <h2 class="grow clip">{wrapper.name}</h2>
        {wrapper.url?.match(/^https?:/) && (
          <a class="button" href={wrapper.url} target="_blank" rel="noreferrer">
            Open its page
          </a>
        )}
        <Button icon="copy" onClick={duplicate}>
          Duplicate
        </Button>
        <Button kind="danger" icon="trash" onClick={() => deleteWrapper(id, wrapper.name, change)}>
          Delete
        </Button>
      </div>
      <p class="row muted">
        <HealthBadge health={health} />
        {health ? `Last checked ${when(health.at)}` : 'Open Limpet on one of its pages to check this version.'}
      </p>
      <Tabs panes={panes} />
    </section>
  );
}
