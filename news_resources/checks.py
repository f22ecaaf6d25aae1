"""A claim that someone asks about, and the answer."""

import datetime
from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StrictInt, StrictStr, ValidationInfo

from audit_graph.agents.fact_checker import FactChecker, Inquiry
from audit_graph.agents.judge import rule
from audit_graph.published import Ruling, Verdict
from audit_graph.records import Finding, Passage, Trust
from audit_graph.text.asking.proposition import only_respelt, proposition
from audit_graph.text.language import language, language_codes, likeliest_language
from news_resources.dates import fitting_orders, parse_moment
from news_resources.digests import text_digest
from news_resources.editions.edition import Edition
from news_resources.urls import is_web_url, site_of

LONGEST_CLAIM, LONGEST_EVIDENCE, MOST_EVIDENCE = 2000, 100_000, 100


def _statement(text: str) -> str:
    if "\0" in text or not any(map(str.isalpha, text)):
        raise ValueError("must have words, and no NUL character")
    return " ".join(text.split())


def _known_language(tag: str) -> str:
    if (code := tag.strip().lower().replace("_", "-").partition("-")[0]) not in language_codes():
        raise ValueError(f"must be one of {', '.join(language_codes())}")
    return code


def _day(written: object, info: ValidationInfo) -> object:
    """A date in any spelling that leaves no doubt, if the edition is given as the context."""
    if not isinstance(written, str) or not isinstance(edition := info.context, Edition):
        return written
    orders = fitting_orders(written)
    if len(orders) > 1:
        raise ValueError(f"{written} could be day first or month first: write it as YYYY-MM-DD")
    as_written = edition.model_copy(update={"date_order": orders.pop()}) if orders else edition
    if not (moment := parse_moment(written, as_written)):
        raise ValueError(f"{written} is not a whole date")
    return moment.date()


class GivenEvidence(BaseModel):
    text: str = Field(max_length=LONGEST_EVIDENCE)
    url: str | None = None
    source: str | None = None
    trust: Trust | None = Field(default=None, description="If left out, the edition's sources decide.")

    def passage(self, edition: Edition, day: datetime.date) -> Passage:
        url, name = self.url or "", self.source or ""
        if is_web_url(url):
            listed, name = edition.trusted_source_of(url), name or site_of(url)
        else:
            listed = next(
                (source for source in edition.trusted if name in (source.name, source.domain)), None
            )
        trust = self.trust or (listed.trust if listed else "unknown")
        return Passage(url, listed.name if listed and not self.source else name, day, trust, self.text)


class CheckRequest(BaseModel):
    id: StrictStr | StrictInt | None = None
    claim: Annotated[str, Field(max_length=LONGEST_CLAIM), AfterValidator(_statement)]
    language: Annotated[str, AfterValidator(_known_language)] | None = None
    date: Annotated[datetime.date, BeforeValidator(_day)] | None = None
    evidence: Sequence[GivenEvidence] | None = Field(default=None, max_length=MOST_EVIDENCE)

    def proposition(self, edition: Edition) -> str:
        """All that the fact-checker is told of the claim: nothing of who asks, or of what they think."""
        return proposition(self.claim, self.language or likeliest_language(self.claim, edition.language))

    def inquiry(self, edition: Edition) -> Inquiry:
        claim, day = self.proposition(edition), self.date or edition.today()
        code = self.language or likeliest_language(claim, edition.language)
        given = None if self.evidence is None else tuple(e.passage(edition, day) for e in self.evidence)
        return Inquiry(claim, language(code), day, given)


class CheckedEvidence(BaseModel):
    url: str | None
    quote: str
    source: str | None
    day: datetime.date | None = Field(description="Of publication. Unknown for evidence that was given.")
    trust: Trust
    stance: Literal["supports", "contradicts", "neutral"]


class CheckResult(BaseModel):
    id: str | int
    claim: str = Field(description="The bare proposition that was checked, without the asker's opinion.")
    verdict: Verdict
    contested: bool
    ruling: Ruling
    confidence: float = Field(description="The chance that the verdict is right, lowered for lesser trust.")
    search_more: bool
    queries: list[str]
    evidence: list[CheckedEvidence] = Field(description="All that was given or found, in that order.")


def check(checker: FactChecker, edition: Edition, requests: Sequence[CheckRequest]) -> list[CheckResult]:
    """Raises ServiceFailed. The library must have been indexed."""
    inquiries = [request.inquiry(edition) for request in requests]
    answered = zip(requests, inquiries, checker.check(inquiries), strict=True)
    return [_result(request, inquiry, finding, edition) for request, inquiry, finding in answered]


def _result(request: CheckRequest, inquiry: Inquiry, finding: Finding, edition: Edition) -> CheckResult:
    # The checker got one spelling for all requests, and the asker gets their own back.
    is_bare = only_respelt(request.claim, inquiry.claim, inquiry.language.code)
    stances = dict(finding.stances) | {evidence.quote: evidence.stance for evidence in finding.evidence}
    return CheckResult(
        id=text_digest(inquiry.claim) if request.id is None else request.id,
        claim=request.claim if is_bare else inquiry.claim,
        verdict=finding.verdict,
        contested=finding.contested,
        ruling=rule(finding, edition.audit),
        confidence=finding.confidence,
        search_more=finding.search_more,
        queries=list(finding.queries),
        evidence=[
            CheckedEvidence(
                url=passage.url or None,
                quote=passage.text,
                source=passage.source or None,
                day=passage.day if request.evidence is None else None,
                trust=passage.trust,
                stance=stances.get(passage.text, "neutral"),
            )
            for passage in finding.found
        ],
    )
