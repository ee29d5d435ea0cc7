import { count } from '../../../text/phrases.ts';
import { askBackground, type Deleted, TRASH_DAYS } from '../../protocol/index.ts';
import { Button } from '../../ui/index.ts';
import type { Outcome, Run } from '../shared/activity.tsx';
import { when } from '../shared/words.ts';

const bringBack = (id: string, name: string, change: Run): Promise<void> =>
  change(() => askBackground('undelete', { id }).then(() => `“${name}” is back.`));

/** Deletes at once, and offers to take it back. */
export const deleteWrapper = (id: string, name: string, change: Run): Promise<void> =>
  change(async (): Promise<Outcome> => {
    await askBackground('deleteWrapper', { id });
    return {
      tone: 'info',
      text: `Deleted “${name}”. It stays under Recently deleted for ${TRASH_DAYS} days.`,
      action: (
        <Button icon="undo" onClick={() => bringBack(id, name, change)}>
          Undo
        </Button>
      ),
    };
  });

export function RecentlyDeleted({ deleted, change }: { deleted: Deleted[]; change: Run }) {
  if (!deleted.length) return null;
  function askToErase({ id, name }: Deleted): Promise<void> {
    const erase = () => change(() => askBackground('erase', { id }).then(() => `Erased “${name}”.`));
    const action = (
      <Button kind="danger" onClick={erase}>
        Erase for good
      </Button>
    );
    return change(async () => ({ tone: 'warn', text: `Erase “${name}” now? It cannot be brought back.`, action }));
  }

  return (
    <details class="deleted aside">
      <summary>Recently deleted ({deleted.length})</summary>
      <div class="stack">
        <p class="note muted">Each is erased {count(TRASH_DAYS, 'day')} after it was deleted.</p>
        {deleted.map((each) => (
          <div class="row" key={each.id}>
            <div class="grow">
              <p class="name">{each.table === 'runs' ? `A run of ${each.name}` : each.name}</p>
              <p class="note muted">{when(each.at)}</p>
            </div>
            <Button label={`Bring back ${each.name}`} onClick={() => bringBack(each.id, each.name, change)}>
              Bring back
            </Button>
            <Button kind="quiet" icon="trash" label={`Erase ${each.name}`} onClick={() => askToErase(each)} />
          </div>
        ))}
      </div>
    </details>
  );
}
