"""The spider. A subclass gives it `name`, `start_urls` and `page`.

A page has a `tree` that parses it, `fields`, the XPath of its `records`, and one of all that looks `alike`, so that
no record is left out unseen.
"""

import sys
from urllib.parse import urljoin, urlsplit

import scrapy
from scrapy.crawler import CrawlerProcess


class SameSite:
    def process_request(self, request, spider=None):
        urls = [request.url, *request.meta.get("redirect_urls", [])]
        if len({urlsplit(url.replace("//www.", "//", 1)).netloc for url in urls}) > 1:
            raise scrapy.exceptions.IgnoreRequest(f"it redirects off the site, to {request.url}")


class LimpetSpider(scrapy.Spider):
    custom_settings = {"ROBOTSTXT_OBEY": True, "DOWNLOAD_DELAY": 1, "DOWNLOADER_MIDDLEWARES": {SameSite: 50}}
    url, columns = None, ("source", "status")

    def start_requests(self):
        self.crawler.signals.connect(self.finish, scrapy.signals.spider_idle)
        for url in [self.url] if self.url else self.start_urls:
            yield scrapy.Request(url, errback=lambda error: self.report(error.request, error.value), dont_filter=True)

    async def start(self):
        for request in self.start_requests():
            yield request

    def parse(self, response):
        return self.rows(response, **self.page)

    def rows(self, response, tree, fields, records="/*", alike="/*"):
        root = tree(response)
        root.getroottree().docinfo.URL = urljoin(response.url, root.xpath("normalize-space(//base/@href)"))
        every = frozenset(found := root.xpath(records))
        if (left := set(root.xpath(alike)) - every) or not found:
            self.report(response, f"{len(found)} records were found, and {len(left)} look-alikes are left out")
        for record in found:
            row, statuses = dict.fromkeys(fields), []
            for name, field in fields.items():
                try:
                    row[name] = field(record, every)
                except (LookupError, ValueError) as doubt:
                    self.report(response, f"{name!r} {doubt}")
                    statuses.append("missing" if isinstance(doubt, LookupError) else "uncertain")
            if statuses.count("missing") <= len(fields) / 2:  # Otherwise this is another kind of page, or no record.
                yield {**row, **dict(zip(self.columns, (response.url, max(statuses, default="ok"))))}

    def report(self, page, problem):
        self.logger.error("%s: %s", page.url, problem)
        self.crawler.stats.inc_value("limpet/drift")

    def finish(self):
        if self.crawler.stats.get_value("log_count/ERROR"):
            raise scrapy.exceptions.CloseSpider("drift")


def main(spider):
    process = CrawlerProcess({"FEEDS": {"stdout:": {"format": "jsonlines"}}, "LOG_LEVEL": "WARNING"})
    process.crawl(crawler := process.create_crawler(spider), start_urls=sys.argv[1:] or spider.start_urls)
    process.start()
    sys.exit(crawler.stats.get_value("finish_reason") != "finished")
