import { remembered } from '../common/memo.ts';
import type { Page } from '../page/page.ts';
import { shareStillThere } from '../page/tag-classes.ts';
import { isNumberLabel } from '../selectors/pager.ts';
import { formatOf } from '../text/formats.ts';
import { overlap, ramp } from '../text/likeness.ts';
import { allSlots, type Example, type Fingerprint, NEXT_SLOT, type Slot, type Wrapper } from '../wrapper/index.ts';
import { mainHeadingHash, titleWordsOf } from './evidence/fingerprint.ts';
import { profileOfExample } from './evidence/profile.ts';
import type { MatchedExample, Query } from './query.ts';

/** Redesigns keep under half of a page's tag-and-class hashes, and two pages of one template share nearly all. */
const TEMPLATE = { redesigned: 0.45, same: 0.8 };
/** Examples whose template fits this much worse than the best one's are from another layout. */
const OTHER_LAYOUT = 0.2;
const MOST_EXAMPLES = 3;
/** How far the same page means the same text. A price is watched because it changes, and a date is reformatted. */
const HOLDS: Record<string, number> = { price: 0.3, date: 0.6 };
/** A shorter value, such as "4", turns up on any page. */
const TELLING_LENGTH = 8;

/** Whether the page shows what the labelled one did, by its title, its heading and the labelled values. */
function contentLikeness(wrapper: Wrapper, page: Page, fingerprint: Fingerprint): number {
  const values = allSlots(wrapper)
    .flatMap(({ examples }) => examples)
    .filter(
      (example) => example.page === fingerprint.id && !example.attribute && example.value.length >= TELLING_LENGTH,
    );
  const votes = values.slice(0, 30).map(({ value }) => Number(page.text.includes(value.slice(0, 40))));
  const heading = mainHeadingHash(page);
  // Some sites give every page one title, so it does not outvote a new heading by itself.
  if (fingerprint.heading && heading && fingerprint.heading !== heading && !votes.includes(1)) return 0;
  if (fingerprint.title.length)
    votes.push(ramp(overlap(new Set(fingerprint.title), new Set(titleWordsOf(page))), 0.4, 0.8));
  if (fingerprint.heading) votes.push(Number(fingerprint.heading === heading));
  return ramp(votes.reduce((sum, vote) => sum + vote, 0) / (votes.length || 1), 0.2, 0.5);
}

/** Whether the slot's text is the same from page to page, as a button's is. */
function isSteady({ name, examples }: Slot, { value, attribute }: Example): boolean {
  return (
    (name === NEXT_SLOT && !attribute) || (examples.length > 2 && examples.every((other) => other.value === value))
  );
}

function sameContentOf(slot: Slot, example: Example, content: number): number {
  if (slot.name === NEXT_SLOT && isNumberLabel(example.value)) return 0;
  return isSteady(slot, example) || slot.profiles ? 1 : content * (HOLDS[formatOf(example.value) ?? ''] ?? 1);
}

/** Returns a function that relates a slot's examples to the page. */
export function exampleMatcher(wrapper: Wrapper, page: Page): (slot: Slot) => Query['examples'] {
  const sketches = new Map(
    wrapper.sketches?.map((fingerprint) => [
      fingerprint.id,
      {
        fingerprint,
        template: shareStillThere(page, fingerprint.looks),
        content: contentLikeness(wrapper, page, fingerprint),
      },
    ]),
  );
  return remembered((slot: Slot) => {
    const all = slot.examples.map((example) => {
      const { fingerprint, template = 1, content = 0 } = sketches.get(example.page) ?? {};
      const likeness = Math.min(template, shareStillThere(page, example.surroundings) + 0.1);
      const sameTemplate = ramp(likeness, TEMPLATE.redesigned, TEMPLATE.same);
      return {
        example,
        profile: profileOfExample(page, slot, example),
        fingerprint,
        sameTemplate,
        sameContent: sameContentOf(slot, example, content),
      };
    });
    all.sort((a, b) => b.sameTemplate - a.sameTemplate);
    const least = (all[0] as MatchedExample).sameTemplate - OTHER_LAYOUT;
    return all.filter(({ sameTemplate }) => sameTemplate >= least).slice(0, MOST_EXAMPLES) as [MatchedExample];
  });
}
