"""Next pages. One page is asked for at a time, which keeps the rows in page order."""

import re
from functools import lru_cache
from urllib.parse import urldefrag, urlsplit

import scrapy
from w3lib.url import add_or_replace_parameter

from .addresses import absolute, numbers_asked, site_of
from .fields import element_of
from .spider import PageReader

MOST_PAGES = 100
ONWARD = r"(?i)^(?:next|older|(?:load|show) (?:more|older))\b"


def address_of(node):
    return urldefrag(absolute(node.get("href", ""), node)).url


def leads_onward(url, root):
    """Whether a link is this page's address with one of its numbers raised by one, as in a pager."""
    raised = {url[: at.start()] + str(int(at[0]) + 1) + url[at.end() :] for at in re.finditer("[0-9]+", url)}
    return any(address_of(node) in raised for node in root.xpath("//a[@href]"))


def is_disabled(control):
    """Whether a Next is switched off. A class such as data-[disabled]:opacity-50 does not say so."""
    is_named = re.search(r"(?:^| )[a-z_-]*disabled(?: |$)", " ".join(control.xpath("(. | ..)/@class")))
    return is_named or control.xpath("(. | ..)[@disabled or @aria-disabled='true']")


def is_scripted(control):
    """Whether a Next that has no address would still do something in a browser. A last page's does nothing."""
    near = control.xpath(". | .. | ../.. | .//*")
    actions = [node.get(name, "").strip() for node in near for name in ("onclick", "href", "data-href")]
    inert = r"(?i)(?:#|javascript: *(?:void *[(]?0[)]?)?;?|return false;?)?"
    return any(node.tag in ("button", "input") for node in near) or not all(re.fullmatch(inert, a) for a in actions)


def signs_of_more(url, root, visited):
    """The words of a page that may say that the list goes on: counts, and links or buttons that lead on."""
    text = root.xpath("normalize-space()").replace(",", "")
    counts = re.findall(r"(?i)(?:page |[0-9] ?[-–] ?)([0-9]+) of ([0-9]+)", text)
    signs = {f"{last} of {total}" for last, total in counts if int(last) < int(total)}
    for node in root.xpath("//a[@href] | //button"):
        label, address = node.xpath("normalize-space()"), address_of(node)
        is_list = urlsplit(address).path == urlsplit(url).path and address not in visited
        if not is_disabled(node) and not label.isdigit() and (is_list or re.search(ONWARD, label)):
            signs.add(label)
    return signs


class FirstPage(PageReader):
    """For a list that goes on by scrolling or by a button. `more` finds what shows that it does."""

    pages = None

    def parse(self, response):
        if str(self.pages) != "1" and self.tree(response).xpath(self.more):
            self.report(response, "further records take a browser to load. To accept the first, use -a pages=1")
        return super().parse(response)


class Pages(PageReader):
    pages = None

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.tree, self.visited, self.signs = lru_cache(1)(self.tree), set(), set()

    def follow(self, response, address, count, **so_far):
        """Asks for the page after `count` pages, unless it is off the site or past the limit."""
        if site_of(address) != site_of(response.url):
            self.report(response, f"Next leads off the site, to {address}")
        elif not self.pages and count >= MOST_PAGES:
            self.report(response, f"there are more than {MOST_PAGES} pages. Set a limit with -a pages=N")
        elif self.pages and count >= int(self.pages):
            self.logger.warning("Stopped at the limit of %s pages", self.pages)
        else:
            yield scrapy.Request(address, errback=response.request.errback, cb_kwargs=so_far, dont_filter=True)


