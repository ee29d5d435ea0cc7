"""Detail pages. One is asked for at a time, which keeps the rows in page order."""

from collections import defaultdict
from urllib.parse import urldefrag

import scrapy

from .addresses import numbers_asked, site_of
from .spider import PageReader


def worst(statuses):
    return min(statuses, key=["detail failed", "uncertain", "missing", "ok"].index)


class Details(PageReader):
    """Adds to each row the fields that `detail_page` reads behind its `detail_link`."""

    def __init__(self, *args, **kwargs):
        super().__init__(*args, **kwargs)
        self.details, self.lists, self.fragments = {}, set(), defaultdict(set)

    def link_in(self, row):
        address = row[self.detail_link] or ""
        return urldefrag(address[0] if isinstance(address, list) else address)

    def parse(self, response, **so_far):
        rows = list(super().parse(response, **so_far))
        following = rows.pop() if rows and isinstance(rows[-1], scrapy.Request) else None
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
            values = {name: row[name] for name in self.fields}
            values.update((name, more.get(name)) for name in self.detail_page.fields)
            yield {**values, source: response.url, status: worst([row[status], more[status]])}
        if following:
            yield following

    def detail(self, response, address, rest):
        (asked, answered), status, rows = map(set, numbers_asked(response)), self.columns[1], []
        try:
            if urldefrag(response.url).url in self.lists or (answered - asked and asked - answered):
                raise ValueError(f"{address} leads back to the list, or to another item")
            rows = list(self.detail_page.from_crawler(self.crawler, self.name).parse(response))
        except (ValueError, AttributeError) as error:  # A response that is no page has no text.
            self.report(response, error)
        if rows and self.detail_page.records != "/*":
            columns = {name: [row[name] for row in rows if row[name] is not None] for name in rows[0]}
            rows = [{**columns, status: worst(columns[status])}]
        self.details[address] = rows[0] if rows else None
        yield from self.emit_from(*rest)

    def no_detail(self, failure):
        self.report(failure.request, failure.value)
        self.details[failure.request.cb_kwargs["address"]] = None
        yield from self.emit_from(*failure.request.cb_kwargs["rest"])
