import type { Extraction, Field, List, Wrapper } from '../../model/index.ts';
import { deliver, emptyField } from '../fields.ts';
import type { Page } from '../page/page.ts';
import { absolutePath } from '../page/path.ts';
import type { Option } from '../ranking/inquiry.ts';
import type { Task } from '../task.ts';
import { optionsIn } from './cells.ts';
import { rowsAt } from './record.ts';

/** Reads a list's records. `shared` holds the fields that are read once from the page. */
export function* extractList(wrapper: Wrapper, page: Page, shared: Record<string, Field>): Task<Extraction> {
  const rows = (wrapper.list as List).locators.map((each) => rowsAt(page, each)).find(({ length }) => length) ?? [];
  const records: Record<string, Field>[] = [];
  for (const row of rows) {
    yield;
    const fields = wrapper.slots.map((slot): [string, Field] => {
      if (slot.scope) return [slot.name, shared[slot.name] as Field];
      const options = slot.locators.map((each) => optionsIn(page, slot, each, row)).find(({ length }) => length);
      return [slot.name, options ? deliver(page, slot, options as [Option], 'ok') : emptyField('missing')];
    });
    records.push(Object.fromEntries(fields));
  }
  const slots = wrapper.slots.map(({ name }) => {
    const status = records.find((record) => record[name]?.status !== 'missing')?.[name]?.status ?? 'missing';
    return [name, { status, candidates: [] }];
  });
  const paths = rows.map((row) => row.map((node) => absolutePath(page, node)));
  const status = rows.length ? 'ok' : 'missing';
  return { page: 'expected', list: { status, candidates: [], paths, slots: Object.fromEntries(slots) }, records };
}
