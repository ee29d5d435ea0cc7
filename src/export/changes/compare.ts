import { groupBy } from '../../common/collections.ts';
import { InputError } from '../../common/errors.ts';
import { count } from '../../text/phrases.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import type { ColumnOptions } from '../tables/columns.ts';
import { flatRows } from '../tables/nesting.ts';
import type { Row } from '../tables/rows.ts';
import { differences, type Entry, entryOf, partnersOf, textOf } from './entries.ts';
import { pastOf } from './history.ts';
import { type Layout, layoutOf } from './layout.ts';
import { pageInPlaceOf, withoutRepeats } from './repeats.ts';

export interface CompareOptions extends ColumnOptions {
  /** The columns that say which row is which. */
  key: string[];
  /** The new rows are all that there are. Without this, none is reported as gone. */
  isComplete?: boolean;
}

export type ChangeCounts = Record<'new' | 'changed' | 'gone', number>;

export interface Changes {
  columns: string[];
  rows: Row[];
  counts: ChangeCounts;
  /** How many of the new rows have the key of an earlier one, and how many had theirs withheld. */
  sharedKeys: number;
  withheldKeys: number;
  /** A page that gave another's rows in place of its own, so that none is reported as gone. */
  repeatedPage?: string;
}

const PLAIN_NUMBER = /^-?\d+(?:[.,]\d+)?(?:e[-+]?\d+)?$/i;

/** The columns of a table of changes. It throws for a key that is no column. */
export function changeColumns(wrapper: Wrapper, options: CompareOptions): string[] {
  const { key, provenance = true } = options;
  const { values, source, status, change, changed, formerOf } = layoutOf(wrapper, options);
  const wrong = key.length ? key.find((name) => name !== source && !values.includes(name)) : '';
  if (wrong !== undefined) throw new InputError(`The key must be among the columns ${[...values, source].join(', ')}.`);
  const paired = values.flatMap((name) => (key.includes(name) ? name : [name, formerOf(name)]));
  return [change, ...paired, changed, ...(provenance ? [source, status] : key.includes(source) ? [source] : [])];
}

/** One row for each record of a child list, with every column that the table has. */
function flattened(rows: Row[], { values }: Layout): Row[] {
  const isNested = (row: Row, name: string): boolean => Object.keys(row).some((key) => name.startsWith(`${key}.`));
  return flatRows(values, rows).map((row) => {
    const empty = values.filter((name) => !Object.hasOwn(row, name) && isNested(row, name));
    return empty.length ? { ...row, ...Object.fromEntries(empty.map((name) => [name, null])) } : row;
  });
}

/** A CSV has only text, and a spreadsheet may have saved it with decimal commas. */
function withNumbers(before: Row[], now: Row[], { values }: Layout): Row[] {
  const numeric = values.filter((name) => now.some((row) => typeof row[name] === 'number'));
  return before.map((row) => {
    const written = numeric.filter((name) => typeof row[name] === 'string' && PLAIN_NUMBER.test(row[name]));
    return {
      ...row,
      ...Object.fromEntries(written.map((name) => [name, Number(textOf(row[name]).replace(',', '.'))])),
    };
  });
}

/** A column that is empty throughout has more likely broken than lost every value, unless its page can say "sold out". */
function withoutEmptyColumns(now: Row[], { values, declinable }: Layout): Row[] {
  const empty =
    now.length > 1 ? values.filter((name) => !declinable.includes(name) && now.every((row) => !textOf(row[name]))) : [];
  return empty.length
    ? now.map((row) => Object.fromEntries(Object.entries(row).filter(([name]) => !empty.includes(name))))
    : now;
}

const mayBeSame = (a: Entry, b: Entry): boolean =>
  !differences(a, b).length && a.texts.some((text, at) => text && text === b.texts[at]);

/**
 * The rows that differ between two tables of a wrapper, in the new one's order and then those that are gone. `before`
 * may also be a history, of whole runs or of their changes. `now` needs its status column.
 */
