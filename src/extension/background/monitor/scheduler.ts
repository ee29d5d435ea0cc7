import browser from 'webextension-polyfill';
import type { Handlers } from '../../protocol/channel.ts';
import { hasChanges, type Plan, type SCHEDULE_MESSAGES, sitesToMonitor, type Turn } from '../../protocol/schedules.ts';
import { write } from '../database.ts';
import { entryOf } from '../entries.ts';
import { giveUpSites } from '../watching.ts';
import { followNotification, notify, openRepair } from './notify.ts';
import { allSchedules, updateSchedule } from './store.ts';
import { checkNow, takeTurn } from './turn.ts';

const ALARM = 'schedules';
const HOUR = 60 * 60 * 1000;
/** How soon a round is tried again, if it was cut off or there was no network. */
const RETRY_MINUTES = 5;

async function setAlarm(): Promise<void> {
  const times = (await allSchedules()).map(({ dueAt }) =>
    dueAt > Date.now() ? dueAt : Date.now() + RETRY_MINUTES * 60_000,
  );
  if (times.length) await browser.alarms?.create(ALARM, { when: Math.min(...times), periodInMinutes: RETRY_MINUTES });
  else await browser.alarms?.clear(ALARM);
}

/** The same trouble is told once, though its counts may differ from day to day. */
const kindOf = (turn: Partial<Turn> | undefined): string | undefined => turn?.trouble?.replace(/[\d,]/g, '');

/** The next time on a schedule's own beat, however many it has missed. */
function nextDue(dueAt: number, hours: number): number {
  const period = hours * HOUR;
  return dueAt + period * (Math.floor((Date.now() - dueAt) / period) + 1);
}

/** Gives each schedule that is due its turn, and then tells the news. */
export function runRound(): Promise<void> {
  return navigator.locks.request('round', async () => {
    await setAlarm();
    while (navigator.onLine) {
      const schedule = (await allSchedules()).find(({ dueAt }) => dueAt <= Date.now());
      if (!schedule) break;
      const outcome = await takeTurn(schedule).catch(({ message }: Error) => ({ trouble: message }));
      const turn = { at: Date.now(), ...outcome };
      const isNews = hasChanges(turn) || (turn.trouble !== undefined && kindOf(turn) !== kindOf(schedule.last));
      await updateSchedule(schedule.id, ({ dueAt, hours, task }) => ({
        dueAt: task === schedule.task ? nextDue(dueAt, hours) : dueAt,
        runId: undefined,
        last: { ...turn, isNews },
      }));
    }
    await notify();
    await setAlarm();
  });
}

/** With no plan, the schedule ends, and the access that only it needed is given back. */
export async function setSchedule(id: string, plan?: Plan): Promise<void> {
  const ended = await write(async (tables) => {
    const schedules = tables.objectStore('schedules');
    const [earlier, entry] = [await schedules.get(id), await entryOf(tables, id)];
    if (!plan) return schedules.delete(id).then(() => earlier);
    if (!entry) throw new Error('That wrapper is no longer stored.');
    await schedules.put({ ...earlier, ...plan, id, sites: sitesToMonitor(entry.wrapper), dueAt: Date.now() });
    return undefined;
  });
  if (ended) await giveUpSites(ended.sites);
  if (plan || ended) void runRound();
}

/** These two appear only once the user has allowed them. Adding a listener twice does nothing. */
export function listenForSchedules(): void {
  browser.alarms?.onAlarm.addListener(runRound);
  browser.notifications?.onClicked.addListener(followNotification);
}

export const scheduleHandlers: Handlers<typeof SCHEDULE_MESSAGES> = {
  checkNow: ({ id }) => checkNow(id),
  schedule: ({ id, plan }) => setSchedule(id, plan),
  openRepair: ({ id }) => openRepair(id),
};
