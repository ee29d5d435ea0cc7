import { FORMATS } from '../../../text/formats.ts';
import { RULE_KINDS } from '../../../wrapper/index.ts';
import { printPython } from './python.ts';

const RULE_CHECKS = Object.entries(RULE_KINDS).map(
  ([kind, { python }]) => `    "${kind}": lambda rule, text, element: ${python},`,
);

/** The Python that checks text rules, cleans values and reads records. */
export const RECORDS = `
FORMATS = ${printPython(FORMATS)}
STYLES = {
    "heading": "self::h1 or self::h2 or self::h3 or self::h4 or self::h5 or self::h6",
    "bold": "self::b or self::strong or self::th or contains(@style, 'font-weight')",
    "link": "self::a",
}
RULES = {
${RULE_CHECKS.join('\n')}
}

# One match of a slot's XPath. "failed" holds the rules that its text fails.
Sample = namedtuple("Sample", "text element attribute failed")


def looks_wrong(slot, sample):
    """A suggested rule is only evidence: it takes the format, or most of the rules, to doubt a value."""
    return any(rule["kind"] == "format" for rule in sample.failed) or 2 * len(sample.failed) > len(slot["rules"])


def sample_of(slot, layout, node):
    if isinstance(node, str):
        element = node.getparent().getparent() if node.is_tail else node.getparent()
        text, attribute = collapse(node), node.attrname
    else:
        element, text, attribute = node, collapse(spaced_text(node)), None
    if "part" in slot:
        text = cut_part(text, **slot["part"]) or (text if layout.get("whole") else None)
    if text:
        failed = [rule for rule in slot["rules"] if not RULES[rule["kind"]](rule, text, element)]
        return Sample(text, element, attribute, failed)


def samples_of(slot, root, members=None):
    """What the newest layout that fits finds. In a list, "members" are the nodes of the record."""
    doubted = []
    for layout in slot["layouts"]:
        nodes = nodes_in(layout, members) if members else root.xpath(layout["xpath"])
        samples = [sample for node in nodes if (sample := sample_of(slot, layout, node))]
        if samples and not looks_wrong(slot, samples[0]):
            return samples
        doubted = doubted or samples
    return doubted


def clean_value(slot, sample):
    clean, (text, element, attribute, failed) = slot.get("clean", {}), sample
    if element.get(CUT_OFF) and not attribute:
        raise Withheld(text, "may be incomplete, since the page is cut off")
    for rule in failed:
        if rule.get("pinned"):
            raise Withheld(text, f"fails the pinned rule {rule}")
    if attribute in LINK_ATTRIBUTES and "part" not in slot:
        text = address_of(element, attribute)
    if attribute == "style" and "part" not in slot and "pattern" not in clean and re.search("background", text):
        raise Withheld(text, "needs Limpet itself to read its background")
    if caption := collapse(clean.get("caption", "")):
        if text == caption or (not text.startswith(caption) and re.search(PATTERNS["caption"], text)):
            raise Withheld(text, f"is not a value after {caption!r}")
        text = text[len(caption) :].strip() if text.startswith(caption) else text
    if "pattern" in clean:
        if not (match := re.search(clean["pattern"], text, re.ASCII)):
            raise Withheld(text, f"does not match {clean['pattern']}")
        text = (match[1] if match.groups() and match[1] is not None else match[0]).strip()
    if "\\ufffd" in sample.text:
        raise Withheld(text, "has lost characters to a wrong encoding")
    if (attribute or len(text) <= 80) and re.search(PATTERNS["mailMask"], text):
        raise Withheld(text, "is a mask over a mail address")
    return CONVERTERS[clean["type"]](text, clean, element, attribute) if "type" in clean else text


def value_of(slot, samples, drifted):
    if drifted:
        raise Withheld(samples[0].text, f"fails the rules {samples[0].failed}")
    if not slot.get("many") and len({sample.text for sample in samples}) > 1:
        raise Withheld(samples[0].text, f"is one of {len(samples)} matches")
    if slot.get("many") and is_series_cut_off(samples[0].element, samples[-1].element):
        raise Withheld(samples[0].text, "may have had more after it, since the page is cut off")
    values = [clean_value(slot, sample) for sample in samples]
    return values if slot.get("many") else values[0]


def records_of(page, root):
    """The nodes of each record. One that runs over siblings ends where the next one starts."""
    for layout in page["records"]:
        if starts := root.xpath(layout["xpath"]):
            holders = {ancestor for start in starts for ancestor in start.iterancestors()}
            ends = holders.union(starts)
            rest = lambda start: takewhile(lambda node: node not in ends, start.itersiblings())
            records = [[start, *(rest(start) if layout["run"] else [])] for start in starts if start not in holders]
            kept = [members for members in records if not any(map(members[0].xpath, page["furniture"]))]
            return kept if 2 * len(kept) >= len(records) else records
    return [] if page["records"] else [[root]]


def strangers_among(records, filled):
    """How many matches have no value and are likely records all the same. Dividers are short, and adverts few."""
    lengths = [len(collapse("".join(map(spaced_text, members)))) for members in records]
    usual = sum(lengths[at] for at in filled) / len(filled)
    likely = sum(at not in filled and usual / 2 < length < usual * 2 for at, length in enumerate(lengths))
    return likely if likely >= max(2, len(filled) / 5) else 0


def read_page(page, root, report):
    """The page's records as rows of values, each with its statuses."""
    records = records_of(page, root)
    rows, filled = [({}, set()) for _ in records], set()
    for slot in page["slots"] if records else []:
        if page["records"] and slot.get("scope") != "page":
            column = [samples_of(slot, root, members) for members in records]
            shifted = shifted_records(slot, records, column)
            filled.update(shifted, (at for at, samples in enumerate(column) if samples))
        else:
            column, shifted = [samples_of(slot, root)] * len(records), set()
        # Every value is a witness, so one odd record does not condemn its column.
        found = [sample for samples in column for sample in samples]
        drifted = 2 * sum(looks_wrong(slot, sample) for sample in found) > len(found)
        missing = not found and slot["layouts"] and not slot.get("optional")
        if missing:
            report(f"{slot['name']!r} is missing")
        for at, (samples, (values, statuses)) in enumerate(zip(column, rows)):
            values[slot["name"]] = None
            statuses.update(["missing"] if missing else [])
            try:
                if at in shifted:
                    raise Withheld(samples[0].text if samples else "", "may be a neighbour's, since the record's parts have shifted")
                values[slot["name"]] = value_of(slot, samples, drifted) if samples else None
            except Withheld as cause:
                statuses.add("uncertain")
                report(f"{slot['name']!r} is withheld: {cause}")
    if page["records"] and records and is_series_cut_off(records[0][0], records[-1][0]):
        report("the page is cut off inside its list")
    if filled and (strangers := strangers_among(records, filled)):
        report(f"{strangers} records are built unlike the labelled ones, and are left out")
    # A match with none of the values is a divider.
    return [row for at, row in enumerate(rows) if at in filled or not filled]
`;
