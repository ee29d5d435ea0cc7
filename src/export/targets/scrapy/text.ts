import { INLINE_TAGS, MAY_STAY_OPEN, OPAQUE_TAGS } from '../../../page/tags.ts';
import { PLACEHOLDER_IMAGE } from '../../../text/lexicon/placeholders.ts';
import { IMAGE_ATTRIBUTES, LINK_ATTRIBUTES } from '../../../values/patterns.ts';
import { printPython, printWords } from './python.ts';

/** The Python that reads a node's text or address as the engine does. */
export const TEXT = String.raw`
INLINE_TAGS = ${printWords([...INLINE_TAGS, 'script', 'style'])}
OPAQUE_TAGS = ${printWords(OPAQUE_TAGS)}
MAY_STAY_OPEN = ${printWords(MAY_STAY_OPEN)}
# Marks the elements that a page ends inside.
CUT_OFF = "limpet-cut-off"
LINK_ATTRIBUTES = ${printWords(LINK_ATTRIBUTES)}
IMAGE_ATTRIBUTES = ${printPython(IMAGE_ATTRIBUTES)}
PLACEHOLDER_IMAGE = ${printPython(PLACEHOLDER_IMAGE.source)}


class Withheld(Exception):
    def __init__(self, text, why):
        super().__init__(f"{text[:60]!r} {why}")


def standard_tree(text):
    """Parses as browsers do. lxml refuses control characters, and its XPath would need prefixes for SVG."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        text = re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|&#(?:x0*1?[0-8bcef]|0*(?:[1-8]|1[124-9]|2[0-9]|3[01]));", " ", text)
        parser = html5lib.HTMLParser(html5lib.getTreeBuilder("lxml"), namespaceHTMLElements=False)
        root = parser.parse(text).getroot()
    unclosed = parser.tree.openElements
    # A page that closes its body has only forgotten an end tag.
    if any(node.name not in MAY_STAY_OPEN for node in unclosed) and not re.search(r"(?i)</(body|html)\s*>", text[-10000:]):
        for node in unclosed:
            node._element.set(CUT_OFF, "yes")
    for element in root.xpath("//*[namespace-uri()]"):
        element.tag = element.tag.split("}")[1]
    return root


def browser_tree(response):
    """The tree that the wrapper was labelled on, as nearly as Python can build it."""
    if isinstance(response, scrapy.http.XmlResponse):
        return response.selector.root
    root = standard_tree(response.text)
    for element in list(root.iter(*OPAQUE_TAGS)):
        element.text, element[:] = None, []
    return root


def is_series_cut_off(first, last):
    """Whether the page ends where more would stand: within what holds these elements, or in a further row like that."""
    above = set(last.iterancestors())
    holder = next((node for node in first.iterancestors() if node in above), first)
    rows = [node for node in holder.itersiblings() if (node.tag, node.get("class")) == (holder.tag, holder.get("class"))]
    return any(node.get(CUT_OFF) for node in [holder, *rows])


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


def is_stand_in(image):
    """Whether another picture has the same image as its fallback, and neither has an address of its own."""
    twins = image.xpath("//picture/img[@src=$src][not(@srcset or @data-src or @data-srcset)]", src=image.get("src", ""))
    return len({str(twin.xpath("../source/@*")) for twin in twins}) > 1


def address_of(element, attribute):
    names = IMAGE_ATTRIBUTES if (element.tag, attribute) == ("img", "src") else []
    real = [address for name in names if (address := address_in(element, name)) and not address.startswith("data:")]
    is_in_picture = names and element.xpath("parent::picture/source")
    if is_in_picture and (not real or re.search(PLACEHOLDER_IMAGE, real[0], re.I) or is_stand_in(element)):
        raise Withheld(address_in(element, attribute), "is a placeholder for a picture")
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


def cut_part(text, after="", before="", colons=False, loose=False, separators=0, shape=None, words=None):
    start = after and find_mark(text, after, loose)
    if after and (not start or (separators and text.count(after) != separators)):
        return None
    rest = text[start.end() if start else 0 :].strip()
    end = before and find_mark(rest, before, loose)
    part = rest[: end.start()].strip() if end else rest
    if not after and not end:
        return None
    if not colons and re.search(r"[^\W\d_] ?[:：](?: |$)", part):
        # The part has run on into the next caption, whose start is plain only after a number.
        ended = re.match(r"([^:：]*\d)[,;.|]? ([^\W\d_])(?:[^\W\d_]|[ -]){0,30}[:：]", part)
        part = ended[1] if ended and ended[2].isupper() else ""
    # Only Limpet itself ends a value by its shape, so one that runs on or is cut within a number is not given.
    runs_on = words and (shape or after[-1:].isalpha()) and len(part.split()) > words
    splits_number = shape and re.search(r"\d$", part) and re.match(r"[., ]\d", rest[len(part) :])
    return None if runs_on or splits_number else part
`;
