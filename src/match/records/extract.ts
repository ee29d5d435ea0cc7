import type { Task } from '../../common/task.ts';
import { isSeriesCutOff } from '../../page/cut-off.ts';
import type { Page } from '../../page/page.ts';
import { absolutePath } from '../../page/path.ts';
import {
  type Extraction,
  type Field,
  isDelivered,
  type List,
  type ListResult,
  type Status,
  type Wrapper,
} from '../../wrapper/index.ts';
import { columnCandidates, recordCandidates } from './candidates.ts';
import type { Plan } from './fields.ts';
import { readRecords } from './matches.ts';
import { keptRows, type Reading, readList } from './reading.ts';
import type { Row } from './record.ts';
import { correctedColumn } from './repair/corrections.ts';
import type { SlotRanking } from './repair/mapping.ts';
import { columnSlots } from './repair/search.ts';
import type { Settings } from './repair/strategies.ts';

/** A value is `repaired` when either its column or its record is. */
function planOf(page: Page, rows: Row[], { slot, ranked: [best], status }: SlotRanking, list: Status): Plan {
  if (!best || !isDelivered({ status })) return { slot, status, locators: [] };
  const locators = correctedColumn(page, slot, rows, best.column);
  return { slot, status: list === 'repaired' ? list : status, locators, column: best.column };
}

/** What the first selector that finds anything finds, unverified. */
function* strictReading(list: List, page: Page): Task<Reading> {
  for (const locator of list.locators) {
    const rows = yield* keptRows(page, list, locator);
    if (rows.length) return { status: 'ok', found: { locator, rows, mapping: [] }, rivals: [] };
  }
  return { status: 'missing', rivals: [] };
}

/** Reads a list's records, strictly when there are no `settings`. `shared` holds the fields that are read once from the page. */
export function* extractList(
  wrapper: Wrapper,
  page: Page,
  settings: Settings | undefined,
  shared: Record<string, Field>,
): Task<Extraction> {
  const reading = settings
    ? yield* readList(wrapper, page, settings)
    : yield* strictReading(wrapper.list as List, page);
  const { rows = [], mapping = [], locator } = reading.found ?? {};
  const plans = settings
    ? []
    : columnSlots(wrapper).map((slot): Plan => ({ slot, status: 'ok', locators: slot.locators }));
  const health = new Map<string, ListResult['slots'][string]>();
  for (const ranking of mapping) {
    yield;
    plans.push(planOf(page, rows, ranking, reading.status));
    health.set(ranking.slot.name, { status: ranking.status, candidates: columnCandidates(page, rows, ranking) });
  }
  const read = yield* readRecords(wrapper, page, { rows, locator }, plans, shared);
  const records = read.map(({ fields }) => fields);
  const paths = read.map(({ row }) => row.map((node) => absolutePath(page, node)));
  const slots = wrapper.slots.map(({ name, scope }) => {
    const isRead = records.some((record) => record[name]?.path);
    const unranked = isRead ? 'ok' : reading.status === 'uncertain' ? 'uncertain' : 'missing';
    const { status = unranked, candidates = [] } = (scope && !reading.other ? shared[name] : health.get(name)) ?? {};
    return [name, { status, candidates }];
  });
  yield;
  const candidates = yield* recordCandidates(page, reading.rivals, locator);
  const list: ListResult = { status: reading.status, candidates, paths, slots: Object.fromEntries(slots) };
  const [first, last] = [rows[0], rows.at(-1)];
  if (first && last && isSeriesCutOff(page, first[0], last[0])) list.isCutOff = true;
  return { page: reading.other ? 'other' : 'expected', list, records };
}
