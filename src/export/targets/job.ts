import {
  InputError,
  isCounted,
  LINK_ATTRIBUTES,
  type Locator,
  type RecordLocator,
  type Slot,
  type Wrapper,
} from '../../model/index.ts';
import { Inexpressible, RUN_REACH } from '../selectors/inexpressible.ts';

/** One export under way. */
export interface Job {
  wrapper: Wrapper;
  /** The page to start from. */
  url: string;
  /** The wrapper's name, fit for a file or an identifier. */
  slug: string;
  /** What the target cannot express. */
  notes: Set<string>;
}

export interface ExportTarget {
  title: string;
  /** Follows the wrapper's name in the file's. */
  suffix: string;
  mediaType: string;
  write(job: Job): string;
}

export const printJson = (data: unknown): string => `${JSON.stringify(data, null, 2)}\n`;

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
  if (list?.excluded?.length)
    job.notes.add('The records that you left out are read too, since no selector tells them apart.');
  return printed;
}

/** The list locator that bounds a slot: the newest whose records run over siblings, else the newest. */
export function recordOf({ list }: Wrapper, slot: Slot): RecordLocator | undefined {
  return slot.scope === 'page' ? undefined : (list?.locators.find(({ run }) => run) ?? list?.locators[0]);
}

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

/** Says how far a slot is looked for, where a record's later siblings must be tried one by one. */
export function noteReach(job: Job, wrapper: Wrapper, slots: Slot[]): void {
  const isLater = (slot: Slot): boolean =>
    Boolean(recordOf(wrapper, slot)?.run) &&
    slot.locators.some(({ steps }) => steps?.[0]?.axis === 'following-sibling');
  noteSlots(
    job,
    slots.filter(isLater),
    `In a record that runs over siblings, at most ${RUN_REACH} of them are tried for`,
  );
}

export function noteSlots(job: Job, slots: Slot[], lead: string): void {
  if (slots.length) job.notes.add(`${lead}: ${slots.map(({ name }) => `“${name}”`).join(', ')}.`);
}

export function noteScripted(job: Job, slots: Slot[]): void {
  const scripted = slots.filter(({ scripted }) => scripted);
  noteSlots(job, scripted, 'This tool runs no scripts, so it will not find what the page’s scripts create');
}

/** What is lost in any tool that takes selectors and no code. */
export function notePlainSelectors(job: Job, slots: Slot[]): void {
  job.notes.add('Text rules are not checked and nothing is repaired, so a changed page can give wrong values.');
  const typed = slots.filter(({ clean }) => clean?.type === 'number' || clean?.type === 'date');
  const links = slots.filter(
    ({ clean, locators }) => clean?.type === 'url' || LINK_ATTRIBUTES.includes(locators[0]?.attribute ?? ''),
  );
  const counted = slots.filter(
    ({ locators: [newest] }) => newest?.xpath.startsWith('.') && newest.steps?.some(isCounted),
  );
  noteSlots(job, counted, 'A record with a spanning, extra or absent cell gives a neighbour’s value for');
  noteSlots(job, typed, 'Numbers and dates stay as the page writes them');
  noteSlots(job, links, 'Addresses stay as the page writes them, which may be relative or an image’s placeholder');
}

/** For a tool that reads one page with XPath. */
export function noteOnePage(job: Job): void {
  const { wrapper, notes } = job;
  noteReach(
    job,
    wrapper,
    wrapper.slots.filter(({ many }) => many),
  );
  if (wrapper.paging) notes.add('Paging is left out: only the first page is read.');
  if (wrapper.detail) notes.add(`The detail pages behind “${wrapper.detail.slot}” are left out.`);
}
