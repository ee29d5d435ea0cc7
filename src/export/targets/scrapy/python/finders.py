"""A finder takes a record and the set of all records, and gives nodes. A plain XPath serves where it can."""

from collections import Counter
from functools import lru_cache
from itertools import takewhile

from .fields import element_of, nodes_in


def lineage(node):
    element = element_of(node)
    return [element, *element.iterancestors()]


def first_of(*layouts):
    return lambda record, records: next(filter(None, (nodes_in(record, records, find) for find in layouts)), [])


def own(xpath):
    """Leaves out what belongs to a record within the record, such as a reply."""

    def find(record, records):
        nest = [record, *records.intersection(record.iterdescendants())]
        return record.xpath(f"({xpath})[count(ancestor-or-self::*[count(. | $nest) = count($nest)]) = 1]", nest=nest)

    return find


def in_span(xpath):
    """For a record that goes on over its siblings, up to the next record."""

    def find(record, records):
        span = {record, *takewhile(lambda node: records.isdisjoint(node.iter()), record.itersiblings())}
        return [node for node in record.xpath(xpath) if not span.isdisjoint(lineage(node))]

    return find


def in_some(inner):
    """For a value that a record may lack, though not all of them."""
    is_found = lru_cache(1)(lambda records: any(nodes_in(record, records, inner) for record in records))

    def find(record, records):
        if not is_found(records):
            raise LookupError("is in no record")
        return nodes_in(record, records, inner)

    return find


def counted(inner, *levels):
    """For a value that is known by its place among some siblings, which a badge or a spanning cell would move."""

    def outline(record, records, siblings):
        return tuple((node.tag, node.get("colspan", "1")) for node in nodes_in(record, records, siblings))

    @lru_cache(len(levels))
    def usual(records, siblings):
        counts = Counter(filter(None, (outline(record, records, siblings) for record in records)))
        return max(counts, key=lambda each: (counts[each], len(each), each), default=())

    def find(record, records):
        if any(outline(record, records, each) not in (usual(records, each), ()) for each in levels):
            raise ValueError("may be a neighbour's, since its record has other parts than the rest")
        return nodes_in(record, records, inner)

    return find


@lru_cache(8)
def cells_by_column(section):
    """For each row of a table's section, the cell that covers each column. It may be a cell of a row above."""
    rows = section.xpath("tr")
    grid = {row: {} for row in rows}
    for at, row in enumerate(rows):
        column = 0
        for cell in row.xpath("td | th"):
            while column in grid[row]:
                column += 1
            width, height = (int(cell.xpath(f"sum(@{name}[. > 1])")) or 1 for name in ("colspan", "rowspan"))
            for covered in rows[at : at + height]:
                grid[covered].update(dict.fromkeys(range(column, column + min(width, 200)), cell))
    return grid


def in_column(column, xpath):
    """For a table that was labelled with spanning cells. Columns count from 0."""

    def find(record, records):
        cell = cells_by_column(record.getparent()).get(record, {}).get(column)
        return [] if cell is None else cell.xpath(xpath)

    return find


def heading_over(xpath):
    """The last heading before the record. A section that has none does not borrow one."""

    @lru_cache(1)
    def headings(root, records):
        marks = {element_of(node): node for node in root.xpath(xpath)}
        found, heading, section = {}, None, None
        for node in root.iter():
            if node in marks:
                heading, section = node, None
            elif node in records and heading is not None:
                if section is None:
                    section = next(above for above in lineage(heading) if above in lineage(node))
                found[node] = [marks[heading]] if section in lineage(node) else []
        return found

    return lambda record, records: headings(record.getroottree().getroot(), records).get(record, [])
