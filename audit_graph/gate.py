"""The gate: what may be published. It trusts no engine, and gives a reason for all that it stops."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace

from audit_graph.faithfulness import unfaithful
from audit_graph.ports import Entailment
from audit_graph.records import Dossier, Draft, Judgement, Line, Omission, Statement
from audit_graph.text.rhetoric import accuses, own_slant
from audit_graph.text.words import containment, shingles
from audit_graph.thresholds import Thresholds

QUOTING_FORMS = ("differ", "otherwise")


@dataclass(frozen=True)
class Passed:
    headline: Line | None
    body: list[Line]
    omissions: list[Omission]
    held: str | None


class Gate:
    def __init__(
        self, dossier: Dossier, judgements: Sequence[Judgement], entailment: Entailment, limits: Thresholds
    ) -> None:
        self.dossier, self.language, self.entailment, self.limits = (
            dossier,
            dossier.language,
            entailment,
            limits,
        )
        self.voice_of = {source.url: source.voice for source in dossier.sources}
        self.citable = {(s.source.url, s.text) for s in dossier.sentences}
        self.citable |= {(e.url, e.quote) for j in judgements for e in j.finding.evidence}
        self.contradicted = {
            sentence.quote for j in judgements if j.is_answered for sentence in j.claim.sentences
        }

    def review(self, draft: Draft) -> Passed:
        omissions: list[Omission] = []
        body: list[Line] = []
        copied: Counter[str] = Counter()
        lost_lead = False
        for line in map(self._attribute, draft.body):
            fault = self._fault(line) or self._excess(line, body, copied)
            if fault:
                lost_lead = lost_lead or not body
                omissions.append(Omission(text=line.text(self.language), reason=fault))
            else:
                body.append(line)
        headline = None
        # One that can stand as it is comes before one that needs attributing.
        for line in sorted(map(self._attribute, draft.headlines), key=lambda line: line.form != "plain"):
            if not (fault := self._fault(line)):
                headline = line
                break
            omissions.append(Omission(text=line.text(self.language), reason=fault))
        return Passed(headline, body, omissions, self._held(headline, body, lost_lead))

    def _attribute(self, line: Line) -> Line:
        """The one repair: an accusation is put in the mouth of the outlet that made it."""
        needs_it = line.form == "plain" and accuses(line.statements[0].text, self.language)
        return replace(line, form="attributed") if needs_it else line

    def _fault(self, line: Line) -> str | None:
        if not all(s.citations for s in line.statements) or any(
            (quote.url, quote.quote) not in self.citable for quote in line.citations
        ):
            return "it does not cite a sentence of the story or its evidence"
        shown = [*(s.text for s in line.statements), *(quote.quote for quote in line.citations)]
        if any(map(self.dossier.protected_names.appear_in, shown)):
            return "it may name a minor or a victim of a sexual offence"
        if line.form in QUOTING_FORMS:
            is_verbatim = all(s.text in s.citations[0].quote for s in line.statements)
            return None if is_verbatim else "its quotation is not in what it cites"
        return self._fault_in_our_voice(line.statements[0])

    def _fault_in_our_voice(self, statement: Statement) -> str | None:
        if self.contradicted.intersection(statement.citations):
            return "a trusted source says otherwise"
        if slant := own_slant(statement.text, self.language):
            return f"it has the outlet's loaded wording (“{slant[0]}”)"
        cited = [quote.quote for quote in statement.citations]
        # The first citation is the closest and mostly enough. A sentence may also join several.
        for premise in dict.fromkeys([cited[0], " ".join(cited)]):
            [fault] = unfaithful(
                [(premise, statement.text)], self.language, self.entailment, self.limits.entailment
            )
            if not fault:
                return None
        return fault

    def _excess(self, line: Line, body: list[Line], copied: Counter[str]) -> str | None:
        """Why there is no room for the line. If there is, what it copies is added to the count."""
        if line.form in QUOTING_FORMS:
            return None
        if len(body) >= self.limits.max_sentences:
            return "the article is long enough"
        text, closest = line.statements[0].text, line.citations[0]
        taken = round(len(text.split()) * containment(shingles(text), shingles(closest.quote)))
        voice = self.voice_of.get(closest.url, closest.url)
        if copied[voice] + taken > self.limits.max_words_per_voice:
            return "enough is copied from its source"
        copied[voice] += taken
        return None

    def _held(self, headline: Line | None, body: list[Line], lost_lead: bool) -> str | None:
        if lost_lead:
            return "its lead did not pass the gate"
        if len(body) < self.limits.min_sentences:
            return f"fewer than {self.limits.min_sentences} sentences could stand alone and pass the gate"
        return None if headline else "no headline passed the gate"
