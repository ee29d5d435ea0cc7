"""Cuts a value out of a longer text."""

import re


def find_mark(text, mark, loose):
    """A mark that starts or ends with a letter does not match inside a word."""
    start = "(?<![a-zA-Z])" if re.match("[a-zA-Z]", mark[0]) else ""
    end = "(?![a-zA-Z])" if re.match("[a-zA-Z]", mark[-1]) else ""
    for found in re.finditer(start + re.escape(mark) + end, text):
        # "List Price:" is another caption than "Price:".
        if loose or not mark.endswith((":", "：")) or not re.search("[A-Z][a-z]+ $", text[: found.start()][-30:]):
            return found
    return None


def part(after="", before="", colons=False, loose=False, separators=0, shape=None, words=None, whole=False):
    """What stands between two marks. Without its start mark a text has no value, unless `whole` makes it one."""

    def step(text, node):
        start = after and find_mark(text, after, loose)
        rest = text[start.end() if start else 0 :].strip()
        end = before and find_mark(rest, before, loose)
        if not (start if after else end):
            return text if whole else ""
        value = rest[: end.start()].strip() if end else rest
        has_shifted = separators and text.count(after) != separators
        has_caption = not colons and re.search(r"[^\W\d_] ?[:：](?: |$)", value)
        runs_on = words and (shape or after[-1:].isalpha()) and len(value.split()) > words
        splits_number = shape and re.search(r"\d$", value) and re.match(r"[., ]\d", rest[len(value) :])
        if has_shifted or has_caption or runs_on or splits_number:
            raise ValueError(f"has no clear bounds in {text!r}")
        return value

    return step
