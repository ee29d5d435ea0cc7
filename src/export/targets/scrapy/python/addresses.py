"""Links and pictures as absolute addresses."""

import re
from urllib.parse import quote, urljoin, urlsplit

from .constants import ADDRESS, IMAGE_ATTRIBUTES, IMAGE_SOURCE, PLACEHOLDER_IMAGE
from .fields import element_of


def absolute(address, element):
    url = urljoin(element.base, re.sub(r"[\t\r\n]", "", address.strip()))
    return quote(url, safe="!#$%&'()*+,/:;=?@[]^|{}~") if url.startswith("http") else url


def site_of(url):
    return urlsplit(url.replace("//www.", "//", 1)).netloc


def numbers_asked(response):
    """The numbers in the address that was asked for, and in the one that answered."""
    urls = map(urlsplit, (response.meta.get("redirect_urls", [response.url])[0], response.url))
    return [re.findall("[0-9]+", f"{url.path}?{url.query}") for url in urls]


def link(text, node):
    return absolute(node, node.getparent())


def written_address(text, node):
    if not re.search(ADDRESS, text):
        raise ValueError(f"is not an address: {text!r}")
    return absolute(re.sub(r"^www\.", r"https://\g<0>", text), element_of(node))


def largest(srcset):
    return max(re.findall(IMAGE_SOURCE, srcset), key=lambda source: float(source[1] or 1), default=[""])[0]


def largest_source(text, node):
    return absolute(largest(text), node.getparent())


def picture(text, node):
    """An image's largest real source. Until a lazy image is on screen, its `src` is a placeholder."""
    image = node.getparent()
    written = ((name, image.get(name, "").strip()) for name in IMAGE_ATTRIBUTES.split())
    sources = (largest(value) if name.endswith("srcset") else value for name, value in written)
    source = next((each for each in sources if each and not each.startswith("data:")), "")
    if image.xpath("parent::picture/source"):
        is_shared = image.xpath("count(//picture/img[@src = $source]) > 1", source=source)
        if not source or is_shared or re.search(PLACEHOLDER_IMAGE, source, re.I):
            raise ValueError(f"is a placeholder for a picture: {text!r}")
    return absolute(source or text, image)


def background(style, node):
    match = re.search(r"""background(?:-image)? ?:[^;]*?url\( ?(["']?)([^\\]*?)\1 ?\)""", style)
    is_waiting = node.getparent().xpath("@*[starts-with(name(), 'data-b')]")
    if not match or is_waiting or match[2].startswith("data:"):
        raise ValueError(f"has no background image, or only a placeholder: {style!r}")
    return absolute(match[2], node.getparent())
