"""Next pages and detail pages. One page is asked for at a time, which keeps the rows in page order."""

import re
from collections import defaultdict
from urllib.parse import urldefrag, urlsplit

import scrapy
from w3lib.url import add_or_replace_parameter

from .addresses import absolute
from .fields import element_of
from .spider import LimpetSpider

MOST_PAGES = 100
ONWARD = r"(?i)^(?:next|older|(?:load|show) (?:more|older))\b"


def site_of(url):
    return urlsplit(url.replace("//www.", "//", 1)).netloc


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


def numbers_asked(response):
    """The numbers in the address that was asked for, and in the one that answered."""
    urls = map(urlsplit, (response.meta.get("redirect_urls", [response.url])[0], response.url))
    return [re.findall("[0-9]+", f"{url.path}?{url.query}") for url in urls]


def worst(statuses):
    return min(statuses, key=["detail failed", "uncertain", "missing", "ok"].index)


class CrawlingSpider(LimpetSpider):
    """A spider that may ask for further pages before or after it gives a page's rows."""

    pages = None

    def parse(self, response):
        yield from self.emit(response, list(self.rows(response, **self.page)))

    def emit(self, response, rows, following=None):
        yield from [*rows, following] if following else rows

    def failed(self, failure):
        self.report(failure.request, failure.value)

    def within_bounds(self, response, address, count):
        """The address of the page after `count` pages, unless it is off the site or past the limit."""
        if site_of(address) != site_of(response.url):
            self.report(response, f"Next leads off the site, to {address}")
        elif not self.pages and count >= MOST_PAGES:
            self.report(response, f"there are more than {MOST_PAGES} pages. Set a limit with -a pages=N")
        elif self.pages and count >= int(self.pages):
            self.logger.warning("Stopped at the limit of %s pages", self.pages)
        else:
            return address
        return None


class FirstPageSpider(CrawlingSpider):
    """For a list that goes on by scrolling or by a button. `more` finds what shows that it does."""

    def parse(self, response):
        if str(self.pages) != "1" and self.page["tree"](response).xpath(self.more):
            self.report(response, "further records take a browser to load. To accept the first, use -a pages=1")
        yield from super().parse(response)


class PagedSpider(CrawlingSpider):
    """Follows the link that `next_page` finds, and ends well only where nothing says that the list goes on."""

    # The fields that a row has from its page, which do not tell one record from another.
    shared = ()

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.visited, self.signs = set(), set()

    def parse(self, response, seen=(), was_closed=False):
        """`seen` holds the keys of each earlier page's rows."""
        root = self.page["tree"](response)
        rows = list(self.rows(response, **{**self.page, "tree": lambda _: root}))
        self.visited.add(urldefrag(response.url).url)
        values = [[row[name] for name in self.page["fields"] if name not in self.shared] for row in rows]
        keys = [hash(repr(each)) for each in values]
        # Many sites give the last page for any later number. One more page tells that from a page that was missed.
        is_repeat, was_repeat = keys in seen, len(seen) > 1 and seen[-1] == seen[-2]
        if rows and is_repeat and (len(seen) == 1 or keys != seen[-1]):
            return self.report(response, "this repeats an earlier page, so there may be more pages")
        if rows and is_repeat and was_repeat:
            return self.logger.info("%s repeats the last page", response.url)
        asked, answered = numbers_asked(response)
        if was_repeat or (seen and asked != answered):
            self.report(response, "a page before this one may have been missed")
        # Equal values make a repeat only where one of them is the record's own address.
        linked = {key for key, each in zip(keys, values) if any(str(value).startswith("http") for value in each)}
        repeats = set(keys) if is_repeat else linked & set().union(*seen)
        fresh = [row for row, key in zip(rows, keys) if key not in repeats]
        if len(fresh) < len(rows):
            self.logger.warning("%s: %s repeated records are left out", response.url, len(rows) - len(fresh))
        is_closed = b"</html" in response.body.lower()
        address = rows and self.next_address(response, root, len(seen) + 1, was_closed and not is_closed)
        so_far = {"seen": (*seen, keys), "was_closed": is_closed}
        following = address and scrapy.Request(address, errback=self.failed, cb_kwargs=so_far, dont_filter=True)
        yield from self.emit(response, fresh, following)

    def next_address(self, response, root, count, is_cut_off):
        url, controls = response.url, [element_of(node) for node in root.xpath(self.next_page)]
        links = [node for control in controls for node in control.xpath("(ancestor-or-self::* | .//*)[@href]")]
        address = links and not re.match(r"(?i)\s*(#|javascript:|$)", links[0].get("href")) and address_of(links[0])
        # What stood beside a working Next, such as a filter's "Show more", is no sign of more pages.
        signs = signs_of_more(url, root, self.visited) - {node.xpath("normalize-space()") for node in controls}
        # Previous is new on the second page, in whatever language.
        new_signs = {sign for sign in signs - self.signs if count > 2 or re.search(f"{ONWARD}| of ", sign)}
        self.signs |= signs
        label = controls[0].xpath("normalize-space()") if controls else ""
        if any(map(is_disabled, controls)):
            self.logger.info("%s is the last page", url)
        elif label.isdigit() and int(label) != count + 1:
            self.report(response, f"Next is the number {label} on page {count}, so pages may be missed")
        elif not address and is_cut_off:
            self.report(response, "the page is cut off, so there may be more pages")
        elif not address and any(map(is_scripted, controls)):
            self.report(response, "the next page has no address, and takes a browser to reach")
        elif not address and (count == 1 or new_signs or leads_onward(url, root)):
            self.report(response, "Next could not be found, so there may be more pages")
        elif not address or (address != url and address in self.visited and not leads_onward(url, root)):
            self.logger.info("%s is the last page", url)
        else:
            return self.within_bounds(response, address, count)
        return None


