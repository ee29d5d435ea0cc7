import { groupBy } from '../../common/collections.ts';
import { VALUE_SEPARATOR } from '../tables/format.ts';
import type { Row } from '../tables/rows.ts';
import { type Entry, entryOf, partnersOf, textOf } from './entries.ts';
import type { Layout } from './layout.ts';

/** What a table says of each row at its end. It may be one run, several, or the changes of several. */
export interface Past {
  /** By key. The rows whose key was withheld in the last run are under undefined. */
  entries: Map<string | undefined, Entry[]>;
  /** The keys that were there in the last run. Only those can have gone since. */
  present: Set<string | undefined>;
  /** It holds changes only. */
  isLog: boolean;
}

/** A withheld value stays as it was last known. */
function carriedOver({ values }: Layout, earlier: Entry | undefined, entry: Entry): Entry {
  if (!earlier || !entry.texts.includes(undefined)) return entry;
  const kept = values.filter((_, at) => entry.texts[at] === undefined).map((name) => [name, earlier.row[name] ?? null]);
  const texts = entry.texts.map((text, at) => text ?? earlier.texts[at]);
  return { ...entry, texts, row: { ...entry.row, ...Object.fromEntries(kept) }, isDoubtful: texts.includes(undefined) };
}

function afterRuns(rows: Row[], layout: Layout, keys: string[]): Past {
  const entries: Past['entries'] = new Map();
  let latest: Past['entries'] = new Map();
  const runs = [...groupBy(rows, (row) => textOf(row[layout.time]))].sort(([a], [b]) => (a < b ? -1 : 1));
  for (const [, run] of runs) {
    latest = groupBy(
      run.map((row) => entryOf(row, layout, keys)),
      ({ key }) => key,
    );
    entries.delete(undefined);
    for (const [key, own] of latest) {
      const partners = partnersOf(entries.get(key) ?? [], own);
      entries.set(
        key,
        own.map((entry) => carriedOver(layout, partners.get(entry), entry)),
      );
    }
  }
  return { entries, present: new Set(latest.keys()), isLog: false };
}

/** A changed row as it was before its change. */
function formerRow(row: Row, { values, changed, formerOf }: Layout): Row {
  const names = textOf(row[changed]).split(VALUE_SEPARATOR);
  const former = values.filter((name) => names.includes(name)).map((name) => [name, row[formerOf(name)] ?? null]);
  return { ...row, ...Object.fromEntries(former) };
}

/** Whether a row repeats another with more of its values. */
const completes = (entry: Entry, earlier: Entry): boolean =>
  earlier.texts.every((text, at) => !text || text === entry.texts[at]) &&
  entry.texts.some((text, at) => text !== undefined && text !== earlier.texts[at]);

function afterChanges(rows: Row[], layout: Layout, keys: string[]): Past {
  const entries: Past['entries'] = new Map();
  const timeOf = (row: Row): string => textOf(row[layout.time]);
  for (const row of rows.toSorted((a, b) => timeOf(a).localeCompare(timeOf(b)))) {
    const entry = entryOf(row, layout, keys);
    const own = entries.get(entry.key) ?? [];
    const earlier =
      row[layout.change] === 'new'
        ? own.find((other) => timeOf(other.row) !== timeOf(row) && completes(entry, other))
        : [...partnersOf(own, [entryOf(formerRow(row, layout), layout, keys)]).values()][0];
    if (earlier) own.splice(own.indexOf(earlier), 1);
    if (row[layout.change] !== 'gone') own.push(carriedOver(layout, earlier, entry));
    entries.set(entry.key, own);
  }
  return { entries, present: new Set(entries.keys()), isLog: true };
}

export const pastOf = (rows: Row[], layout: Layout, keys: string[]): Past =>
  (rows[0] && Object.hasOwn(rows[0], layout.change) ? afterChanges : afterRuns)(rows, layout, keys);
