"""The analyzer: what each outlet carried, left out and loaded, as counts from which scores are summed."""

from collections import defaultdict
from collections.abc import Sequence

from audit_graph.engines.engine import Aim, Engine
from audit_graph.records import Case, Claim, Dossier, Source, voices_of
from audit_graph.results import OutletCounts, Stance
from audit_graph.text.comparison import coverage
from audit_graph.text.names import names, proper_names, without_title
from audit_graph.text.words import has_run

SUBJECTS = 3
OPENING = 3  # sentences
BRIEF = 5  # sentences: a report this short, or cut by a paywall, omits nothing
COVERED = 0.5  # of a claim's content words


def count_outlets(case: Case, engine: Engine) -> list[OutletCounts]:
    subjects, own = _subjects(case.dossier), [span for span in case.spans if not span.quoted]
    own = [span for span in own if not case.dossier.protected_names.appear_in(span.sentence.text)]
    aims = engine.aims(case.dossier, subjects, own) if subjects and own else []
    outlets = sorted({source.outlet for source in case.dossier.sources})
    return [_count(outlet, case, subjects, aims) for outlet in outlets]


def _count(outlet: str, case: Case, subjects: list[str], aims: Sequence[Aim]) -> OutletCounts:
    dossier, claims, spans = case.dossier, case.claims, case.spans
    articles = [source for source in dossier.sources if source.outlet == outlet]
    others_voices = {source.voice for source in dossier.sources if source.outlet != outlet}
    made = [claim for claim in claims if any(s.source.outlet == outlet for s in claim.sentences)]
    own = [span for span in spans if span.sentence.source.outlet == outlet and not span.quoted]
    named = [subject for subject in subjects if any(has_run(article.text, subject) for article in articles)]
    omissions = tuple(c.text for c in claims if c not in made and _is_omitted(c, articles, dossier))
    return OutletCounts(
        outlet=outlet,
        articles=len(articles),
        reprinted=sum(article.voice in others_voices for article in articles),
        sentences=sum(sentence.source.outlet == outlet for sentence in dossier.sentences),
        loaded=len({span.sentence for span in own}),
        claims=len(made),
        corroborated=sum(claim.voices > 1 for claim in made),
        omitted=len(omissions),
        omissions=omissions,
        stances=tuple(_stance(subject, outlet, aims) for subject in named),
    )


def _is_omitted(claim: Claim, articles: Sequence[Source], dossier: Dossier) -> bool:
    """Whether a full report lacks, in any words, what independent voices had told by its day."""
    sentences = [sentence.text for sentence in dossier.sentences if sentence.source in articles]
    known_by = (sentence.source for sentence in claim.sentences if sentence.source.day <= articles[-1].day)
    return (
        voices_of(known_by) > 1
        and len(sentences) > BRIEF
        and coverage(claim.text, " ".join(sentences), dossier.language) < COVERED
    )


def _subjects(dossier: Dossier) -> list[str]:
    """The names with which most outlets open. "Nurse Ona Pell" counts for "Ona Pell", if that occurs too."""
    places = _after_locatives(dossier)
    mentions = [
        (without_title(name[0], dossier.language), sentence.source.outlet)
        for sentence in dossier.sentences
        if 0 < sentence.position <= OPENING
        for name in proper_names(sentence.text, dossier.language)
        if (" " in name[0] or name[0].isupper()) and not dossier.protected_names.appear_in(name[0])
        if name[0] not in places
    ]
    runs = sorted({name for name, _ in mentions}, key=lambda name: (len(name), name))
    outlets = defaultdict(set)
    for name, outlet in mentions:
        outlets[next(run for run in runs if name.endswith(run))].add(outlet)
    return sorted(outlets, key=lambda name: -len(outlets[name]))[:SUBJECTS]


def _after_locatives(dossier: Dossier) -> set[str]:
    places = set()
    for sentence in dossier.sentences:
        starts = {link.end() + 1 for link in dossier.language.locatives.finditer(sentence.text)}
        places |= {name[0] for name in names(sentence.text, dossier.language) if name.start() in starts}
    return places


def _stance(subject: str, outlet: str, aims: Sequence[Aim]) -> Stance:
    aimed = [aim for aim in aims if aim.subject == subject and aim.span.sentence.source.outlet == outlet]
    tones = {aim.praises for aim in aimed}
    # A sentence that praises one side and scorns the other does not tell which is which.
    quote = aimed[0].span.sentence.text if len(tones) == 1 else None
    return Stance(subject=subject, attacks=tones == {False}, defends=tones == {True}, quote=quote)
