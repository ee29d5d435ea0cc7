import { cached } from '../../common/memo.ts';
import { acceptInSteps, rejectInSteps } from '../../learn/decide.ts';
import { parseRequest } from '../protocol/channel.ts';
import { createLabeller } from './frames/labeller.ts';
import { LABELLER_MESSAGES } from './frames/messages.ts';
import { createPanels } from './panels.tsx';
import type { Scene } from './scene.ts';

const labellerOf = cached(createLabeller);

/** Checks a message and passes it to the document's labeller. */
function answer(scene: Scene, type: string, request: unknown): unknown {
  const parsed = parseRequest(LABELLER_MESSAGES, type, request);
  return labellerOf(scene)[type as keyof typeof LABELLER_MESSAGES](parsed as never, {});
}

export const labelling = { createPanels, answer, acceptInSteps, rejectInSteps };
