import { InputError } from '../../common/errors.ts';
import type { ChildList, Wrapper } from '../../wrapper/index.ts';

export interface TableOptions {
  /** Whether rows end with their source and status. They do unless this is false. */
  provenance?: boolean;
}

export interface ColumnOptions extends TableOptions {
  /** The one child list to give, of several. */
  child?: string;
}

/** A child list's key in a row, and the columns that a spreadsheet spreads it over. */
export interface ListColumns {
  name: string;
  columns: string[];
}

interface ColumnNames {
  own: string[];
  ownLists: ListColumns[];
  detail: string[];
  detailLists: ListColumns[];
  provenance: string[];
}

export const childColumn = (list: string, slot: string): string => `${list}.${slot}`;

/** Column names by what they hold. A name that a slot has already taken gets a prefix. */
export function columnNames({ slots, children = [], detail }: Wrapper): ColumnNames {
  const own = slots.map(({ name }) => name);
  const taken = new Set(own);
  function claim(name: string, prefix: string, within: ChildList['slots'] = []): ListColumns {
    const columns = within.map((slot) => childColumn(name, slot.name));
    if ([name, ...columns].some((each) => taken.has(each))) return claim(prefix + name, prefix, within);
    for (const each of [name, ...columns]) taken.add(each);
    return { name, columns };
  }
  return {
    own,
    ownLists: children.map(({ name, slots }) => claim(name, 'list_', slots)),
    detail: detail?.wrapper.slots.map(({ name }) => claim(name, 'detail_').name) ?? [],
    detailLists: detail?.wrapper.children?.map(({ name, slots }) => claim(name, 'detail_', slots)) ?? [],
    provenance: ['source', 'status'].map((name) => claim(name, 'limpet_').name),
  };
}

/** The names of a wrapper's child lists and of its detail page's, as rows have them. */
export function childListsOf(wrapper: Wrapper): string[] {
  const { ownLists, detailLists } = columnNames(wrapper);
  return [...ownLists, ...detailLists].map(({ name }) => name);
}

/**
 * A table's columns. The chosen child list, or the only one, has a column for each of its slots. Several with none
 * chosen have one column each.
 */
export function columnsOf(wrapper: Wrapper, { provenance = true, child }: ColumnOptions = {}): string[] {
  const names = columnNames(wrapper);
  const lists = childListsOf(wrapper);
  if (child !== undefined && !lists.includes(child))
    throw new InputError(`There is no child list "${child}". The wrapper has ${lists.join(', ') || 'none'}.`);
  const chosen = lists.length === 1 ? lists[0] : child;
  const columnsFor = ({ name, columns }: ListColumns): string[] => (name === chosen ? columns : chosen ? [] : [name]);
  return [
    ...names.own,
    ...names.ownLists.flatMap(columnsFor),
    ...names.detail,
    ...names.detailLists.flatMap(columnsFor),
    ...(provenance ? names.provenance : []),
  ];
}
