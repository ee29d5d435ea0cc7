import { useEffect, useState } from 'preact/hooks';
import { type Row, rowsOf } from '../../../export/index.ts';
import { count } from '../../../text/phrases.ts';
import type { Extraction, Wrapper } from '../../../wrapper/index.ts';
import { Table } from '../shared/table.tsx';
import type { GroupActions } from './actions.ts';

interface Props {
  wrapper: Wrapper;
  /** With the candidate that the user is looking at. */
  after?: Extraction;
  actions: GroupActions;
}

/** A list's records by the stored selectors, or as labelled when those find none, and with the repair. */
export function BeforeAndAfter({ wrapper, after, actions }: Props) {
  const [before, setBefore] = useState<Extraction>();
  useEffect(() => void actions.unrepaired().then(setBefore), [wrapper]);
  const columns = wrapper.slots.map(({ name }) => name);
  const rows = (extraction?: Extraction): Row[] => (extraction ? rowsOf(wrapper, { source: '', extraction }) : []);
  const labelled = Object.fromEntries(wrapper.slots.map(({ name, examples }) => [name, examples[0]?.value ?? null]));
  const [old, repaired] = [rows(before), rows(after)];

  return (
    <>
      {after && <p class="note muted">After: {count(repaired.length, 'record')}</p>}
      {after && <Table label="Records after" columns={columns} rows={repaired} />}
      <p class="note muted">Before: {old.length ? count(old.length, 'record') : 'no records here. As labelled:'}</p>
      <Table label="Records before" columns={columns} rows={old.length ? old : [labelled]} />
    </>
  );
}
