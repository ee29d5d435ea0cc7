import { identifierWords, stem } from '../../text/words.ts';
import { hasMetadataKey, TITLE_KEY } from '../evidence/metadata.ts';
import { slotStems } from '../evidence/names.ts';
import type { Signal } from '../score.ts';

export const secondSourceSignals = {
  inPageTitle: {
    family: 'second source',
    prior: [0.5, 0],
    measure: ({ was, now }) => Number(was.metadata.includes(TITLE_KEY) && now.metadata.includes(TITLE_KEY)),
    reason: "is in the page's title too, as before",
  },
  inMetadata: {
    family: 'second source',
    prior: [0.5, 0],
    measure({ was, now, query }) {
      const noun = slotStems(query.slot).at(-1) ?? '';
      const isSlots = (place: string): boolean =>
        was.metadata.includes(place) || identifierWords(place).map(stem).includes(noun);
      return Number(now.metadata.some((place) => place !== TITLE_KEY && isSlots(place)));
    },
    reason: 'agrees with the data that the page gives to search engines',
  },
  againstMetadata: {
    family: 'second source',
    prior: [-0.5, 0],
    measure({ was, now, query }) {
      const places = was.metadata.filter((place) => hasMetadataKey(query.page, place));
      return Number(places.length > 0 && !places.some((place) => now.metadata.includes(place)));
    },
    reason: 'differs from the data that the page gives to search engines',
  },
} satisfies Record<string, Signal>;
