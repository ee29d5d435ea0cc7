import { SURE_CAPTION } from '../../page/caption-strength.ts';
import { hasColumnNamed } from '../../page/headers.ts';
import { textLength, textOf } from '../../page/page.ts';
import { cardKeyOf } from '../../page/row-keys.ts';
import { Trait } from '../../page/traits.ts';
import { isPositional } from '../../selectors/position.ts';
import { bare, SAME_CAPTION } from '../../text/caption.ts';
import { stemsOf } from '../../text/words.ts';
import type { Profile, Slot } from '../../wrapper/index.ts';
import { evidenceOf } from '../evidence/column.ts';
import { hadText } from '../evidence/fingerprint.ts';
import { hashOfText } from '../evidence/texts.ts';
import { captionPlaces, followsOneOf } from '../evidence/vacancy.ts';
import type { Column, Neighbour, Query } from '../query.ts';
import { isFoundByName, isOnlyMatch } from '../query.ts';
import { hasNeighboursCaption, likeness } from '../signals/captions.ts';
import { hasKindredName, steadyKey } from '../signals/names.ts';
import { named } from '../signals/slot-name.ts';
import { sharedValues } from '../signals/text.ts';
import { hasSameCaption } from './places.ts';
import type { Veto } from './veto.ts';
import { isConfirmed, isOnPage } from './veto.ts';

/** Whether a column that only its place vouches for has the words that another slot had, and none of its own. */
function hasNeighboursValues({ page, slot, slots }: Query, { cells, stored }: Column, rows: number): boolean {
  if (cells.length < 2 || cells[0].attribute || !stored?.locators.every(isPositional)) return false;
  const { profile, signature } = evidenceOf(page, slot, cells, rows);
  const shared = (was: Profile): number => sharedValues(was, profile);
  const isTheirs = (other: Slot): boolean =>
    Boolean(other.profiles?.some((was) => shared(was) >= Math.max(2, profile.values.length / 3)));
  return (
    (profile.formats.words ?? 0) >= 0.5 && !signature.caption && slots.some(isTheirs) && !slot.profiles?.some(shared)
  );
}

/** Whether another slot's words, which tell records apart, are those that were labelled. */
const hasSameRecords = ({ comparison: { profile, nowProfile } }: Neighbour): boolean =>
  Boolean(nowProfile.formats.words) &&
  nowProfile.distinct > 0.8 &&
  sharedValues(profile, nowProfile) >= Math.max(2, profile.values.length / 4);

/** What says that a value is of another caption, row or column. */
export const columnVetoes = {
  anotherCaption: {
    rulesOut: true,
    ofColumn(it) {
      const { was, now, column, sameTemplate, query } = it;
      if (was.captionStrength < SURE_CAPTION || likeness(it) >= SAME_CAPTION) return false;
      if (now.captionStrength < SURE_CAPTION && !(sameTemplate === 1 && hasNeighboursCaption(it))) return false;
      // `class="price"` vouches for a price whose caption has become "Now".
      const isNamed =
        isOnPage(it) && isFoundByName(column) && stemsOf(was.caption ?? '').some((word) => now.ownNames.includes(word));
      const places = isOnPage(it) ? captionPlaces(query) : [];
      const isStillThere = isOnPage(it)
        ? places.length > 0 && !followsOneOf(places, now.place)
        : hasColumnNamed(query.page, it.cell.node, was.caption ?? '');
      // A list's header may be reworded while its column stays.
      const isUnchanged = isOnPage(it) && (sameTemplate > 0.5 || isOnlyMatch(column) || hasNeighboursCaption(it));
      const isAnother = isStillThere || (isUnchanged && !isConfirmed(query, it.cell));
      return !isNamed && isAnother && `has another caption, “${bare(now.caption ?? '')}”`;
    },
  },
  renamedColumn: {
    // One column of numbers looks like any other, and so does one of words that has taken another's place.
    ofColumn(it) {
      const { was, now, nowProfile, profile, column, query } = it;
      const isRenamed = query.page.cues.names
        ? !column.stored
        : Boolean(was.caption && now.caption) && likeness(it) < SAME_CAPTION;
      const isAnonymous =
        (nowProfile.formats.number ?? 0) > 0.5 ||
        it.cell.text.endsWith('%') ||
        (Boolean(nowProfile.formats.words && column.stored) &&
          it.sameTemplate === 1 &&
          !likeness(it) &&
          !(was.traits & Trait.link));
      const isKnown =
        (hasKindredName(it) && !(column.stored && it.sameTemplate === 1)) ||
        named(it, (word) => word in now.names && !(it.sameTemplate === 1 && column.stored && word in was.names)) ||
        sharedValues(profile, nowProfile) === Math.max(2, profile.values.length);
      return !isOnPage(it) && isRenamed && isAnonymous && !isKnown && 'is a column like it under another name';
    },
  },
  widerRow: {
    ofColumn: (it) =>
      isOnPage(it) &&
      it.was.rowCells === 2 &&
      (it.now.rowCells ?? 0) > 2 &&
      hasSameCaption(it) &&
      !isConfirmed(it.query, it.cell) &&
      (it.cell.node.parent?.children.filter(textLength).length ?? 0) > 2 &&
      'is one of several values in a row that had one',
  },
  inAnotherRow: {
    // A label in the first row may mean that row or whichever is first, so it is asked about.
    ofColumn(it) {
      const { was, now, fingerprint, cell } = it;
      const { page } = it.query;
      const key = steadyKey(it) && now.key ? cardKeyOf(page, cell.node) : undefined;
      if (!key) return false;
      if (now.key === was.key) return was.keyRank === 0 && now.keyRank > 0 && 'is no longer in the first row';
      const isStillThere = key.all.some((node) => hashOfText(textOf(page, node)) === was.key);
      const wasThere = was.keyRank > 0 && fingerprint !== undefined && hadText(fingerprint, now.key);
      return (isStillThere || wasThere) && `belongs to “${textOf(page, key.node)}”, and the example did not`;
    },
  },
  otherWords: {
    // The same products with colours where they had brands.
    ofColumn(it) {
      const { query, column, profile, nowProfile, neighbours, cell } = it;
      const isNew = !isOnPage(it) && !column.stored && !cell.attribute && !sharedValues(profile, nowProfile);
      const isNamed = hasKindredName(it) || hasSameCaption(it) || named(it, (word) => word in it.now.names) > 0;
      return (
        isNew &&
        !isNamed &&
        query.rows.length > 1 &&
        profile.formats.words === 1 &&
        neighbours.some(hasSameRecords) &&
        'has none of the labelled values, though the records are the same'
      );
    },
  },
  swapped: {
    // Columns with each other's values have been swapped if the records are the same. If not, they may be home and away.
    ofColumn({ query, column, neighbours }) {
      const stored = column.stored ? [column] : query.stored;
      if (!stored.some((each) => hasNeighboursValues(query, each, query.rows.length))) return false;
      return (
        (Boolean(column.stored) || !neighbours.some((each) => each.comparison.column.stored && hasSameRecords(each))) &&
        'has changed places with another slot’s values, or the records have'
      );
    },
  },
} satisfies Record<string, Veto>;
