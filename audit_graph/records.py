"""What the agents hand each other, from the Dossier that goes in to the Case that holds their work."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property
from typing import Literal

from audit_graph.published import Evidence, FramingKind, Quote, Record, Ruling, Turn, Verdict
from audit_graph.results import Audit, Omission, OutletCounts
from audit_graph.text.language import Language
from audit_graph.text.names import in_mid_sentence, names
from audit_graph.text.protected import ProtectedNames
from audit_graph.text.quotations import leaves_open
from audit_graph.text.sentences import split_article, split_sentences
from audit_graph.voices import count_voices

Trust = Literal["high", "low", "unknown"]


class Source(Record):
    """One outlet's article."""

    url: str
    outlet: str
    title: str | None
    text: str
    voice: str
    day: date


@dataclass(frozen=True, eq=False)
class Sentence:
    number: int  # engines point at sentences by it
    source: Source
    text: str
    position: int  # 0 is the headline, 1 the lead
    in_quotation: bool  # an earlier sentence opened one

    @property
    def quote(self) -> Quote:
        return Quote(url=self.source.url, quote=self.text)


@dataclass(frozen=True)
class Dossier:
    """A story as of a day: its news articles, oldest first."""

    day: date
    language: Language
    sources: tuple[Source, ...]
    category: str | None = None
    place: str | None = None
    story_id: str | None = None

    @cached_property
    def sentences(self) -> list[Sentence]:
        sentences: list[Sentence] = []
        for source in self.sources:
            if source.title:
                sentences.append(Sentence(len(sentences), source, source.title, 0, False))
            in_quotation = False
            for position, text in enumerate(split_article(source.title, source.text, self.language), start=1):
                sentences.append(Sentence(len(sentences), source, text, position, in_quotation))
                in_quotation = leaves_open(text, in_quotation)
        return sentences

    @cached_property
    def protected_names(self) -> ProtectedNames:
        told = []
        for source in self.sources:
            # In title case every word of a headline looks like a name.
            small = (word for word in (source.title or "").split() if word.islower())
            if source.title and not all(map(self.language.is_function_word, small)):
                told.append(source.title)
            told += split_sentences(source.text, self.language)
        return ProtectedNames(told, self.language)

    @cached_property
    def known_names(self) -> set[str]:
        """Words seen capitalised in mid-sentence, which are names at the start of one too."""
        return {
            word
            for sentence in self.sentences
            if sentence.position
            for name in names(sentence.text, self.language)
            for word in name[0].split()[0 if name.start() > 1 or " " in name[0] else 1 :]
            if not self.language.speech.fullmatch(word) and not self.language.is_function_word(word)
        }

    def before(self, sentence: Sentence) -> list[Sentence]:
        """What its own article tells before it, from the lead on."""
        return self.sentences[sentence.number - sentence.position + 1 : sentence.number]

    def cited(self, numbers: Iterable[int]) -> tuple[Sentence, ...]:
        """The sentences that an engine pointed at. A number that points at nothing is ignored."""
        return tuple(self.sentences[n] for n in dict.fromkeys(numbers) if 0 <= n < len(self.sentences))


def voices_of(sources: Iterable[Source]) -> int:
    return count_voices((source.outlet, source.voice) for source in sources)


@dataclass(frozen=True)
class Proposal:
    """An engine's words, and the numbers of the sentences that it says they rest on, the closest first."""

    text: str
    sentences: tuple[int, ...]
    left_out: str | None = None  # why the engine would not have it in the article
    context: tuple[int, ...] = ()  # sentences that tell who its first one's "he" or "the minister" is


@dataclass(frozen=True)
class Claim:
    text: str
    sentences: tuple[Sentence, ...]
    speaker: str | None = None  # whom the outlets quote for it
    said: str | None = None  # what the speaker holds, if that can be understood alone
    whole: "Claim | None" = None  # the longer claim that this is the corroborated part of
    context: tuple[Sentence, ...] = ()  # what its only sentence needs beside it to make it

    @property
    def checked(self) -> str:
        """That someone said it is shown by the citations. Evidence is sought on whether it holds."""
        return self.said or self.text

    @property
    def voices(self) -> int:
        return voices_of(sentence.source for sentence in self.sentences)

    @property
    def statement(self) -> "Statement":
        citations = tuple(sentence.quote for sentence in (*self.sentences, *self.context))
        return Statement(self.text, citations, self.sentences[0].source.outlet)


