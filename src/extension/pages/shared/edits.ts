import type { Wrapper } from '../../../wrapper/index.ts';
import { createQueue } from '../../labelling/queue.ts';
import { askBackground, detailIn, ownerOf, type Saved } from '../../protocol/index.ts';

const inTurn = createQueue();
/** By id, what this page last saved. */
const latest = new Map<string, Saved>();

/**
 * Runs a page's edits in order, each on what the one before it saved. Otherwise a user who is quicker than the store
 * would collide with their own last edit, as if it were another tab's.
 */
function onLatest<Result extends { saved: Saved }>(
  shown: Saved,
  edit: (base: Saved) => Promise<Result>,
): Promise<Result> {
  return inTurn(async () => {
    const known = latest.get(shown.id);
    const result = await edit(known && known.revision > shown.revision ? known : shown);
    latest.set(result.saved.id, result.saved);
    return result;
  });
}

export type Rewrite = (wrapper: Wrapper) => Wrapper | Promise<Wrapper>;

export const saveEdit = (shown: Saved, note: string, rewrite: Rewrite): Promise<{ saved: Saved; notice?: string }> =>
  onLatest(shown, async ({ id, revision, wrapper }) =>
    askBackground('save', { wrapper: await rewrite(wrapper), base: { id, revision }, note }),
  );

export const undoEdit = (shown: Saved): Promise<unknown> =>
  onLatest(shown, async ({ id, revision }) => {
    const saved = await askBackground('undo', { id: ownerOf(id).owner, revision });
    return { saved: detailIn(saved).find((detail) => detail.id === id) ?? saved };
  });
