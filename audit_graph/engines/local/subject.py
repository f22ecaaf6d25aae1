"""What a story is about, once its lead is chosen, and so which other sentences belong to it."""

from collections.abc import Collection, Sequence
from itertools import compress
from typing import NamedTuple

from audit_graph.ports import Encoder
from audit_graph.records import Dossier, Sentence
from audit_graph.text.comparison import coverage
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import name_words, names, proper_names
from audit_graph.text.references import leans_on_more
from audit_graph.text.words import words

PURPOSE_WORDS = 10
TURN_WORDS = 6  # a subheading may be glued before the words that turn
TOLD = 0.5  # a text with this share of its content words in another says what that says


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


def full_names(dossier: Dossier) -> list[set[str]]:
    texts = (sentence.text for sentence in dossier.sentences if sentence.position)
    return [name_words(name[0], dossier.language) for text in texts for name in names(text, dossier.language)]


class Subject:
    def __init__(self, dossier: Dossier, lead: Sentence, encoder: Encoder) -> None:
        self.dossier, self.language, self.lead = dossier, dossier.language, lead
        self.opening = f"{lead.source.title or ''} {lead.text}"
        openings = {source.url: "" for source in dossier.sources}
        for sentence in dossier.sentences:
            if sentence.position <= 1:
                openings[sentence.source.url] += f"{sentence.text} "
        near = SAME_EVENT.to(openings[lead.source.url], list(openings.values()), self.language, encoder)
        self.urls = set(compress(openings, near))

    def holds(self, sentence: Sentence, text: str, chosen: Collection[Sentence]) -> bool:
        """Whether a sentence, tidied to `text`, is on the lead's event and is clear beside those chosen."""
        before = self.dossier.before(sentence)
        told = " ".join([self.opening, *(earlier.text for earlier in before[-1:] if earlier in chosen)])
        return (
            sentence.source.url in self.urls
            and not self._is_next_item(sentence, text)
            and not self._is_other_business(text)
            and (before in ([], [self.lead]) or not leans_on_more(text, told, self.language))
        )

    def _is_next_item(self, sentence: Sentence, text: str) -> bool:
        """Whether it opens with "also" or follows a round-up's turn, and names no one of the lead's."""
        since_lead = [*self.dossier.before(sentence), sentence][1:]
        has_turned = any(map(self._turns, since_lead))
        if not has_turned and not lexicon(self.language).additions.match(sentence.text):
            return False
        earlier = [] if has_turned else since_lead[:-1]
        known = set(words(" ".join(told.text for told in (self.lead, *earlier))))
        mentioned = [name_words(name[0], self.language) for name in proper_names(text, self.language)]
        # Half a name, such as the "Act" of another act, is no link.
        return bool(mentioned) and all(2 * len(name & known) <= len(name) for name in mentioned)

    def _turns(self, sentence: Sentence) -> bool:
        opening = " ".join(sentence.text.split()[:TURN_WORDS])
        shifts = lexicon(self.language).topic_shifts.search(opening)
        return bool(shifts) or self._is_other_business(sentence.text)

    def _is_other_business(self, text: str) -> bool:
        """Whether it tells of "a bill that" does what the lead does not speak of."""
        if not (item := lexicon(self.language).items.search(text)):
            return False
        purpose = " ".join(text[item.end() :].split()[:PURPOSE_WORDS])
        return coverage(purpose, self.lead.text, self.language) < TOLD
