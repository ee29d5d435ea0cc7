import type { Saved } from './saved.ts';

/**
 * A detail wrapper is stored inside its list's. On a detail page it is handed out as a wrapper of its own, under an id
 * that names the list's wrapper and its link slot, so that it is checked, edited and repaired like any other.
 */
export const detailId = (owner: string, slot: string): string => `${owner}/${slot}`;

/** The stored wrapper that an id belongs to and, for a detail wrapper, the link slot. */
export function ownerOf(id: string): { owner: string; slot?: string } {
  const at = id.indexOf('/');
  return at < 0 ? { owner: id } : { owner: id.slice(0, at), slot: id.slice(at + 1) };
}

export function detailIn<Stored extends Saved>(stored: Stored): Stored[] {
  const { detail } = stored.wrapper;
  return detail ? [{ ...stored, id: detailId(stored.id, detail.slot), wrapper: detail.wrapper }] : [];
}
