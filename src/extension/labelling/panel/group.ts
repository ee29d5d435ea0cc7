import { childExtraction, childWrapper, type Extraction, type Wrapper } from '../../../wrapper/index.ts';
import { type Draft, draftOf, groupIn } from '../draft/draft.ts';
import type { Edit } from '../draft/edit.ts';
import type { Session } from '../session.ts';
import { draftIn } from '../work.ts';

/** The session as the wrapper's own slots see it, or those of one child list. */
export function groupOf(session: Session, wrapper: Wrapper, extraction: Extraction, child?: string) {
  const { state } = session;
  const isCurrent = state.child === child;
  const frameOf = (slot?: string): string => session.frameOf(child ?? slot);
  return {
    session,
    child,
    wrapper: child === undefined ? wrapper : childWrapper(wrapper, child),
    extraction: child === undefined ? extraction : childExtraction(extraction, child),
    selected: isCurrent ? state.selected : undefined,
    aim: isCurrent ? state.aim : undefined,
    frameOf,
    draftOf: (slot?: string): Draft => groupIn(draftIn(state.work, frameOf(slot)), child) ?? draftOf(),
    /** `slot` says which frame it is for, when the edit names none. */
    edit: (edit: Edit, slot = 'slot' in edit ? edit.slot : undefined) =>
      session.edit({ ...edit, child }, frameOf(slot)),
    select: (slot: string | undefined) => session.select(slot, child),
    aimAt: (slot: string) => session.aimAt(slot, child),
    highlight: (paths: string[], slot?: string) => session.router.highlight(paths, frameOf(slot)),
  };
}

export type Group = ReturnType<typeof groupOf>;
