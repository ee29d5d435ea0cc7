import { blockOf, PROSE_LENGTH, paragraphsAround } from '../../page/prose.ts';
import { Trait } from '../../page/traits.ts';
import { ramp, ratio } from '../../text/likeness.ts';
import { type Comparison, gained } from '../query.ts';
import type { Signal } from '../score.ts';
import { likeness } from './captions.ts';

const both =
  (trait: number) =>
  ({ was, now }: Comparison): number =>
    Number(Boolean(was.traits & now.traits & trait));

const differs =
  (trait: number) =>
  ({ was, now }: Comparison): number =>
    Number(Boolean((was.traits ^ now.traits) & trait));

/** A distance in texts, on a scale where twice as far is one step further. */
export const spreadOf = (distance: number): number => Math.sign(distance) * Math.log1p(Math.abs(distance) / 4);

/** 1 for equal distances, falling with their ratio, and lower still on opposite sides. */
export function likeDistance(was: number, now: number): number {
  return Math.exp(-Math.abs(spreadOf(was) - spreadOf(now)) / 2);
}

/** How far a column has moved within its record. A caption tells a value wherever it stands. */
const moved = (it: Comparison): number => Math.abs(it.nowProfile.place - it.profile.place) * (1 - likeness(it));
/** A table's columns are put in another order far more readily than a card's parts are. */
const isTabular = ({ cell }: Comparison): boolean => cell.row[0].tag === 'tr';

export const pathSignals = {
  nearOldPath: {
    family: 'path',
    prior: [0.5, 0],
    measure: ({ column }) => column.nearness,
    reason: 'is at or near its old place in the page',
  },
  sameTags: {
    family: 'path',
    prior: [0.5, 1.5],
    measure: ({ was, now }) =>
      (2 * was.tags.filter((tag) => now.tags.includes(tag)).length) /
      (was.tags.length + Math.max(was.tags.length, now.tags.length)),
    reason: 'is the same kind of element as before',
  },
  sameTrail: {
    family: 'path',
    prior: [0.5, 0.5],
    measure: ({ was, now }) =>
      was.trail.reduce((sum, tag, at) => sum + (tag === now.trail[at] ? 0.25 * 0.75 ** at : 0), 0),
    reason: 'is nested the same way as before',
  },
  otherRank: {
    family: 'path',
    prior: [-0.5, 0],
    measure: ({ was, now }) => Number(was.itemCount > 1 && was.itemRank === 0 && now.itemRank > 0),
    reason: 'is not the first of its list, as it was before',
  },
  unlikeItems: {
    family: 'path',
    prior: [-0.5, 0],
    measure: ({ was, now }) => (was.itemCount > 3 ? Math.abs(was.itemNumbers - now.itemNumbers) : 0),
    reason: 'is not in a list of the same kind as before',
  },
  leftList: {
    family: 'path',
    prior: [-0.5, 0],
    measure: ({ was, now }) => Number(was.itemCount > 3 && was.itemRank === 0 && now.itemCount === 1),
    reason: 'does not start a list, as it did before',
  },
  otherRankAmongLikes: {
    family: 'path',
    prior: [-0.5, 0],
    // Facts are found by their captions, in whatever order they come.
    measure: (it) => (1 - ratio(it.was.tagClassRank, it.now.tagClassRank)) * (1 - likeness(it) / 2),
    reason: 'has another place among the elements that look like it',
  },
  sameDistanceFromTitle: {
    family: 'path',
    prior: [0.5, 0],
    measure: ({ was, now }) => likeDistance(was.fromTitle, now.fromTitle),
    reason: 'is about as far from the main heading as before',
  },
  mainHeading: {
    family: 'path',
    prior: [0.5, 0],
    measure: both(Trait.mainHeading),
    reason: 'is the main heading, as before',
  },
  promoted: {
    family: 'path',
    prior: [0.5, 0],
    measure: ({ was, now }) =>
      Number(Boolean(was.traits & Trait.heading && now.traits & Trait.mainHeading) && now.fromTitle === 0),
    reason: 'is the headline of the page',
  },
  headingDiffers: {
    family: 'path',
    prior: [-0.5, -1.5],
    measure: differs(Trait.heading),
    reason: ({ now }) =>
      now.traits & Trait.heading ? 'is a heading, unlike before' : 'is not a heading, as it was before',
  },
  linkDiffers: {
    family: 'path',
    prior: [-0.5, -1.5],
    measure: differs(Trait.link | Trait.control),
    reason: ({ now }) =>
      now.traits & (Trait.link | Trait.control)
        ? 'is a link or button, unlike before'
        : 'is not a link or button, as it was before',
  },
  inMargin: {
    family: 'path',
    prior: [-0.5, 0],
    measure: (it) => Number(gained(it, Trait.margin)),
    reason: 'is in a menu, sidebar or footer',
  },
  hidden: {
    family: 'path',
    prior: [-0.5, -8],
    measure: (it) => Number(gained(it, Trait.hidden | Trait.head)),
    reason: 'is not shown on the page',
  },
  otherPlace: {
    family: 'path',
    prior: [0, -1.5],
    measure: (it) => (isTabular(it) ? 0 : moved(it)),
    reason: 'is in another part of the record',
  },
  otherColumn: {
    family: 'path',
    prior: [0, -1],
    measure: (it) => (isTabular(it) ? moved(it) : 0),
    reason: 'is in another part of the row',
  },
  deeper: {
    family: 'path',
    prior: [0, -1],
    measure: ({ was, now }) => ramp(now.depth - was.depth, 0, 4),
    reason: 'lies deeper in the record',
  },
  gainedTwin: {
    family: 'path',
    prior: [-0.5, -2],
    measure: ({ was, now }) => now.hasTwin && !was.hasTwin,
    reason: 'is one of several like it',
  },
  movedToAttribute: {
    family: 'path',
    prior: [0, -2],
    measure: ({ example, cell }) => example.attribute !== cell.attribute,
    reason: 'has moved between text and an attribute',
  },
  firstAfterTitle: {
    family: 'path',
    prior: [2, 0],
    measure: ({ was, now }) => was.likesBefore === 0 && now.likesBefore === 0,
    reason: 'is the first of its kind after the main heading, as before',
  },
  laterAfterTitle: {
    family: 'path',
    prior: [-1, 0],
    measure: ({ was, now }) => was.likesBefore === 0 && (now.likesBefore ?? 0) > 0,
    reason: 'is no longer the first of its kind after the main heading',
  },
  joinedParagraphs: {
    family: 'path',
    prior: [-1, 0],
    measure: ({ query: { page, slot }, was, cell }) =>
      !slot.many &&
      was.likesBefore === 0 &&
      was.itemCount === 1 &&
      cell.text.length >= PROSE_LENGTH &&
      paragraphsAround(page, blockOf(cell.node)).length > 2,
    reason: 'is one paragraph of a longer text, unlike before',
  },
} satisfies Record<string, Signal>;
