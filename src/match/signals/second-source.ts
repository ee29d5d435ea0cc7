import { withinPage } from '../../page/derived.ts';
import { PROSE_LENGTH } from '../../page/prose.ts';
import { overlap, ramp } from '../../text/likeness.ts';
import { identifierWords, stem } from '../../text/words.ts';
import type { Slot } from '../../wrapper/index.ts';
import { agreementUnder, metadataOf, secondSourceOn, TITLE_KEY, tiedKeys } from '../evidence/metadata.ts';
import { slotStems } from '../evidence/names.ts';
import { stemsIn } from '../evidence/texts.ts';
import type { Comparison } from '../query.ts';
import { isFoundByName } from '../query.ts';
import type { Signal } from '../score.ts';

const FEW_WORDS = 4;
/** With this share of words in common, a text is the summary that a second source gives. */
const MOST_WORDS = 0.6;

/** The keys of the page's metadata that are called what a slot is. */
const keysNamedLike = withinPage((page, slot: Slot): string[] => {
  const noun = slotStems(slot).at(-1) ?? '';
  return [...metadataOf(page).keys()].filter((key) => identifierWords(key).map(stem).includes(noun));
});

const agreementWith = ({ query: { page, slot }, cell }: Comparison): number | undefined =>
  secondSourceOn(page, slot, cell.text);

/** The most that a text of several words shares with a value of the slot's second source, when there are both. */
function sharedWords({ query: { page, slot }, cell }: Comparison): number | undefined {
  const keys = tiedKeys(page, slot);
  const own = new Set(keys.length ? stemsIn(page, cell.text.slice(0, 300)) : []);
  if (own.size <= FEW_WORDS) return undefined;
  const values = new Set(keys.flatMap((key) => metadataOf(page).get(key) ?? []));
  return Math.max(...[...values].map((value) => overlap(own, new Set(stemsIn(page, value)))));
}

export const isTiedSummary = (it: Comparison): boolean => (sharedWords(it) ?? 0) >= MOST_WORDS;

const AGREES = 'agrees with the data that the page gives to search engines';

export const secondSourceSignals = {
  inPageTitle: {
    family: 'second source',
    prior: [0.5, 0],
    measure: ({ was, now }) => was.metadata.includes(TITLE_KEY) && now.metadata.includes(TITLE_KEY),
    reason: "is in the page's title too, as before",
  },
  agreesWithTiedKey: {
    family: 'second source',
    prior: [3, 0],
    measure: (it) => agreementWith(it) ?? 0,
    reason: AGREES,
  },
  agreesWithNamedKey: {
    family: 'second source',
    prior: [1, 0],
    measure: ({ query: { page, slot }, cell }) =>
      Math.max(0, ...keysNamedLike(page, slot).map((key) => agreementUnder(page, key, cell.text))),
    reason: AGREES,
  },
  sharesWordsWithTiedKey: {
    family: 'second source',
    prior: [1, 0],
    measure: (it) => sharedWords(it) ?? 0,
    reason: AGREES,
  },
  strayedFromTiedKey: {
    family: 'second source',
    prior: [-1, 0],
    measure: (it) =>
      it.was.length >= PROSE_LENGTH && !isFoundByName(it.column) && 1 - ramp(sharedWords(it) ?? 1, 0.2, MOST_WORDS),
    reason: 'has few words of the summary that the page gives to search engines, unlike before',
  },
  // A summary for search engines is often written apart from the one for readers. A date or a name is not.
  contradictsTiedKey: {
    family: 'second source',
    prior: [-2, 0],
    measure: (it) =>
      it.was.length < PROSE_LENGTH && !(isFoundByName(it.column) && it.sameTemplate === 1) && agreementWith(it) === 0,
    reason: 'differs from the data that the page gives to search engines',
  },
} satisfies Record<string, Signal>;
