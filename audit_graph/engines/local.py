"""The engine that needs no LLM. It picks and trims the outlets' sentences, and writes none of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

from audit_graph.engines.engine import ProposedSpan
from audit_graph.engines.selection import select_claims
from audit_graph.ports import Encoder, Entailment, Inference
from audit_graph.records import Claim, Dossier, Proposal
from audit_graph.text.language import Language
from audit_graph.text.names import name_words, names
from audit_graph.text.rhetoric import slanted_phrases
from audit_graph.text.standalone import is_timeless_report, tidy
from audit_graph.text.words import words

# A headline less like the lead than this is about something else.
HEADLINE_SIMILARITY = 0.45


@dataclass
class LocalEngine:
    encoder: Encoder
    entailment: Entailment
    name: str = "local"

    def claims(self, dossier: Dossier, limit: int) -> list[Proposal]:
        return select_claims(dossier, self.encoder, limit)

    def queries(self, claim: str, language: Language) -> list[str]:
        # Without its figures, a query finds the passage that gives other ones as readily.
        return [
            " ".join(word for word in words(claim) if word.isalpha() and word not in language.function_words)
        ]

    def read(self, claim: str, passages: Sequence[str]) -> list[Inference]:
        return self.entailment.infer([(passage, claim) for passage in passages])

    def spans(self, dossier: Dossier) -> list[ProposedSpan]:
        return [
            ProposedSpan(sentence.number, phrase[0], kind)
            for sentence in dossier.sentences
            for phrase, kind in slanted_phrases(sentence.text, dossier.language)
        ]

    def headlines(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        """The outlets' own, those nearest to the main claim first; failing those, the main claim itself."""
        language, main = dossier.language, claims[0]
        titles = [Proposal(tidy(s.text, language), (s.number,)) for s in dossier.sentences if not s.position]
        titles = [title for title in titles if is_timeless_report(title.text, language)]
        vectors = self.encoder.encode([main.text, *(title.text for title in titles)])
        stems = language.stems(main.text)
        ranked = []
        for title, similarity in zip(titles, vectors[1:] @ vectors[0], strict=True):
            own = language.stems(title.text)
            score = (similarity + len(own & stems) / max(1, len(own))) / 2
            if score >= HEADLINE_SIMILARITY:
                ranked.append((-round(float(score), 3), title.sentences, title))
        fallback = Proposal(main.text.removesuffix("."), (main.sentences[0].number,))
        return [*(title for *_, title in sorted(ranked)), fallback]

    def body(self, dossier: Dossier, claims: Sequence[Claim]) -> list[Proposal]:
        """The main claim, then the rest in their outlets' order, if their people have been introduced."""
        language = dossier.language
        full_names = [
            name_words(name[0], language)
            for sentence in dossier.sentences
            if sentence.position
            for name in names(sentence.text, language)
        ]
        first, *rest = claims
        rest.sort(
            key=lambda claim: (
                claim.sentences[0].source != first.sentences[0].source,
                claim.sentences[0].number,
            )
        )
        body: list[Proposal] = []
        introduced: set[str] = set()
        for claim in [first, *rest]:
            mentions = [name_words(name[0], language) for name in names(claim.text, language)]
            opener = next(iter(names(claim.text, language)), None)
            is_short_form = (
                opener is not None
                and opener.start() == 0
                and not language.openers.match(claim.text)
                and any(mentions[0] < full for full in full_names)
            )
            if not is_short_form or mentions[0] <= introduced or not body:
                body.append(Proposal(claim.text, tuple(sentence.number for sentence in claim.sentences)))
                introduced.update(*mentions)
        return body
