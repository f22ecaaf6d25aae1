"""How the local engine writes: one outlet's account as the thread, and what the others add to it."""

from collections.abc import Sequence
from itertools import compress
from typing import NamedTuple

from audit_graph.ports import Encoder
from audit_graph.records import Claim, Dossier, Proposal, Sentence
from audit_graph.text.clauses import main_clause, split_report
from audit_graph.text.comparison import coverage
from audit_graph.text.garbled import Proofreader
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import name_words, named, names, proper_names
from audit_graph.text.rhetoric import accuses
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
PURPOSE_WORDS = 10
TURN_WORDS = 6  # a subheading may be glued before the words that turn
TOLD = 0.5  # a text with this share of its content words in another says what that says
LONGEST_HEADLINE = 22  # words


def choose_headlines(dossier: Dossier, claims: Sequence[Claim], encoder: Encoder) -> list[Proposal]:
    """The outlets' own, those on the lead's own angle first; then the lead's main clause, if it is short."""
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

    def is_on_the_lead(title: Sentence) -> bool:
        return title.source == main.sentences[0].source or coverage(title.text, main.text, language) >= TOLD

    ranked = sorted(titles, key=fitness, reverse=True)
    near = [Proposal(titles[title], (title.number,)) for title in ranked if is_on_the_lead(title)]
    far = [Proposal(titles[title], (title.number,)) for title in ranked if not is_on_the_lead(title)]
    clause = main_clause(main.text, language).removesuffix(".")
    if len(clause.split()) <= LONGEST_HEADLINE:
        near.append(Proposal(clause, tuple(sentence.number for sentence in main.sentences)))
    # One that can stand as it is comes before one that needs attributing.
    return [*sorted(near, key=lambda headline: accuses(headline.text, language)), *far]


def choose_body(dossier: Dossier, claims: Sequence[Claim], encoder: Encoder) -> list[Proposal]:
    language = dossier.language
    main, *others = claims
    thread = main.sentences[0].source
    urls = _same_event(dossier, main, encoder)
    near = ON_TOPIC.to(f"{thread.title or ''} {main.text}", [c.text for c in others], language, encoder)
    on_topic = set(compress(others, near))

    def misfit(claim: Claim) -> str | None:
        source, position = claim.sentences[0].source, claim.sentences[0].position
        if source.url not in urls:
            return "its article is on another event"
        if source.day < thread.day and not _stays_true(claim.text, language):
            return "a later report may have overtaken it"
        if source != thread and position == 1:
            return "it tells the main fact again"
        if position > (THREAD_SENTENCES if source == thread else OPENING_SENTENCES):
            return "it stands too far down its article to be read without it"
        is_opening = source == thread and position <= OPENING_SENTENCES
        return None if is_opening or claim in on_topic else "it is off the story's subject"

    reader, left_out = _Reader(dossier, main), []
    for claim in sorted(others, key=lambda c: (c.sentences[0].source != thread, c.sentences[0].number)):
        if reason := misfit(claim) or reader.objection(claim):
            left_out.append(_proposal(claim, reason))
        else:
            reader.claims.append(claim)
    return [*map(_proposal, reader.claims), *left_out]


def _stays_true(text: str, language: Language) -> bool:
    """Whether it tells of the past, with no plan and no count that is still running."""
    passing = language.wishes, language.negations, lexicon(language).tolls, lexicon(language).updates
    return bool(language.past_tense.search(text)) and not any(phrases.search(text) for phrases in passing)


def _proposal(claim: Claim, left_out: str | None = None) -> Proposal:
    return Proposal(claim.text, tuple(sentence.number for sentence in claim.sentences), left_out)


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
        self.dossier, self.language = dossier, dossier.language
        texts = (sentence.text for sentence in dossier.sentences if sentence.position)
        runs = (name[0] for text in texts for name in names(text, self.language))
        self.full_names = [name_words(run, self.language) for run in runs]
        self.claims = [lead]
        self.proofreader = Proofreader((sentence.text for sentence in dossier.sentences), self.language)

    def objection(self, claim: Claim) -> str | None:
        if self._is_next_item(claim) or self._is_other_business(claim):
            return "it is another item of a round-up"
        if self.proofreader.finds_a_slip(claim.text):
            return "its source has garbled it"
        if not self._can_follow(claim):
            return "it refers to someone whom the article has not introduced"
        return "the article has said it already" if self._has_heard(claim) else None

    def _is_next_item(self, claim: Claim) -> bool:
        """Whether it opens with "also" or comes after a "separately", and names others than the lead does."""
        sentence, language, lists = claim.sentences[0], self.language, lexicon(self.language)
        since_lead = self.dossier.sentences[sentence.number - sentence.position + 2 : sentence.number + 1]
        openings = (" ".join(earlier.text.split()[:TURN_WORDS]) for earlier in since_lead)
        has_turned = any(map(lists.topic_shifts.search, openings))
        if not has_turned and not lists.additions.match(sentence.text):
            return False
        known = set(words(" ".join(told.text for told in self.claims[: 1 if has_turned else None])))
        mentioned = [name_words(name[0], language) for name in proper_names(claim.text, language)]
        # Half a name, such as the "Act" of another act, is no link.
        return bool(mentioned) and all(2 * len(name & known) <= len(name) for name in mentioned)

    def _is_other_business(self, claim: Claim) -> bool:
        """Whether it tells of "a bill that" does what the lead does not speak of."""
        if not (item := lexicon(self.language).items.search(claim.text)):
            return False
        purpose = " ".join(claim.text[item.end() :].split()[:PURPOSE_WORDS])
        return coverage(purpose, self.claims[0].text, self.language) < TOLD

    def _has_heard(self, claim: Claim) -> bool:
        """Whether another outlet's sentence on the same subject is in already."""
        source, subject = claim.sentences[0].source, self._subject(claim)
        return any(
            self._subject(heard) == subject or coverage(heard.text, claim.text, self.language) >= TOLD
            for heard in self.claims
            if heard.sentences[0].source != source
        )

    def _subject(self, claim: Claim) -> list[str]:
        content = [word for word in words(claim.text) if word not in self.language.function_words]
        return content[:SUBJECT_WORDS]

    def _can_follow(self, claim: Claim) -> bool:
        """Whether each bare surname, and a subject such as "the governor", has been met before."""
        sentence, so_far = claim.sentences[0], " ".join(claim.text for claim in self.claims)
        read = [told.sentences[0].number for told in self.claims]
        if set(range(sentence.number - sentence.position + 1, sentence.number)) <= set(read):
            return True  # the reader has had all that its own outlet put before it
        is_next = sentence.number == read[-1] + 1
        return (is_next or not self._leans_back(claim, so_far)) and self._knows_names(claim, so_far)

    def _leans_back(self, claim: Claim, so_far: str) -> bool:
        """Whether it tells of "the governor", or someone in it speaks of "the move", out of the blue."""
        language = self.language
        subject = unnamed_subject(claim.text, language)
        if subject and not language.stems(subject) <= language.stems(so_far):
            return True
        said = report.said if (report := split_report(claim.text, language)) else ""
        if said.startswith(("“", "«", '"')):
            return bool(language.back_references.search(said.partition(". ")[0]))
        return bool(language.definite_articles.match(said) and language.dependent_openers.match(said))

    def _knows_names(self, claim: Claim, so_far: str) -> bool:
        language = self.language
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
