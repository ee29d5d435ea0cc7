export const HEAD = `# Exported by Limpet. Run it with either of
#   python3 THIS_FILE [URL...] > rows.jsonl        (exits with 1 on drift)
#   scrapy runspider THIS_FILE -O rows.csv [-a url=URL] [-a pages=100]
# A value that fails its text rules is withheld and logged as an error, and the crawl finishes as "drift".
import re
import sys
import warnings
from collections import Counter, defaultdict, namedtuple
from datetime import date
from difflib import SequenceMatcher
from functools import lru_cache
from itertools import takewhile
from urllib.parse import quote, urljoin, urlsplit

import html5lib  # pip install html5lib. Scrapy's own parser repairs broken markup unlike a browser.
import scrapy
from scrapy.crawler import CrawlerProcess
from scrapy.exceptions import CloseSpider, IgnoreRequest
`;

/** The spider itself. It asks for one page at a time, which keeps its rows in page order. */
export const CRAWL = `
FAILED = ({}, {"detail failed"})
ONWARD = r"(?i)^(?:next|older|(?:load|show) (?:more|older))\\b"


def leads_onward(url, root):
    """Whether a link is this page's address with one of its numbers raised by one, as in a pager."""
    raised = {url[: at.start()] + str(int(at[0]) + 1) + url[at.end() :] for at in re.finditer("[0-9]+", url)}
    return any(absolute(link, root) in raised for link in root.xpath("//a/@href"))


def is_disabled(control):
    """Whether a Next is switched off. A class such as data-[disabled]:opacity-50 does not say so."""
    return any(
        "disabled" in node.attrib or node.get("aria-disabled") == "true" or re.search(r"(?:^| )[a-z_-]*disabled(?: |$)", node.get("class", ""))
        for node in control.xpath(". | ..")
    )


def signs_of_more(url, root, visited):
    """The words of a page that may say that the list goes on: counts, and links or buttons that lead on."""
    counts = re.findall(r"(?i)(?:page |[0-9] ?[-–] ?)([0-9]+) of ([0-9]+)", root.xpath("normalize-space()").replace(",", ""))
    signs = {f"{last} of {total}" for last, total in counts if int(last) < int(total)}
    for node in root.xpath("//a[@href] | //button"):
        label, link = node.xpath("normalize-space()"), absolute(node.get("href", "#"), node).split("#")[0]
        is_list = urlsplit(link).path == urlsplit(url).path and link not in visited
        if not is_disabled(node) and not label.isdigit() and (is_list or re.search(ONWARD, label)):
            signs.add(label)
    return signs


class SameSite:
    """Refuses a redirect to another site, as the spider refuses a link to one."""

    @classmethod
    def from_crawler(cls, crawler):
        middleware = cls()
        middleware.crawler = crawler
        return middleware

    def process_request(self, request, spider=None):
        if request.meta.get("redirect_urls") and site_of(request.url) not in self.crawler.spider.hosts:
            raise IgnoreRequest(f"it redirects off the site, to {request.url}")


def site_of(url):
    return re.sub("^www[.]", "", urlsplit(url).netloc)


def is_scripted(control):
    """Whether a Next that has no address would still do something in a browser. A last page's does nothing."""
    near = control.xpath(". | .. | ../.. | .//*")
    actions = [node.get(name, "").strip() for node in near for name in ("onclick", "href", "data-href")]
    inert = r"(?i)(?:#|javascript: *(?:void *[(]?0[)]?)?;?|return false;?)?"
    return any(node.tag in ("button", "input") for node in near) or not all(re.fullmatch(inert, action) for action in actions)


def detail_link(values):
    """The address of a row's detail page, and its fragment."""
    link = values[DETAIL["slot"]] or ""
    return (link[0] if isinstance(link, list) else link).partition("#")[::2]


class LimpetSpider(scrapy.Spider):
    name = NAME
    start_urls = STARTS
    pages = None
    is_closed = False
    custom_settings = {"ROBOTSTXT_OBEY": True, "DOWNLOAD_DELAY": 1, "FEED_EXPORT_ENCODING": "utf-8", "DOWNLOADER_MIDDLEWARES": {SameSite: 50}}

    def __init__(self, url=None, **arguments):
        super().__init__(**arguments)
        self.start_urls = [url] if url else self.start_urls
        self.hosts = {site_of(start) for start in [*self.start_urls, *(DETAIL["sites"] if DETAIL else [])]}
        self.details, self.lists, self.fragments, self.labels = {}, set(), defaultdict(set), set()

    @classmethod
    def from_crawler(cls, crawler, *args, **arguments):
        spider = super().from_crawler(crawler, *args, **arguments)
        crawler.signals.connect(spider.finish, scrapy.signals.spider_idle)
        return spider

    def finish(self):
        if self.crawler.stats.get_value("limpet/drift"):
            raise CloseSpider("drift")

    def report(self, url, problem):
        self.logger.error("%s: %s", url, problem)
        self.crawler.stats.inc_value("limpet/drift")

    def start_requests(self):
        return [self.page_request(url, 1) for url in self.start_urls]

    async def start(self):
        for request in self.start_requests():
            yield request

    def page_request(self, url, count, seen=()):
        so_far = {"count": count, "seen": seen}
        return scrapy.Request(url, self.parse, errback=self.page_failed, cb_kwargs=so_far, dont_filter=True)

    def page_failed(self, failure):
        self.report(failure.request.url, failure.getErrorMessage())

    def read(self, page, response):
        if not isinstance(response, scrapy.http.TextResponse):
            self.report(response.url, "this is not a page")
            return None, []
        root = browser_tree(response)
        root.getroottree().docinfo.URL = response.url
        rows = read_page(page, root, lambda problem: self.report(response.url, problem))
        if not rows:
            self.report(response.url, "no records were found")
        return root, rows

    def parse(self, response, count, seen):
        root, rows = self.read(PAGE, response)
        self.lists.add(response.url.split("#")[0])
        own = [slot["name"] for slot in PAGE["slots"] if slot.get("scope") != "page"]
        keys = [hash(repr([values[name] for name in own])) for values, _ in rows]
        # Many sites give the last page for any later number. One more page tells that from a page that was missed.
        is_repeat, was_repeat = keys in seen, len(seen) > 1 and seen[-1] == seen[-2]
        asked = response.meta.get("redirect_urls", [response.url])[0]
        if rows and is_repeat and (count == 2 or keys != seen[-1]):
            return self.report(response.url, "this repeats an earlier page, so there may be more pages")
        if rows and is_repeat and was_repeat:
            return self.logger.info("%s repeats the last page", response.url)
        if was_repeat or (count > 1 and re.findall("[0-9]+", asked) != re.findall("[0-9]+", response.url)):
            self.report(response.url, "a page before this one may have been missed")
        # Equal values make a repeat only where one of them is the record's own address.
        is_linked = lambda values: any(str(values[name]).startswith("http") for name in own)
        known = set().union(*seen)
        fresh = [row for row, key in zip(rows, keys) if not (is_repeat or (key in known and is_linked(row[0])))]
        if len(fresh) < len(rows):
            self.logger.warning("%s: %s repeated records are left out", response.url, len(rows) - len(fresh))
        for address, fragment in (detail_link(values) for values, _ in fresh if DETAIL):
            self.fragments[address].update([fragment] if fragment else [])
        following = self.next_request(response, root, count, (*seen, keys)) if NEXT and rows else None
        yield from self.emit(response.url, fresh, following)

    def next_request(self, response, root, count, seen):
        url = response.url
        nodes = next((found for xpath in NEXT if (found := root.xpath(xpath))), [])
        controls = [node.getparent() if isinstance(node, str) else node for node in nodes]
        links = [link for control in controls for link in control.xpath("(ancestor-or-self::* | .//*)/@href")]
        href = links[0].strip() if links else ""
        address = not re.match("(?i)#|javascript:|$", href) and absolute(href, links[0].getparent()).split("#")[0]
        # What stood beside a working Next, such as a filter's "Show more", is no sign of more pages.
        signs = signs_of_more(url, root, self.lists) - {node.xpath("normalize-space()") for node in controls}
        # Previous is new on the second page, in whatever language.
        new_signs = {sign for sign in signs - self.labels if count > 2 or re.search(f"{ONWARD}| of ", sign)}
        self.labels |= signs
        was_closed, self.is_closed = self.is_closed, b"</html" in response.body.lower()
        number = controls[0].xpath("normalize-space()") if controls else ""
        if any(map(is_disabled, controls)):
            self.logger.info("%s is the last page", url)
        elif number.isdigit() and int(number) != count + 1:
            self.report(url, f"Next is the number {number} on page {count}, so pages may be missed")
        elif not address and was_closed and not self.is_closed:
            self.report(url, "the page is cut off, so there may be more pages")
        elif not address and any(map(is_scripted, controls)):
            self.report(url, "the next page has no address, and takes a browser to reach")
        elif not address and (count == 1 or new_signs or leads_onward(url, root)):
            self.report(url, "Next could not be found, so there may be more pages")
        elif not address or (address != url and address in self.lists and not leads_onward(url, root)):
            self.logger.info("%s is the last page", url)
        elif site_of(address) not in self.hosts:
            self.report(url, f"Next leads off the site, to {address}")
        elif not self.pages and count >= 100:
            self.report(url, "there are more than 100 pages. Set a limit with -a pages=N")
        elif self.pages and count >= int(self.pages):
            self.logger.warning("Stopped at the limit of %s pages", self.pages)
        else:
            return self.page_request(address, count + 1, seen)

    def emit(self, source, rows, following):
        """Yields rows until one needs its detail page, whose callback goes on from there."""
        for at, (values, statuses) in enumerate(rows):
            if DETAIL:
                address, fragment = detail_link(values)
                is_shared = fragment and len(self.fragments[address]) > 1
                if is_shared:
                    self.report(f"{address}#{fragment}", "other records lead to other parts of this page")
                elif address and address not in self.details:
                    if site_of(address) in self.hosts:
                        rest = {"address": address, "then": (source, rows[at:], following)}
                        yield scrapy.Request(address, self.parse_detail, errback=self.detail_failed, cb_kwargs=rest, dont_filter=True)
                        return
                    self.report(address, "this detail page is on another site")
                    self.details[address] = FAILED
                more, more_statuses = FAILED if is_shared else self.details.get(address, ({}, set()))
                values = {**values, **{slot["name"]: more.get(slot["name"]) for slot in DETAIL["slots"]}}
                statuses = statuses | more_statuses
            status = next((worst for worst in ("detail failed", "uncertain", "missing") if worst in statuses), "ok")
            yield {**values, **dict(zip(PROVENANCE, (source, status)))}
        if following:
            yield following

    def parse_detail(self, response, address, then):
        if response.url.split("#")[0] in self.lists:
            self.report(address, "this link leads back to the list")
            rows = []
        else:
            _, rows = self.read(DETAIL, response)
        columns = {
            slot["name"]: [values[slot["name"]] for values, _ in rows if values[slot["name"]] is not None]
            for slot in DETAIL["slots"]
        }
        statuses = set().union(*(statuses for _, statuses in rows)) if rows else {"detail failed"}
        self.details[address] = (columns if DETAIL["records"] else rows[0][0] if rows else {}, statuses)
        yield from self.emit(*then)

    def detail_failed(self, failure):
        self.page_failed(failure)
        self.details[failure.request.cb_kwargs["address"]] = FAILED
        yield from self.emit(*failure.request.cb_kwargs["then"])


if __name__ == "__main__":
    process = CrawlerProcess({"FEEDS": {"stdout:": {"format": "jsonlines"}}, "LOG_LEVEL": "WARNING"})
    crawler = process.create_crawler(LimpetSpider)
    process.crawl(crawler, start_urls=sys.argv[1:] or STARTS)
    process.start()
    sys.exit(crawler.stats.get_value("finish_reason") != "finished" or bool(crawler.stats.get_value("log_count/ERROR")))
`;