class JsonPagedSpider(CrawlingSpider):
    """Follows the address, or the cursor for `parameter`, that `next_page` finds in the JSON."""

    parameter = None

    def parse(self, response, seen=()):
        """`seen` holds the rows' key of each earlier page."""
        root = self.page["tree"](response)
        keys = root.xpath(self.next_page)
        cursor = next((text for key in keys if (text := key.get("v", "")) not in ("", "false", "0", "-1")), None)
        has_failed = root.xpath("/*/v/v[@k = 'error' or @k = 'errors']//@v[. != 'false' and . != '0']")
        if seen and not (cursor or has_failed) and keys and not root.xpath(self.page.get("records", "/*")):
            return self.logger.info("%s is the last page", response.url)
        rows = list(self.rows(response, **{**self.page, "tree": lambda _: root}))
        key = hash(repr([[row[name] for name in self.page["fields"]] for row in rows]))
        if key in seen:
            return self.report(response, "this repeats an earlier page, so there may be more pages")
        address = rows and self.next_address(response, root, cursor, len(seen) + 1, bool(keys))
        so_far = {"seen": (*seen, key)}
        following = address and scrapy.Request(address, errback=self.failed, cb_kwargs=so_far, dont_filter=True)
        yield from self.emit(response, rows, following)

    def next_address(self, response, root, cursor, count, has_key):
        is_cursor = cursor and self.parameter and not re.match("https?://", cursor)
        address = (
            add_or_replace_parameter(response.url, self.parameter, cursor)
            if is_cursor
            else cursor and response.urljoin(cursor)
        )
        is_renamed = root.xpath("/*/v/v//@v[../@k[contains(translate(., 'N', 'n'), 'next')]][. != 'false']")
        if not has_key and (count == 1 or is_renamed):
            self.report(response, "the next page's key could not be found, so there may be more pages")
        elif not address:
            self.logger.info("%s is the last page", response.url)
        else:
            return self.within_bounds(response, address, count)
        return None


class DetailSpider(CrawlingSpider):
    """Adds to each row the fields that `detail_page` reads behind its `detail_link`."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.details, self.lists, self.fragments = {}, set(), defaultdict(set)

    def link_in(self, row):
        address = row[self.detail_link] or ""
        return urldefrag(address[0] if isinstance(address, list) else address)

    def emit(self, response, rows, following=None):
        self.lists.add(urldefrag(response.url).url)
        for address, fragment in map(self.link_in, rows):
            self.fragments[address].update([fragment] if fragment else [])
        return self.emit_from(response, rows, following)

    def emit_from(self, response, rows, following):
        """Yields rows until one needs its detail page, whose callback goes on from there."""
        source, status = self.columns
        for at, row in enumerate(rows):
            address, fragment = self.link_in(row)
            is_shared = fragment and len(self.fragments[address]) > 1
            if is_shared:
                self.report(response, f"other records lead to other parts of {address}")
            elif address and site_of(address) not in map(site_of, (response.url, self.detail_example)):
                self.report(response, f"a detail page is on another site: {address}")
            elif address and address not in self.details:
                then = {"address": address, "rest": (response, rows[at:], following)}
                yield scrapy.Request(address, self.detail, errback=self.no_detail, cb_kwargs=then, dont_filter=True)
                return
            more = (not is_shared and self.details.get(address)) or {status: "detail failed" if address else "ok"}
            values = {name: row[name] for name in self.page["fields"]}
            values.update((name, more.get(name)) for name in self.detail_page["fields"])
            yield {**values, source: response.url, status: worst([row[status], more[status]])}
        if following:
            yield following

    def detail(self, response, address, rest):
        (asked, answered), status, rows = map(set, numbers_asked(response)), self.columns[1], []
        try:
            if urldefrag(response.url).url in self.lists or (answered - asked and asked - answered):
                raise ValueError(f"{address} leads back to the list, or to another item")
            rows = list(self.rows(response, **self.detail_page))
        except (ValueError, AttributeError) as error:  # A response that is no page has no text.
            self.report(response, error)
        if rows and "records" in self.detail_page:
            columns = {name: [row[name] for row in rows if row[name] is not None] for name in rows[0]}
            rows = [{**columns, status: worst(columns[status])}]
        self.details[address] = rows[0] if rows else None
        yield from self.emit_from(*rest)

    def no_detail(self, failure):
        self.failed(failure)
        self.details[failure.request.cb_kwargs["address"]] = None
        yield from self.emit_from(*failure.request.cb_kwargs["rest"])
