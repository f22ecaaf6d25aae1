"""How the local engine picks claims: the sentences that stand alone and that most voices echo."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from audit_graph.ports import Encoder
from audit_graph.records import Dossier, Proposal, Sentence, voices_of
from audit_graph.text.garbled import Proofreader
from audit_graph.text.language import Language
from audit_graph.text.names import proper_names
from audit_graph.text.numbers import figures
from audit_graph.text.standalone import stands_alone, tidy, unnamed_subject
from audit_graph.text.worth import worth_checking

# News puts its facts first, so later sentences are not worth a model's time.
FIRST_SENTENCES = 12
LEAD_SENTENCES = 2
# Cosine similarities
ECHO = 0.62  # two sentences may make one claim
REPETITION = 0.8
# The share of a sentence's content words that must be new.
NOVELTY = 0.4


def select_claims(dossier: Dossier, encoder: Encoder, slanted: set[Sentence], limit: int) -> list[Proposal]:
    language = dossier.language
    sentences = [s for s in dossier.sentences if 0 < s.position <= FIRST_SENTENCES]
    texts = [tidy(sentence.text, language) for sentence in sentences]
    subject = language.stems(" ".join(s.text for s in dossier.sentences if s.position <= 1))
    usable = [
        index
        for index, (sentence, text) in enumerate(zip(sentences, texts, strict=True))
        if not sentence.in_quotation
        and stands_alone(text, sentence.position == 1, dossier.known_names, language)
        and _is_anchored(text, subject, language)
        and not dossier.protected_names.appear_in(text)
    ]
    usable = _without_retellings(usable, sentences, language)
    if not usable:
        return []
    vectors = encoder.encode(texts)
    similarity = {index: vectors @ vectors[index] for index in usable}
    echoes = {index: _echoes(index, sentences, similarity[index]) for index in usable}
    leads = [index for index, sentence in enumerate(sentences) if sentence.position == 1]

    proofreader = Proofreader(texts, language)

    def is_clean(index: int) -> bool:
        return sentences[index] not in slanted and not proofreader.finds_a_slip(texts[index])

    def fitness_as_lead(index: int) -> tuple[bool, int, float]:
        sentence = sentences[index]
        typical = float(similarity[index][leads].mean())
        # An article that can supply the next sentences too makes a better thread.
        following = sum(
            sentences[other].source == sentence.source for other in usable if 0 < other - index <= 4
        )
        score = typical + 0.05 * following + 0.15 * (sentence.source.day == dossier.day)
        return is_clean(index), -sentence.position, round(score, 3)

    def weight(index: int) -> tuple[bool, float]:
        sentence = sentences[index]
        voices = voices_of(sentences[echo].source for echo in echoes[index])
        is_thread, worth = sentence.source == sentences[lead].source, worth_checking(texts[index], language)
        earliness = 1 / (1 + sentence.position / 3) if sentence.position > 1 else 0
        return is_clean(index), round(earliness + 0.1 * voices + 0.4 * is_thread + 0.3 * worth, 3)

    lead = max(usable, key=fitness_as_lead)
    position = sentences[lead].position
    if position > LEAD_SENTENCES or (position > 1 and unnamed_subject(texts[lead], language)):
        return []  # no outlet states the main fact in a way that can open an article
    chosen, said = [lead], language.stems(texts[lead])
    for index in sorted(usable, key=weight, reverse=True):
        stems = language.stems(texts[index])
        if (
            len(chosen) < limit
            and similarity[index][chosen].max() < REPETITION
            and len(stems - said) >= NOVELTY * len(stems)
        ):
            chosen.append(index)
            said |= stems
    return [
        Proposal(texts[index], tuple(sentences[echo].number for echo in echoes[index])) for index in chosen
    ]


def _is_anchored(text: str, subject: set[str], language: Language) -> bool:
    """With no name, figure or word of a headline or lead, only its neighbours tell what it is about."""
    return bool(subject & language.stems(text) or proper_names(text, language) or figures(text, language))


def _without_retellings(usable: list[int], sentences: list[Sentence], language: Language) -> list[int]:
    """A later day's sentence must bring a figure or enough words of its own. A rewording is no revision."""
    stems = {index: language.stems(sentences[index].text) for index in usable}
    values = {index: {f.value for f in figures(sentences[index].text, language)} for index in usable}
    size = Counter(sentences[index].source.url for index in usable)

    def retells(index: int, earlier: int) -> bool:
        return (
            sentences[earlier].source.day < sentences[index].source.day
            # A thinner account must not push out a fuller one.
            and size[sentences[earlier].source.url] >= size[sentences[index].source.url]
            and values[index] <= values[earlier]
            and len(stems[index] - stems[earlier]) < NOVELTY * len(stems[index])
        )

    return [index for index in usable if not any(retells(index, earlier) for earlier in usable)]


def _echoes(index: int, sentences: list[Sentence], similarity: NDArray[np.float32]) -> list[int]:
    """The sentence itself, then the one most like it in each other article."""
    nearest = {sentences[index].source.url: index}
    for other in np.argsort(-similarity.round(3), kind="stable"):
        if similarity[other] < ECHO:
            break
        nearest.setdefault(sentences[other].source.url, int(other))
    return list(nearest.values())
