import type { Schedule } from '../../protocol/schedules.ts';
import { read, write } from '../database.ts';

export const allSchedules = (): Promise<Schedule[]> => read((tables) => tables.objectStore('schedules').getAll());

/** Changes a schedule, unless the user has ended it meanwhile. */
export const updateSchedule = (id: string, change: (stored: Schedule) => Partial<Schedule>): Promise<void> =>
  write(async (tables) => {
    const stored = await tables.objectStore('schedules').get(id);
    if (stored) await tables.objectStore('schedules').put({ ...stored, ...change(stored) });
  });
