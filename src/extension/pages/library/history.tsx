import { useState } from 'preact/hooks';
import { askBackground, type Entry } from '../../protocol/index.ts';
import { Button, Chip, ShortSelector } from '../../ui/index.ts';
import type { Run } from '../shared/activity.tsx';
import { when } from '../shared/words.ts';
import { type SelectorChange, selectorChanges } from './selector-changes.ts';

/** The selectors that a revision changed, read when the user asks. */
function Difference({ id, revision }: { id: string; revision: number }) {
  const [changes, setChanges] = useState<SelectorChange[]>();
  async function load(): Promise<void> {
    const read = (at: number) => askBackground('revision', { id, revision: at }).catch(() => undefined);
    setChanges(selectorChanges(await read(revision - 1), await read(revision)));
  }
  return (
    <details onToggle={load}>
      <summary class="muted">Selectors</summary>
      {changes?.length === 0 && <p class="difference">No selector changed.</p>}
      {changes?.map(({ name, old, now }) => (
        <p class="difference" key={name}>
          <strong>{name}</strong> {old && <ShortSelector locator={old} />} {old && (now ? '→' : 'was removed')}{' '}
          {now && <ShortSelector locator={now} />}
        </p>
      ))}
    </details>
  );
}

export function History({ entry: { id, history }, change }: { entry: Entry; change: Run }) {
  const revert = (revision: number) =>
    change(async () => {
      await askBackground('revert', { id, revision });
      return `Reverted to version ${revision}. The later versions stay in the history.`;
    });
  return (
    <ol class="history stack">
      {history.map(({ revision, at, note }, age) => (
        <li class="card" key={revision}>
          <div class="row">
            <strong class="grow clip">{note}</strong>
            <span class="muted">
              Version {revision} · {when(at)}
            </span>
            {age ? (
              <Button icon="undo" label={`Revert to version ${revision}`} onClick={() => revert(revision)}>
                Revert
              </Button>
            ) : (
              <Chip>Current</Chip>
            )}
          </div>
          <Difference id={id} revision={revision} />
        </li>
      ))}
    </ol>
  );
}
