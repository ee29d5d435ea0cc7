"""A field is a function of a record and of the set of all records. It finds nodes, and takes each through its steps.

It raises a LookupError for a value that is missing, and a ValueError for one that is in doubt.
"""

from .constants import INLINE, UNREAD


def text_of(node):
    parts = [("" if callable(part.tag) or part.xpath(UNREAD) else text_of(part)) + (part.tail or "") for part in node]
    return ("%s" if node.tag in INLINE.split() else " %s ") % "".join([node.text or "", *parts])


def value_at(node, steps=()):
    value = " ".join((node if isinstance(node, str) else text_of(node)).split())
    for step in steps:
        value = value and step(value, node)
    return value


def one(find, *steps, required=True):
    def read(record, records):
        nodes = find(record, records) if callable(find) else record.xpath(find)
        values = {value_at(node, steps) for node in nodes} - {""}
        if len(values) > 1 or (required and not values):
            raise ValueError(f"has {len(values)} values") if values else LookupError("is missing")
        return values.pop() if values else None

    return read


def nodes_in(record, records, find):
    return find(record, records) if callable(find) else record.xpath(find)


def many(find, *steps, required=True):
    def read(record, records):
        values = [value for node in nodes_in(record, records, find) if (value := value_at(node, steps)) != ""]
        if required and not values:
            raise LookupError("is missing")
        return values or None

    return read


class NonValue(Exception):
    pass


def non_values(*texts):
    """Texts that stand where there is no value. The field that has this step goes in `or_none`."""
    letters = {"".join(filter(str.isalnum, text.lower())) for text in texts} - {""}

    def step(text, node):
        if text in texts or "".join(filter(str.isalnum, text.lower())) in letters:
            raise NonValue
        return text

    return step


def or_none(field):
    def read(record, records):
        try:
            return field(record, records)
        except NonValue:
            return None

    return read


def element_of(node):
    """The element that a text node or an attribute is in."""
    if not isinstance(node, str):
        return node
    return node.getparent().getparent() if node.is_tail else node.getparent()
