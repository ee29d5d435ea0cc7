import { explain } from '../../../crawl/ending.ts';
import { layoutOf } from '../../../export/changes/layout.ts';
import { count } from '../../../text/phrases.ts';
import { firstStartOf } from '../../../wrapper/index.ts';
import { changesBetween, earlierRuns, isBaseFor, type ReadRun, readBack, rowsOfRun } from '../../protocol/changes.ts';
import type { Entry, Health, Trouble } from '../../protocol/index.ts';
import { type Collection, isSuccess } from '../../protocol/runs.ts';
import { hasChanges, type Schedule, type Turn } from '../../protocol/schedules.ts';
import { read } from '../database.ts';
import { entryOf } from '../entries.ts';
import { keepHealth } from '../library.ts';
import { takeUp } from '../run/runner.ts';
import { eraseRun } from '../run/shelves.ts';
import { startRun } from '../run/start.ts';
import { allRuns, readingOf, runOf, sessionId } from '../run/store.ts';
import { closeBackgroundTab, inBackgroundTab } from './background-tab.ts';
import { checkInTab } from './check.ts';
import { updateSchedule } from './store.ts';

const RUN_SETTINGS = { limit: 1000, delay: 1 };

const storedEntry = (id: string): Promise<Entry | undefined> => read((tables) => entryOf(tables, id));

const keep = ({ id, revision }: Entry, health: Health): Promise<void> =>
  keepHealth([{ id, revision, health }], () => true);

async function check(entry: Entry, tabId: number, withDetails: boolean): Promise<Health> {
  const health = await checkInTab(entry, tabId, withDetails);
  await keep(entry, health);
  return health;
}

export async function checkNow(id: string): Promise<void> {
  const entry = await storedEntry(id);
  if (entry) await inBackgroundTab((tabId) => check(entry, tabId, true));
}

async function withReadings(run: Collection): Promise<ReadRun> {
  const readings = [];
  for (let at = 0; at < run.batches; at++) readings.push(await readingOf(run, at));
  return { ...run, readings };
}

/** What the first page could not show: a run that broke off, or rows that are not ok. */
function troubleIn(run: ReadRun): Trouble | undefined {
  const { ending = 'stopped', cause, details, url, wrapper } = run;
  if (!isSuccess({ ...run, details: { ...details, failed: 0 } }) || 2 * details.failed > details.due)
    return {
      text: details.failed
        ? `${count(details.failed, 'detail page')} failed.`
        : `The run ended because ${explain({ ending, cause })}`,
      url,
    };
  const { source, status } = layoutOf(wrapper);
  const rows = rowsOfRun(run).filter((row) => row[status] !== 'ok' && row[status] !== 'detail failed');
  return (
    rows[0] && {
      text: `Values were repaired or withheld in ${count(rows.length, 'row')}.`,
      url: String(rows[0][source]),
    }
  );
}

/** Waits for a scheduled run to end, and compares it with the last complete one. */
async function outcomeOf(runId: string, { id, last }: Schedule): Promise<Omit<Turn, 'at'>> {
  await takeUp({ id: runId });
  const [stored, entry] = [await runOf(runId), await storedEntry(id)];
  if (!stored || !entry) return {};
  const run = await withReadings(stored);
  const trouble = entry.health?.trouble ?? troubleIn(run);
  if (trouble && entry.health) await keep(entry, { ...entry.health, trouble });
  if (!run.rows) return eraseRun(run).then(() => ({ trouble: trouble?.text }));
  const runs = await allRuns();
  const base = earlierRuns(run, runs).find((each) => isBaseFor(run, each));
  const changes = base && changesBetween(await readBack(base, runs, withReadings), run).counts;
  const turn = { at: run.startedAt, trouble: trouble?.text, runId, changes };
  // Of three runs in a row that are the same, the middle one says nothing.
  const isQuiet = (each: Turn | undefined): boolean => Boolean(each?.changes) && !hasChanges(each) && !each?.trouble;
  if (base && base.id === last?.runId && isQuiet(last) && isQuiet(turn) && isSuccess(run)) await eraseRun(base);
  return turn;
}

/** Checks or collects once. A run that outlived its worker is waited for, and one that the browser's end cut off is made anew. */
export async function takeTurn(schedule: Schedule): Promise<Omit<Turn, 'at'>> {
  const { id, task, runId } = schedule;
  const begun = runId ? await runOf(runId) : undefined;
  if (begun?.tabs.session === (await sessionId())) return outcomeOf(begun.id, schedule).finally(closeBackgroundTab);
  const entry = await storedEntry(id);
  if (!entry) return { trouble: 'The wrapper is damaged.' };
  return inBackgroundTab(async (tabId) => {
    const { page, trouble } = await check(entry, tabId, task === 'check');
    const url = firstStartOf(entry.wrapper);
    if (task === 'check' || page === 'other' || !url) return { trouble: trouble?.text };
    const started = await startRun({ wrapperId: id, tabId, url, isRestart: true, settings: RUN_SETTINGS });
    await updateSchedule(id, () => ({ runId: started }));
    return outcomeOf(started, schedule);
  });
}
