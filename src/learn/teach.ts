import { mapInSteps, type Task } from '../common/task.ts';
import { fingerprintOf } from '../match/evidence/fingerprint.ts';
import { namesOf } from '../match/evidence/names.ts';
import { leavesOf } from '../page/leaves.ts';
import { lookups } from '../page/lookups.ts';
import type { Page } from '../page/page.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import { allSlots, type Wrapper } from '../wrapper/index.ts';

/** Builds what teaching reads of the whole page, each index in a step of its own. */
export const studyPage = (page: Page): Task<unknown> =>
  mapInSteps([lookups, leavesOf, namesOf, tagClassesOf, fingerprintOf], 1, (index) => index(page));

/** The wrapper with this page's fingerprint, and without those that no example refers to any more. */
export function withFingerprint(wrapper: Wrapper, page: Page): Wrapper {
  const used = new Set(
    [...allSlots(wrapper), ...(wrapper.children ?? []).flatMap(({ slots }) => slots)].flatMap(({ examples }) =>
      examples.map((example) => example.page),
    ),
  );
  const fingerprint = fingerprintOf(page);
  const others = wrapper.sketches?.filter(({ id }) => id !== fingerprint.id) ?? [];
  return { ...wrapper, sketches: [fingerprint, ...others].filter(({ id }) => used.has(id)) };
}
