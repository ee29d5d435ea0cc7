import { InputError } from '../common/errors.ts';
import { mapInSteps, type Task } from '../common/task.ts';
import { outermost } from '../page/leaves.ts';
import type { Page, PageNode, Target } from '../page/page.ts';
import { findOne } from '../page/path.ts';
import { locate } from '../selectors/locate.ts';
import { KEPT, LIMITS, type Locator, type Wrapper } from '../wrapper/index.ts';
import type { Scraper, SelectorSlot } from './adopt.ts';
import { hasValue } from './select.ts';
import { type Column, type Lesson, missCount, type Taught, tried } from './widen.ts';
import { asXPath, locatorFrom, segmentsIn } from './written.ts';

// A selector that Limpet makes from one page may lean on what only that page has. The author's has worked on the whole
// site, so it goes first.

/** A slot as its author selects it, with the values that this gave. */
interface Authored {
  slot: SelectorSlot;
  column: Column;
  xpath: string;
  attribute?: string;
}

const NODES_PER_STEP = 100;

/** From the page, an XPath needs no leading dot, and with one it would be taken for a record's. */
const fromPage = (xpath: string): string => xpath.replace(/^(\(*)\.(?=\/)/, '$1').replaceAll(' | ./', ' | /');

const keyOf = ({ node, attribute }: Target): string =>
  attribute ? `${node.id}@${attribute}` : `${outermost(node).id}`;

/** What an XPath finds, or nothing if it is too long to store or too costly to follow. */
function found(page: Page, locator: Locator, from?: PageNode): Target[] {
  try {
    return locator.xpath.length > LIMITS.selectorLength ? [] : locate(page, locator, from);
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** The ways to reach a value from its record, when the author's XPath starts at the page: its ends, the longest first. */
function endsOf(xpath: string): string[] {
  const segments = segmentsIn(xpath).filter((segment) => segment.startsWith('/'));
  return [...segments.map((_, at) => `.${segments.slice(at).join('')}`), '.'];
}

/** The ways to reach the records by a column's XPath: its starts, or the way up from each value. */
function startsOf({ xpath }: Authored, [record]: PageNode[], isAlone: boolean): string[] {
  const segments = segmentsIn(fromPage(xpath));
  const starts = segments.map((_, at) => {
    const [start, end] = [segments.slice(0, at + 1).join(''), segments.slice(at + 1).join('')];
    // With one column, whatever holds none of its values is no record.
    return isAlone && end ? `${start}[.${end}]` : start;
  });
  return [...starts, `${fromPage(xpath)}/ancestor::${record?.tag}[1]`];
}

function* slotLocator(
  page: Page,
  authored: Authored,
  records: PageNode[],
  hasRecord: boolean,
): Task<Locator | undefined> {
  const { slot, column, xpath, attribute } = authored;
  const isInRecord = records.length > 0 && !column.scope;
  const paths = !isInRecord ? [fromPage(xpath)] : hasRecord ? [xpath] : endsOf(xpath);
  const firsts = slot.many === false ? paths.map((path) => `(${path})[1]`) : [];
  const wanted = column.places.flat().map(keyOf).join();
  for (const path of [...paths, ...firsts]) {
    const locator = locatorFrom(path, slot.attribute ?? attribute);
    const targets = yield* mapInSteps(isInRecord ? records : [page.root], NODES_PER_STEP, (from) =>
      found(page, locator, from),
    );
    if (targets.flat().filter(hasValue).map(keyOf).join() === wanted) return locator;
  }
  return undefined;
}

const first = <Own extends Locator>(locator: Own, others: Own[]): Own[] =>
  [locator, ...others.filter(({ xpath }) => xpath !== locator.xpath)].slice(0, KEPT.locators);

function isNoWorse(next: Taught, last: Taught): boolean {
  const { list, records } = next.extraction;
  const isRepaired =
    list?.status === 'repaired' || records.flatMap(Object.values).some(({ status }) => status === 'repaired');
  const most = last.extraction.records.length + missCount(last);
  return !isRepaired && missCount(next) <= missCount(last) && records.length <= most;
}

/** Without `isSame`, the records are other nodes than those that Limpet's own selectors start from, and these go. */
function withLocators(
  wrapper: Wrapper,
  record: Locator | undefined,
  slots: Map<string, Locator>,
  isSame: boolean,
): Wrapper {
  const { list } = wrapper;
  const run = isSame && list?.locators[0]?.run;
  const locators = list && record && first({ ...record, ...(run && { run }) }, isSame ? list.locators : []);
  return {
    ...wrapper,
    ...(locators && { list: { ...list, locators } }),
    slots: wrapper.slots.map((slot) => {
      const own = slots.get(slot.name);
      return own ? { ...slot, locators: first(own, isSame || slot.scope ? slot.locators : []) } : slot;
    }),
  };
}

function recordPaths(page: Page, { record }: Scraper, authored: Authored[], learnt: PageNode[]): string[] {
  if (record) return [asXPath(page, record)?.xpath ?? []].flat().map(fromPage);
  const columns = authored.filter(({ column }) => !column.scope);
  return [...new Set(columns.flatMap((each) => startsOf(each, learnt, columns.length === 1)))];
}

function notesOn(lacksRecords: boolean, slots: SelectorSlot[], kept = new Map<string, Locator>()): string[] {
  const lost = [
    ...(lacksRecords ? ['the records'] : []),
    ...slots.flatMap(({ name }) => (kept.has(name) ? [] : `“${name}”`)),
  ];
  return lost.length
    ? [`Limpet wrote its own selector for ${lost.join(', ')}, from this page alone. Check it on another page.`]
    : [];
}

/** The taught wrapper with its author's selectors first, and notes on those that could not be kept. */
export function* withAuthorsSelectors(
  page: Page,
  scraper: Scraper,
  { columns, existing }: Lesson,
  last: Taught,
): Task<{ taught: Taught; notes: string[] }> {
  const { wrapper, extraction } = last;
  const slots = scraper.slots.filter(({ name }) => wrapper.slots.some((slot) => slot.name === name));
  const authored = slots.flatMap((slot): Authored[] => {
    // A record that stands once makes no list, so its selector leads each slot's.
    const lead = wrapper.list || slot.scope ? [] : (scraper.record ?? []);
    const [written, column] = [
      asXPath(page, [lead, slot.selector].flat()),
      columns.find(({ name }) => name === slot.name),
    ];
    return written && column ? [{ slot, column, ...written }] : [];
  });
  const learnt = extraction.list?.paths.map(([path = '']) => findOne(page, path).node) ?? [];
  const isNewList = Boolean(wrapper.list && !existing);
  const paths = isNewList ? recordPaths(page, scraper, authored, learnt) : [];
  // The last try keeps Limpet's own records.
  for (const locator of [...paths.map((path) => locatorFrom(path)), undefined]) {
    const records = locator ? found(page, locator).map(({ node }) => node) : learnt;
    const isSame = new Set([...records, ...learnt]).size === records.length;
    if (!isSame && !scraper.record) continue;
    const kept = new Map<string, Locator>();
    for (const each of authored) {
      const own = yield* slotLocator(page, each, records, Boolean(scraper.record));
      if (own) kept.set(each.slot.name, own);
    }
    const taught = yield* tried(page, withLocators(wrapper, locator, kept, isSame), columns);
    if (isNoWorse(taught, last)) return { taught, notes: notesOn(isNewList && !locator, slots, kept) };
  }
  return { taught: last, notes: notesOn(isNewList, slots) };
}
