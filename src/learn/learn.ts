import { InputError } from '../common/errors.ts';
import { finish, type Task } from '../common/task.ts';
import type { Page } from '../page/page.ts';
import { readTarget } from '../page/shown-text.ts';
import { withoutCredentials } from '../text/credentials.ts';
import {
  allSlots,
  checkWrapper,
  FORMAT,
  type Label,
  type LearnSpec,
  VERSION,
  type Wrapper,
  withSlot,
} from '../wrapper/index.ts';
import { labelsBySlot, slotFor, targetOf, withImageAddress } from './labels.ts';
import { learnList } from './learn-list.ts';
import { studyPage, withFingerprint } from './teach.ts';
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

/** `learn`, in steps. */
export function* learnInSteps(page: Page, spec: LearnSpec, existing?: Wrapper): Task<Wrapper> {
  if (!spec.labels.length) throw new InputError('A wrapper needs at least one label.');
  const empty: Wrapper = { format: FORMAT, version: VERSION, name: spec.name, ...siteOf(page.url), slots: [] };
  const start = existing ? { ...existing, name: spec.name } : empty;
  yield* studyPage(page);
  const labels = spec.labels.map((label) => withImageAddress(page, label));
  const [listed, rest] =
    spec.repeats || start.list ? yield* learnList(page, { ...spec, labels }, start) : [start, labels];
  let wrapper = listed;
  for (const own of labelsBySlot(rest).values()) {
    yield;
    wrapper = yield* learnSlot(page, wrapper, own);
  }
  const slots = wrapper.slots.map((slot) => withTellingPrefixPinned(slot, wrapper.slots));
  return checkWrapper(withFingerprint({ ...wrapper, slots }, page));
}

/** Makes a wrapper from labels on a page. Given an existing one, it widens that: its slots gain examples. */
export function learn(page: Page, spec: LearnSpec, existing?: Wrapper): Wrapper {
  return finish(learnInSteps(page, spec, existing));
}
