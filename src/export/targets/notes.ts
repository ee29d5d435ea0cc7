import { isBlockType } from '../../values/clean.ts';
import { LINK_ATTRIBUTES } from '../../values/patterns.ts';
import type { Slot, Wrapper } from '../../wrapper/index.ts';
import { RUN_REACH } from '../selectors/inexpressible.ts';
import type { Job } from './job.ts';
import { recordOf } from './layouts.ts';
import { isTable } from './non-data.ts';
import { countedSiblings } from './places.ts';

export const EXCLUDED_NOTE = 'The records that you left out are read too, since no selector tells them apart.';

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
export function notePlainSelectors(job: Job, groups: Wrapper[], { hasHtml = false } = {}): void {
  const slots = groups.flatMap(({ slots }) => slots);
  const html = hasHtml ? slots.filter(({ clean }) => clean?.type === 'html') : [];
  job.notes.add('Text rules are not checked and nothing is repaired, so a changed page can give wrong values.');
  job.notes.add('Hidden and struck-out text is read too, so a sale or a sold-out page can give a former price.');
  if (groups.some(({ list }) => list))
    job.notes.add('Adverts, and look-alikes outside the list, are read as records if the selector matches them.');
  if (groups.some(({ list }) => list && isTable(list)))
    job.notes.add('A total or a subtotal outside the table’s footer may be read as a record.');
  if (groups.some(({ list }) => list?.excluded?.length)) job.notes.add(EXCLUDED_NOTE);
  const typed = slots.filter(({ clean }) => clean?.type && clean.type !== 'url' && !isBlockType(clean.type));
  const links = slots.filter(
    ({ clean, locators }) => clean?.type === 'url' || LINK_ATTRIBUTES.includes(locators[0]?.attribute ?? ''),
  );
  const counted = slots.filter(
    ({ locators: [newest] }) => newest?.xpath.startsWith('.') && countedSiblings(newest.steps ?? []).length,
  );
  noteSlots(job, counted, 'A record with a spanning, extra or absent cell gives a neighbour’s value for');
  noteSlots(job, typed, 'Numbers and dates stay as the page writes them');
  noteSlots(job, links, 'Addresses stay as the page writes them, which may be relative or an image’s placeholder');
  noteSlots(
    job,
    slots.filter(({ nonValues }) => nonValues?.length),
    'A text that stands for no value is given as one for',
  );
  noteSlots(job, html, 'HTML comes as the page writes it, and is not cleaned');
  noteBlocks(
    job,
    slots.filter((slot) => !html.includes(slot)),
  );
}

/** For a tool that reads one page with XPath. */
export function noteOnePage(job: Job): void {
  const { wrapper, notes } = job;
  noteReach(
    job,
    wrapper,
    wrapper.slots.filter(({ many }) => many),
  );
  notes.add('This tool mends broken markup unlike a browser, so compare its first rows with Limpet’s.');
  if (wrapper.paging) notes.add('Paging is left out: only the first page is read.');
  if (wrapper.detail) notes.add(`The detail pages behind “${wrapper.detail.slot}” are left out.`);
}

export function noteBlocks(job: Job, slots: Slot[]): void {
  const blocks = slots.filter(({ clean }) => isBlockType(clean?.type));
  noteSlots(job, blocks, 'Only Limpet writes paragraphs, Markdown and cleaned HTML, so these come as plain text');
}
