"""Sets what passed the gate, and the work behind it, in the published form."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from audit_graph.attribution import in_fitting_form, is_bare_accusation
from audit_graph.gate import Passed
from audit_graph.published import (
    Article,
    ConfidenceParts,
    Conflict,
    Framing,
    PublishedClaim,
    PublishedSentence,
    PublishedSource,
)
from audit_graph.records import Case, Claim, Dossier, Judgement, Line, voices_of
from audit_graph.results import Audit, Step
from audit_graph.text.garbled import Proofreader
from audit_graph.text.numbers import values
from audit_graph.text.rhetoric import own_slant
from audit_graph.thresholds import Thresholds
from audit_graph.timeliness import outdated

# More independent voices than this add no confidence.
ENOUGH_VOICES = 3
BRIEF = 70  # words that may be quoted from a source, however short it is


def compose_audit(
    case: Case, shown: Sequence[Judgement], passed: Passed, engine: str, limits: Thresholds
) -> Audit:
    """`shown` are the case's judgements as they may be published."""
    return Audit(
        article=_article(replace(case, judgements=shown), passed.headline, passed.body, engine, limits)
        if passed.headline and not passed.held
        else None,
        held=passed.held,
        omissions=list(dict.fromkeys([*case.unused, *passed.omissions])),
        outlets=list(case.outlets),
        queries=[query for finding in case.findings for query in finding.queries],
        steps=tuple(map(_step, case.judgements)),
    )


def _step(judgement: Judgement) -> Step:
    claim, finding = judgement.claim, judgement.finding
    return Step(
        claim=claim.text,
        checked=claim.checked,
        outlets=sorted({sentence.source.outlet for sentence in claim.sentences}),
        queries=list(finding.queries),
        found=len(finding.found),
        evidence=list(finding.evidence),
        debate=list(finding.debate),
        verdict=finding.verdict,
        confidence=finding.confidence,
        objection=judgement.objection,
        ruling=judgement.ruling,
    )


def _article(case: Case, headline: Line, body: Sequence[Line], engine: str, limits: Thresholds) -> Article:
    dossier, judgements = case.dossier, case.judgements
    language, withheld = dossier.language, dossier.protected_names.appear_in
    parts = _confidence_parts(dossier, judgements)
    return Article(
        day=dossier.day,
        title=headline.text(language).removesuffix("."),
        title_citations=headline.citations,
        language=language.code,
        category=dossier.category,
        place=dossier.place,
        confidence=round(0.5 * parts.voices + 0.3 * parts.corroboration + 0.2 * parts.evidence, 2),
        confidence_parts=parts,
        engine=engine,
        voices=voices_of(dossier.sources),
        sources=[
            PublishedSource(
                url=s.url, outlet=s.outlet, title=None if withheld(s.title or "") else s.title, voice=s.voice
            )
            for s in dossier.sources
        ],
        body=[
            PublishedSentence(
                text=line.text(language),
                citations=line.citations,
                part="disputed" if line.only_quotes else "report",
            )
            for line in body
        ],
        claims=[_claim(judgement, dossier) for judgement in _listed(case, body, limits)],
        conflicts=[Conflict(sides=[side.sentence.quote for side in sides]) for sides in case.disagreements],
        framing=list(
            dict.fromkeys(
                Framing(url=s.sentence.source.url, quote=s.text, kind=s.kind)
                for s in case.spans
                if not s.quoted and not withheld(s.text)
            )
        ),
    )


def _listed(case: Case, body: Sequence[Line], limits: Thresholds) -> Iterator[Judgement]:
    """What is reported or met evidence; of the rest, what is sound and does not complete a source's text."""
    dossier, language, main = case.dossier, case.dossier.language, case.judgements[0].claim
    proofreader = Proofreader((sentence.text for sentence in dossier.sentences), language)
    quoted = {quote for line in body for quote in line.citations}

    def is_wanted(claim: Claim) -> bool:
        source, is_alone = claim.sentences[0].source, claim.voices == 1
        is_stale = outdated(claim, main, dossier) and (is_alone or language.wishes.search(claim.text))
        taken = sum(len(q.quote.split()) for q in (*quoted, claim.sentences[0].quote) if q.url == source.url)
        is_excess = taken > max(BRIEF, limits.max_share_per_voice * len(source.text.split()))
        is_minor = is_alone and not values(claim.text, language)
        return not (is_stale or (is_excess and is_minor) or proofreader.finds_a_slip(claim.text))

    for judgement in case.judgements:
        claim = judgement.claim
        is_due = judgement.finding.evidence or claim.sentences[0].quote in quoted
        if (is_due or is_wanted(claim)) and not is_bare_accusation(claim.statement, dossier):
            quoted.update(claim.statement.citations)
            yield judgement


def _claim(judgement: Judgement, dossier: Dossier) -> PublishedClaim:
    claim, finding, language = judgement.claim, judgement.finding, dossier.language
    # The list of claims is published too, so it accuses no one in our voice either.
    line = Line("attributed" if own_slant(claim.text, language) else "plain", (claim.statement,))
    return PublishedClaim(
        text=in_fitting_form(line, dossier).text(language),
        verdict=finding.verdict,
        contested=finding.contested,
        ruling=judgement.ruling,
        confirmed=False,
        confidence=0 if finding.verdict == "insufficient" else finding.confidence,
        voices=claim.voices,
        citations=list(claim.statement.citations),
        evidence=[e for e in finding.evidence if not dossier.protected_names.appear_in(e.quote)],
        speaker=claim.speaker,
        said=claim.said,
        debate=list(finding.debate),
    )


def _confidence_parts(dossier: Dossier, judgements: Sequence[Judgement]) -> ConfidenceParts:
    kept = sum(j.ruling == "narrative_to_keep" for j in judgements)
    proven = sum(j.finding.confidence for j in judgements if j.finding.verdict == "supported")
    return ConfidenceParts(
        voices=round(min(voices_of(dossier.sources), ENOUGH_VOICES) / ENOUGH_VOICES, 2),
        corroboration=round(kept / len(judgements), 2),
        evidence=round(proven / len(judgements), 2),
    )
