import { isCounted, type Locator, printXPath, type Step, stepsOf } from '../../../wrapper/index.ts';
import { toAttribute } from '../../selectors/xpath.ts';

/** What the spider needs to follow a position in a record, where spans or absent values can move it. */
export function placeData(locator: Locator): object {
  const steps = stepsOf(locator) ?? [];
  const level = steps.findLastIndex(isCounted);
  if (level < 0 || !locator.xpath.startsWith('.')) return {};
  const [first, ...rest] = steps as [Step];
  const unnumbered = [...steps.slice(0, level), { ...(steps[level] as Step), position: undefined }];
  const isCell = isCounted(first) && first.axis === 'child' && first.tag === 'td';
  return {
    siblings: printXPath(unnumbered, 'record'),
    column: isCell ? (locator.column ?? (first.position as number) - 1) : undefined,
    in_cell: isCell ? toAttribute(printXPath(rest, 'record'), locator) : undefined,
  };
}

/** The Python that places table cells as the engine does, and withholds where the engine would line siblings up. */
export const PLACES = String.raw`
def span_of(cell, name):
    return max(1, int(re.match(r"\s*([0-9]{0,4})", cell.get(name, ""))[1] or 1))


@lru_cache(maxsize=16)
def grid_of(section):
    """Each row's cells by the column that they start in, if spans divide some rows otherwise than others."""
    rows, outlines, hanging = {}, set(), {}
    for at, row in enumerate(section.xpath("tr") if section.xpath("tr/*[@colspan > 1 or @rowspan > 1]") else []):
        above = {column: cell for column, (cell, until) in hanging.items() if until > at}
        own, column = {}, 0
        for cell in row.xpath("td | th"):
            while column in above:
                column += 1
            own[column], start, column = cell, column, column + span_of(cell, "colspan")
            hanging.update(dict.fromkeys(range(start, min(column, 200)), (cell, at + span_of(cell, "rowspan"))))
        rows[row] = {**{column: cell for column, cell in above.items() if above.get(column - 1) is not cell}, **own}
        outlines.update([tuple(own)] if row.xpath("td") and tuple(own) != (0,) else [])
    longest = max(outlines, key=len, default=())
    return rows if any(longest[: len(outline)] != outline for outline in outlines) else {}


def uneven_cells(members):
    return grid_of(members[0].getparent()).get(members[0]) if len(members) == 1 and members[0].tag == "tr" else None


def is_within(node, members):
    element = node.getparent() if isinstance(node, str) else node
    return element in members or any(ancestor in members for ancestor in element.iterancestors())


def nodes_in(layout, members):
    """What a layout finds in a record. In a table with spans, it takes its cell by the column."""
    if "column" in layout and (cells := uneven_cells(members)):
        return cells[layout["column"]].xpath(layout["in_cell"]) if layout["column"] in cells else []
    return [node for node in members[0].xpath(layout["xpath"]) if is_within(node, members)]


def cues_of(element):
    text = collapse(spaced_text(element))[:60]
    kind = next((name for name, pattern in FORMATS.items() if re.search(pattern, text, re.ASCII)), bool(text))
    markup = (element.get("class"), *(child.tag for child in element[:1]))
    return kind, markup, re.sub("[0-9]+", "9", text) if re.search("[0-9]", text) else None


def has_shifted(own, usual, place):
    """Whether the siblings have moved, and those that came or went may well stand before the value."""
    extra = len(own) - len(usual)
    likeness = lambda cues, models: sum(a == b for model in models for a, b in zip(cues, model)) / len(models)

    def fit(gap):
        pairs = zip(own[:gap] + own[gap + max(extra, 0) :], usual[:gap] + usual[gap + max(-extra, 0) :])
        return sum(likeness(*pair) for pair in pairs)

    fits = [fit(gap) for gap in range(min(len(own), len(usual)) + 1)]
    moved, kept = max(fits[: place + 1]), max(fits[place + 1 :], default=0)
    return moved > max(fits[-1] + 0.5, kept - 0.5)


def shifted_records(slot, records, column):
    """The records in which a badge or an absent value has put a neighbour in the slot's place."""
    if len(slot["layouts"]) != 1 or "siblings" not in slot["layouts"][0] or slot.get("many"):
        return set()
    layout = {"xpath": slot["layouts"][0]["siblings"]}
    siblings = [[] if uneven_cells(members) else nodes_in(layout, members) for members in records]
    seen = [
        (len(own), next((at for at, node in enumerate(own) if samples and is_within(samples[0].element, [node])), None))
        for own, samples in zip(siblings, column)
    ]
    placed = Counter(key for key in seen if key[1] is not None)
    (count, place), votes = max(placed.items(), key=lambda item: item[1], default=((0, 0), 0))
    if votes < max(2, 0.6 * sum(placed.values())) or count > 12:
        return set()
    models = [own for own, key in zip(siblings, seen) if key == (count, place)][:5]
    usual = [[cues_of(node) for node in nodes] for nodes in zip(*models)]
    odd = [at for at, own in enumerate(siblings) if 0 < len(own) <= 12 and len(own) != count]
    return {at for at in odd if has_shifted([cues_of(node) for node in siblings[at]], usual, place)}
`;
