/** Stems of class names that style sheets strike out. */
export const FORMER_PRICE_NAME = /^(old|was|strike|struck|crosse|throug|previo|before|origin|compar|rrp|msrp|former)$/;

/** Words that mark a price as no longer charged. */
export const FORMER_PRICE_WORDS =
  /^(was|rrp|msrp|uvp|statt|vorher|avant|antes|prima|previously|originally|(list|old|original|previous) price)$/;

/** Words, and stems of class names, that mark a price as the one that is charged. */
export const CHARGED_PRICE_WORDS = new Set(
  `now sale special specia our offer deal final current curren new today promo discounted discou reduced reduce
  jetzt nur aktion angebot maintenant soldé ahora oferta ora offerta agora nu teraz nyní`.split(/\s+/),
);

/** Words that say no more than that a sum is a price. */
export const PLAIN_PRICE_WORDS = new Set(
  'price regular normal standard only just preis prix precio prezzo preço prijs cena pris hinta цена'.split(' '),
);

/** Words that make a sum a saving or a price for some, and so explain why it stands beside the price. */
export const SIDE_PRICE_WORDS =
  /save|saving|off|spar|[ée]conom|ahorr|risparm|member|mitglied|club|ship|deliver|versand|livraison|env[ií]o|tax|vat|mwst/;

/** A span of time that a price is for, where it stands with no "per". */
export const PERIOD =
  /^ (?:hour|day|night|week|month|year|stunde|tag|nacht|woche|monat|jahr|jour|nuit|semaine|mois|día|noche|semana|mes)\b/i;

/** What follows the amount of an instalment or a unit price. */
export const PER_UNIT = /^ ?(\/|(a|per|pro|par|al|im|por) \p{L}|[x×] ?\d|monthly|mtl)/u;
