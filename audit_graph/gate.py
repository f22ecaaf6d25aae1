"""The gate: what may be published. It trusts no engine, and gives a reason for all that it stops."""

from collections import Counter
from dataclasses import dataclass

from audit_graph.attribution import as_headline, attribute, is_bare_accusation
from audit_graph.faithfulness import misreported
from audit_graph.ports import Entailment
from audit_graph.records import Case, Line, Statement
from audit_graph.results import Omission
from audit_graph.text.names import name_words, proper_names
from audit_graph.text.references import has_stranger, picks_up
from audit_graph.text.rhetoric import own_slant
from audit_graph.text.words import containment, has_run, shingles
from audit_graph.thresholds import Thresholds


@dataclass(frozen=True)
class Passed:
    headline: Line | None
    body: list[Line]
    omissions: list[Omission]
    held: str | None
    faults: dict[Statement, str]  # of each line that was stopped


class Gate:
    def __init__(self, case: Case, entailment: Entailment, limits: Thresholds) -> None:
        self.case, self.entailment, self.limits = case, entailment, limits
        self.dossier, self.language = case.dossier, case.dossier.language
        self.sources = {source.url: source for source in self.dossier.sources}
        self.citable = {(s.source.url, s.text) for s in self.dossier.sentences}
        self.citable |= {(e.url, e.quote) for j in case.judgements for e in j.finding.evidence}
        self.contradicted = {s.quote for j in case.judgements if j.is_answered for s in j.claim.sentences}
        self.omissions = list(case.draft.omissions)
        self.faults: dict[Statement, str] = {}

    def review(self) -> Passed:
        body: list[Line] = []
        copied: Counter[str] = Counter()
        for line in self.case.draft.body:
            fault = self._fault(line) or self._left_hanging(line, body) or self._excess(line, body, copied)
            if not self._is_stopped(line, fault):
                body.append(line)
        headlines = (as_headline(line, self.dossier) for line in self.case.draft.headlines)
        headline = next((line for line in headlines if not self._is_stopped(line, self._fault(line))), None)
        attributed = list(attribute(body, self.dossier, self.case.judgements))
        return Passed(headline, attributed, self.omissions, self._held(headline, body), self.faults)

    def _is_stopped(self, line: Line, fault: str | None) -> bool:
        if fault:
            self.omissions.append(Omission(text=line.text(self.language), reason=fault))
            self.faults[line.statements[0]] = fault
        return bool(fault)

    def _fault(self, line: Line) -> str | None:
        if not all(s.citations for s in line.statements) or any(
            (quote.url, quote.quote) not in self.citable for quote in line.citations
        ):
            return "it does not cite a sentence of the story or its evidence"
        shown = [*(s.text for s in line.statements), *(quote.quote for quote in line.citations)]
        if any(map(self.dossier.protected_names.appear_in, shown)):
            return "it may name a minor or a victim of a sexual offence"
        if line.only_quotes:
            is_verbatim = all(s.text in s.citations[0].quote for s in line.statements)
            return None if is_verbatim else "its quotation is not in what it cites"
        return self._fault_in_our_voice(line.statements[0])

    def _fault_in_our_voice(self, statement: Statement) -> str | None:
        if self.contradicted.intersection(statement.citations):
            return "a trusted source says otherwise"
        if slant := own_slant(statement.text, self.language) or self._reviewed_slant(statement):
            return f"it has the outlet's loaded wording (“{slant[0]}”)"
        if is_bare_accusation(statement, self.dossier):
            return "it is one outlet's own accusation, for which it cites no one"
        cited = [quote.quote for quote in statement.citations]
        return misreported(statement.text, cited, self.language, self.entailment, self.limits.entailment)

    def _reviewed_slant(self, statement: Statement) -> list[str]:
        """What the rhetoric reviewer marked in the sentences cited, and the statement repeats."""
        return [
            span.text
            for span in self.case.spans
            if not span.quoted and span.sentence.quote in statement.citations
            if has_run(statement.text, span.text) or has_run(span.text, statement.text)
        ]

    def _left_hanging(self, line: Line, body: list[Line]) -> str | None:
        if line.only_quotes or not body:
            return None
        stopped = " ".join(statement.text for statement in self.faults)
        told = " ".join(earlier.statements[0].text for earlier in body)
        text, language = line.statements[0].text, self.language
        people = [name_words(name[0], language) for name in proper_names(stopped, language)]
        leans = picks_up(text, stopped, told, language) or has_stranger(text, told, people, language)
        return "it leans on a sentence that was dropped" if leans else None

    def _excess(self, line: Line, body: list[Line], copied: Counter[str]) -> str | None:
        """Why there is no room for the line. If there is, what it copies is added to the count."""
        text, closest, limits = line.statements[0].text, line.citations[0], self.limits
        if line.only_quotes:
            return None
        if len(body) >= limits.max_sentences:
            return "the article is long enough"
        if not (source := self.sources.get(closest.url)):
            return None
        taken = round(len(text.split()) * containment(shingles(text), shingles(closest.quote)))
        share = limits.max_share_per_voice if len(body) >= limits.min_sentences else 1
        if copied[source.voice] + taken > min(limits.max_words_per_voice, share * len(source.text.split())):
            return "enough is copied from its source"
        copied[source.voice] += taken
        return None

    def _held(self, headline: Line | None, body: list[Line]) -> str | None:
        if self.case.draft.body and body[:1] != [self.case.draft.body[0]]:
            return "its lead did not pass the gate"
        if len(body) < self.limits.min_sentences:
            return f"fewer than {self.limits.min_sentences} sentences could stand alone and pass the gate"
        return None if headline else "no headline passed the gate"
