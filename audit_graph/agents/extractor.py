"""The extractor: a story's claims, each with the sentences that really make it."""

from audit_graph.engines.engine import Engine
from audit_graph.faithfulness import unfaithful
from audit_graph.ports import Entailment
from audit_graph.records import Claim, Dossier
from audit_graph.thresholds import Thresholds


def extract_claims(
    dossier: Dossier, engine: Engine, entailment: Entailment, limits: Thresholds
) -> list[Claim]:
    proposals = engine.claims(dossier, limits.max_claims)[: limits.max_claims]
    pairs = [
        (proposal.text, sentence)
        for proposal in proposals
        for sentence in dossier.cited(proposal.sentences)
        if not dossier.protected_names.appear_in(sentence.text)
    ]
    faults = unfaithful(
        [(s.text, text) for text, s in pairs], dossier.language, entailment, limits.entailment
    )
    borne_out = [pair for pair, fault in zip(pairs, faults, strict=True) if not fault]
    texts = dict.fromkeys(text for text, _ in borne_out)
    return [Claim(text, tuple(s for made, s in borne_out if made == text)) for text in texts]
