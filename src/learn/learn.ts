import { InputError } from '../common/errors.ts';
import { finish, type Task } from '../common/task.ts';
import { locatorFor } from '../match/fields.ts';
import type { Option } from '../match/ranking/inquiry.ts';
import { chosenOption, keyOf, strictOptions } from '../match/ranking/options.ts';
import type { Page } from '../page/page.ts';
import { locate } from '../selectors/locate.ts';
import { withoutCredentials } from '../text/credentials.ts';
import {
  allSlots,
  checkWrapper,
  FORMAT,
  type Label,
  type LearnSpec,
  type Slot,
  VERSION,
  type Wrapper,
  withSlot,
} from '../wrapper/index.ts';
import { labelsBySlot, slotFor, targetOf, withImageAddress } from './labels.ts';
import { learnList } from './learn-list.ts';
import { studyPage, withExample, withLocator, withSketch, withTellingPrefixPinned } from './teach.ts';

/** A pattern for the page's whole site, and the page's address. */
function siteOf(url = ''): Pick<Wrapper, 'url' | 'patterns'> {
  const address = withoutCredentials(url).replace(/#.*/, '');
  const host = /^https?:\/\/(\[[^\]]+\]|[^/?:]+)/i.exec(address)?.[1];
  return host ? { patterns: [`*://${host}/*`], url: address } : { patterns: [] };
}

/** The page-level slot, having learnt that it is at these options. It gains a locator unless one finds them already. */
export function* placeSlot(page: Page, slot: Slot, options: [Option, ...Option[]]): Task<Slot> {
  const isFound = strictOptions(page, { ...slot, rules: [] }).some(({ strict }) => {
    const keys = new Set(strict?.targets.map(keyOf));
    return strict?.alone && options.every((option) => keys.has(keyOf(option)));
  });
  yield;
  const locator = locatorFor(page, slot, options);
  yield;
  const fellows = slot.many ? locate(page, locator).map((target) => chosenOption(page, slot, target)) : [];
  // The first of many values is the example, since ranking looks for the first.
  const [first = options[0], ...rest] = fellows.filter(({ text }) => text);
  const placed = isFound ? slot : { ...slot, locators: withLocator(slot.locators, locator) };
  return withExample(page, placed, [first, ...rest]);
}

function* learnSlot(page: Page, wrapper: Wrapper, labels: [Label, ...Label[]]): Task<Wrapper> {
  const known = allSlots(wrapper).find(({ name }) => name === labels[0].slot);
  const slot = slotFor(page, labels, known);
  const optionOf = ({ xpath, attribute }: Label): Option => chosenOption(page, slot, targetOf(page, xpath, attribute));
  const options = labels.map(optionOf) as [Option];
  const many = new Set(options.map(({ text }) => text)).size > 1;
  return withSlot(wrapper, yield* placeSlot(page, many ? { ...slot, many } : slot, options));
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
  return checkWrapper(withSketch({ ...wrapper, slots }, page));
}

/** Makes a wrapper from labels on a page. Given an existing one, it widens that: its slots gain examples. */
export function learn(page: Page, spec: LearnSpec, existing?: Wrapper): Wrapper {
  return finish(learnInSteps(page, spec, existing));
}
