"""A step takes a value and its node. It gives the next value, gives "" for none, or raises a ValueError."""

import re
from difflib import SequenceMatcher

from .constants import BESIDE_PRICE, CAPTION, HEADER_ROW, MAIL_MASK, UNCLEAR, UNREAD
from .fields import element_of


def plain(text, node):
    if re.search(r"\ufffd|\[email protected", text) or node.xpath(UNCLEAR) or node.xpath(f"(. | ..)[{UNREAD}]"):
        raise ValueError(f"is hidden, struck out, doubled, raised, masked or garbled: {text!r}")
    return text


def intact(text, node):
    if "\ufffd" in text or re.search(MAIL_MASK, text):
        raise ValueError(f"is garbled or masked: {text!r}")
    return text


def matching(pattern):
    def step(text, node):
        if not re.search(pattern, text, re.ASCII):
            raise ValueError(f"does not match {pattern[:60]}: {text!r}")
        return text

    return step


def has_digit(text, node):
    if not re.search("[0-9]", text):
        raise ValueError(f"has no digit: {text!r}")
    return text


def under(column, caption):
    """For a table's column, counted from 1, whose header must still have the caption."""

    def step(text, node):
        headers = (node.getparent() if isinstance(node, str) else node).xpath(f"{HEADER_ROW}/*[{column}]")
        if headers and "".join(caption.split()) not in "".join(headers[0].xpath("string()").split()):
            raise ValueError(f"is not under {caption!r}: {text!r}")
        return text

    return step


def where(xpath, otherwise):
    def step(text, node):
        if not element_of(node).xpath(xpath):
            raise ValueError(f"{otherwise}: {text!r}")
        return text

    return step


def similar(example, least):
    def step(text, node):
        if SequenceMatcher(None, example[:300], text[:300], autojunk=False).ratio() < least:
            raise ValueError(f"is unlike {example!r}: {text!r}")
        return text

    return step


def price(sign, alone=False):
    """Withholds a price with another sum or more digits in or beside it, or with words if it stood `alone`."""

    def step(text, node):
        numbers = re.findall(r"\d[\d.,'’\s]*", text if re.search(r"[.,]\d\d\b", text) else "|".join(node.itertext()))
        if len(numbers) != 1 or node.xpath(BESIDE_PRICE, sign=sign, alone=alone):
            raise ValueError(f"may not be the price that is charged: {text!r}")
        return text

    return step


def without(caption):
    def step(text, node):
        if text == caption or (not text.startswith(caption) and re.search(CAPTION, text)):
            raise ValueError(f"is no value after {caption!r}: {text!r}")
        return text[len(caption) :].strip() if text.startswith(caption) else text

    return step


def cut(pattern):
    """Keeps the pattern's first group, or else its whole match."""

    def step(text, node):
        if not (match := re.search(pattern, text, re.ASCII)):
            raise ValueError(f"does not match {pattern}: {text!r}")
        return (match[1] if match.groups() and match[1] is not None else match[0]).strip()

    return step


def or_as_written(texts, step):
    """Lets words such as "Free" stand among numbers."""
    return lambda text, node: text if text in texts else step(text, node)
