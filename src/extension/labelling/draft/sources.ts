import { type Source, sourceOf, sourceOfPath } from '../../../wrapper/index.ts';
import { type Click, type Draft, groupIn, type Picked, slotOf } from './draft.ts';
import type { Edit } from './edit.ts';

// A page and its JSON are two trees. An edit is made in one of them, while the labels in the other stand aside.

/** What a draft has set aside, each with its place among the rest. */
interface Focused extends Draft {
  aside?: { labels: [number, Click][]; excluded: Picked[] };
}

const withChildren = (draft: Draft, change: (group: Draft) => Draft): Draft['children'] =>
  draft.children?.map(([name, group]) => [name, change(group)]);

/** The draft with only the labels that are in one source. */
export function focusedOn(draft: Draft, source: Source): Focused {
  const isIn = ({ xpath }: Picked): boolean => sourceOfPath(xpath) === source;
  return {
    ...draft,
    labels: draft.labels.filter(isIn),
    excluded: draft.excluded.filter(isIn),
    twin: draft.twin && isIn(draft.twin.picked) ? draft.twin : undefined,
    children: withChildren(draft, (group) => focusedOn(group, source)),
    aside: {
      labels: [...draft.labels.entries()].filter(([, label]) => !isIn(label)),
      excluded: draft.excluded.filter((picked) => !isIn(picked)),
    },
  };
}

/** The draft with all its labels again, but for those of a slot that has been labelled in the other source since. */
export function unfocused({ aside, ...draft }: Focused): Draft {
  const labels = [...draft.labels];
  for (const [at, label] of aside?.labels ?? [])
    if (!draft.labels.some(({ slot }) => slot === label.slot)) labels.splice(at, 0, label);
  const excluded = [...draft.excluded, ...(aside?.excluded ?? [])];
  return { ...draft, labels, excluded, children: withChildren(draft, unfocused) };
}

/** The source that a draft's records are in, or would be: its list's, or else that of its last label. */
export function mainSourceOf({ wrapper, labels, twin }: Draft): Source {
  const path = twin?.picked.xpath ?? wrapper?.list?.locators[0]?.xpath ?? labels.at(-1)?.xpath;
  return sourceOfPath(path ?? '');
}

export function sourceOfSlot(draft: Draft, child: string | undefined, name: string | undefined): Source | undefined {
  const slot = slotOf(groupIn(draft, child) ?? {}, name);
  return slot && sourceOf(slot);
}

/** The source that an edit is made in, when that may not be the main one. */
export function sourceOfEdit(draft: Draft, edit: Edit): Source | undefined {
  const path =
    'picked' in edit ? edit.picked.xpath : 'path' in edit ? edit.path : 'choices' in edit && edit.choices?.[0]?.path;
  return path ? sourceOfPath(path) : sourceOfSlot(draft, edit.child, 'slot' in edit ? edit.slot : undefined);
}
