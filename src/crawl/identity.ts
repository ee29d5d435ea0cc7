import { groupBy } from '../common/collections.ts';
import { BACKGROUND_ATTRIBUTES, IMAGE_ATTRIBUTES } from '../values/patterns.ts';
import type { Slot, Wrapper } from '../wrapper/index.ts';
import { digest } from './digest.ts';
import { recordKeys } from './seen.ts';
import type { Snapshot } from './snapshot.ts';

/** What a record is known by, as digests. */
export interface Identity {
  /** Without its pictures, which may load late. */
  values: number;
  /** 0 unless the list's links tell its records apart, as a product's link does and a fare's "Book" does not. */
  links: number;
}

const PICTURE_ATTRIBUTES = [...IMAGE_ATTRIBUTES, ...BACKGROUND_ATTRIBUTES, 'poster', 'style'];

export const isPicture = ({ locators }: Slot): boolean =>
  locators.some(({ attribute = '' }) => PICTURE_ATTRIBUTES.includes(attribute));

export function identitiesOf(
  wrapper: Wrapper,
  { extraction, links }: Pick<Snapshot, 'extraction' | 'links'>,
): Identity[] {
  const withoutPictures = <Group extends { slots: Slot[] }>(group: Group): Group => ({
    ...group,
    slots: group.slots.filter((slot) => !isPicture(slot)),
  });
  const keys = recordKeys(
    { ...withoutPictures(wrapper), children: wrapper.children?.map(withoutPictures) },
    extraction,
  );
  const all = keys.map((key, at) => ({ values: digest(key), links: links[at] ?? 0 }));
  const byLinks = [...groupBy(all, ({ links }) => links).values()].filter(([first]) => first?.links);
  const isTelling =
    2 * byLinks.length > all.length && byLinks.every((same) => same.every(({ values }) => values === same[0]?.values));
  return isTelling ? all : all.map(({ values }) => ({ values, links: 0 }));
}

/**
 * For each record of `now`, its place among `before`, or -1. It keeps their order, so that of two equal fares the one
 * that was there is known and the one that has been added is not.
 */
export function align(before: Identity[], now: Identity[]): number[] {
  const placesBy = (records: Identity[], part: keyof Identity) => groupBy(records.keys(), (at) => records[at]?.[part]);
  const [byLinks, byValues, twins] = [placesBy(before, 'links'), placesBy(before, 'values'), placesBy(now, 'values')];
  const hasLinks = before.some(({ links }) => links);
  let last = -1;
  return now.map(({ values, links }) => {
    const alike = byValues.get(values) ?? [];
    // A script may rewrite a link, and then a record is known by values that no other has.
    const isKnownByValues = !links || !hasLinks || (alike.length === 1 && twins.get(values)?.length === 1);
    const places = (links && byLinks.get(links)) || (isKnownByValues ? alike : []);
    const place = places.find((at) => at > last) ?? -1;
    last = Math.max(last, place);
    return place;
  });
}
