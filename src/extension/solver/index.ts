import {
  acceptInSteps,
  cached,
  extractInSteps,
  isNextDisabled,
  linksOf,
  nextAddress,
  type Page,
  reject,
} from '../../engine/index.ts';
import { isDelivered } from '../../model/index.ts';
import type { Handlers } from '../protocol/channel.ts';
import { type Draft, slotOf } from '../protocol/draft.ts';
import type { Solve, SolverMessages } from '../protocol/to-solver.ts';
import { inSlices } from '../snapshot/slices.ts';
import { adopt } from './adopting.ts';
import { detailsOf } from './draft/details.ts';
import { carryTo } from './draft/draft.ts';
import { applyEdit } from './draft/edit.ts';
import { matchesOf, type Reading, readingOf } from './draft/reading.ts';
import { placesOf } from './places.ts';
import { markScripted } from './scripted.ts';

const solverOf = cached((page: Page): Handlers<SolverMessages> => {
  let last: { key: string; reading: Reading } | undefined;

  /** An edit mostly starts from the draft that was last previewed. */
  async function read(given: Draft): Promise<Reading> {
    const draft = carryTo(page, given);
    const key = JSON.stringify(draft);
    if (last?.key !== key) {
      const extraction = draft.wrapper && (await inSlices(extractInSteps(draft.wrapper, page)));
      last = { key, reading: readingOf(page, draft, extraction) };
    }
    return last.reading;
  }

  return {
    check: ({ wrapper }) => inSlices(extractInSteps(wrapper, page)),
    async survey({ wrapper }) {
      const extraction = await inSlices(extractInSteps(wrapper, page));
      const next = { address: nextAddress(page, extraction), isDisabled: isNextDisabled(page, extraction) };
      return { extraction, next, links: extraction.next && !isDelivered(extraction.next) ? linksOf(page) : [] };
    },
    accept: ({ wrapper, choices }) => inSlices(acceptInSteps(wrapper, page, choices)),
    reject: ({ wrapper, choices }) => reject(wrapper, page, choices),
    edit: async ({ draft, edit, taken }) => applyEdit(await read(draft), edit, taken),
    adopt: ({ draft, from, taken }) => adopt(page, from, draft.wrapper, taken),
    async preview({ draft: given, selected }) {
      const reading = await read(given);
      const { draft, extraction, records } = reading;
      const slot = slotOf(draft, selected);
      const offered = draft.repeats ? 0 : records.length;
      return { draft, extraction, offered, details: slot && detailsOf(reading, slot), places: placesOf(reading) };
    },
    async count({ draft, slot: name, xpath }) {
      const slot = slotOf(draft, name);
      return slot ? matchesOf(await read(draft), slot, xpath).length : 0;
    },
    markScripted: ({ wrapper, served }) => markScripted(page, wrapper, served),
  };
});

/** Runs the engine here: in the background for a web page, and in the viewer for its own document. */
export const solve: Solve<Page> = async (page, type, request) => solverOf(page)[type](request as never, {}) as never;
