import * as v from 'valibot';
import type { Page } from '../../../engine/page/page.ts';
import { type Extraction, type Wrapper, WrapperSchema } from '../../../model/index.ts';
import { type Handlers, message } from '../../protocol/channel.ts';
import { ChoicesSchema } from '../../protocol/choices.ts';
import { MoveSchema, type Sight } from '../../protocol/sight.ts';
import type { Scene } from '../scene.ts';
import { makeMove, survey } from './paging.ts';
import { placeOf } from './place.ts';
import { createProposer } from './proposal.ts';

const wrapper = WrapperSchema;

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

/** Checks, highlights and repairs in one document, with its shadow roots and same-origin frames. */
export function createInspector(scene: Scene): Handlers<typeof INSPECTOR_MESSAGES> {
  const { stage } = scene;
  const held = async (): Promise<Page> => scene.held ?? stage.read();
  const propose = createProposer(scene);

  return {
    place: () => placeOf(window),
    async check({ wrapper, hold }) {
      const page = await stage.read();
      if (hold) scene.held = page;
      return stage.solve(page, 'check', { wrapper });
    },
    highlight: async ({ paths }) => propose(paths.length ? await held() : undefined, paths),
    accept: async (request) => stage.solve(await held(), 'accept', request),
    reject: async (request) => stage.solve(await held(), 'reject', request),
    survey: ({ wrapper }) => survey(stage, wrapper),
    move: ({ wrapper, move }) => makeMove(stage, wrapper, move),
    label: async ({ type, request }) => (await import('../picking.ts')).answer(scene, type, request),
  };
}
