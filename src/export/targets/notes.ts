import { isBlockType } from '../../values/clean.ts';
import { LINK_ATTRIBUTES } from '../../values/patterns.ts';
import { isCounted, type Slot, type Wrapper } from '../../wrapper/index.ts';
import { RUN_REACH } from '../selectors/inexpressible.ts';
import type { Job } from './job.ts';
import { recordOf } from './layouts.ts';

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
  const typed = slots.filter(({ clean }) => clean?.type && clean.type !== 'url');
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

export function noteBlocks(job: Job, slots: Slot[]): void {
  const blocks = slots.filter(({ clean }) => isBlockType(clean?.type));
  noteSlots(job, blocks, 'Only Limpet writes paragraphs, Markdown and cleaned HTML, so these come as plain text');
}
