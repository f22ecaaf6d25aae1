"""The analyzer: what each outlet carried, left out and loaded, as counts from which scores are summed."""

from collections.abc import Sequence

from audit_graph.records import Claim, Dossier, OutletCounts, Span


def count_outlets(dossier: Dossier, claims: Sequence[Claim], spans: Sequence[Span]) -> list[OutletCounts]:
    return [_count(outlet, dossier, claims, spans) for outlet in sorted({s.outlet for s in dossier.sources})]


def _count(outlet: str, dossier: Dossier, claims: Sequence[Claim], spans: Sequence[Span]) -> OutletCounts:
    articles = [source for source in dossier.sources if source.outlet == outlet]
    others_voices = {source.voice for source in dossier.sources if source.outlet != outlet}
    made = [claim for claim in claims if any(s.source.outlet == outlet for s in claim.sentences)]
    return OutletCounts(
        outlet=outlet,
        articles=len(articles),
        reprinted=sum(article.voice in others_voices for article in articles),
        sentences=sum(sentence.source.outlet == outlet for sentence in dossier.sentences),
        loaded=len({s.sentence for s in spans if s.sentence.source.outlet == outlet and not s.quoted}),
        claims=len(made),
        corroborated=sum(claim.voices > 1 for claim in made),
        omitted=sum(claim.voices > 1 for claim in claims if claim not in made),
    )
