"""The spider's methods. The exporter adds `name`, `start_urls`, `custom_settings` and these attributes:

- `tree` parses a response.
- `records` is the XPath of its records.
- `doubts` has XPaths, each under its reason, of what is left out and reported. `$records` stands for the records.
- `fields` makes a row of a record, and `columns` names the two that follow: its source and its status.
"""

import sys
from urllib.parse import urljoin, urlsplit

import scrapy
from scrapy.crawler import CrawlerProcess

from .fields import value_at


class SameSite:
    def process_request(self, request, spider=None):
        urls = [request.url, *request.meta.get("redirect_urls", [])]
        if len({urlsplit(url.replace("//www.", "//", 1)).netloc for url in urls}) > 1:
            raise scrapy.exceptions.IgnoreRequest(f"it redirects off the site, to {request.url}")


class PageReader(scrapy.Spider):
    def start_requests(self):
        self.crawler.signals.connect(self.finish, scrapy.signals.spider_idle)
        for url in [self.url] if hasattr(self, "url") else self.start_urls:
            yield scrapy.Request(url, errback=lambda error: self.report(error.request, error.value), dont_filter=True)

    async def start(self):  # What Scrapy 2.13 and later call instead.
        for request in self.start_requests():
            yield request

    def parse(self, response):
        root = self.tree(response)
        root.getroottree().docinfo.URL = urljoin(response.url, root.xpath("normalize-space(//base/@href)"))
        if not (records := root.xpath(self.records)):
            self.report(response, "no records were found")
        every, left = frozenset(records), set()
        for why, xpath in self.doubts.items():
            for node in root.xpath(xpath, records=records, namespaces={"re": "http://exslt.org/regular-expressions"}):
                self.report(response, f"left out {why}: {value_at(node)[:60]!r}")
                left.add(node)
        for record in (record for record in records if record not in left):
            row, statuses = dict.fromkeys(self.fields), []
            for name, field in self.fields.items():
                try:
                    row[name] = field(record, every)
                except (LookupError, ValueError) as doubt:
                    self.report(response, f"{name!r} {doubt}")
                    statuses.append("missing" if isinstance(doubt, LookupError) else "uncertain")
            if statuses.count("missing") <= len(row) / 2:  # Otherwise this is another kind of page, or no record.
                yield {**row, **dict(zip(self.columns, (response.url, max(statuses, default="ok"))))}

    def report(self, page, problem):
        self.logger.error("%s: %s", page.url, problem)
        self.crawler.stats.inc_value("limpet/drift")

    def finish(self):
        if any(map(self.crawler.stats.get_value, ("limpet/drift", "log_count/ERROR"))):
            raise scrapy.exceptions.CloseSpider("drift")


def main(spider):
    process = CrawlerProcess({"FEEDS": {"stdout:": {"format": "jsonlines"}}, "LOG_LEVEL": "WARNING"})
    crawler = process.create_crawler(spider)
    process.crawl(crawler, start_urls=sys.argv[1:] or crawler.spidercls.start_urls)
    process.start()
    sys.exit(crawler.stats.get_value("finish_reason") != "finished")
