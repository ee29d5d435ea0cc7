import { InputError } from '../common/errors.ts';
import { finish, type Task } from '../common/task.ts';
import { extractPage } from '../match/extract-page.ts';
import { withCaptionDropped } from '../match/fields.ts';
import type { Option } from '../match/ranking/inquiry.ts';
import { chosenOption } from '../match/ranking/options.ts';
import { rejectionOf } from '../match/ranking/rejections.ts';
import type { Page } from '../page/page.ts';
import {
  allSlots,
  type Choice,
  KEPT,
  NEXT_SLOT,
  pageSlots,
  type Slot,
  type Wrapper,
  withSlot,
} from '../wrapper/index.ts';
import { acceptInList, isListChoice, rejectInList } from './decide-list.ts';
import { targetOf } from './labels.ts';
import { placeSlot } from './learn.ts';
import { studyPage, withSketch } from './teach.ts';

function chosen(wrapper: Wrapper, page: Page, choice: Choice): [Slot, Option] {
  const slot = allSlots(wrapper).find(({ name }) => name === choice.slot);
  if (!slot)
    throw new InputError(choice.slot ? `The wrapper has no slot "${choice.slot}".` : 'The choice names no slot.');
  return [slot, chosenOption(page, slot, targetOf(page, choice.path, choice.attribute))];
}

/** The clear repairs of the slots that are read once from the page. */
function* clearRepairs(wrapper: Wrapper, page: Page): Task<Choice[]> {
  const slots = pageSlots(wrapper).filter(({ name }) => name !== NEXT_SLOT);
  const { records, next } = yield* extractPage({ ...wrapper, slots, list: undefined }, page);
  return Object.entries({ ...records[0], ...(next && { [NEXT_SLOT]: next }) }).flatMap(
    ([slot, { status, path, attribute }]) => (status === 'repaired' && path ? [{ slot, path, attribute }] : []),
  );
}

/** `accept`, in steps. */
export function* acceptInSteps(wrapper: Wrapper, page: Page, choices?: Choice[]): Task<Wrapper> {
  const isListed = (choice: Choice): boolean => isListChoice(wrapper, choice);
  const own = choices?.filter((choice) => !isListed(choice)) ?? (yield* clearRepairs(wrapper, page));
  yield* studyPage(page);
  let accepted = yield* acceptInList(wrapper, page, choices?.filter(isListed));
  for (const choice of own) {
    yield;
    const [slot, option] = chosen(accepted, page, choice);
    accepted = withSlot(accepted, yield* placeSlot(page, withCaptionDropped(slot, option), [option]));
  }
  yield;
  return withSketch(accepted, page);
}

/** A wrapper that reads the chosen nodes, and its old layouts as before. With no choices, every clear repair. */
export function accept(wrapper: Wrapper, page: Page, choices?: Choice[]): Wrapper {
  return finish(acceptInSteps(wrapper, page, choices));
}

/** `reject`, in steps. */
export function* rejectInSteps(wrapper: Wrapper, page: Page, choices: Choice[]): Task<Wrapper> {
  const isListed = (choice: Choice): boolean => isListChoice(wrapper, choice);
  let current = yield* rejectInList(wrapper, page, choices.filter(isListed));
  for (const choice of choices.filter((each) => !isListed(each))) {
    const [slot, option] = chosen(current, page, choice);
    const rejected = [rejectionOf(page, option), ...(slot.rejected ?? [])].slice(0, KEPT.rejections);
    current = withSlot(current, { ...slot, rejected });
  }
  return current;
}

/** A wrapper that will not propose the chosen nodes for their slots again. */
export function reject(wrapper: Wrapper, page: Page, choices: Choice[]): Wrapper {
  return finish(rejectInSteps(wrapper, page, choices));
}
