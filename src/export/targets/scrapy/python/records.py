"""Lists within records, and records that the user left out."""

import re
from collections import defaultdict
from functools import lru_cache

from .fields import value_at
from .finders import lineage


def child_list(records, fields):
    """A field that holds the rows of a list within the record. One doubt withholds them all."""

    @lru_cache(1)
    def by_parent(root, parents):
        found, groups = root.xpath(records), defaultdict(list)
        for child in found:
            groups[next(filter(parents.__contains__, lineage(child)), None)].append(child)
        return groups, frozenset(found)

    def read(record, parents):
        groups, every = by_parent(record.getroottree().getroot(), parents)
        if groups[None]:
            raise ValueError("has records that stand outside their parents")
        try:
            return [{name: field(child, every) for name, field in fields.items()} for child in groups[record]]
        except (LookupError, ValueError) as doubt:
            raise ValueError(f"has a value that {doubt}") from doubt

    return read


def text_hash(text):
    """Limpet's own: FNV-1a over UTF-16, folded to 24 bits, and then the length."""
    value, units = 0x811C9DC5, memoryview(text.encode("utf-16-le")).cast("H")
    for unit in units:
        value = (value ^ unit) * 0x01000193 & 0xFFFFFFFF
    return ((value >> 24 ^ value) & 0xFFFFFF) * 10000 + len(units) % 10000


def excluding(tree, records, hashes):
    """A tree without the records that were left out when the page was labelled, which are known only by hashes."""

    def read(response):
        root = tree(response)
        for record in root.xpath(records):
            text = value_at(record)
            if text_hash(text) in hashes or text_hash(re.sub(r"[0-9][0-9.,]*", "9", text)) in hashes:
                record.getparent().remove(record)
        return root

    return read


def headed(tree, hashes, pattern="(?!)"):
    """Marks the subheadings that a list may be under: labelled ones, the page's title, and those with the `pattern`."""

    def read(response):
        root = tree(response)
        title = root.xpath("normalize-space(//title)")
        for heading in root.xpath("//h2 | //h3 | //h4"):
            text = value_at(heading)
            letters = re.sub(r"[^a-z0-9\xc0-\u1fff\u3040-\uff19\uff1b-\U0010ffff]", "", text[:120].lower())
            if text_hash(letters) // 10000 in hashes or text in title or re.search(pattern, text):
                heading.set("known", "")
        return root

    return read
