import * as v from 'valibot';
import { cached } from '../../engine/index.ts';
import { WORKBENCH_MESSAGES } from './bench/messages.ts';
import { createWorkbench } from './bench/workbench.ts';
import type { Scene } from './scene.ts';

export { createPanels } from './panels.tsx';

type Type = keyof typeof WORKBENCH_MESSAGES;
const TypeSchema = v.picklist(Object.keys(WORKBENCH_MESSAGES) as Type[]);
const workbenchOf = cached(createWorkbench);

/** Checks a message and passes it to the document's workbench. */
export function answer(scene: Scene, given: string, request: unknown): unknown {
  const type = v.parse(TypeSchema, given);
  v.assert(WORKBENCH_MESSAGES[type].schema, request);
  return workbenchOf(scene)[type](request as never);
}
