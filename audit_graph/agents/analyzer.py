"""The analyzer: what each outlet carried, left out and loaded, as counts from which scores are summed."""

from collections import defaultdict
from collections.abc import Sequence

from audit_graph.records import Claim, Dossier, OutletCounts, Span, Stance
from audit_graph.text.names import proper_names, without_title
from audit_graph.text.rhetoric import praises
from audit_graph.text.words import has_run

SUBJECTS = 3
OPENING = 3  # sentences


def count_outlets(dossier: Dossier, claims: Sequence[Claim], spans: Sequence[Span]) -> list[OutletCounts]:
    subjects = _subjects(dossier)
    return [
        _count(outlet, dossier, claims, spans, subjects)
        for outlet in sorted({s.outlet for s in dossier.sources})
    ]


def _count(
    outlet: str, dossier: Dossier, claims: Sequence[Claim], spans: Sequence[Span], subjects: list[str]
) -> OutletCounts:
    articles = [source for source in dossier.sources if source.outlet == outlet]
    others_voices = {source.voice for source in dossier.sources if source.outlet != outlet}
    made = [claim for claim in claims if any(s.source.outlet == outlet for s in claim.sentences)]
    own = [span for span in spans if span.sentence.source.outlet == outlet and not span.quoted]
    named = [subject for subject in subjects if any(has_run(article.text, subject) for article in articles)]
    return OutletCounts(
        outlet=outlet,
        articles=len(articles),
        reprinted=sum(article.voice in others_voices for article in articles),
        sentences=sum(sentence.source.outlet == outlet for sentence in dossier.sentences),
        loaded=len({span.sentence for span in own}),
        claims=len(made),
        corroborated=sum(claim.voices > 1 for claim in made),
        omitted=sum(claim.voices > 1 for claim in claims if claim not in made),
        stances=tuple(_stance(subject, own, dossier) for subject in named),
    )


def _subjects(dossier: Dossier) -> list[str]:
    """The names with which most outlets open. "Nurse Ona Pell" counts for "Ona Pell", if that occurs too."""
    mentions = [
        (without_title(name[0], dossier.language), sentence.source.outlet)
        for sentence in dossier.sentences
        if 0 < sentence.position <= OPENING
        for name in proper_names(sentence.text, dossier.language)
        if (" " in name[0] or name[0].isupper()) and not dossier.protected_names.appear_in(name[0])
    ]
    runs = sorted({name for name, _ in mentions}, key=lambda name: (len(name), name))
    outlets = defaultdict(set)
    for name, outlet in mentions:
        outlets[next(run for run in runs if name.endswith(run))].add(outlet)
    return sorted(outlets, key=lambda name: -len(outlets[name]))[:SUBJECTS]


def _stance(subject: str, spans: Sequence[Span], dossier: Dossier) -> Stance:
    """A loaded word is taken to be aimed at a subject that its sentence names."""
    surname = subject.split()[-1]
    aimed = [span for span in spans if span.kind == "loaded" and has_run(span.sentence.text, surname)]
    tones = {praises(span.text, dossier.language) for span in aimed}
    # A sentence that praises one side and scorns the other does not tell which is which.
    return Stance(subject=subject, attacks=tones == {False}, defends=tones == {True})
