import * as v from 'valibot';
import { extractPage } from '../../../match/extract-page.ts';
import type { Page } from '../../../page/page.ts';
import type { Extraction, Wrapper } from '../../../wrapper/index.ts';
import { type Handlers, message } from '../../protocol/channel.ts';
import { CheckedWrapper } from '../../protocol/checked-wrapper.ts';
import { ChoicesSchema } from '../../protocol/choices.ts';
import { MoveSchema, type Sight } from '../../protocol/sight.ts';
import type { Scene } from '../scene.ts';
import { inSlices } from '../stage.ts';
import { placeOf } from './paths.ts';
import type { Propose } from './proposal.ts';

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
  survey: message({ wrapper }).gives<Sight | undefined>(),
  move: message({ wrapper, move: MoveSchema }).gives<void>(),
  /** Carries a message for the labeller. */
  label: message({ type: v.string(), request: v.unknown() }).gives<unknown>(),
};

/** Lists and learning are a third of the engine, and each is loaded only where it is used. */
const lists = () => import('../../../match/extract.ts');
const deciding = () => import('../../../learn/decide.ts');

/** Checks, highlights and repairs in one document, with its shadow roots and same-origin frames. */
export function createInspector(scene: Scene): Handlers<typeof INSPECTOR_MESSAGES> {
  const { stage } = scene;
  const held = async (): Promise<Page> => scene.held ?? stage.read();
  let propose: Propose | undefined;

  return {
    place: () => placeOf(window),
    async check({ wrapper, hold }) {
      const extract = wrapper.list ? (await lists()).extractInSteps : extractPage;
      const page = await stage.read();
      if (hold) scene.held = page;
      return inSlices(extract(wrapper, page));
    },
    async highlight({ paths }) {
      const page = paths.length ? await held() : undefined;
      // Checking and watching draw nothing, and so never load this.
      const { createProposer } = await import('./proposal.ts');
      propose ??= createProposer(scene);
      await propose(page, paths);
    },
    accept: async ({ wrapper, choices }) => inSlices((await deciding()).acceptInSteps(wrapper, await held(), choices)),
    reject: async ({ wrapper, choices }) => inSlices((await deciding()).rejectInSteps(wrapper, await held(), choices)),
    survey: async ({ wrapper }) => (await import('./paging.ts')).survey(stage, wrapper),
    move: async ({ wrapper, move }) => (await import('./paging.ts')).makeMove(stage, wrapper, move),
    label: async ({ type, request }) => (await import('../picking.ts')).answer(scene, type, request),
  };
}
