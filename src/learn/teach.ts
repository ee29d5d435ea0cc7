import { mapInSteps, type Task } from '../common/task.ts';
import { fingerprintOf } from '../match/evidence/fingerprint.ts';
import { namesOf } from '../match/evidence/names.ts';
import { leavesOf } from '../page/leaves.ts';
import type { Page } from '../page/page.ts';
import { tagClassesOf } from '../page/tag-classes.ts';
import { allSlots, type Wrapper } from '../wrapper/index.ts';

/** Builds what teaching reads of the whole page, each index in a step of its own. */
export const studyPage = (page: Page): Task<unknown> =>
  mapInSteps([leavesOf, namesOf, tagClassesOf, fingerprintOf], 1, (index) => index(page));

/** The wrapper without the fingerprints that no example refers to any more. */
export function withUsedFingerprints(wrapper: Wrapper): Wrapper {
  const used = new Set(
    [...allSlots(wrapper), ...(wrapper.children ?? []).flatMap(({ slots }) => slots)].flatMap(({ examples }) =>
      examples.map((example) => example.page),
    ),
  );
  return { ...wrapper, sketches: wrapper.sketches?.filter(({ id }) => used.has(id)) ?? [] };
}

/** The wrapper with this page's fingerprint, if an example refers to it. */
export function withFingerprint(wrapper: Wrapper, page: Page): Wrapper {
  const fingerprint = fingerprintOf(page);
  const others = wrapper.sketches?.filter(({ id }) => id !== fingerprint.id) ?? [];
  return withUsedFingerprints({ ...wrapper, sketches: [fingerprint, ...others] });
}
