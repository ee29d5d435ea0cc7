import { useEffect, useMemo, useState } from 'preact/hooks';
import { describeChanges } from '../../../export/changes/compare.ts';
import { layoutOf } from '../../../export/changes/layout.ts';
import { type Row, tableFile } from '../../../export/index.ts';
import { count } from '../../../text/phrases.ts';
import type { Wrapper } from '../../../wrapper/index.ts';
import { changesBetween, type Past, type ReadRun, readBack } from '../../protocol/changes.ts';
import type { Collection } from '../../protocol/runs.ts';
import { Badge, Button, Chooser, type IconName, Notice, shownValue, type Tone } from '../../ui/index.ts';
import type { Run } from '../shared/activity.tsx';
import { readingsOf } from '../shared/collection.tsx';
import { download, fileNameOf } from '../shared/files.ts';
import { Table } from '../shared/table.tsx';
import { when } from '../shared/words.ts';

const ROWS_DRAWN = 200;
const LOOKS: Record<string, [Tone, IconName, string]> = {
  new: ['good', 'plus', 'New'],
  changed: ['info', 'swap', 'Changed'],
  gone: ['bad', 'dash', 'Gone'],
};

function ChangesTable({ wrapper, rows }: { wrapper: Wrapper; rows: Row[] }) {
  const { values, change, changed, formerOf } = layoutOf(wrapper);
  const cellOf = (row: Row, name: string) => {
    if (name === change) {
      const [tone, icon, word] = LOOKS[row[change] as string] as (typeof LOOKS)[string];
      return (
        <Badge tone={tone} icon={icon}>
          {word}
        </Badge>
      );
    }
    const text = shownValue(row[name]) || '–';
    if (!(row[changed] as string[] | null)?.includes(name)) return text;
    return (
      <>
        <del>{shownValue(row[formerOf(name)]) || '–'}</del> <ins>{text}</ins>
      </>
    );
  };
  return (
    <Table
      label="Changes"
      class="changes"
      columns={[change, ...values]}
      rows={rows}
      most={ROWS_DRAWN}
      cellOf={cellOf}
    />
  );
}

interface ChangesProps {
  collection: Collection;
  /** The runs to choose from, the likeliest first. */
  earlier: Collection[];
  run: Run;
}

/** How a run differs from an earlier one of its wrapper. */
export function RunChanges({ collection, earlier, run }: ChangesProps) {
  const { wrapper } = collection;
  const [chosen, choose] = useState<string>();
  const [key, setKey] = useState<string>();
  const [pair, setPair] = useState<[Past, ReadRun]>();
  const base = earlier.find(({ id }) => id === chosen) ?? (earlier[0] as Collection);
  useEffect(() => {
    let isWanted = true;
    setPair(undefined);
    void run(async () => {
      const read = async (each: Collection): Promise<ReadRun> => ({ ...each, readings: await readingsOf(each) });
      const both = await Promise.all([readBack(base, earlier, read), read(collection)]);
      if (isWanted) setPair(both);
    });
    return () => {
      isWanted = false;
    };
  }, [base.id, collection.id]);
  const changes = useMemo(() => pair && changesBetween(...pair, key ? [key] : undefined), [pair, key]);
  if (!changes) return null;

  const { columns, rows, counts, sharedKeys, isWhole } = changes;
  const { values, source } = layoutOf(wrapper);
  const save = () =>
    run(async () => download(fileNameOf(wrapper.name, '-changes.csv'), await tableFile('csv', columns, rows)));
  return (
    <>
      <div class="row wrap comparing">
        <Chooser
          label="Since"
          value={base.id}
          options={earlier.map(({ id, startedAt, rows }) => [id, `${when(startedAt)} · ${count(rows, 'record')}`])}
          onChoose={choose}
        />
        <Chooser
          label="Match by"
          value={changes.key[0]}
          options={[...values, source].map((name) => [name, name])}
          onChoose={setKey}
        />
      </div>
      <Notice
        tone={rows.length ? 'info' : 'good'}
        action={
          rows.length > 0 && (
            <Button icon="download" label="Download the changes as CSV" onClick={save}>
              CSV
            </Button>
          )
        }
      >
        <strong>{describeChanges(counts)}.</strong>
        {!isWhole && ' This run may lack rows, so none is shown as gone.'}
        {sharedKeys > 0 && ` Some rows have the same ${changes.key[0]}, and each is paired with the most alike.`}
      </Notice>
      {rows.length > 0 && <ChangesTable wrapper={wrapper} rows={rows} />}
    </>
  );
}