@dataclass(frozen=True)
class Side:
    sentence: Sentence
    detail: str  # the figure, day, name or outcome, verbatim


Disagreement = tuple[Side, Side]


@dataclass(frozen=True)
class Passage:
    """A piece of a trusted document."""

    url: str
    source: str
    day: date
    trust: Trust
    text: str


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    contested: bool = False
    confidence: float = 0.0
    search_more: bool = False
    queries: tuple[str, ...] = ()
    evidence: tuple[Evidence, ...] = ()  # what the verdict rests on, the strongest first
    found: tuple[Passage, ...] = ()  # all that was given or found, in that order
    stances: tuple[tuple[str, Literal["supports", "contradicts"]], ...] = ()  # of those texts, either way
    chance: float = 0.0  # what the confidence would be if all the evidence were trusted
    is_refuted: bool = False  # on a plain ground, by someone who is no party to the claim
    debate: tuple[Turn, ...] = ()

    @property
    def is_doubted(self) -> bool:
        """Whether there is evidence on both sides, or one of two models ended by finding some against."""
        return self.contested or any(turn.verdict == "contradicted" for turn in self.debate[-2:])

    @property
    def withheld(self) -> "Finding":
        """The same work, with no verdict drawn from it."""
        return replace(self, verdict="insufficient", evidence=())


@dataclass(frozen=True)
class Span:
    sentence: Sentence
    text: str
    kind: FramingKind
    quoted: bool  # someone else's words, for which the outlet is not blamed


@dataclass(frozen=True)
class Judgement:
    claim: Claim
    finding: Finding
    ruling: Ruling
    is_answered: bool = False  # contradicted surely enough to print that a source says otherwise
    objection: str | None = None  # why the engine asked for more caution than the rules did


@dataclass(frozen=True)
class Statement:
    """Words to publish, what they cite, and who they are attributed to."""

    text: str
    citations: tuple[Quote, ...]
    by: str

    @property
    def clause(self) -> str:
        """The text less its full stop. That of an abbreviation, as in "U.S.", stays."""
        if self.text[-2:] in ('."', ".”", ".»"):
            return self.text[:-2] + self.text[-1]
        last_word = self.text.rpartition(" ")[2]
        return (
            self.text
            if last_word.count(".") > 1 and not last_word[0].isdigit()
            else self.text.removesuffix(".")
        )


@dataclass(frozen=True)
class Line:
    """A sentence of the article: statements set in one of the language's templates."""

    form: Literal["plain", "attributed", "reported", "alleged", "differ", "otherwise"]
    statements: tuple[Statement, ...]

    def text(self, language: Language) -> str:
        first, templates = self.statements[0], language.templates
        if self.form == "plain":
            return first.text
        if self.form == "differ":
            return templates["differ"].format("; ".join(map(templates["side"].format, self.statements)))
        if self.form == "alleged":
            return templates["alleged"].format(first, in_mid_sentence(first.text, language))
        return templates[self.form].format(*self.statements)

    @property
    def only_quotes(self) -> bool:
        return self.form in ("differ", "otherwise")

    @property
    def citations(self) -> list[Quote]:
        return [quote for statement in self.statements for quote in statement.citations]


@dataclass(frozen=True)
class Draft:
    headlines: tuple[Line, ...] = ()  # the best first
    body: tuple[Line, ...] = ()
    omissions: tuple[Omission, ...] = ()


@dataclass(frozen=True)
class Case:
    """The graph's state. Each field has one writer, so parallel agents never collide."""

    dossier: Dossier
    claims: Sequence[Claim] = ()
    disagreements: Sequence[Disagreement] = ()
    unused: Sequence[Omission] = ()  # what the engine did not read, or got wrong, when it drew the claims
    findings: Sequence[Finding] = ()  # one per claim
    spans: Sequence[Span] = ()
    judgements: Sequence[Judgement] = ()
    outlets: Sequence[OutletCounts] = ()
    draft: Draft = Draft()
    audit: Audit | None = None
