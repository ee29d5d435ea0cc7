import { groupBy } from '../common/collections.ts';
import { InputError } from '../common/errors.ts';
import { finish, type Task } from '../common/task.ts';
import type { Page } from '../page/page.ts';
import type { Row } from '../page/rows.ts';
import { readTarget } from '../page/shown-text.ts';
import { currentRows } from '../selectors/locate-in-record.ts';
import { pageFor } from '../sources/embedded.ts';
import { withoutCredentials } from '../text/credentials.ts';
import type { List, Slot } from '../wrapper/index.ts';
import {
  allSlots,
  checkWrapper,
  childWrapper,
  FORMAT,
  isJsonPath,
  type Label,
  type LearnSpec,
  partOf,
  readsJson,
  SOURCES,
  sourceOf,
  sourceOfPath,
  VERSION,
  type Wrapper,
  withChild,
  withPart,
  withSlot,
} from '../wrapper/index.ts';
import { labelsBySlot, slotFor, targetOf, withImageAddress } from './labels.ts';
import { learnList } from './learn-list.ts';
import { checkJoin, hasColumns, withParameter, withSettingsKept } from './sources.ts';
import { studyPage, withFingerprint, withUsedFingerprints } from './teach.ts';
import { withTellingPrefixPinned, withValues } from './teach-slot.ts';

/** A pattern for the page's whole site, and the page's address. */
function siteOf(url = ''): Pick<Wrapper, 'url' | 'patterns'> {
  const address = withoutCredentials(url).replace(/#.*/, '');
  const host = /^https?:\/\/(\[[^\]]+\]|[^/?:]+)/i.exec(address)?.[1];
  return host ? { patterns: [`*://${host}/*`], url: address } : { patterns: [] };
}

function* learnSlot(page: Page, wrapper: Wrapper, labels: [Label, ...Label[]]): Task<Wrapper> {
  const slot = slotFor(
    page,
    labels,
    allSlots(wrapper).find(({ name }) => name === labels[0].slot),
  );
  const targets = labels.map(({ xpath, attribute }) => targetOf(page, xpath, attribute));
  const many = new Set(targets.map((target) => readTarget(page, target))).size > 1;
  return withSlot(wrapper, yield* withValues(page, [[page.root]], { slot: many ? { ...slot, many } : slot, targets }));
}

/** Learns the labels of one group: the wrapper's own, or those of a child list within its `parents`. */
function* learnGroup(page: Page, spec: LearnSpec, start: Wrapper, parents?: readonly Row[]): Task<Wrapper> {
  const [listed, rest] =
    spec.repeats || start.list ? yield* learnList(page, spec, start, parents) : [start, spec.labels];
  let wrapper = listed;
  for (const own of labelsBySlot(rest).values()) wrapper = yield* learnSlot(page, wrapper, own);
  const slots = wrapper.slots.map((slot) => withTellingPrefixPinned(slot, wrapper.slots));
  return withFingerprint({ ...wrapper, slots }, page);
}

/** Learns one group's labels, each from the page of its source. A child list lies within the records of `parent`. */
function* learnSources(page: Page, spec: LearnSpec, start: Wrapper, parent?: List): Task<Wrapper> {
  let wrapper = start;
  for (const source of SOURCES) {
    const isOwn = (path: string): boolean => sourceOfPath(path) === source;
    const own = spec.labels.filter(({ xpath }) => isOwn(xpath));
    if (!own.length) continue;
    const other = spec.labels.find(({ xpath, slot }) => !isOwn(xpath) && own.some((label) => label.slot === slot));
    if (other) throw new InputError(`The slot "${other.slot}" has labels both on the page and in its JSON.`);
    const read = yield* pageFor(page, source);
    yield* studyPage(read);
    const labels = own.map((label) => withImageAddress(read, label));
    const part = partOf(wrapper, source);
    const repeats = (spec.repeats || Boolean(wrapper.list)) && (yield* hasColumns(page, spec, wrapper, source));
    const parents = parent && sourceOf(parent) === source ? currentRows(read, parent) : undefined;
    const taught = yield* learnGroup(
      read,
      { ...spec, labels, repeats, exclude: spec.exclude?.filter(isOwn) },
      part,
      parents,
    );
    wrapper = withPart(wrapper, withSettingsKept(withParameter(taught, read, labels), wrapper), source);
  }
  if (wrapper.joined) checkJoin(wrapper, page, yield* pageFor(page, 'json'));
  const order = [...start.slots.map(({ name }) => name), ...spec.labels.map(({ slot }) => slot)];
  const byLabels = (a: Slot, b: Slot): number => order.indexOf(a.name) - order.indexOf(b.name);
  return readsJson(wrapper) ? { ...wrapper, slots: wrapper.slots.toSorted(byLabels) } : wrapper;
}

/** The wrapper, with the child list that a spec names made or widened by its labels. */
export function* learnChild(page: Page, spec: LearnSpec, wrapper: Wrapper): Task<Wrapper> {
  const { name } = spec;
  if (wrapper.slots.some((slot) => slot.name === name))
    throw new InputError(`A slot and a child list are both named "${name}".`);
  if (wrapper.list && sourceOf(wrapper.list) === 'json' && !spec.labels.every(({ xpath }) => isJsonPath(xpath)))
    throw new InputError('The labels of a child list must lie within one of its parent’s records.');
  const start: Wrapper = wrapper.children?.some((child) => child.name === name)
    ? childWrapper(wrapper, name)
    : { format: FORMAT, version: VERSION, name, patterns: [], slots: [] };
  return withChild(wrapper, yield* learnSources(page, { ...spec, repeats: true }, start, wrapper.list));
}

/** `learn`, in steps. */
export function* learnInSteps(page: Page, spec: LearnSpec, existing?: Wrapper): Task<Wrapper> {
  if (!spec.labels.length) throw new InputError('A wrapper needs at least one label.');
  const empty: Wrapper = { format: FORMAT, version: VERSION, name: spec.name, ...siteOf(page.url), slots: [] };
  let wrapper = existing ? { ...existing, name: spec.name } : empty;
  if (page.kind === 'json') wrapper = { ...wrapper, takesJson: true };
  const byChild = groupBy(spec.labels, ({ child }) => child);
  const own = byChild.get(undefined);
  if (!own && !existing) throw new InputError('A wrapper needs a label outside its child lists.');
  if (own) wrapper = yield* learnSources(page, { ...spec, labels: own }, wrapper);
  for (const [name, labels] of byChild)
    if (name !== undefined) wrapper = yield* learnChild(page, { name, labels }, wrapper);
  return checkWrapper(withUsedFingerprints(wrapper));
}

/** Makes a wrapper from labels on a page. Given an existing one, it widens that: its slots gain examples. */
export function learn(page: Page, spec: LearnSpec, existing?: Wrapper): Wrapper {
  return finish(learnInSteps(page, spec, existing));
}