class LinkedPages(Pages):
    """Follows the link that `next_page` finds, and ends well only where nothing says that the list goes on."""

    shared = ()  # The fields that a row has from its page, which do not tell one record from another.

    def parse(self, response, seen=(), was_closed=False):
        """`seen` holds the keys of each earlier page's rows."""
        rows = list(super().parse(response))
        self.visited.add(urldefrag(response.url).url)
        values = [[row[name] for name in self.fields if name not in self.shared] for row in rows]
        keys = [hash(repr(each)) for each in values]
        # Many sites give the last page for any later number. One more page tells that from a page that was missed.
        is_repeat, was_repeat = keys in seen, len(seen) > 1 and seen[-1] == seen[-2]
        if rows and is_repeat and (len(seen) == 1 or keys != seen[-1]):
            self.report(response, "this repeats an earlier page, so there may be more pages")
            return
        if rows and is_repeat and was_repeat:
            self.logger.info("%s repeats the last page", response.url)
            return
        asked, answered = numbers_asked(response)
        if was_repeat or (seen and asked != answered):
            self.report(response, "a page before this one may have been missed")
        # Equal values make a repeat only where one of them is the record's own address.
        linked = {key for key, each in zip(keys, values) if any(str(value).startswith("http") for value in each)}
        repeats = set(keys) if is_repeat else linked & set().union(*seen)
        fresh = [row for row, key in zip(rows, keys) if key not in repeats]
        if len(fresh) < len(rows):
            self.logger.warning("%s: %s repeated records are left out", response.url, len(rows) - len(fresh))
        yield from fresh
        count, is_closed = len(seen) + 1, b"</html" in response.body.lower()
        if rows and (address := self.next_address(response, count, was_closed and not is_closed)):
            yield from self.follow(response, address, count, seen=(*seen, keys), was_closed=is_closed)

    def next_address(self, response, count, is_cut_off):
        url, root = response.url, self.tree(response)
        controls = [element_of(node) for node in root.xpath(self.next_page)]
        links = [node for control in controls for node in control.xpath("(ancestor-or-self::* | .//*)[@href]")]
        address = links and not re.match(r"(?i)\s*(#|javascript:|$)", links[0].get("href")) and address_of(links[0])
        # What stood beside a working Next, such as a filter's "Show more", is no sign of more pages.
        signs = signs_of_more(url, root, self.visited) - {node.xpath("normalize-space()") for node in controls}
        # Previous is new on the second page, in whatever language.
        new_signs = {sign for sign in signs - self.signs if count > 2 or re.search(f"{ONWARD}| of ", sign)}
        self.signs |= signs
        label = controls[0].xpath("normalize-space()") if controls else ""
        if any(map(is_disabled, controls)):
            return None
        if label.isdigit() and int(label) != count + 1:
            self.report(response, f"Next is the number {label} on page {count}, so pages may be missed")
        elif not address and is_cut_off:
            self.report(response, "the page is cut off, so there may be more pages")
        elif not address and any(map(is_scripted, controls)):
            self.report(response, "the next page has no address, and takes a browser to reach")
        elif not address and (count == 1 or new_signs or leads_onward(url, root)):
            self.report(response, "Next could not be found, so there may be more pages")
        elif address and (address == url or address not in self.visited or leads_onward(url, root)):
            return address
        return None


class JsonPages(Pages):
    """Follows the address, or the cursor for `parameter`, that `next_page` finds in the JSON."""

    parameter = None

    def parse(self, response, seen=()):
        """`seen` holds the rows' key of each earlier page."""
        root = self.tree(response)
        keys = root.xpath(self.next_page)
        cursor = next((text for key in keys if (text := key.get("v", "")) not in ("", "false", "0", "-1")), None)
        has_failed = root.xpath("/*/v/v[@k = 'error' or @k = 'errors']//@v[. != 'false' and . != '0']")
        if seen and not (cursor or has_failed) and keys and not root.xpath(self.records):
            self.logger.info("%s is the last page", response.url)
            return
        rows = list(super().parse(response))
        key = hash(repr([[row[name] for name in self.fields] for row in rows]))
        if key in seen:
            self.report(response, "this repeats an earlier page, so there may be more pages")
            return
        yield from rows
        is_renamed = root.xpath("/*/v/v//@v[../@k[contains(translate(., 'N', 'n'), 'next')]][. != 'false']")
        if rows and not keys and (not seen or is_renamed):
            self.report(response, "the next page's key could not be found, so there may be more pages")
        elif rows and cursor:
            yield from self.follow(response, self.address_for(response, cursor), len(seen) + 1, seen=(*seen, key))

    def address_for(self, response, cursor):
        if self.parameter and not re.match("https?://", cursor):
            return add_or_replace_parameter(response.url, self.parameter, cursor)
        return response.urljoin(cursor)
