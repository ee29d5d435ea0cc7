// The words by which pages name their values. They only name and propose slots: no value is ever read by them.

const setOf = (words: string): ReadonlySet<string> => new Set(words.split(/\s+/));

/** Words in a class that say what a value is, wherever in the name they stand. */
export const FIELD_WORDS = setOf(
  `title name price author date time location city country address company employer salary brand category tag tags
  rank rating score votes reviews comments description summary snippet excerpt availability stock status sku duration
  year phone email url seller genre discount`,
);

/** Words in a class that say how a value looks or where it is put. */
export const LAYOUT_WORDS = setOf(
  `ellipsis truncate truncated clamp nowrap left right top bottom center centre middle small medium large big sm md lg
  xl xs bold light dark muted grey gray black white red green blue primary secondary main inner outer wrap wrapper
  container box block inline row col column cell line item entry text txt content body info meta details label value
  field link span first last odd even default normal view views style color size heading alt base`,
);

/** A text that gives a rating: "4.5 out of 5", "4 stars", "★★★★☆". */
export const RATING_TEXT = /^(?:rated )?\d(?:[.,]\d+)? ?(?:(?:out of|von|sur|su|de) (?:5|10)\b|stars?$)|^[★☆]{3}/i;

const THING =
  'product|item|article|art|catalog(?:ue)?|stock|order|web|part|listing|post|ad|style|artikel|bestell|produkta?|produktu|produit|objet|articolo|prodotto|oggetto|producto|art[ií]culo|produto|artigo|produs(?:ului)?|proizvoda|artikla|izdelka|toote|tuote|vare|prekės|preces|termék|cikk|ürün|товара|продукта|商品|产品|產品|상품|제품';
const NUMBER =
  'code|number|no|nr|num|id|#|nummer|numero|num[ée]ro|número|codice|c[oó]digo|cod|k[oó]d(?:as|s|u)?|kood|koodi|šifra|szám|код|номер|编号|編號|番号|コード|번호|코드';

/** The end of a caption that names a shop's own code for a product. */
export const CODE_CAPTION = new RegExp(
  `(?<![a-z])(?:sku|ref|r[ée]f[eéê]r[eéê]n[cz][a-z]*|art|šifra|артикул|货号|貨號|品番|(?:${THING})[ .-]{0,2}(?:${NUMBER})|(?:${NUMBER})\\.? (?:\\S{1,4}[ '’]){0,2}(?:${THING})(?: \\S+)?|^(?:${NUMBER}))$`,
  'iu',
);

/** The end of a caption that names a maker's or a trade's code, which stands in where the shop has none. */
export const MAKER_CODE_CAPTION = /(?<![a-z])(?:ean|isbn|upc|gtin|mpn|asin|model)(?:[ -]?(?:\d\d|number|no))?$/i;
