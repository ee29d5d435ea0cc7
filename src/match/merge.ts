import { groupBy } from '../common/collections.ts';
import { hostOf } from '../page/json.ts';
import type { Page, PageNode } from '../page/page.ts';
import { isWholePage, type Row, rowHolding } from '../page/rows.ts';
import type { Extraction, Field, ListResult, Wrapper } from '../wrapper/index.ts';
import { fieldsOf, NEXT_SLOT } from '../wrapper/index.ts';
import { emptyField } from './fields.ts';

export type Fields = Record<string, Field>;

/** An extraction, with the nodes of each of its records and the page that they are of. */
export interface Read {
  readonly extraction: Extraction;
  readonly page: Page;
  readonly rows: Row[];
}

/** The record that holds a node of some page. Embedded JSON is where its script or its attribute is. */
export function rowAround({ page, rows }: Read, from: Page, node: PageNode): Row | undefined {
  if (rows[0] && isWholePage(rows[0])) return rows[0];
  const held = from === page ? node : from.kind === 'json' ? hostOf(node) : undefined;
  return held && rowHolding(rows, held);
}

/** A joined list that has moved, or is in doubt, is that for each of its columns. Its candidates are theirs. */
function joinedHealth({ extraction }: Read): ListResult['slots'] {
  const { status, candidates, slots } = extraction.list as ListResult;
  const entries = Object.entries(slots).map(([name, own]) => {
    if (status === 'ok' || own.candidates.length) return [name, own];
    const field = fieldsOf(extraction, name).find(({ path }) => path);
    const moved = field ? candidates.slice(0, 1).map((each) => ({ ...each, path: field.path, raw: field.raw })) : [];
    return [name, { status, candidates: moved }];
  });
  return Object.fromEntries(entries);
}

/** For each of the `main` records, the fields that the `other` source has for it. */
function fieldsFor(main: Read, other: Read): (row: Row | undefined) => (name: string) => Field {
  const { list, records } = other.extraction;
  const byRow = groupBy(other.rows.keys(), (at) => list && rowAround(main, other.page, (other.rows[at] as Row)[0]));
  return (row) => (name) => {
    const own = list ? (byRow.get(row) ?? []).map((at) => records[at] as Fields) : records;
    const [field, ...more] = own.flatMap((fields) => fields[name] ?? []).filter(({ path }) => path || !list);
    if (!field) return emptyField(list?.slots[name]?.status === 'uncertain' ? 'uncertain' : 'missing');
    return more.every(({ raw }) => raw === field.raw)
      ? field
      : { ...field, status: 'uncertain', value: null, cause: 'Its record holds several such values in its JSON.' };
  };
}

/** One extraction from those of a page's markup and of its JSON. The one with the wrapper's list gives the records. */
export function merged(wrapper: Wrapper, markup: Read, json: Read): Read {
  const hasOwn = ({ extraction: { list, records } }: Read): boolean =>
    Boolean(list || Object.keys(records[0] ?? {}).length);
  const [main, other] =
    !markup.extraction.list && (json.extraction.list || !hasOwn(markup)) ? [json, markup] : [markup, json];
  const { page, list, records } = main.extraction;
  const isRead = page === 'expected';
  const otherFields = fieldsFor(main, other);
  const once = other.extraction.list ? joinedHealth(other) : (other.extraction.records[0] ?? {});
  const fieldOf = (name: string, row: Row | undefined): Field => {
    const isShared = other.extraction.list && wrapper.slots.some((slot) => slot.name === name && slot.scope === 'page');
    const field = isShared ? fieldsOf(other.extraction, name)[0] : otherFields(row)(name);
    return (isRead && field) || emptyField('missing');
  };
  const healthOf = (name: string): ListResult['slots'][string] => {
    const { status, candidates } = list?.slots[name] ?? (isRead ? once[name] : undefined) ?? emptyField('missing');
    return { status, candidates };
  };
  const [next] = [main, other].flatMap(({ extraction }) => fieldsOf(extraction, NEXT_SLOT));
  const bySlot = <Value>(value: (name: string) => Value): Record<string, Value> =>
    Object.fromEntries(wrapper.slots.map(({ name }) => [name, value(name)]));
  return {
    ...main,
    extraction: {
      page,
      ...(list && { list: { ...list, slots: bySlot(healthOf) } }),
      records: records.map((own, at) => bySlot((name) => own[name] ?? fieldOf(name, main.rows[at]))),
      ...(next && { next: isRead ? next : emptyField('missing') }),
    },
  };
}
