import { identifierWords, stem } from '../../../text/words.ts';
import { hasEchoPlace, TITLE_ECHO } from '../../evidence/echoes.ts';
import { slotStems } from '../../evidence/names.ts';
import type { Signal } from '../inquiry.ts';

export const echoSignals = {
  inPageTitle: {
    family: 'echoes',
    measure: ({ was, now }) => Number(was.echoes.includes(TITLE_ECHO) && now.echoes.includes(TITLE_ECHO)),
    reason: "is in the page's title too, as before",
  },
  inMetadata: {
    family: 'echoes',
    measure({ was, now, inquiry }) {
      const noun = slotStems(inquiry.slot).at(-1) ?? '';
      const isSlots = (place: string): boolean =>
        was.echoes.includes(place) || identifierWords(place).map(stem).includes(noun);
      return Number(now.echoes.some((place) => place !== TITLE_ECHO && isSlots(place)));
    },
    reason: 'agrees with the data that the page gives to search engines',
  },
  againstMetadata: {
    family: 'echoes',
    against: true,
    measure({ was, now, inquiry }) {
      const places = was.echoes.filter((place) => hasEchoPlace(inquiry.page, place));
      return Number(places.length > 0 && !places.some((place) => now.echoes.includes(place)));
    },
    reason: 'differs from the data that the page gives to search engines',
  },
} satisfies Record<string, Signal>;
