import {
  FORMATS,
  IMAGE_ATTRIBUTES,
  INLINE_TAGS,
  LINK_ATTRIBUTES,
  OPAQUE_TAGS,
  RULE_KINDS,
} from '../../../model/index.ts';
import { printPython, printWords } from './python.ts';

/** The Python that reads a node's text or address as the engine does. */
export const TEXT = String.raw`
INLINE_TAGS = ${printWords([...INLINE_TAGS, 'script', 'style'])}
OPAQUE_TAGS = ${printWords(OPAQUE_TAGS)}
LINK_ATTRIBUTES = ${printWords(LINK_ATTRIBUTES)}
IMAGE_ATTRIBUTES = ${printPython(IMAGE_ATTRIBUTES)}


class Withheld(Exception):
    def __init__(self, text, why):
        super().__init__(f"{text[:60]!r} {why}")


def standard_tree(text):
    """Parses as browsers do. lxml refuses control characters, and its XPath would need prefixes for SVG."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:x0*1?[0-8bcef]|0*(?:[1-8]|1[124-9]|2[0-9]|3[01]));", " ", text)
        root = html5lib.parse(text, treebuilder="lxml", namespaceHTMLElements=False).getroot()
    for element in root.xpath("//*[namespace-uri()]"):
        element.tag = element.tag.split("}")[1]
    return root


def lxml_tree(root):
    """Adds the tbody that browsers add. Other repairs of broken markup may still differ."""
    for row in root.xpath("//table/tr"):
        body = next(iter(row.xpath("preceding-sibling::*[1][self::tbody][@data-implied]")), None)
        if body is None:
            row.addprevious(body := row.makeelement("tbody", {"data-implied": ""}))
        body.append(row)
    return root


def browser_tree(response):
    """The tree that the wrapper was labelled on, as nearly as Python can build it."""
    if isinstance(response, scrapy.http.XmlResponse):
        return response.selector.root
    root = standard_tree(response.text) if html5lib else lxml_tree(response.selector.root)
    for element in list(root.iter(*OPAQUE_TAGS)):
        element.text, element[:] = None, []
    return root


def spaced_text(element):
    if not isinstance(element.tag, str):
        return ""
    text = (element.text or "") + "".join(spaced_text(child) + (child.tail or "") for child in element)
    return text if element.tag in INLINE_TAGS else f" {text} "


def collapse(text):
    return " ".join(text.replace("\ufeff", " ").split())


def absolute(address, element):
    base = element.getroottree().docinfo.URL
    for declared in element.xpath("(//base/@href)[1] | ancestor-or-self::*/@xml:base"):
        base = urljoin(base, declared.strip())
    url = urljoin(base, re.sub("[\t\r\n]", "", address.strip()))
    if not re.match("https?://", url):
        return url
    url = re.sub(r"^https?://[^/?#]*(?![^?#])", r"\g<0>/", url)
    return quote(url, safe="!#$%&'()*+,/:;=?@[]^|{}~")


def address_in(element, attribute):
    value = str(element.xpath("string(@*[name()=$name])", name=attribute)).strip()
    if not attribute.endswith("srcset"):
        return value
    return max(re.findall(PATTERNS["source"], value), key=lambda source: float(source[1] or 1), default=[""])[0]


def address_of(element, attribute):
    names = IMAGE_ATTRIBUTES if (element.tag, attribute) == ("img", "src") else []
    real = [address for name in names if (address := address_in(element, name)) and not address.startswith("data:")]
    address = real[0] if real else address_in(element, attribute)
    return address and absolute(address, element)


def to_url(text, clean, element, attribute):
    if attribute not in LINK_ATTRIBUTES and not re.search(PATTERNS["address"], text):
        raise Withheld(text, "is not an address")
    return absolute(re.sub(r"^www\.", r"https://\g<0>", text), element)


def find_mark(text, mark, loose):
    """A mark that starts or ends with a letter does not match inside a word."""
    start = "(?<![a-zA-Z])" if re.match("[a-zA-Z]", mark[0]) else ""
    end = "(?![a-zA-Z])" if re.match("[a-zA-Z]", mark[-1]) else ""
    for found in re.finditer(start + re.escape(mark) + end, text):
        # "List Price:" is another caption than "Price:".
        if loose or not mark.endswith((":", "：")) or not re.search("[A-Z][a-z]+ $", text[: found.start()][-30:]):
            return found
    return None


def cut_part(text, after="", before="", colons=False, loose=False, separators=0):
    start = after and find_mark(text, after, loose)
    if after and (not start or (separators and text.count(after) != separators)):
        return None
    rest = text[start.end() if start else 0 :].strip()
    end = before and find_mark(rest, before, loose)
    part = rest[: end.start()].strip() if end else rest
    if not after and not end:
        return None
    if colons or not re.search(r"[^\W\d_] ?[:：](?: |$)", part):
        return part
    # The part has run on into the next caption, whose start is plain only after a number.
    ended = re.match(r"([^:：]*\d)[,;.|]? ([^\W\d_])(?:[^\W\d_]|[ -]){0,30}[:：]", part)
    return ended[1] if ended and ended[2].isupper() else None
`;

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


