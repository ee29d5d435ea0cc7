import { InputError } from '../../common/errors.ts';
import { childWrapper, type Locator, type RecordLocator, type Slot, type Wrapper } from '../../wrapper/index.ts';
import { Inexpressible } from '../selectors/inexpressible.ts';
import type { Job } from './job.ts';

function attempt<Own extends Locator, Printed>(locators: Own[], print: (locator: Own) => Printed) {
  const printed: Printed[] = [];
  const reasons: string[] = [];
  for (const locator of locators) {
    try {
      printed.push(print(locator));
    } catch (error) {
      if (!(error instanceof Inexpressible)) throw error;
      reasons.push(error.message);
    }
  }
  return { printed, reason: reasons[0] };
}

/** Each of a slot's layouts that the target can express, with a note on the rest. */
export function slotLayouts<Printed>(job: Job, slot: Slot, print: (locator: Locator) => Printed): Printed[] {
  const { printed, reason } = slot.frame
    ? { printed: [], reason: 'it is inside a frame from another site' }
    : attempt(slot.locators, print);
  if (reason) job.notes.add(`${printed.length ? 'A layout of ' : ''}“${slot.name}” is left out, because ${reason}.`);
  return printed;
}

/** The same for a list. Nothing can be exported without one of its layouts. */
export function listLayouts<Printed>(
  job: Job,
  { list }: Wrapper,
  print: (locator: RecordLocator) => Printed,
): Printed[] {
  const { printed, reason } = attempt(list?.locators ?? [], print);
  if (reason && !printed.length) throw new InputError(`The list cannot be exported to this tool, because ${reason}.`);
  if (reason) job.notes.add(`A layout of the list is left out, because ${reason}.`);
  return printed;
}

/** A wrapper, and each of its child lists as one. */
export const groupsOf = (wrapper: Wrapper): Wrapper[] => [
  wrapper,
  ...(wrapper.children ?? []).map(({ name }) => childWrapper(wrapper, name)),
];

/** The list locator that bounds a slot: the newest whose records run over siblings, else the newest. */
export function recordOf({ list }: Wrapper, slot: Slot): RecordLocator | undefined {
  return slot.scope ? undefined : (list?.locators.find(({ run }) => run) ?? list?.locators[0]);
}

/** Whether some of the labelled records lacked the slot. */
export const isSparse = ({ scope, profiles = [] }: Slot): boolean =>
  scope !== 'page' && profiles.some(({ filled }) => filled < 1);

/** For tools that apply one pattern to all of a field's selectors. */
export function sameCut(slot: Slot, locator: Locator): void {
  if (Boolean(locator.whole) !== Boolean(slot.locators[0]?.whole))
    throw new Inexpressible('its text is cut in another way');
}

/** For tools that also name one attribute for them all. */
export function sameReading(slot: Slot, locator: Locator): void {
  sameCut(slot, locator);
  if (locator.attribute !== slot.locators[0]?.attribute) throw new Inexpressible('it reads another attribute');
}
