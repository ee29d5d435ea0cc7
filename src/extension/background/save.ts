import { checkWrapper, LIMITS, type Wrapper } from '../../wrapper/index.ts';
import type { Saved } from '../protocol/index.ts';
import { write } from './database.ts';
import { commit, entryOf, listEntries, revisionOf } from './entries.ts';
import { merge, same } from './merge.ts';

export interface Save {
  wrapper: Wrapper;
  base?: { id: string; revision: number };
  note: string;
}

/** Whatever is stored can be downloaded and imported again. */
export function checkStorable(wrapper: Wrapper): void {
  checkWrapper(wrapper);
  if (JSON.stringify(wrapper).length > LIMITS.wrapperBytes) {
    throw new Error(`This wrapper is over the limit of ${LIMITS.wrapperBytes / 1e6} MB.`);
  }
}

const savedOf = ({ id, revision, wrapper }: Saved): Saved => ({ id, revision, wrapper });

/**
 * Never drops either side's work. Saving twice is harmless, so a save whose answer was lost can be tried again.
 *
 *   base is current ─────────────────► next revision
 *   base is old, edits are apart ────► next revision, merged
 *   base is old and edits collide, or it is gone or damaged ──► a new wrapper beside it
 */
export function save({ wrapper, base, note }: Save, mayEdit: (stored: Wrapper) => boolean) {
  checkStorable(wrapper);
  return write(async (tables): Promise<{ saved: Saved; notice?: string }> => {
    async function add(wrapper: Wrapper, notice?: string) {
      const twin = (await listEntries(tables)).entries.find((entry) => same(entry.wrapper, wrapper));
      return { saved: savedOf(twin ?? (await commit(tables, { wrapper, note }))), notice };
    }

    if (!base) return add(wrapper);
    const current = await entryOf(tables, base.id);
    if (!current) {
      return add(wrapper, 'The stored wrapper was deleted or damaged meanwhile, so yours is saved as a new one.');
    }
    if (!mayEdit(current.wrapper))
      throw new Error('This wrapper is for another site, and cannot be changed from here.');
    if (same(current.wrapper, wrapper)) return { saved: savedOf(current) };
    if (current.revision === base.revision) return { saved: savedOf(await commit(tables, { wrapper, note }, base.id)) };

    const original = await revisionOf(tables, base.id, base.revision);
    const merged = original && merge(original.wrapper, current.wrapper, wrapper);
    if (merged) {
      checkStorable(merged);
      const saved = savedOf(await commit(tables, { wrapper: merged, note }, base.id));
      return { saved, notice: 'This wrapper was also changed in another tab. Both sets of changes are saved.' };
    }
    const name = `${wrapper.name.slice(0, 180)} (second edit)`;
    return add(
      { ...wrapper, name },
      `Another tab changed the same part of this wrapper, so yours is saved beside it as “${name}”.`,
    );
  });
}
