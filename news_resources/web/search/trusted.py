"""Searches the edition's trusted domains, and reads what it finds."""

import re
from datetime import date
from itertools import chain, zip_longest

from audit_graph.records import Passage
from audit_graph.text.comparison import coverage
from audit_graph.text.language import language
from audit_graph.text.sentences import split_passages
from news_resources.db.connection import Db
from news_resources.db.web_evidence import keep_results, kept_results
from news_resources.digests import digest
from news_resources.editions.edition import Edition
from news_resources.editions.sources import TrustedSource
from news_resources.urls import is_web_url
from news_resources.web.search.services import Service

# Google ignores the words past the 32nd, and each domain takes two.
DOMAINS_AT_ONCE, QUERY_WORDS = 6, 20
PAGES, PASSAGES = 4, 5  # for each query
# No quotation mark, colon, "!" or leading "-" gets through: a claim's text is never an operator.
_WORD = re.compile(r"\w+(?:[.,]\d+)*")


class WebSearch:
    def __init__(self, db: Db, edition: Edition, service: Service) -> None:
        self.db, self.edition, self.service = db, edition, service
        self.language = language(edition.language)
        self.domains = sorted({source.domain for source in edition.trusted})

    def covers(self, day: date) -> bool:
        return bool(self.domains)

    def search(self, query: str, until: date) -> list[Passage]:
        from news_resources.web.search.pages import read_pages

        starts = range(0, len(self.domains), DOMAINS_AT_ONCE)
        results = [self._find(query, self.domains[at : at + DOMAINS_AT_ONCE], until) for at in starts]
        addresses = list(dict.fromkeys(filter(None, chain(*zip_longest(*results)))))
        passages = [
            Passage(page.url, source.name, page.day, source.trust, text)
            for page in read_pages(self.db, self.edition, addresses[:PAGES])
            # A redirect may have left the trusted domains.
            if page.day <= until and (source := self._source_of(page.url))
            for text in split_passages(page.text or "", self.language)
        ]
        return sorted(passages, key=lambda passage: -coverage(query, passage.text, self.language))[:PASSAGES]

    def try_service(self) -> list[str]:
        """What the service finds now for a query of the usual form, which it may refuse to some accounts."""
        asked = self._asked(self.edition.name, self.domains[:DOMAINS_AT_ONCE])
        found = filter(is_web_url, self.service.find(asked, self.language.code, self.edition.today()))
        return [url for url in found if self._source_of(url)]

    def _asked(self, query: str, domains: list[str]) -> str:
        words = [word for word in _WORD.findall(query.lower()) if not self.language.is_function_word(word)]
        sites = " OR ".join(f"site:{domain}" for domain in domains)
        return f"{' '.join(words[:QUERY_WORDS])} ({sites})"

    def _find(self, query: str, domains: list[str], until: date) -> list[str]:
        asked = self._asked(query, domains)
        request = digest(self.service.name, asked, until)
        if (urls := kept_results(self.db, request)) is None:
            urls = list(filter(is_web_url, self.service.find(asked, self.language.code, until)))
            keep_results(self.db, request, urls)
        # Services take `site:` as a hint.
        return [url for url in urls if self._source_of(url)]

    def _source_of(self, url: str) -> TrustedSource | None:
        is_audited = any(outlet.holds(url) for outlet in self.edition.outlets)
        return None if is_audited else self.edition.trusted_source_of(url)