def samples_of(slot, start, members=None):
    """What the newest layout that fits finds. In a list, "members" are the nodes of the record."""
    doubted = []
    for layout in slot["layouts"]:
        nodes = [node for node in start.xpath(layout["xpath"]) if members is None or is_within(node, members)]
        samples = [sample for node in nodes if (sample := sample_of(slot, layout, node))]
        if samples and not looks_wrong(slot, samples[0]):
            return samples
        doubted = doubted or samples
    return doubted


def is_within(node, members):
    element = node.getparent() if isinstance(node, str) else node
    return element in members or any(ancestor in members for ancestor in element.iterancestors())


def clean_value(slot, sample):
    clean, (text, element, attribute, failed) = slot.get("clean", {}), sample
    for rule in failed:
        if rule.get("pinned"):
            raise Withheld(text, f"fails the pinned rule {rule}")
    if attribute in LINK_ATTRIBUTES and "part" not in slot:
        text = address_of(element, attribute)
    if caption := collapse(clean.get("caption", "")):
        if text == caption or (not text.startswith(caption) and re.search(PATTERNS["caption"], text)):
            raise Withheld(text, f"is not a value after {caption!r}")
        text = text[len(caption) :].strip() if text.startswith(caption) else text
    if "pattern" in clean:
        if not (match := re.search(clean["pattern"], text, re.ASCII)):
            raise Withheld(text, f"does not match {clean['pattern']}")
        text = (match[1] if match.groups() and match[1] is not None else match[0]).strip()
    return CONVERTERS[clean["type"]](text, clean, element, attribute) if "type" in clean else text


def value_of(slot, samples, drifted):
    if drifted:
        raise Withheld(samples[0].text, f"fails the rules {samples[0].failed}")
    if not slot.get("many") and len({sample.text for sample in samples}) > 1:
        raise Withheld(samples[0].text, f"is one of {len(samples)} matches")
    values = [clean_value(slot, sample) for sample in samples]
    return values if slot.get("many") else values[0]


def records_of(page, root):
    """The nodes of each record. One that runs over siblings ends where the next one starts."""
    for layout in page["records"]:
        if starts := root.xpath(layout["xpath"]):
            holders = {ancestor for start in starts for ancestor in start.iterancestors()}
            ends = holders.union(starts)
            rest = lambda start: takewhile(lambda node: node not in ends, start.itersiblings())
            return [[start, *(rest(start) if layout["run"] else [])] for start in starts if start not in holders]
    return [] if page["records"] else [[root]]


def read_page(page, root, report):
    """The page's records as rows of values, each with its statuses."""
    records = records_of(page, root)
    rows = [({}, set()) for _ in records]
    for slot in page["slots"] if records else []:
        if page["records"] and slot.get("scope") != "page":
            column = [samples_of(slot, members[0], set(members)) for members in records]
        else:
            column = [samples_of(slot, root)] * len(records)
        # Every value is a witness, so one odd record does not condemn its column.
        found = [sample for samples in column for sample in samples]
        drifted = 2 * sum(looks_wrong(slot, sample) for sample in found) > len(found)
        missing = not found and slot["layouts"] and not slot.get("optional")
        if missing:
            report(f"{slot['name']!r} is missing")
        for samples, (values, statuses) in zip(column, rows):
            values[slot["name"]] = None
            statuses.update(["missing"] if missing else [])
            try:
                values[slot["name"]] = value_of(slot, samples, drifted) if samples else None
            except Withheld as cause:
                statuses.add("uncertain")
                report(f"{slot['name']!r} is withheld: {cause}")
    return rows
`;
