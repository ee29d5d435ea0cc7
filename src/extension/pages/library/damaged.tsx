import { askBackground, type Damaged } from '../../protocol/index.ts';
import { Button, Notice } from '../../ui/index.ts';
import { download } from '../shared/files.ts';
import { remove } from './detail.tsx';
import type { Change } from './main.tsx';

export function DamagedNotice({
  damaged: { id, cause, data, lastGood },
  change,
}: {
  damaged: Damaged;
  change: Change;
}) {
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
      <Button kind="danger" onClick={() => remove(id, name, change)}>
        Delete
      </Button>
    </>
  );
  return (
    <Notice tone="warn" action={actions}>
      {lastGood ? `“${name}”` : 'A stored wrapper'} cannot be read. {cause} The others are not affected.
    </Notice>
  );
}
