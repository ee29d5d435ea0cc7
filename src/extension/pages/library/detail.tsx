import { useRef } from 'preact/hooks';
import type { Wrapper } from '../../../wrapper/index.ts';
import { askBackground, type Entry, freeName, type Saved } from '../../protocol/index.ts';
import { Button } from '../../ui/index.ts';
import type { Outcome, Run } from '../shared/activity.tsx';
import { Exporter } from '../shared/exporter.tsx';
import { HealthBadge } from '../shared/health-badge.tsx';
import { Tabs } from '../shared/tabs.tsx';
import { when } from '../shared/words.ts';
import { History } from './history.tsx';
import type { Change } from './main.tsx';
import { Settings } from './settings.tsx';

/** Deletes at once, and offers to take it back. */
export const remove = (id: string, name: string, change: Change) =>
  change(async (): Promise<Outcome> => {
    await askBackground('deleteWrapper', { id });
    const undo = () => change(() => askBackground('undelete', { id }).then(() => `“${name}” is back.`));
    return {
      tone: 'info',
      text: `Deleted “${name}”.`,
      action: (
        <Button icon="undo" onClick={undo}>
          Undo
        </Button>
      ),
    };
  });

interface DetailProps {
  entry: Entry;
  entries: Entry[];
  change: Change;
  run: Run;
}

export function Detail({ entry, entries, change, run }: DetailProps) {
  const { id, wrapper, health } = entry;
  // Each edit builds on the one before, even when the user is quicker than the store.
  const latest = useRef<Promise<Saved>>(Promise.resolve(entry));

  const edit = (note: string, make: (wrapper: Wrapper) => Wrapper) =>
    change(async (): Promise<Outcome> => {
      const previous = latest.current;
      const saving = previous.then((last) => {
        const base = last.id === id && last.revision > entry.revision ? last : entry;
        return askBackground('save', { wrapper: make(base.wrapper), base: { id, revision: base.revision }, note });
      });
      latest.current = saving.then(
        ({ saved }) => saved,
        () => previous,
      );
      const { notice } = await saving;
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
        <Button kind="danger" icon="trash" onClick={() => remove(id, wrapper.name, change)}>
          Delete
        </Button>
      </div>
      <p class="row muted">
        <HealthBadge health={health} />
        {health ? `Last checked ${when(health.at)}` : 'Open Limpet on one of its pages to check it.'}
      </p>
      <Tabs panes={panes} />
    </section>
  );
}
