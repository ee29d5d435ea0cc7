import { askBackground, type Damaged } from '../../protocol/index.ts';
import { Button, Notice, Problem } from '../../ui/index.ts';
import type { Run } from '../shared/activity.tsx';
import { download } from '../shared/files.ts';
import { deleteWrapper } from './deleted.tsx';

export function DamagedNotice({ damaged: { id, cause, data, lastGood }, change }: { damaged: Damaged; change: Run }) {
  const name = lastGood?.name ?? 'damaged wrapper';
  const recover = (revision: number) =>
    change(() => askBackground('revert', { id, revision }).then(() => `Recovered “${name}” from its history.`));
  const saveRaw = () => change(async () => download('damaged-wrapper.json', JSON.stringify(data, null, 2)));
  const actions = (
    <>
      {lastGood && (
        <Button kind="primary" onClick={() => recover(lastGood.revision)}>
          Recover
        </Button>
      )}
      <Button onClick={saveRaw}>Download as it is</Button>
      <Button kind="danger" onClick={() => deleteWrapper(id, name, change)}>
        Delete
      </Button>
    </>
  );
  return (
    <Notice tone="warn" action={actions}>
      {lastGood ? `“${name}”` : 'A stored wrapper'} cannot be read. The others are not affected.
      <Problem message={cause} />
    </Notice>
  );
}
