import { cached } from '../common/memo.ts';
import { DOUBTFUL_SIGNS } from '../text/lexicon/currencies.ts';
import { SIGNS } from '../text/money.ts';
import { type Amount, amountIn, fromCents, valuesOf } from './amount.ts';
import { type Cleaned, PATTERNS, withheld } from './cleaned.ts';
import { type ColumnTexts, type Context, unanimous } from './context.ts';
import { conventionsOf, type Decimal } from './locale.ts';

/** What a column's numbers show of how it is written. */
interface Habits {
  /** The decimal separators of those that have only one reading. With two, the column is mixed. */
  decimals: Decimal[];
  /** One has three decimals or more, as the price of fuel or of a share may. */
  isPrecise: boolean;
  /** One is a whole sum in the hundreds, beside which 1.250 is in the thousands. */
  hasHundreds: boolean;
  hasMoney: boolean;
}

const otherThan = (decimal: Decimal): Decimal => (decimal === '.' ? ',' : '.');

const habitsOf = cached((column: ColumnTexts): Habits => {
  const amounts = [...new Set(column.texts())].map(amountIn).filter((amount) => typeof amount !== 'string');
  const plain = amounts.filter((amount) => valuesOf(amount).length === 1);
  const separated = plain.filter(({ digits }) => /[.,]/.test(digits));
  return {
    decimals: [...new Set(separated.map(({ readings }): Decimal => (readings['.'] === undefined ? ',' : '.')))],
    isPrecise: separated.some((amount) => /[.,]\d{3,}$/.test(amount.digits) && !Number.isInteger(valuesOf(amount)[0])),
    hasHundreds: plain.some(({ digits, sign, after }) => sign && /^\d{3}$/.test(digits) && !PATTERNS.cents.test(after)),
    hasMoney: amounts.some(({ sign }) => sign),
  };
});

/** The decimal separator that a currency's own sign implies. A code, or a sign set after a space, is written abroad too. */
function homeDecimal({ sign = '', after }: Amount): Decimal | undefined {
  const { codes, style } = SIGNS.get(sign) ?? {};
  if (codes?.includes(sign) || DOUBTFUL_SIGNS.includes(sign)) return undefined;
  return style === 'comma' ? ',' : style === 'point' && !after.startsWith(` ${sign}`) ? '.' : undefined;
}

/** Settles a number such as 1.299, whose one separator marks either thousands or three decimals. */
function decimalOf(amount: Amount, { locale, column, language, examples, isAttribute }: Context): Decimal | undefined {
  if (locale) return conventionsOf(locale).decimal;
  const separator = amount.digits.at(-4) as Decimal;
  const asThousands = otherThan(separator);
  const style = SIGNS.get(amount.sign ?? '')?.style;
  if (style === 'whole' || PATTERNS.noCents.test(amount.after)) return asThousands;

  const [own, labelled] = [column && habitsOf(column), examples && habitsOf(examples)];
  const declared = language ? conventionsOf(language).decimal : undefined;
  const claims = own?.decimals.length
    ? own.decimals
    : [isAttribute && declared === ',' ? undefined : declared, ...(labelled?.decimals ?? [])];
  if (!amount.sign) return unanimous(claims);
  if (style === 'thousandths') return unanimous(claims) === separator ? separator : undefined;
  if (own?.isPrecise || labelled?.isPrecise) return unanimous(claims);
  // A price seldom has three decimals, so whatever says that this one has is not believed.
  if (own?.hasHundreds && !own.decimals.length) return asThousands;
  const witnesses = claims.some(Boolean) ? claims : [homeDecimal(amount)];
  return witnesses.includes(asThousands) ? asThousands : undefined;
}

function isInCents({ after }: Amount, { column, examples }: Context): boolean {
  if (PATTERNS.cents.test(after)) return true;
  return PATTERNS.maybeCents.test(after) && [column, examples].some((texts) => texts && habitsOf(texts).hasMoney);
}

/** The one number in a text. A sum in cents is given in whole units, so that it compares with the others. */
export function readNumber(text: string, context: Context): Cleaned<number> {
  const amount = amountIn(text);
  if (typeof amount === 'string') return withheld(text, amount);
  const [first, second] = valuesOf(amount);
  const decimal = second === undefined ? undefined : decimalOf(amount, context);
  if (second !== undefined && !decimal) return withheld(text, `could be ${first} or ${second}; set the slot’s locale`);
  const value = (decimal ? amount.readings[decimal] : first) as number;
  return { value: isInCents(amount, context) ? fromCents(value) : value };
}
