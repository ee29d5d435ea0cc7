"""Numbers, currencies and dates. Each is read only where it is written plainly, or as the labelled ones were."""

import datetime
import re

from .constants import COMMA_LANGUAGES, DAY_FIRST, GROUPED, MONTH_FIRST, NUMBER, POINT_LANGUAGES, SUM, TIME
from .fields import element_of


def language_of(node):
    declared = element_of(node).xpath("ancestor-or-self::*/@*[name()='lang' or name()='xml:lang']")
    return declared[-1].strip().replace("_", "-").lower() if declared else ""


def read_with(digits, decimal):
    whole, *fraction = digits.split(decimal)
    if len(fraction) > 1 or not re.search(GROUPED, whole) or not all(map(str.isdigit, fraction)):
        return None
    return float(re.sub("[^0-9]", "", whole) + "." + "".join(fraction))


def number(units=("",), thousands="", decimal=""):
    """`units` may follow the digits, unlike the "k" of 1.2k. A separator settles a number such as 1.299."""

    def step(text, node):
        before, digits, after = match.groups() if (match := re.fullmatch(rf"(\D*)({NUMBER})(\D*)", text)) else 3 * ("",)
        readings = {mark: read_with(digits, mark) for mark in ".,"}
        values = set(readings.values()) - {None}
        if len(values) == 2:
            mark, language = digits[-4], language_of(node)
            languages = COMMA_LANGUAGES if mark == "." else POINT_LANGUAGES
            is_usual = not isinstance(node, str) and language in languages.split()
            is_thousands = mark in thousands or (is_usual and not decimal)
            values = {max(values)} if is_thousands else {min(values)} if mark == decimal else set()
        unit = re.match(r" ?(\S*)", after)[1].rstrip("s")
        is_negative = re.fullmatch(r"[-−][$€£]?|[$€£][-−]", before)
        is_signed = not is_negative and re.search(r"[-−–－‐‑▲△▼]|\([^\w\s]|[.,]$", before)
        if not values or unit not in units or is_signed or sum(map(str.isdigit, digits)) > 15:
            raise ValueError(f"is not one plain number: {text!r}")
        value = -values.pop() if is_negative else values.pop()
        return int(value) if value.is_integer() else value

    return step


def amount(sign, thousands, decimal):
    def step(text, node):
        match = re.fullmatch(SUM % (thousands, decimal), text, re.ASCII)
        if not match or match[1] + match[4] != sign:
            raise ValueError(f"is not written as the labelled sums were: {text!r}")
        units, cents = re.sub("[^0-9]", "", match[2]), match[3] or "00"
        return int(units) if cents == "00" else float(f"{units}.{cents}")

    return step


def currency(codes):
    """`codes` gives the currency for what is written with a sum."""

    def step(text, node):
        if not (code := codes.get(re.sub(r"[\d\s.,'’]", "", text))):
            raise ValueError(f"is unlike the labelled sums: {text!r}")
        return code

    return step


def iso_date(year, month, day):
    try:
        return datetime.date(int(year), int(month), int(day)).isoformat() if 1500 <= int(year) < 2200 else None
    except ValueError:
        return None


def named_date(text, months):
    """A date such as "3rd of May 2026" or "May 3, 2026"."""
    day, month, year = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?", r"(?P<month>[^\W\d]{3,})\.?", r"(?P<year>\d{4})"
    for pattern in (f"{day}(?: of| de)?[ -]{month},?(?: de)?[ -]{year}", f"{month} {day},? {year}"):
        if match := re.fullmatch(rf"(?:\D*\W)?{pattern}\D*", text.lower()):
            found = [at + 1 for at, names in enumerate(months.split(",")) if f" {match['month']}" in f" {names}"]
            return iso_date(match["year"], found[0], match["day"]) if len(found) == 1 else None
    return None


def date(months, first=None):
    """`months` has a comma after each month's names. `first`, the day or the month, settles 03/04/2026."""

    def step(text, node):
        written = re.sub(TIME, " ", text)
        values = {named_date(written, months)}
        if match := re.fullmatch(r"\D*(\d{1,4}) ?[-/.年] ?(\d\d?) ?[-/.月] ?(\d{1,4})\D*", written):
            (a, b, c), language = match.groups(), language_of(node)
            readings = {"year": iso_date(a, b, c), "day": iso_date(c, b, a), "month": iso_date(c, a, b)}
            is_month_first = language in MONTH_FIRST.split() and f"{a}." not in written
            usual = "day" if language in DAY_FIRST.split() else is_month_first and "month"
            values = set(readings.values()) - {None}
            values = {readings.get(first or usual)} if len(values) > 1 else values
        if not any(values):
            raise ValueError(f"is not one plain date: {text!r}")
        return values.pop()

    return step
