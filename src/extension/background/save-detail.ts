import type { Wrapper } from '../../wrapper/index.ts';
import { detailIn, ownerOf, type Saved } from '../protocol/index.ts';
import { read } from './database.ts';
import { revisionOf } from './entries.ts';
import { type Save, save } from './save.ts';

/** Saves any wrapper. A detail wrapper goes into its list's, as that one's next revision. */
export async function saveWithin(request: Save, mayEdit: (stored: Wrapper) => boolean): ReturnType<typeof save> {
  const { wrapper, base, note } = request;
  const { owner, slot } = ownerOf(base?.id ?? '');
  if (!base || slot === undefined) return save(request, mayEdit);

  const original = await read((tables) => revisionOf(tables, owner, base.revision));
  // With its list's wrapper gone, it is kept as one of its own.
  if (!original) return save(request, mayEdit);
  const { saved, notice } = await save(
    {
      wrapper: { ...original.wrapper, detail: { slot, wrapper } },
      base: { id: owner, revision: base.revision },
      note: `${note} (detail page)`,
    },
    (stored) => !stored.detail || mayEdit(stored) || mayEdit(stored.detail.wrapper),
  );
  return { saved: detailIn(saved)[0] as Saved, notice };
}
