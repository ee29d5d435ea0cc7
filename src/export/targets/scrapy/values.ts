import { MONTH_LANGUAGES } from '../../../text/lexicon/calendar.ts';
import { conventionsOf, knownLocale, monthNames } from '../../../values/locale.ts';
import { VALUE_PATTERNS } from '../../../values/patterns.ts';
import type { Slot } from '../../../wrapper/index.ts';
import { printPython } from './python.ts';

/** Python has no Intl, so the spider carries the conventions of these. On other pages it withholds what is ambiguous. */
const PAGE_LOCALES =
  'en en-US en-GB en-AU en-CA en-IE en-IN en-NZ de de-DE de-AT de-CH fr fr-FR fr-BE es-ES es-MX it it-IT pt pt-BR pt-PT nl nl-NL nl-BE pl pl-PL sv sv-SE da da-DK nb fi cs ru tr ja ja-JP zh zh-CN ko';

const SHARED = `
def plain_digits(text):
    text = re.sub("[٠-٩۰-۹０-９]", lambda digit: str(ord(digit[0]) & 15), text)
    return text.translate(str.maketrans("٫．٬，－‐‑", "..,,---", "\\u200e\\u200f\\u061c"))


def locale_of(clean, element):
    declared = element.xpath("ancestor-or-self::*/@*[name()='lang' or name()='xml:lang']")
    return clean.get("locale", declared[-1] if declared else "").strip().replace("_", "-").lower()
`;

const NUMBERS = `
def decimal_of(clean, text, element, attribute):
    decimal = LOCALES.get(locale_of(clean, element), {}).get("decimal")
    if "locale" in clean or not decimal:
        return decimal
    number = re.search(PATTERNS["number"], text)
    is_price = re.search(PATTERNS["money"], text) or re.search(PATTERNS["noCents"], text[number.end() :])
    odd_price = is_price and decimal in number[0]
    return None if odd_price or (attribute and decimal == ",") else decimal


def read_with(digits, decimal):
    whole, *fraction = digits.split(decimal)
    if len(fraction) > 1 or not re.search(PATTERNS["grouped"], whole) or not all(map(str.isdigit, fraction)):
        return None
    return float(re.sub("[^0-9]", "", whole) + "." + "".join(fraction))


def to_number(text, clean, element, attribute):
    plain = plain_digits(text)
    matches = list(re.finditer(PATTERNS["number"], plain))
    if len(matches) != 1 or re.search(PATTERNS["fraction"], plain):
        raise Withheld(text, "is not one plain number")
    before, digits, after = plain[: matches[0].start()], matches[0][0], plain[matches[0].end() :]
    pieces = [] if attribute else element.xpath(".//text()")
    for first, second in zip(pieces, pieces[1:]):
        is_raised = second.is_text and second.getparent().tag == "sup"
        end = re.match("[0-9]{2,}" if is_raised else "[0-9]{3}(?![0-9])", first[-1:] + second)
        if end and digits.endswith(end[0]):
            raise Withheld(text, "ends in digits set apart, as cents or a footnote are")
    before = re.sub(PATTERNS["money"] + r"(?:(?<=\\w)[.])?", "¤", before)
    if before.endswith("¤..") or re.search(PATTERNS["cents"], after) or re.search(PATTERNS["maybeCents"], after):
        raise Withheld(text, "may be in cents")
    if re.search(PATTERNS["barePoint"], before):
        before, digits = before[:-1], "0" + before[-1] + digits
    scales = ["letterScale", *(["moneyScale"] if re.search(PATTERNS["money"], plain) else [])]
    if re.search(PATTERNS["scale"], after.lower()) or any(re.search(PATTERNS[name], after) for name in scales):
        raise Withheld(text, "is an abbreviated number")
    if re.search(PATTERNS["maybeMinus"], before) or re.match("[-−](?: |$)", after):
        raise Withheld(text, "may or may not be negative")
    readings = {decimal: read_with(digits, decimal) for decimal in ".,"}
    values = set(readings.values()) - {None}
    if len(values) == 2:
        values = {readings.get(decimal_of(clean, plain, element, attribute))} - {None}
    if not values or sum(map(str.isdigit, digits)) > 15:
        raise Withheld(text, "cannot be read as a number in just one way")
    value = values.pop() * (-1 if re.search(PATTERNS["minus"], before) else 1)
    return int(value) if value.is_integer() else value
`;

