"""Evidence must come from outside: a story cannot prove itself, and a party's denial is only a denial."""

from collections.abc import Iterable

from audit_graph.records import Dossier, Passage
from audit_graph.text.comparison import Comparison
from audit_graph.text.names import name_words, named
from audit_graph.text.standalone import unnamed_subject
from audit_graph.text.words import containment, shingles

# A document with a passage that has this share of its wording in the story is where the story came from.
REPRINTED = 0.8


class Circle:
    """What cannot be evidence for a story: its own outlets, and any release that they reprint."""

    def __init__(self, story: Dossier) -> None:
        self.wording = {shingle for source in story.sources for shingle in shingles(source.text)}
        self.words = {word for shingle in self.wording for word in shingle}
        self.outlets = {source.outlet for source in story.sources}
        self.urls = {source.url for source in story.sources}

    def notice(self, passages: Iterable[Passage]) -> None:
        self.urls |= {passage.url for passage in passages if self._reprints(shingles(passage.text))}

    def _reprints(self, passage: set[tuple[str, ...]]) -> bool:
        """A sentence that the story gives with another figure is not reprinted, but disputed."""
        numbers = {word for shingle in passage for word in shingle if word.isdigit()}
        return containment(passage, self.wording) >= REPRINTED and numbers <= self.words

    def holds(self, passage: Passage) -> bool:
        return passage.url in self.urls or passage.source in self.outlets


def is_party(source: str, comparison: Comparison) -> bool:
    """Whether the passage comes from someone whom the claim names, or only passes on their denial."""
    claim, text, language = comparison.claim, comparison.text, comparison.language
    parties = named(claim, language) | name_words(unnamed_subject(claim, language) or "", language)
    author = name_words(source, language)
    if author and 2 * len(author & parties) >= len(author):
        return True
    # What a passage asks is no one's word, and what it calls false before quoting anyone is its own finding.
    told = language.debunks.split(text.rpartition("?")[2])[0]
    verbs = (verb for phrases in (language.denies, language.asserts) for verb in phrases.finditer(told))
    speakers = (told[: verb.start()].rpartition(". ")[2] for verb in verbs)
    return any(name_words(speaker, language) & parties for speaker in speakers)
