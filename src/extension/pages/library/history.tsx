import { useState } from 'preact/hooks';
import { allSlots, type Wrapper } from '../../../wrapper/index.ts';
import { askBackground, type Entry } from '../../protocol/index.ts';
import { Button, Chip } from '../../ui/index.ts';
import { when } from '../shared/words.ts';
import type { Change } from './main.tsx';

function selectorsOf(wrapper: Wrapper | undefined): Map<string, string | undefined> {
  const slots = wrapper ? allSlots(wrapper).map(({ name, locators }) => [name, locators[0]?.xpath] as const) : [];
  return new Map([['Records', wrapper?.list?.locators[0]?.xpath], ...slots]);
}

/** The selectors that a revision changed, read when the user asks. */
function Difference({ id, revision }: { id: string; revision: number }) {
  const [rows, setRows] = useState<(string | undefined)[][]>();
  async function load(): Promise<void> {
    const read = (at: number) => askBackground('revision', { id, revision: at }).catch(() => undefined);
    const [before, after] = [selectorsOf(await read(revision - 1)), selectorsOf(await read(revision))];
    const names = [...new Set([...before.keys(), ...after.keys()])];
    setRows(names.map((name) => [name, before.get(name), after.get(name)]).filter(([, old, now]) => old !== now));
  }
  return (
    <details onToggle={load}>
      <summary class="muted">Selectors</summary>
      {rows?.length === 0 && <p>No selector changed.</p>}
      {rows?.map(([name, old, now]) => (
        <p class="difference" key={name}>
          <strong>{name}</strong>
          {old && (
            <code>
              <del>{old}</del>
            </code>
          )}
          {now && <code class="selector">{now}</code>}
        </p>
      ))}
    </details>
  );
}

export function History({ entry: { id, history }, change }: { entry: Entry; change: Change }) {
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
