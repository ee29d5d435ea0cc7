import type { Labelling } from '../labelling/scene.ts';

/** What the two scripts share in a frame. The page has other globals, and cannot see it. */
export const shared = globalThis as { limpet?: { isRunning(): boolean; labelling?: Labelling } };
