import { withRecordCount } from '../../../crawl/shrinkage.ts';
import { describeChanges } from '../../../export/changes/compare.ts';
import { askBackground, type Entry, pageUrl, type Trouble } from '../../protocol/index.ts';
import { hasChanges, type Schedule } from '../../protocol/schedules.ts';
import { Button, Notice } from '../../ui/index.ts';
import type { Run } from '../shared/activity.tsx';
import { saveEdit } from '../shared/edits.ts';
import { when } from '../shared/words.ts';
import { checkEach } from './check-all.tsx';

interface NewsProps {
  entries: Entry[];
  schedules: Schedule[];
  change: Run;
}

function Broken({ entry, trouble: { text, shrunkTo }, change }: { entry: Entry; trouble: Trouble; change: Run }) {
  const { id, wrapper, health } = entry;
  const confirm = (records: number) =>
    change(
      async () => void (await saveEdit(entry, 'Confirmed the list’s length', (now) => withRecordCount(now, records))),
    );
  const actions = (
    <>
      {health?.page === 'other' && <Button onClick={() => change(() => checkEach([entry]))}>Check again</Button>}
      {shrunkTo && <Button onClick={() => confirm(shrunkTo)}>That is all of them</Button>}
      <Button onClick={() => change(() => askBackground('openRepair', { id }))}>
        {health?.page === 'other' || shrunkTo ? 'Open its page' : 'Repair'}
      </Button>
    </>
  );
  return (
    <Notice tone="warn" action={actions}>
      <strong>{wrapper.name}</strong> · {text}
    </Notice>
  );
}

/** What the last checks found broken, and what the last scheduled runs found changed. */
export function News({ entries, schedules, change }: NewsProps) {
  const broken = entries.flatMap((entry) => {
    const trouble = entry.health?.trouble;
    return trouble ? <Broken key={entry.id} entry={entry} trouble={trouble} change={change} /> : [];
  });
  const changed = schedules.flatMap(({ id, last }) => {
    if (!last?.changes || !last.runId || !hasChanges(last)) return [];
    const link = (
      <a class="button" href={pageUrl('runs', { run: last.runId })}>
        See what changed
      </a>
    );
    return (
      <Notice key={last.runId} action={link}>
        <strong>{entries.find((entry) => entry.id === id)?.wrapper.name}</strong> · {describeChanges(last.changes)}{' '}
        <span class="muted">{when(last.at)}</span>
      </Notice>
    );
  });
  if (!broken.length && !changed.length) return null;
  return (
    <section class="news stack" aria-label="News">
      {broken}
      {changed}
    </section>
  );
}
