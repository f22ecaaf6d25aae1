"""How the local engine writes: one outlet's account as the thread, and what the others add to it."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from audit_graph.ports import Encoder
from audit_graph.records import Claim, Dossier, Proposal, Sentence
from audit_graph.text.language import Language
from audit_graph.text.names import name_words, named, names
from audit_graph.text.standalone import is_timeless_report, tidy, unnamed_subject
from audit_graph.text.words import words


class Nearness(NamedTuple):
    """Two texts are near if their vectors are, or if they share so many content words."""

    cosine: float
    words: int

    def to(self, anchor: str, texts: Sequence[str], language: Language, encoder: Encoder) -> list[bool]:
        vectors, stems = encoder.encode([anchor, *texts]), language.stems(anchor)
        return [
            vector @ vectors[0] >= self.cosine or len(stems & language.stems(text)) >= self.words
            for text, vector in zip(texts, vectors[1:], strict=True)
        ]


SAME_EVENT = Nearness(cosine=0.6, words=5)  # between two articles' openings
ON_TOPIC = Nearness(cosine=0.35, words=2)  # between a sentence and the headline and lead
# Further down, a sentence leans on its own article's paragraphs more than any test here can see.
OPENING_SENTENCES, THREAD_SENTENCES = 5, 9
SUBJECT_WORDS = 3


def choose_headlines(dossier: Dossier, claims: Sequence[Claim], encoder: Encoder) -> list[Proposal]:
    """The outlets' own, those nearest to the main claim first; failing those, the main claim itself."""
    language, main = dossier.language, claims[0]
    urls = _same_event(dossier, main, encoder)
    titles = {
        sentence: text
        for sentence in dossier.sentences
        if not sentence.position and sentence.source.url in urls
        if is_timeless_report(text := tidy(sentence.text, language), language)
    }
    vectors = encoder.encode([main.text, *titles.values()])
    nearness = dict(zip(titles, vectors[1:] @ vectors[0], strict=True))
    said = language.stems(main.text)

    def fitness(title: Sentence) -> tuple[bool, float]:
        stems = language.stems(title.text)
        is_current = title.source.day >= main.sentences[0].source.day
        return is_current, round(float(nearness[title]) + len(stems & said) / (len(stems) + 2), 3)

    best = [Proposal(titles[title], (title.number,)) for title in sorted(titles, key=fitness, reverse=True)]
    return [*best, Proposal(main.text.removesuffix("."), (main.sentences[0].number,))]


def choose_body(dossier: Dossier, claims: Sequence[Claim], encoder: Encoder) -> list[Proposal]:
    language = dossier.language
    main, *others = claims
    thread = main.sentences[0].source
    urls = _same_event(dossier, main, encoder)
    near = ON_TOPIC.to(f"{thread.title or ''} {main.text}", [c.text for c in others], language, encoder)
    on_topic = set(compress(others, near))

    def belongs(claim: Claim) -> bool:
        source, position = claim.sentences[0].source, claim.sentences[0].position
        if source == thread:
            return position <= OPENING_SENTENCES or (position <= THREAD_SENTENCES and claim in on_topic)
        # Another outlet's lead tells the main fact again, and an earlier day's report may be outdated.
        is_current = source.url in urls and source.day >= thread.day
        return is_current and 1 < position <= OPENING_SENTENCES and claim in on_topic

    reader = _Reader(dossier, main)
    for claim in sorted(others, key=lambda c: (c.sentences[0].source != thread, c.sentences[0].number)):
        if belongs(claim) and reader.can_follow(claim) and not reader.has_heard(claim):
            reader.claims.append(claim)
    return [Proposal(claim.text, tuple(s.number for s in claim.sentences)) for claim in reader.claims]


def _same_event(dossier: Dossier, main: Claim, encoder: Encoder) -> set[str]:
    """The articles that open on the main claim's event."""
    openings = {source.url: "" for source in dossier.sources}
    for sentence in dossier.sentences:
        if sentence.position <= 1:
            openings[sentence.source.url] += f"{sentence.text} "
    anchor = openings[main.sentences[0].source.url]
    return set(compress(openings, SAME_EVENT.to(anchor, list(openings.values()), dossier.language, encoder)))


class _Reader:
    """What someone who has read the article so far knows."""

    def __init__(self, dossier: Dossier, lead: Claim) -> None:
        self.language = dossier.language
        texts = (sentence.text for sentence in dossier.sentences if sentence.position)
        runs = (name[0] for text in texts for name in names(text, self.language))
        self.full_names = [name_words(run, self.language) for run in runs]
        self.claims = [lead]

    def has_heard(self, claim: Claim) -> bool:
        """Whether another outlet's sentence on the same subject is in already."""
        source, subject = claim.sentences[0].source, self._subject(claim)
        return any(c.sentences[0].source != source and self._subject(c) == subject for c in self.claims)

    def _subject(self, claim: Claim) -> list[str]:
        content = [word for word in words(claim.text) if word not in self.language.function_words]
        return content[:SUBJECT_WORDS]

    def can_follow(self, claim: Claim) -> bool:
        """Whether each bare surname, and a subject such as "the governor", has been met before."""
        if claim.sentences[0].number == self.claims[-1].sentences[0].number + 1:
            return True  # its own outlet put it here
        language, so_far = self.language, " ".join(claim.text for claim in self.claims)
        subject = unnamed_subject(claim.text, language)
        if subject and not language.stems(subject) <= language.stems(so_far):
            return False
        met = named(so_far, language)
        for mention in names(claim.text, language):
            name = name_words(mention[0], language)
            # A surname takes no article, unlike "the Senate".
            previous = claim.text[: mention.start()].rstrip().rpartition(" ")[2]
            has_article = language.articles.match(mention[0]) or language.articles.fullmatch(previous)
            is_subject = not previous or language.speech.fullmatch(previous)
            is_bare = not has_article and (" " not in mention[0] or is_subject)
            if is_bare and name.isdisjoint(met) and any(name < full for full in self.full_names):
                return False
            met |= name
        return True
