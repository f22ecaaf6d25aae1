"""The extractor: a story's claims, each with the sentences that really make it, and who said it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import chain, compress

from audit_graph.agents.disagreements import MOST_SHOWN, find_disagreements
from audit_graph.engines.engine import Engine
from audit_graph.faithfulness import missing_particular, unfaithful, unsupported
from audit_graph.ports import Encoder, Entailment
from audit_graph.records import Claim, Disagreement, Dossier
from audit_graph.text.clauses import main_clause, split_report
from audit_graph.text.comparison import coverage
from audit_graph.text.numbers import values
from audit_graph.text.rhetoric import own_slant
from audit_graph.text.standalone import FEWEST_WORDS, is_timeless_report, is_whole_clause, stands_alone, tidy
from audit_graph.text.worth import worth_checking
from audit_graph.thresholds import Thresholds

PARTS = 3  # tried for each claim that one voice alone makes
SHARED = 0.6  # the least share of a part's content words that the whole must have


def extract_claims(
    dossier: Dossier, engine: Engine, entailment: Entailment, limits: Thresholds
) -> list[Claim]:
    """The main claim, then the others from the most worth checking."""
    language, withheld = dossier.language, dossier.protected_names.appear_in
    proposals = engine.claims(dossier, limits.max_claims)[: limits.max_claims]
    proposed = [
        Claim(proposal.text, tuple(s for s in dossier.cited(proposal.sentences) if not withheld(s.text)))
        for proposal in proposals
    ]
    borne_out = _borne_out(proposed, dossier, entailment, limits)
    for claim, proposal in zip(proposed, proposals, strict=True):
        if claim.sentences and proposal.context and not borne_out[claim].sentences:
            alone = Claim(claim.text, claim.sentences[:1], context=dossier.cited(proposal.context))
            cited = [quote.quote for quote in alone.statement.citations]
            if not unsupported(claim.text, cited, language, entailment, limits.entailment):
                borne_out[claim] = alone
    parts = {
        claim: _parts(claim, dossier, is_main=claim is proposed[0])
        for claim in proposed
        if claim.voices > borne_out[claim].voices == 1 and not borne_out[claim].context
    }
    borne_out |= _borne_out([*chain(*parts.values())], dossier, entailment, limits)
    claims: dict[str, Claim] = {}
    for claim in proposed:
        untold = [borne_out[part] for part in parts.get(claim, ()) if part.text not in claims]
        for kept in _to_check(borne_out[claim], untold, dossier):
            claims.setdefault(kept.text, _with_speaker(kept, dossier))
    main, others = list(claims.values())[:1], list(claims.values())[1:]
    return main + sorted(others, key=lambda claim: -worth_checking(claim.checked, language))


def extract_disagreements(
    dossier: Dossier, engine: Engine, encoder: Encoder, entailment: Entailment, limits: Thresholds
) -> list[Disagreement]:
    """Those that the rules find, then the engine's, if the entailment model finds a contradiction too."""
    found = find_disagreements(dossier, encoder)
    known = {side.sentence for sides in found for side in sides}
    new = [
        s
        for s in dict.fromkeys(engine.disagreements(dossier))
        if known.isdisjoint(side.sentence for side in s)
    ]
    inferences = entailment.infer([(ours.sentence.text, theirs.sentence.text) for ours, theirs in new])
    return [*found, *compress(new, (i.contradicts >= limits.entailment for i in inferences))][:MOST_SHOWN]


def _parts(claim: Claim, dossier: Dossier, is_main: bool) -> list[Claim]:
    """Outlets seldom agree on a whole sentence. They may on its main clause, a shorter one, or a headline."""
    language = dossier.language
    theirs = [
        main_clause(text, language)
        for sentence in claim.sentences[1:]
        if not sentence.in_quotation
        and stands_alone(text := tidy(sentence.text, language), False, dossier.known_names, language)
    ]
    titles = (tidy(s.source.title, language) for s in claim.sentences if is_main and s.source.title)
    headlines = [
        f"{title.removesuffix('.')}."
        for title in titles
        if is_timeless_report(title, language) and len(title.split()) >= FEWEST_WORDS
    ]
    return [
        Claim(text, claim.sentences)
        for text in dict.fromkeys([main_clause(claim.text, language), *theirs, *headlines])
        if len(text) < len(claim.text)
        and coverage(text, claim.text, language) >= SHARED
        and not own_slant(text, language)
        and not missing_particular(text, claim.text, language)
    ][:PARTS]


def _to_check(whole: Claim, parts: Sequence[Claim], dossier: Dossier) -> list[Claim]:
    """A corroborated part stands for the whole, or beside it if it leaves a figure out."""
    for part in parts:
        if part.voices > 1 and part.sentences[0] == whole.sentences[0]:
            kept, claimed = (values(c.text, dossier.language) for c in (part, whole))
            return [replace(part, whole=whole)] + [whole] * (kept < claimed)
    return [whole] if whole.sentences else []


def _borne_out(
    claims: Sequence[Claim], dossier: Dossier, entailment: Entailment, limits: Thresholds
) -> dict[Claim, Claim]:
    """Each claim, with only those of its sentences that do say it."""
    pairs = list(dict.fromkeys((s.text, claim.text) for claim in claims for s in claim.sentences))
    faults = dict(zip(pairs, unfaithful(pairs, dossier.language, entailment, limits.entailment), strict=True))
    return {
        claim: replace(claim, sentences=tuple(s for s in claim.sentences if not faults[s.text, claim.text]))
        for claim in claims
    }


def _with_speaker(claim: Claim, dossier: Dossier) -> Claim:
    if not (report := split_report(claim.text, dossier.language)):
        return claim
    is_clear = is_whole_clause(report.said, dossier.known_names, dossier.language)
    return replace(claim, speaker=report.speaker, said=report.said if is_clear else None)
