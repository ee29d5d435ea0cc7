import { INLINE_TAGS, OPAQUE_TAGS } from '../../../page/tags.ts';
import { PLACEHOLDER_IMAGE } from '../../../text/lexicon/placeholders.ts';
import { type Conventions, conventionsOf } from '../../../values/locale.ts';
import { IMAGE_ATTRIBUTES, VALUE_PATTERNS } from '../../../values/patterns.ts';

/** Python has no Intl, so the spider carries the conventions of these. On other pages it withholds what is ambiguous. */
const PAGE_LOCALES =
  'en en-US en-GB en-AU en-CA en-IE en-IN en-NZ de de-DE de-AT de-CH fr fr-FR fr-BE es-ES es-MX it it-IT pt pt-BR pt-PT nl nl-NL nl-BE pl pl-PL sv sv-SE da da-DK nb fi cs ru tr ja ja-JP zh zh-CN ko';

const STYLE = "translate(@style, ' ', '')";
const STRUCK = 'self::del or self::s or self::strike';
const UNREAD = `@hidden or contains(${STYLE}, 'display:none') or contains(@style, 'line-through') or ${STRUCK} or contains(@class, 'sr-only') or contains(@class, 'visually-hidden')`;
const IN_LINE = "contains(' span small sub sup em i b strong ins ', concat(' ', name(), ' '))";

/** What has the price's sign beside it, runs on from it in digits or words, or is loose text. In a table, that is another column. */
const BESIDE_PRICE = `self::*[not(self::td)][${[
  `../*[$sign and contains(., $sign)][not(${STRUCK})][2]`,
  '../text()[($sign and contains(., $sign)) or ($alone and normalize-space())]',
  `self::*[$alone and ${IN_LINE}]/following-sibling::*[1][${IN_LINE}][normalize-space()][not(${UNREAD})]`,
  "following-sibling::node()[1][string-length() <= 3][translate(., ',', '.') >= 0]",
].join(' or ')}]`;

const text = (value: string) => (): string => value;
/** One string, since Ruff gives each item of a long list a line. */
const words = (list: Iterable<string>) => (): string => [...list].join(' ');
const languages = (fits: (conventions: Conventions) => boolean) => (): string =>
  words(PAGE_LOCALES.split(' ').flatMap((tag) => (fits(conventionsOf(tag)) ? tag.toLowerCase() : [])))();

/** What the Python modules import from `.constants`. Each is worked out only for a spider that needs it. */
export const CONSTANTS: Record<string, () => string> = {
  INLINE: words([...INLINE_TAGS, 'script', 'style']),
  OPAQUE: words(OPAQUE_TAGS),
  UNREAD: text(UNREAD),
  UNCLEAR: text("(.//sup | .//*[@aria-hidden = 'true'])[translate(., '0123456789', '') != .]"),
  HEADER_ROW: text('(ancestor::table[1]/*/tr)[1][not(td[not(b | strong)]) or parent::thead]'),
  BESIDE_PRICE: text(BESIDE_PRICE),
  CAPTION: text(VALUE_PATTERNS.caption),
  MAIL_MASK: text(VALUE_PATTERNS.mailMask),
  ADDRESS: text(VALUE_PATTERNS.address),
  IMAGE_ATTRIBUTES: words(IMAGE_ATTRIBUTES),
  IMAGE_SOURCE: text(VALUE_PATTERNS.source),
  PLACEHOLDER_IMAGE: text(PLACEHOLDER_IMAGE.source),
  NUMBER: text(VALUE_PATTERNS.number),
  SUM: text(String.raw`(\D*?) ?([1-9]\d{0,2}(?:[%s ]\d{3}){1,3}|\d{1,12})(?:[%s](\d\d))? ?(\D*)`),
  GROUPED: text(VALUE_PATTERNS.grouped),
  TIME: text(VALUE_PATTERNS.time),
  POINT_LANGUAGES: languages(({ decimal }) => decimal === '.'),
  COMMA_LANGUAGES: languages(({ decimal }) => decimal === ','),
  DAY_FIRST: languages(({ first }) => first === 'day'),
  MONTH_FIRST: languages(({ first }) => first === 'month'),
};
