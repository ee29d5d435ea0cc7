import { cached } from '../../common/memo.ts';
import { parseRequest } from '../protocol/channel.ts';
import { createLabeller } from './frames/labeller.ts';
import { LABELLER_MESSAGES } from './frames/messages.ts';
import type { Scene } from './scene.ts';

export { createPanels } from './panels.tsx';

const labellerOf = cached(createLabeller);

/** Checks a message and passes it to the document's labeller. */
export function answer(scene: Scene, type: string, request: unknown): unknown {
  const parsed = parseRequest(LABELLER_MESSAGES, type, request);
  return labellerOf(scene)[type as keyof typeof LABELLER_MESSAGES](parsed as never, {});
}
