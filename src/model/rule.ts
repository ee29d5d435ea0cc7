import * as v from 'valibot';

const NUMBER = '[0-9](?:[0-9.,\\u00a0\\u202f ]{0,24}[0-9])?';
const CURRENCY = '(?:[$€£¥₹₩₽₺₪฿元円]|\\b(?:USD|EUR|GBP|CHF|JPY|CAD|AUD|SEK|NOK|DKK|PLN|INR|BRL|kr|Kč|Ft)\\b|zł)';
const YEAR = '(?:19|20)[0-9]{2}';
const MONTH = '[^\\s0-9,.:;/-]{3,10}\\.?';

/** What a text must contain to have each format. The patterns mean the same in JavaScript and Python. */
export const FORMATS = {
  email: '[^\\s@]{1,64}@[^\\s@]{1,200}\\.[A-Za-z]{2}',
  url: '^(?:https?://|www\\.|\\.{0,2}/)\\S*$',
  price: `${CURRENCY} ?[0-9]|[0-9] ?${CURRENCY}`,
  date: [
    `${YEAR} ?[-/.年] ?[0-9]{1,2} ?[-/.月] ?[0-9]{1,2}`,
    '\\b[0-9]{1,2}[-/.][0-9]{1,2}[-/.](?:19|20)?[0-9]{2}\\b',
    `\\b[0-9]{1,2}(?:st|nd|rd|th|\\.| de)?[ -]${MONTH},?(?: de)?[ -]${YEAR}`,
    `${MONTH} [0-9]{1,2}(?:st|nd|rd|th)?,? ${YEAR}`,
  ].join('|'),
  number: `^[-+−]?${NUMBER}$`,
} as const;

export type Format = keyof typeof FORMATS;
export const STYLES = ['heading', 'bold', 'link'] as const;

const Count = v.pipe(v.number(), v.integer(), v.minValue(0));
const Text = v.pipe(v.string(), v.nonEmpty(), v.maxLength(1000));
/** A suggested rule is evidence. A pinned one, which includes any that the user wrote, is a veto. */
const pinned = v.optional(v.boolean());

/** Rules read a value's text with its spaces collapsed, before any clean-up. */
export const RuleSchema = v.variant('kind', [
  v.object({ kind: v.literal('length'), min: Count, max: Count, pinned }),
  v.object({ kind: v.literal('prefix'), text: Text, pinned }),
  v.object({ kind: v.literal('suffix'), text: Text, pinned }),
  v.object({ kind: v.literal('format'), format: v.picklist(Object.keys(FORMATS) as Format[]), pinned }),
  v.object({ kind: v.literal('formatting'), style: v.picklist(STYLES), pinned }),
  /** A JavaScript regular expression that must match somewhere. */
  v.object({ kind: v.literal('pattern'), pattern: Text, pinned }),
  /** Ratcliff/Obershelp similarity to `text`. */
  v.object({
    kind: v.literal('similarity'),
    text: Text,
    least: v.pipe(v.number(), v.minValue(0), v.maxValue(1)),
    pinned,
  }),
]);

export type Rule = v.InferOutput<typeof RuleSchema>;

/** A rule as a short phrase that completes "the value …". */
export function describeRule(rule: Rule): string {
  switch (rule.kind) {
    case 'length':
      return `is ${rule.min} to ${rule.max} characters`;
    case 'prefix':
      return `starts with “${rule.text}”`;
    case 'suffix':
      return `ends with “${rule.text}”`;
    case 'format':
      return `is ${{ email: 'an e-mail address', url: 'a URL', price: 'a price', date: 'a date', number: 'a number' }[rule.format]}`;
    case 'formatting':
      return `is ${{ heading: 'a heading', bold: 'bold', link: 'a link' }[rule.style]}`;
    case 'pattern':
      return `matches ${rule.pattern}`;
    case 'similarity':
      return `is ${Math.round(rule.least * 100)}% like “${rule.text}”`;
  }
}
