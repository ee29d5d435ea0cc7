import { findJson, hostOf, isScalar, isVoid, jsonOf, jsonPathOf, reachOf } from '../page/json.ts';
import type { Page, PageNode } from '../page/page.ts';
import { cursorAddress } from '../values/cursor.ts';
import { type Field, fieldsOf, isDelivered, type Slot, type Wrapper } from '../wrapper/index.ts';
import { callsItselfBlocked } from './evidence/block-page.ts';
import { emptyField } from './fields.ts';
import type { Read } from './merge.ts';

const STALE =
  'It came with the page that this tab loaded first, and the site has shown another since. Reload the page.';
/** What APIs give for a cursor on their last page, besides null. */
const NO_CURSOR = /^(?:false|0|-1)?$/;

/** Whether a script has taken the tab to another address. One that only drops from the query, as for `utm_source`, has not. */
function hasMovedOn({ url = '', loadedFrom = '' }: Page): boolean {
  if (!/^https?:/.test(loadedFrom) || !URL.canParse(url)) return false;
  const [then, now] = [new URL(loadedFrom), new URL(url)];
  const pathOf = ({ pathname }: URL): string => pathname.replace(/\/$/, '');
  return (
    pathOf(then) !== pathOf(now) ||
    [...now.searchParams].some(([name, value]) => !then.searchParams.getAll(name).includes(value))
  );
}

/** A script's JSON stays as it was served, whatever the page goes on to show. */
function unlessStale(data: Page, field: Field): Field {
  const [node] = field.path && isDelivered(field) ? findJson(data, field.path, data.root) : [];
  return node && hostOf(node)?.tag === 'script' ? { ...field, status: 'uncertain', value: null, cause: STALE } : field;
}

/** A paging slot gives the next page's address. Where its key says that there is none, that is a non-value. */
function pagingField(data: Page, slot: Slot, next: Field): Field {
  const isEnd = (node: PageNode): boolean =>
    isVoid(node) || (isScalar(node) && NO_CURSOR.test(jsonOf(node).text ?? ''));
  const end = slot.locators.flatMap(({ xpath }) => reachOf(data, xpath, data.root).nodes).find(isEnd);
  if (isDelivered(next) && !NO_CURSOR.test(`${next.value}`))
    return { ...next, ...cursorAddress(data, slot, `${next.value}`) };
  return end
    ? { ...emptyField('missing'), raw: jsonOf(end).text ?? '', path: jsonPathOf(data, end), isNonValue: true }
    : next;
}

/** What was read from JSON, in the light of the `document` that holds it. */
export function asJson({ paging, slots, list }: Wrapper, read: Read, document: Page): Read {
  const { page, extraction } = read;
  const hasNothing = list
    ? extraction.list?.status === 'missing'
    : slots.length > 0 && !slots.some(({ name }) => fieldsOf(extraction, name).some(isDelivered));
  const next = extraction.next && paging && paging.kind !== 'scroll' && pagingField(page, paging.slot, extraction.next);
  const isStale = hasMovedOn(document);
  const checked = (field: Field): Field => (isStale ? unlessStale(page, field) : field);
  const records = isStale
    ? extraction.records.map((record) =>
        Object.fromEntries(Object.entries(record).map(([name, field]) => [name, checked(field)])),
      )
    : extraction.records;
  return {
    ...read,
    extraction: {
      ...extraction,
      ...(hasNothing && callsItselfBlocked(document) && { page: 'other' }),
      records,
      ...(next && { next: checked(next) }),
    },
  };
}
