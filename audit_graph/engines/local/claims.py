"""How the local engine picks claims: the sentences that stand alone and that most voices echo."""

from collections import Counter

import numpy as np
from numpy.typing import NDArray

from audit_graph.attribution import is_bare_accusation
from audit_graph.engines.local.subject import Subject, full_names
from audit_graph.engines.local.writing import SHORT_ARTICLE, choose_body, proposal_of
from audit_graph.ports import Encoder
from audit_graph.records import Claim, Dossier, Proposal, Sentence, voices_of
from audit_graph.text.comparison import coverage
from audit_graph.text.garbled import Proofreader
from audit_graph.text.language import Language
from audit_graph.text.names import proper_names
from audit_graph.text.numbers import figures, values
from audit_graph.text.references import has_stranger
from audit_graph.text.rhetoric import accuses
from audit_graph.text.standalone import stands_alone, tidy, unnamed_subject
from audit_graph.text.worth import worth_checking

# News puts its facts first, so later sentences are not worth a model's time.
FIRST_SENTENCES = 12
LEADS_TRIED = 3
CLOSE_CALL = 0.1  # between the scores of two leads
# Cosine similarities
ECHO = 0.62  # two sentences may make one claim
REPETITION = 0.8
# The share of a sentence's content words that must be new.
NOVELTY = 0.4


def select_claims(dossier: Dossier, encoder: Encoder, slanted: set[Sentence], limit: int) -> list[Proposal]:
    language = dossier.language
    sentences = [s for s in dossier.sentences if 0 < s.position <= FIRST_SENTENCES]
    texts = [tidy(sentence.text, language) for sentence in sentences]
    openings = language.stems(" ".join(s.text for s in dossier.sentences if s.position <= 1))
    usable = [
        index
        for index, (sentence, text) in enumerate(zip(sentences, texts, strict=True))
        if not sentence.in_quotation
        and stands_alone(text, sentence.position == 1, dossier.known_names, language, sentence.position == 2)
        and _is_anchored(text, openings, language)
        and not dossier.protected_names.appear_in(text)
    ]
    usable = _without_retellings(usable, sentences, language)
    if not usable:
        return []
    vectors = encoder.encode(texts)
    similarity = {index: vectors @ vectors[index] for index in usable}
    echoes = {index: _echoes(index, sentences, similarity[index]) for index in usable}
    leads = [index for index, sentence in enumerate(sentences) if sentence.position == 1]
    titles = [source.title for source in dossier.sources if source.title]
    proofreader, people = Proofreader(texts, language), full_names(dossier)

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
        # A feature's opening says neither what the headlines do, nor that anything happened.
        score += 0.3 * sum(coverage(title, texts[index], language) for title in titles) / max(1, len(titles))
        score += 0.1 * bool(language.past_tense.search(texts[index]))
        score -= 0.1 * accuses(f"{sentence.source.title or ''}. {texts[index]}", language)
        return is_clean(index), -sentence.position, round(score, 3)

    def weight(index: int, lead: int) -> tuple[bool, float]:
        sentence = sentences[index]
        voices = voices_of(sentences[echo].source for echo in echoes[index])
        is_thread, worth = sentence.source == sentences[lead].source, worth_checking(texts[index], language)
        earliness = 1 / (1 + sentence.position / 3) if sentence.position > 1 else 0
        return is_clean(index), round(earliness + 0.1 * voices + 0.4 * is_thread + 0.3 * worth, 3)

    def claims_under(lead: int) -> list[Claim]:
        subject = Subject(dossier, sentences[lead], encoder)
        chosen, said = [lead], language.stems(texts[lead])
        for index in sorted(usable, key=lambda index: weight(index, lead), reverse=True):
            stems, told = language.stems(texts[index]), " ".join(texts[earlier] for earlier in chosen)
            if (
                len(chosen) < limit
                and subject.holds(sentences[index], texts[index], [sentences[earlier] for earlier in chosen])
                and not has_stranger(texts[index], told, people, language)
                and similarity[index][chosen].max() < REPETITION
                and len(stems - said) >= NOVELTY * len(stems)
            ):
                chosen.append(index)
                said |= stems
        return [Claim(texts[index], tuple(sentences[echo] for echo in echoes[index])) for index in chosen]

    firsts = sorted({sentences[index].source.url: index for index in reversed(usable)}.values())
    openers = (index for index in firsts if _can_open(sentences[index], texts[index], people, language))
    ranked = sorted(openers, key=fitness_as_lead, reverse=True)[:LEADS_TRIED]

    def is_as_good(lead: int) -> bool:
        (*rank, score), (*best_rank, best_score) = map(fitness_as_lead, (lead, ranked[0]))
        is_as_new = sentences[lead].source.day >= sentences[ranked[0]].source.day
        return rank == best_rank and score >= best_score - CLOSE_CALL and is_as_new

    # A lead gives way to one as good that makes a fuller article, and to any if nothing can follow it.
    claims: list[Claim] = []
    longest = -1
    for lead in ranked:
        if longest < (SHORT_ARTICLE if is_as_good(lead) else 2):
            account = claims_under(lead)
            if (length := _length(account, slanted, dossier, encoder)) > longest:
                claims, longest = account, length
    return list(map(proposal_of, claims))


def _length(claims: list[Claim], slanted: set[Sentence], dossier: Dossier, encoder: Encoder) -> int:
    """The sentences of their article, less those that the gate is sure to drop."""
    fit = [
        c for c in claims if c.sentences[0] not in slanted and not is_bare_accusation(c.statement, dossier)
    ]
    if fit[:1] != claims[:1]:
        return 0
    return sum(not line.left_out for line in choose_body(dossier, fit, encoder))


def _can_open(sentence: Sentence, text: str, people: list[set[str]], language: Language) -> bool:
    """A second sentence can, if it says in full whom it is about."""
    if sentence.position != 2:
        return sentence.position == 1
    is_unclear = unnamed_subject(text, language) or has_stranger(text, "", people, language)
    return bool(proper_names(text, language)) and not is_unclear


def _is_anchored(text: str, openings: set[str], language: Language) -> bool:
    """With no name, figure or word of a headline or lead, only its neighbours tell what it is about."""
    return bool(openings & language.stems(text) or proper_names(text, language) or figures(text, language))


def _without_retellings(usable: list[int], sentences: list[Sentence], language: Language) -> list[int]:
    """A later day's sentence must bring a figure or enough words of its own. A rewording is no revision."""
    stems = {index: language.stems(sentences[index].text) for index in usable}
    given = {index: values(sentences[index].text, language) for index in usable}
    size = Counter(sentences[index].source.url for index in usable)

    def retells(index: int, earlier: int) -> bool:
        return (
            sentences[earlier].source.day < sentences[index].source.day
            # A thinner account must not push out a fuller one.
            and size[sentences[earlier].source.url] >= size[sentences[index].source.url]
            and given[index] <= given[earlier]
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
