import { InputError } from '../common/errors.ts';
import type { Task } from '../common/task.ts';
import { hostOf, keyNear } from '../page/json.ts';
import type { Page } from '../page/page.ts';
import { textOf } from '../page/page.ts';
import { rowHolding } from '../page/rows.ts';
import { currentRows } from '../selectors/locate-in-record.ts';
import { pageFor } from '../sources/embedded.ts';
import { isAddress, parameterFor } from '../values/cursor.ts';
import type { Label, LearnSpec, Slot, Source, Wrapper } from '../wrapper/index.ts';
import { NEXT_SLOT, sourceOf, sourceOfPath } from '../wrapper/index.ts';
import { targetOf } from './labels.ts';
import { suggestRecords } from './suggest-records.ts';

/** A JSON column among a list's elements is read from the JSON that each element holds. */
export function checkJoin(wrapper: Wrapper, page: Page, data: Page): void {
  const { list, joined } = wrapper;
  const rows = list ? currentRows(page, list) : [];
  const hosts = joined ? currentRows(data, joined).flatMap(([start]) => hostOf(start) ?? []) : [];
  if (hosts.length && !hosts.some((host) => rowHolding(rows, host)))
    throw new InputError(
      'This JSON stands apart from the list on the page, so their records cannot be matched. Label all the columns in one of the two, and give any other value the scope “page”.',
    );
}

/** Whether a label's value is in one of several records. */
function* isListed(page: Page, { xpath, attribute }: Label): Task<boolean> {
  const read = yield* pageFor(page, sourceOfPath(xpath));
  return (yield* suggestRecords(read, targetOf(read, xpath, attribute))).length > 1;
}

/** Whether a list has columns in a source. Beside labels in the other source, it may have only values of the page. */
export function* hasColumns(page: Page, { labels }: LearnSpec, { list }: Wrapper, source: Source): Task<boolean> {
  const loose = labels.filter(({ slot, scope }) => slot !== NEXT_SLOT && scope !== 'page');
  const listed = new Set(list ? [sourceOf(list)] : []);
  const sources = new Set([...listed, ...loose.map(({ xpath }) => sourceOfPath(xpath))]);
  if (sources.size < 2) return sources.has(source) || !sources.size;
  for (const label of loose) if (yield* isListed(page, label)) listed.add(sourceOfPath(label.xpath));
  return listed.size ? listed.has(source) : source === 'markup';
}

/** A slot that is now labelled in the other source starts afresh, and keeps what the user said of its values. */
export function withSettingsKept(part: Wrapper, before: Wrapper): Wrapper {
  const slots = part.slots.map((slot) => {
    const old = before.slots.find(({ name }) => name === slot.name);
    const { clean, optional, nonValues } = old && sourceOf(old) !== sourceOf(slot) ? old : ({} as Partial<Slot>);
    return { ...(clean && { clean }), ...(optional && { optional }), ...(nonValues && { nonValues }), ...slot };
  });
  return { ...part, slots };
}

/** A cursor goes into the query parameter that its label names, or else the one that its key suggests. */
export function withParameter(part: Wrapper, page: Page, labels: Label[]): Wrapper {
  const label = labels.find(({ slot }) => slot === NEXT_SLOT);
  if (!label || page.kind !== 'json' || !part.paging || part.paging.kind === 'scroll') return part;
  const { node } = targetOf(page, label.xpath);
  const { parameter: known, ...slot } = part.paging.slot;
  const guess = isAddress(textOf(page, node)) ? undefined : (known ?? parameterFor(keyNear(node) ?? 'cursor'));
  const parameter = label.parameter ?? guess;
  return { ...part, paging: { kind: 'next', slot: { ...slot, ...(parameter && { parameter }) } } };
}
