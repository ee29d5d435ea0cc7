import * as v from 'valibot';
import { NEXT_SLOT, type Paging, type Wrapper } from '../../wrapper/index.ts';
import { CheckedWrapper } from '../protocol/checked-wrapper.ts';
import { matchesSite, matchesUrl, type Saved, suggestPatterns } from '../protocol/index.ts';
import { type Draft, DraftSchema, draftOf, slotOf } from './draft/draft.ts';
import { join } from './frames/join.ts';
import { split } from './frames/parts.ts';

/** All that the panel would lose in a reload. The background keeps it until it is saved or discarded. */
const WorkSchema = v.object({
  /** The stored wrapper that this changes. */
  base: v.optional(v.object({ id: v.string(), revision: v.number() })),
  name: v.string(),
  patterns: v.array(v.string()),
  /** By frame. */
  drafts: v.array(v.tuple([v.string(), DraftSchema])),
  /** The drafts' wrappers, joined. */
  wrapper: v.optional(CheckedWrapper),
  isChanged: v.boolean(),
});
export type Work = v.InferOutput<typeof WorkSchema>;

const KeptSchema = v.object({ work: WorkSchema, isOpen: v.boolean(), isPaused: v.boolean() });
export type Kept = v.InferOutput<typeof KeptSchema>;

/** The work in a stored draft, with its wrappers in today's format. */
export function keptIn(draft: unknown): Kept | undefined {
  const { success, output } = v.safeParse(KeptSchema, draft);
  return success ? output : undefined;
}

export function newWork(title: string, url: string | undefined): Work {
  return {
    name: title.trim().slice(0, 60) || 'Untitled',
    patterns: url ? suggestPatterns(url) : [],
    drafts: [],
    isChanged: false,
  };
}

export function workOn({ id, revision, wrapper }: Saved): Work {
  const drafts = [...split(wrapper)].map(([frame, part]): [string, Draft] => [frame, draftOf(part)]);
  return { base: { id, revision }, name: wrapper.name, patterns: wrapper.patterns, drafts, wrapper, isChanged: false };
}

export const draftIn = ({ drafts }: Work, frame: string): Draft => new Map(drafts).get(frame) ?? draftOf();

export function withDraft(work: Work, frame: string, draft: Draft): Work {
  const drafts = [...new Map(work.drafts).set(frame, draft)];
  const parts = drafts.flatMap(([frame, { wrapper }]): [string, Wrapper][] => (wrapper ? [[frame, wrapper]] : []));
  return { ...work, drafts, wrapper: join(new Map(parts), work.wrapper) };
}

/** Follows a slot's new name in what names it from outside its draft: the columns' order, and the detail link. */
export function withRenamed(work: Work, from: string, to: string): Work {
  const { wrapper } = work;
  if (!wrapper) return work;
  const slots = wrapper.slots.map((slot) => (slot.name === from ? { ...slot, name: to } : slot));
  const detail = wrapper.detail?.slot === from ? { ...wrapper.detail, slot: to } : wrapper.detail;
  return { ...work, wrapper: { ...wrapper, slots, detail } };
}

export function withPagingKind(work: Work, kind: Paging['kind'] | undefined): Work {
  const slot = slotOf(work, NEXT_SLOT);
  const paging = kind === 'scroll' ? { kind } : kind && slot && { kind, slot };
  return { ...work, wrapper: work.wrapper && { ...work.wrapper, paging } };
}

/** The work, with patterns that take the page that Next leads to, if that is on the same site. */
export function withLaterPages(work: Work, next: string | undefined): Work {
  const isMissed = next && matchesSite(work.patterns, next) && !matchesUrl(work.patterns, next);
  return isMissed ? { ...work, patterns: [...work.patterns, suggestPatterns(next)[0]] } : work;
}

/** The wrapper as it is saved. */
export function finished({ wrapper, name, patterns }: Work): Wrapper | undefined {
  if (!wrapper) return undefined;
  const detail = wrapper.slots.some((slot) => slot.name === wrapper.detail?.slot) ? wrapper.detail : undefined;
  return { ...wrapper, name, patterns, detail };
}
