import * as v from 'valibot';
import type { Snapshot } from '../../../crawl/snapshot.ts';
import { extractInSteps } from '../../../match/extract.ts';
import type { Page } from '../../../page/page.ts';
import type { Extraction, Wrapper } from '../../../wrapper/index.ts';
import { type Handlers, message } from '../../protocol/channel.ts';
import { CheckedWrapper } from '../../protocol/checked-wrapper.ts';
import { ChoicesSchema } from '../../protocol/choices.ts';
import { MoveSchema } from '../../protocol/moves.ts';
import type { Scene } from '../scene.ts';
import { inSlices } from '../stage.ts';
import { makeMove, survey } from './paging.ts';
import { placeOf } from './paths.ts';
import { createProposer, type Propose } from './proposal.ts';

const wrapper = CheckedWrapper;

/** What can be asked of one document, directly or, in a frame of another origin, through the background. */
export const INSPECTOR_MESSAGES = {
  /** Where its frame stands among the tab's frames. */
  place: message({}).gives<string>(),
  /** With `hold`, later paths are resolved in the page as it is now. */
  check: message({ wrapper, hold: v.boolean() }).gives<Extraction>(),
  highlight: message({ paths: v.array(v.string()) }).gives<void>(),
  accept: message({ wrapper, choices: v.optional(ChoicesSchema) }).gives<Wrapper>(),
  reject: message({ wrapper, choices: ChoicesSchema }).gives<Wrapper>(),
  survey: message({ wrapper }).gives<Snapshot | undefined>(),
  move: message({ move: MoveSchema }).gives<number>(),
  /** Carries a message for the labeller. */
  label: message({ type: v.string(), request: v.unknown() }).gives<unknown>(),
};

/** Checks, highlights and repairs in one document, with its shadow roots and same-origin frames. */
export function createInspector(scene: Scene): Handlers<typeof INSPECTOR_MESSAGES> {
  const { stage } = scene;
  const held = async (): Promise<Page> => scene.held ?? stage.read();
  let propose: Propose | undefined;

  return {
    place: () => placeOf(window),
    async check({ wrapper, hold }) {
      const page = await stage.read();
      if (hold) scene.held = page;
      return inSlices(extractInSteps(wrapper, page));
    },
    async highlight({ paths }) {
      const page = paths.length ? await held() : undefined;
      propose ??= createProposer(scene);
      await propose(page, paths);
    },
    accept: async ({ wrapper, choices }) =>
      inSlices((await scene.labelling()).acceptInSteps(wrapper, await held(), choices)),
    reject: async ({ wrapper, choices }) =>
      inSlices((await scene.labelling()).rejectInSteps(wrapper, await held(), choices)),
    survey: ({ wrapper }) => survey(stage, wrapper),
    move: ({ move }) => makeMove(stage, move),
    label: async ({ type, request }) => (await scene.labelling()).answer(scene, type, request),
  };
}
