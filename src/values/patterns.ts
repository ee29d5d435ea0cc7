import { CLOCK_WORDS } from '../text/lexicon/calendar.ts';
import { CENTS, DOUBTFUL_CENTS } from '../text/lexicon/currencies.ts';
import { MAGNITUDE_STEMS, MAGNITUDES, MONEY_MAGNITUDES } from '../text/lexicon/magnitudes.ts';
import { MAIL_MASK } from '../text/lexicon/placeholders.ts';
import { ANY_CURRENCY, anyWord, LETTER } from '../text/money.ts';

const WORD_END = `(?!${LETTER}|[²³])`;
const DOTTED_TIME = '(?:[01]?[0-9]|2[0-3])\\.[0-5][0-9](?:\\.[0-5][0-9])?(?![0-9]|\\.[0-9])';

/** What the clean-up looks for. Exported spiders use these too, so each means the same in JavaScript and Python. */
export const VALUE_PATTERNS = {
  number: "[0-9]+(?:[.,'’][0-9]+| [0-9]{3}(?![0-9]))*",
  /** Digits with their thousands marked by one kind of separator, in threes or as in India. */
  grouped: "^(?:[0-9]+|[1-9][0-9]{0,2}([.,'’ ])(?:[0-9]{2,3}\\1)*[0-9]{3})$",
  money: ANY_CURRENCY,
  /** These three are sought in what stands before a number, where `¤` has replaced each currency. */
  minus: '(?:^|[ (:=¤])[-−–](?:(?:[A-Z]{0,3}¤|[A-Z]{3}) ?)?$',
  /** A dash that may be a bullet, or an accountant's brackets or triangle. */
  maybeMinus: '^(?:[-−–] |[▲△▼] ?|\\((?=¤))(?:¤ ?)?$',
  barePoint: '(?:^|[ (−–¤-])[.,]$',
  /** The next six are sought in what follows a number. Three show that it is not all there, as in 1.2k. */
  letterScale: `^(?:[kKMB]| [kKM])${WORD_END}`,
  /** Sought in lower case. */
  scale: `^ ?(?:(?:${MAGNITUDES.join('|')})${WORD_END}|${MAGNITUDE_STEMS.join('|')})`,
  moneyScale: `^ ?(?:${MONEY_MAGNITUDES.join('|')})${WORD_END}`,
  /** A dash in place of the cents, as in 49,-. */
  noCents: '^[.,:][-–—]',
  cents: `^ ?${anyWord(CENTS)}`,
  maybeCents: `^ ?${anyWord(DOUBTFUL_CENTS)}(?:$|/| each| per)`,
  fraction: '[¼-¾⅐-⅞]',
  time: 'T?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:[.,][0-9]{1,9}(?![0-9]))?)?(?: ?(?:GMT|UTC)?[-+][0-9]{1,2}:?(?:[0-9]{2})?)?|(?<![0-9.])[0-9]{1,2}(?:(?:\\.[0-9]{2})? ?(?:[ap]m|[AP]M|Uhr)(?![a-z])|h[0-9]{2}|時(?:[0-9]{1,2}分)?)',
  /** 10.30 could be a day and a month, so it must follow a word such as "at" or the year, or open the text. */
  dottedTime: `(?:${anyWord(CLOCK_WORDS)}\\.? ?|(?<=[0-9]{4})\\.?,? |^(?=[0-9.]+,))${DOTTED_TIME}(?: ?[-–] ?${DOTTED_TIME})?`,
  numericDate: '^[^0-9]*([0-9]{1,4}) ?[-/.年년] ?([0-9]{1,2}) ?[-/.月월] ?([0-9]{1,4})[^0-9]*$',
  /** Today's years in the Persian and Islamic calendars. */
  hijriYear: '^1[34][0-9]{2}$',
  namedDate: '^([^0-9]*)([0-9]{1,4})([^0-9]+)([0-9]{1,4})[^0-9]*$',
  /** Sets a number apart from the month after it, as in "Issue 5, March 2026". */
  apart: '^[a-z]* ?[,(–—|·][^A-Za-z]*[A-Za-z]',
  /** Text that is an address, unlike `N/A`, `4.5` or a host with no scheme. */
  address: '^(?:[A-Za-z]+://|www\\.|\\.{0,2}/|[A-Za-z0-9_-]+/(?=\\S*\\.[a-z]))\\S+$',
  mailMask: MAIL_MASK,
  caption: '^[^0-9:：]{1,40}(?:: |：)',
  background: String.raw`background(?:-image)? ?:[^;]*?url\( ?(?:"([^"]*)"|'([^']*)'|([^)]*))`,
  /** One address in a `srcset`, with its width or density. */
  source: '([^\\s,]\\S*?)(?:,*\\s+([0-9.]+)[wx]\\s*(?:,|$)|,+(?:\\s|$)|\\s+,|\\s*$)',
} as const;

/** Where an image's real address may be, best first. Until a lazy image is on screen, `src` is a placeholder. */
export const IMAGE_ATTRIBUTES = [
  'data-srcset',
  'data-lazy-srcset',
  'data-src',
  'data-lazy-src',
  'data-original',
  'srcset',
  'src',
];

/** Where a background image's address waits until it is on screen. */
export const BACKGROUND_ATTRIBUTES = ['data-bg', 'data-bg-src', 'data-background', 'data-background-image'];

/** Attributes that hold an address. */
export const LINK_ATTRIBUTES = ['href', 'xlink:href', 'poster', 'url', 'data-href', ...IMAGE_ATTRIBUTES];