export function compareRows(wrapper: Wrapper, before: Row[], now: Row[], options: CompareOptions): Changes {
  const layout = layoutOf(wrapper, options);
  const { values, formerOf } = layout;
  const columns = changeColumns(wrapper, options);
  const flat = withoutEmptyColumns(flattened(now, layout), layout);
  const past = pastOf(withNumbers(flattened(before, layout), flat, layout), layout, options.key);
  const read = flat.map((row) => entryOf(row, layout, options.key));
  const entries = withoutRepeats(read, layout);
  const byKey = groupBy(entries, ({ key }) => key);
  const keyless = byKey.get(undefined) ?? [];
  byKey.delete(undefined);
  const earlier = (key: string | undefined): Entry[] => withoutRepeats(past.entries.get(key) ?? [], layout);
  const partners = new Map([...byKey].flatMap(([key, own]) => [...partnersOf(earlier(key), own)]));

  const rows: Row[] = [];
  const counts = { new: 0, changed: 0, gone: 0 };
  function add(change: keyof ChangeCounts, row: Row): void {
    counts[change]++;
    const cells: Row = { ...row, [layout.change]: change };
    rows.push(Object.fromEntries(columns.map((name) => [name, cells[name] ?? null])));
  }
  const valuesOf = ({ row }: Entry): Row =>
    Object.fromEntries([...values, layout.source].map((name) => [name, row[name] === '' ? null : (row[name] ?? null)]));

  for (const entry of entries.filter(({ key }) => key !== undefined)) {
    const partner = partners.get(entry);
    const names = partner ? differences(partner, entry).map((at) => values[at] as string) : [];
    if (partner && names.length) {
      const former = names.map((name) => [formerOf(name), valuesOf(partner)[name]]);
      add('changed', { ...entry.row, ...Object.fromEntries(former), [layout.changed]: names });
    } else if (past.isLog) {
      // A log must learn the values that it lacks, or it would never see them change.
      if (!partner || entry.texts.some((text, at) => text && partner.texts[at] === undefined)) add('new', entry.row);
    } else if (!partner) {
      const unsure = [...(past.entries.get(entry.key) ?? []), ...(past.entries.get(undefined) ?? [])];
      if (!unsure.some((other) => other.isDoubtful && mayBeSame(other, entry))) add('new', entry.row);
    }
  }
  const matched = new Set(partners.values());
  const gone = [...(options.isComplete && !keyless.length ? past.present : [])]
    .filter((key) => key !== undefined && !byKey.get(key)?.some(({ isDoubtful }) => isDoubtful))
    .flatMap((key) => earlier(key).filter((entry) => !matched.has(entry)));
  const repeatedPage = pageInPlaceOf(gone, read, entries, layout);
  for (const entry of repeatedPage === undefined ? gone : []) add('gone', valuesOf(entry));
  return {
    columns,
    rows,
    counts,
    sharedKeys: entries.length - keyless.length - byKey.size,
    withheldKeys: keyless.length,
    repeatedPage,
  };
}

/** The column that pairs the most rows of two tables one to one. Of equals, a link is the steadiest. */
export function likelyKey(wrapper: Wrapper, before: Row[], now: Row[]): string[] {
  const { values, source } = layoutOf(wrapper);
  if (!wrapper.list) return [source];
  const uniqueIn = (rows: Row[], name: string): Set<string> =>
    new Set(
      [...groupBy(rows, (row) => textOf(row[name]))].flatMap(([text, same]) => (text && same.length === 1 ? text : [])),
    );
  const scored = values.map((name) => {
    const [earlier, later] = [uniqueIn(before, name), [...uniqueIn(now, name)]];
    return { name, score: later.filter((text) => earlier.has(text)).length + (later[0]?.startsWith('http') ? 0.5 : 0) };
  });
  return scored
    .sort((a, b) => b.score - a.score)
    .slice(0, 1)
    .map(({ name }) => name);
}

/** Such as "2 new, 1 changed". */
export function describeChanges(counts: ChangeCounts): string {
  const parts = Object.entries(counts).flatMap(([change, amount]) =>
    amount ? `${count(amount, 'row')} ${change}` : [],
  );
  return parts.join(', ') || 'No row changed';
}
