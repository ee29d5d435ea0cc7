/** What the clean-up looks for. Exported spiders use these too, so each means the same in JavaScript and Python. */
export const VALUE_PATTERNS = {
  number: "[0-9]+(?:[.,'’][0-9]+| [0-9]{3}(?![0-9]))*",
  /** Digits with their thousands marked by one kind of separator, in threes or as in India. */
  grouped: "^(?:[0-9]+|[1-9][0-9]{0,2}([.,'’ ])(?:[0-9]{2,3}\\1)*[0-9]{3})$",
  currency: '[$€£¥₹₩₽₺₪฿]',
  /** Follows a number that is not all there, as in 1.2k. */
  scale:
    '^(?:[kKMB]|bn| [kKM]| ?(?:[Mm]io|Mrd|Tsd|mil|mln|[Tt]housand|[MmBb]illi(?:on|ard)[a-z]*|[Ll]akhs?|[Cc]rores?))(?![A-Za-zÀ-ÿ²³])|^ ?[千万萬億亿만억]',
  fraction: '[¼-¾⅐-⅞]',
  time: 'T?[0-9]{1,2}:[0-9]{2}(?::[0-9]{2}(?:\\.[0-9]+)?)?(?: ?(?:GMT|UTC)?[-+][0-9]{1,2}:?(?:[0-9]{2})?)?',
  numericDate: '^[^0-9]*([0-9]{1,4}) ?[-/.年년] ?([0-9]{1,2}) ?[-/.月월] ?([0-9]{1,4})[^0-9]*$',
  namedDate: '^([^0-9]*)([0-9]{1,4})([^0-9]+)([0-9]{1,4})[^0-9]*$',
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
