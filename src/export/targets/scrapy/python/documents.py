"""A response as the tree that the wrapper was labelled on."""

import re

import html5lib  # pip install html5lib. Scrapy's own parser repairs broken markup unlike a browser.
import scrapy

from .constants import OPAQUE


def html_tree(response):
    parser = html5lib.HTMLParser(html5lib.getTreeBuilder("lxml"), namespaceHTMLElements=False)
    root = parser.parse(re.sub(r"[\x00-\x08\x0b\x0c\x0e-\x1f]", " ", response.text)).getroot()
    if parser.errors and "eof" in parser.errors[-1][1] and not re.search(r"(?i)</(body|html)", response.text):
        raise ValueError("the page is cut off")
    for node in list(root.iter(*OPAQUE.split())):
        node.text, node[:] = None, []
    return root


def html_tree_with_svg(response):
    """Names SVG and MathML elements as a browser does, with no prefix."""
    root = html_tree(response)
    for node in root.xpath("//*[namespace-uri()]"):
        node.tag = node.tag.split("}")[1]
    return root


def xml_tree(response):
    root = response.replace(cls=scrapy.http.XmlResponse).selector.root
    if not re.search(rf"</{re.escape(root.xpath('name()'))}\s*>", response.text):
        raise ValueError("the document is cut off, or is not XML")
    return root