const DATES = String.raw`
def month_of(words, locale):
    for language in [locale, locale.split("-")[0], *MONTH_LANGUAGES]:
        months = [
            at + 1
            for at, names in enumerate(MONTHS.get(language, "").split(","))
            if any(name == word or (len(word) > 2 and name.startswith(word)) for name in names.split() for word in words)
        ]
        if months:
            return months[0] if len(months) == 1 else None


def iso_date(year, month, day):
    try:
        return date(int(year), int(month or 0), int(day)).isoformat() if 1000 <= int(year) < 2200 else None
    except ValueError:
        return None


def to_date(text, clean, element, attribute):
    plain, locale, value = re.sub(PATTERNS["time"], " ", plain_digits(text)), locale_of(clean, element), None
    if numeric := re.search(PATTERNS["numericDate"], plain):
        a, b, c = numeric.groups()
        readings = {"year": iso_date(a, b, c), "day": iso_date(c, b, a), "month": iso_date(c, a, b)}
        values = set(readings.values()) - {None}
        order = LOCALES.get(locale, {}).get("first")
        is_odd = order == "month" and "locale" not in clean and a + "." in plain
        if not any(re.search(PATTERNS["hijriYear"], year) for year in (a, c)):
            value = values.pop() if len(values) == 1 else None if is_odd else readings.get(order)
    elif (named := re.search(PATTERNS["namedDate"], plain.lower())) and not re.search(PATTERNS["apart"], named[3]):
        lead, first, between, last = named.groups()
        month = month_of(re.findall(r"[^\W_]+", between), locale) or month_of(re.findall(r"[^\W_]+", lead)[-1:], locale)
        value = iso_date(first, month, last) or iso_date(last, month, first)
    if not value:
        raise Withheld(text, "cannot be read as a date in just one way")
    return value
`;

const CURRENCIES = `
def to_currency(text, clean, element, attribute):
    raise Withheld(text, "needs Limpet itself to read its currency")
`;

function byLocale<Value>(tags: string[], read: (locale: string) => Value): Record<string, Value> {
  return Object.fromEntries(
    tags.flatMap((tag) => {
      const locale = knownLocale(tag);
      return locale ? [[tag.trim().replaceAll('_', '-').toLowerCase(), read(locale)]] : [];
    }),
  );
}

/** The Python that reads numbers and dates as the engine's clean-up does, when a slot needs it. */
export function valueReaders(slots: Slot[]): string {
  const types = (['number', 'currency', 'date'] as const).filter((type) =>
    slots.some(({ clean }) => clean?.type === type),
  );
  const own = slots.flatMap(({ clean }) => clean?.locale ?? []);
  const locales = byLocale([...PAGE_LOCALES.split(' '), ...own], conventionsOf);
  const months = byLocale([...MONTH_LANGUAGES, ...own], (locale) =>
    monthNames(locale)
      .map((names) => names.join(' '))
      .join(),
  );
  const code = {
    number: NUMBERS,
    currency: CURRENCIES,
    date: `\nMONTH_LANGUAGES = ${printPython(MONTH_LANGUAGES)}\nMONTHS = ${printPython(months)}\n\n${DATES}`,
  };
  return [
    `\nPATTERNS = ${printPython(VALUE_PATTERNS)}\n`,
    ...(types.length ? [`LOCALES = ${printPython(locales)}\n\n${SHARED}`] : []),
    ...types.map((type) => code[type]),
    `\nCONVERTERS = {${['url', ...types].map((type) => `"${type}": to_${type}`).join(', ')}}\n`,
  ].join('\n');
}
