import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import { InputError } from '../../common/errors.ts';
import { changeColumns, compareRows, describeChanges } from '../../export/changes/compare.ts';
import { layoutOf } from '../../export/changes/layout.ts';
import { type ColumnOptions, columnsOf, type Row, type TableFormatName } from '../../export/index.ts';
import { count } from '../../text/phrases.ts';
import type { Wrapper } from '../../wrapper/index.ts';
import { openTable, type Table } from '../output.ts';
import { openAppending } from './appending.ts';

export interface OutputOptions extends ColumnOptions {
  format?: TableFormatName;
  output?: string;
  since?: string;
  key?: string[];
  append?: boolean;
  time?: boolean;
}

/** Where a run's rows go: all of them, or with --since those that differ. They come with their source and status. */
export interface RowsOutput extends Table {
  /** Writes what has changed, and gives the sentences that sum it up. `gap` says why rows may be missing. */
  compare?(gap: string | undefined): Promise<string[]>;
}

async function openTimed(wrapper: Wrapper, columns: string[], options: OutputOptions): Promise<Table> {
  const { output, format, append, time = append } = options;
  if (!time) return openTable(columns, output, format);
  const stamp = { [layoutOf(wrapper, options).time]: new Date().toISOString() };
  const table = await (append ? openAppending : openTable)([...columns, ...Object.keys(stamp)], output, format);
  return { ...table, add: (rows) => table.add(rows.map((row) => ({ ...row, ...stamp }))) };
}

/** A history that is compared with itself starts empty. */
async function readSince(since: string, key: string[], { output, append }: OutputOptions): Promise<Row[]> {
  if (append && output && resolve(output) === resolve(since) && !existsSync(since)) return [];
  // The reader of workbooks is slow to load.
  const { readOldTable } = await import('./old-table.ts');
  const { columns, rows } = await readOldTable(since);
  const lacking = key.find((name) => columns?.every((each) => each !== name && !name.startsWith(`${each}.`)));
  if (lacking) throw new InputError(`${since}: It has no column "${lacking}".`);
  return rows;
}

export async function openRowsOutput(wrapper: Wrapper, options: OutputOptions): Promise<RowsOutput> {
  const { since } = options;
  if (!since && options.key) throw new InputError('--key needs --since, with the table to compare with.');
  if (!since) return openTimed(wrapper, columnsOf(wrapper, options), options);
  const { values, source } = layoutOf(wrapper, options);
  if (!options.key && wrapper.list)
    throw new InputError(`--since needs --key, the column that says which row is which: ${values.join(', ')}.`);
  const key = options.key ?? [source];
  const table = await openTimed(wrapper, changeColumns(wrapper, { ...options, key }), options);
  const before = await readSince(since, key, options);
  const read: Row[][] = [];
  return {
    // A copy, since a piece of a string keeps the whole page's text in memory.
    add: async (rows) => void read.push(structuredClone(rows)),
    end: table.end,
    async compare(gap) {
      const changes = compareRows(wrapper, before, read.flat(), { ...options, key, isComplete: !gap });
      const { rows, counts, sharedKeys, withheldKeys, repeatedPage } = changes;
      await table.add(rows);
      const unknown =
        gap ??
        (withheldKeys
          ? `${count(withheldKeys, 'row has', 'rows have')} no key`
          : repeatedPage && `${repeatedPage} gave the rows of another page`);
      return [
        `Since ${since}: ${describeChanges(counts)}.`,
        unknown && `No row is reported as gone, since ${unknown}.`,
        sharedKeys &&
          `${count(sharedKeys, 'row has', 'rows have')} the key of another, and each is paired with the most alike. A second --key tells them apart.`,
      ].filter((line): line is string => Boolean(line));
    },
  };
}
