import type { Wrapper } from '../../wrapper/index.ts';
import { type ColumnOptions, childListsOf, columnNames, columnsOf } from '../tables/columns.ts';

/** The columns of a wrapper's tables, by what they mean to a comparison. */
export interface Layout {
  values: string[];
  /** These gather several records in one cell, so a withheld value leaves them shorter and not empty. */
  gathered: string[];
  /** Their slots have `nonValues`. */
  declinable: string[];
  source: string;
  status: string;
  /** When the run began. */
  time: string;
  /** `new`, `changed` or `gone`, and the names of the columns that changed. */
  change: string;
  changed: string;
  formerOf(column: string): string;
}

/** A name that a slot has already taken gets a prefix. */
export function layoutOf(wrapper: Wrapper, { child }: ColumnOptions = {}): Layout {
  const { own, detail, provenance } = columnNames(wrapper);
  const values = columnsOf(wrapper, { child, provenance: false });
  const free = (name: string): string => (values.includes(name) ? free(`limpet_${name}`) : name);
  const [source, status] = provenance as [string, string];
  const slots = [...wrapper.slots, ...(wrapper.detail?.wrapper.slots ?? [])];
  return {
    values,
    gathered: [...childListsOf(wrapper), ...(wrapper.detail?.wrapper.list ? detail : [])],
    declinable: [...own, ...detail].filter((_, at) => slots[at]?.nonValues?.length),
    source,
    status,
    time: free('read_at'),
    change: free('change'),
    changed: free('changed'),
    formerOf: (column) => free(`former_${column}`),
  };
}
