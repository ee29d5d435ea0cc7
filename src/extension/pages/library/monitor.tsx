import browser, { type Permissions } from 'webextension-polyfill';
import { describeChanges } from '../../../export/changes/compare.ts';
import { askBackground, type Entry, pageUrl } from '../../protocol/index.ts';
import { type Plan, type Schedule, sitesToMonitor, type Turn } from '../../protocol/schedules.ts';
import { Button, Chooser, Notice } from '../../ui/index.ts';
import type { Outcome, Run } from '../shared/activity.tsx';
import { hostsOf } from '../shared/collection.tsx';
import { when } from '../shared/words.ts';
import { checkEach } from './check-all.tsx';

interface MonitorProps {
  entry: Entry;
  schedule?: Schedule;
  change: Run;
}

const TASKS: [Plan['task'] | undefined, string][] = [
  [undefined, 'Nothing'],
  ['check', 'Check it, and tell me when it breaks'],
  ['collect', 'Collect its rows, and tell me when they change'],
];
const PERIODS: [number, string][] = [
  [1, 'Hour'],
  [6, '6 hours'],
  [24, 'Day'],
  [168, 'Week'],
];
const DAILY = 24;

function LastTurn({ at, trouble, changes, runId }: Turn) {
  const outcome = [changes && `${describeChanges(changes)}.`, trouble].filter(Boolean).join(' ');
  return (
    <p>
      <span class="muted">Last, {when(at)}:</span> {outcome || (runId ? 'Collected.' : 'Healthy.')}{' '}
      {runId && <a href={pageUrl('runs', { run: runId })}>See the run</a>}
    </p>
  );
}

/** A wrapper's schedule. */
export function Monitor({ entry, schedule, change }: MonitorProps) {
  const { id, wrapper } = entry;
  const origins = sitesToMonitor(wrapper);
  if (!origins.length) return <Notice>It was labelled on a file, so it has no address to go back to.</Notice>;
  const scrolls = wrapper.paging?.kind === 'scroll';

  const set = (task: Plan['task'] | undefined, hours = schedule?.hours ?? DAILY) =>
    change(async (): Promise<Outcome | string> => {
      // Firefox has its alarms from the start, and prompts only within the click itself, so nothing is awaited first.
      const permissions = browser.runtime.getManifest().optional_permissions as Permissions.Permissions['permissions'];
      if (task && !(await browser.permissions.request({ origins, permissions })))
        return {
          tone: 'warn',
          text: `A schedule needs notifications and access to ${hostsOf(origins)}, which were not given.`,
        };
      await askBackground('schedule', { id, plan: task && { task, hours } });
      return task ? 'Scheduled. Its first turn is now.' : 'It is no longer scheduled.';
    });

  return (
    <div class="card stack schedule">
      <Chooser
        label="Do"
        value={schedule?.task}
        options={TASKS.filter(([task]) => task !== 'collect' || !scrolls)}
        onChoose={(task) => set(task)}
      />
      {schedule && (
        <Chooser
          label="Every"
          value={schedule.hours}
          options={PERIODS}
          onChoose={(hours) => set(schedule.task, hours)}
        />
      )}
      <p class="muted">
        While the browser is open, Limpet visits {hostsOf(origins)} in a background tab, with your login.
        {scrolls && ' Such a tab cannot be scrolled, so this list can be checked there but not collected.'}
      </p>
      {schedule?.last && <LastTurn {...schedule.last} />}
      <div class="row">
        <span class="grow muted" role="status">
          {schedule && (schedule.dueAt > Date.now() ? `Next: ${when(schedule.dueAt)}` : 'Its turn is under way.')}
        </span>
        <Button onClick={() => change(() => checkEach([entry]))}>Check now</Button>
      </div>
    </div>
  );
}
