const CURRENCY = '[$€£¥₹₩₽₺₪฿]';
/** A currency's sign, or a common code or abbreviation. */
const MONEY = `${CURRENCY}|(?<![A-Za-z])(?:USD|EUR|GBP|CHF|CAD|AUD|SEK|DKK|NOK|PLN|CZK|BRL|INR|kr|zł|Kč|Ft|R[ps]|lei|TL)(?![A-Za-z])`;

/** What the clean-up looks for. Exported spiders use these too, so each means the same in JavaScript and Python. */
export const VALUE_PATTERNS = {
  number: "[0-9]+(?:[.,'’][0-9]+| [0-9]{3}(?![0-9]))*",
  /** Digits with their thousands marked by one kind of separator, in threes or as in India. */
  grouped: "^(?:[0-9]+|[1-9][0-9]{0,2}([.,'’ ])(?:[0-9]{2,3}\\1)*[0-9]{3})$",
  money: MONEY,
  /** These three are sought in what stands before a number. */
  minus: `(?:^|[ (:=]|${MONEY})[-−–](?:(?:[A-Z]{0,3}${CURRENCY}|[A-Z]{3}|${MONEY}) ?)?$`,
  /** A dash that may be a bullet, or an accountant's brackets or triangle. */
  maybeMinus: `^(?:[-−–] |[▲△▼] ?|\\((?=${CURRENCY}))(?:${CURRENCY} ?)?$`,
  barePoint: `(?:^|[ (−–-]|${CURRENCY})[.,]$`,
  /** Follows a number that is not all there, as in 1.2k. */
  scale:
    '^(?:[kKMB]| [kKM]| ?(?:bn|[Mm]io|Mr?ds?|Tsd|TEUR|mila?|mln|mld|tys|tis|rb|jt|juta|triệu|тыс[а-я]*|млн|млрд|[Tt]housand|[Tt]ausend|(?:[MmBb]|[Tt]r)il(?:l?i|[ljh])(?:[oóõ]e?[ns]|aa?rd|ão)[a-z]*|[Ll]akhs?|[Cc]rores?))(?![A-Za-zÀ-ÿ²³])|^ ?[百千万萬億亿兆천만억]',
  /** Abbreviates only a sum of money. Elsewhere these are metres, bytes or tonnes. */
  moneyScale: '^ ?(?:[mbBtT]|mn|tn|Cr)(?![A-Za-zÀ-ÿ²³])',
  fraction: '[¼-¾⅐-⅞]',
  time: 'T?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\\.[0-9]+)?)?(?: ?(?:GMT|UTC)?[-+][0-9]{1,2}:?(?:[0-9]{2})?)?|(?<![0-9.])[0-9]{1,2}(?:(?:\\.[0-9]{2})? ?(?:[ap]m|[AP]M|Uhr)(?![a-z])|h[0-9]{2}|時(?:[0-9]{1,2}分)?)',
  numericDate: '^[^0-9]*([0-9]{1,4}) ?[-/.年년] ?([0-9]{1,2}) ?[-/.月월] ?([0-9]{1,4})[^0-9]*$',
  /** Today's years in the Persian and Islamic calendars. */
  hijriYear: '^1[34][0-9]{2}$',
  namedDate: '^([^0-9]*)([0-9]{1,4})([^0-9]+)([0-9]{1,4})[^0-9]*$',
  /** Sets a number apart from the month after it, as in "Issue 5, March 2026". */
  apart: '^[a-z]* ?[,(–—|·][^A-Za-z]*[A-Za-z]',
  /** Text that is an address, unlike `N/A`, `4.5` or a host with no scheme. */
  address: '^(?:[A-Za-z]+://|www\\.|\\.{0,2}/|[A-Za-z0-9_-]+/(?=\\S*\\.[a-z]))\\S+$',
  caption: '^[^0-9:：]{1,40}(?:: |：)',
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

/** Attributes that hold an address. */
export const LINK_ATTRIBUTES = ['href', 'xlink:href', 'poster', 'url', 'data-href', ...IMAGE_ATTRIBUTES];
