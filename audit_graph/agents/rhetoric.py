"""The rhetoric reviewer: slanted spans, with an outlet's own words told apart from those it quotes."""

from collections.abc import Iterable

from audit_graph.engines.engine import Engine, ProposedSpan
from audit_graph.records import Dossier, Span
from audit_graph.text.quotations import in_single_quotes
from audit_graph.text.rhetoric import is_reported


def review_rhetoric(dossier: Dossier, engine: Engine) -> list[Span]:
    return place_spans(dossier, engine.spans(dossier))


def place_spans(dossier: Dossier, proposals: Iterable[ProposedSpan]) -> list[Span]:
    """Those that are really in their sentences, each with whose words it is."""
    spans = []
    for proposed in dict.fromkeys(proposals):
        for sentence in dossier.cited([proposed.sentence]):
            offset = sentence.text.find(proposed.text)
            if proposed.text and offset >= 0:
                quoted = sentence.in_quotation or in_single_quotes(sentence.text, offset)
                quoted = quoted or is_reported(sentence.text, offset, dossier.language)
                spans.append(Span(sentence, proposed.text, proposed.kind, quoted))
    return spans
