"""Turns what is left of a request into a plain statement: no inverted verb, and no verb of doubt's mood."""

import re
from functools import cache

from pydantic import BaseModel, ConfigDict

from audit_graph.text.asking.tokens import QUOTED, grammar
from audit_graph.text.language import Phrases

_WORD = re.compile(rf"(?:{QUOTED}|\S)+")  # a quotation is one, so that it is never reworded


class Questions(BaseModel):
    """For a language that asks by moving an auxiliary. Its file says what each list is for."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    copulas: Phrases
    perfects: Phrases
    modals: Phrases
    inflections: dict[str, list[tuple[str, str]]]
    negative: dict[str, str]
    negative_ending: str
    emphasis: Phrases
    adverbs: Phrases
    pronouns: Phrases
    binds: Phrases
    verbs: Phrases
    participles: Phrases
    predicates: Phrases
    gerunds: Phrases
    prepositions: Phrases


class Mood(BaseModel):
    """For a language in which doubt puts the verb in the subjunctive."""

    model_config = ConfigDict(extra="forbid", frozen=True)

    indicatives: list[tuple[str, str]]
    compound: Phrases
    auxiliaries: list[tuple[str, str]]
    lookalikes: Phrases
    binds: Phrases
    too_late: Phrases


@cache
def _questions(code: str) -> Questions | None:
    return Questions(**rules) if (rules := grammar(code).get("questions")) else None


@cache
def _mood(code: str) -> Mood | None:
    return Mood(**rules) if (rules := grammar(code).get("mood")) else None


def in_the_indicative(clause: str, code: str) -> str:
    """ "Dudo que haya subido" leaves "haya subido", which is "ha subido"."""
    if not (mood := _mood(code)):
        return clause
    words = _WORD.findall(clause)

    def indicative(place: int) -> str | None:
        onwards = " ".join(words[place : place + 2])
        is_bound = place and mood.binds.fullmatch(words[place - 1])
        if not onwards or not words[place].islower() or is_bound or mood.lookalikes.match(onwards):
            return None
        verb = _rewritten(
            words[place], mood.auxiliaries if mood.compound.match(onwards) else mood.indicatives
        )
        return verb if verb != words[place] else None

    for place, word in enumerate(words):
        if mood.too_late.fullmatch(word):
            break
        # Of two possible verbs in a row the first is a noun: "yerba mate cause".
        if (verb := indicative(place)) and not indicative(place + 1):
            return " ".join([*words[:place], verb, *words[place + 1 :]])
    return clause


def in_statement_order(question: str, code: str) -> str:
    """ "Did prices rise" is "prices rose". "Didn't they" expects a yes, so its negation is the asker's."""
    rules, (first, *words) = _questions(code), _WORD.findall(question)
    if not rules or len(words) < 2:
        return question
    first = first.lower().replace("’", "'")
    auxiliary = rules.negative.get(first, first.removesuffix(rules.negative_ending))
    words = [word for word in words if not rules.emphasis.fullmatch(word)]
    if auxiliary in rules.inflections:
        return " ".join(_inflected(words, auxiliary, rules))
    kinds = {
        rules.copulas: (rules.participles, rules.predicates),
        rules.perfects: (rules.participles,),
        rules.modals: (rules.verbs,),
    }
    starts = next((starts for kind, starts in kinds.items() if kind.fullmatch(auxiliary)), ())
    place = _predicate(words, rules, *starts) if starts else None
    if not place and rules.copulas.fullmatch(auxiliary):
        guesses = (_predicate(words, rules, kind) for kind in (rules.gerunds, rules.prepositions))
        place = next(filter(None, guesses), len(words) - 1)
    return " ".join([*words[:place], auxiliary, *words[place:]]) if place else question


def _inflected(words: list[str], auxiliary: str, rules: Questions) -> list[str]:
    """Where no verb is known, the words stay as they are: awkward, and the same claim."""
    if place := _predicate(words, rules, rules.verbs):
        if not (verb := rules.verbs.match(words[place])):
            return [*words[:place], auxiliary, *words[place:]]
        words[place] = _rewritten(verb[0], rules.inflections[auxiliary]) + words[place][verb.end() :]
    return words


def _predicate(words: list[str], rules: Questions, *starts: re.Pattern[str]) -> int | None:
    """Where the subject ends. Of two possible verbs in a row the first is a noun: "climate change cause"."""
    if rules.pronouns.fullmatch(words[0]):
        return 1

    def may_start(place: int) -> bool:
        return (
            place < len(words)
            and not words[place][0].isupper()
            and any(s.match(words[place]) for s in starts)
        )

    for place in range(1, len(words)):
        if rules.adverbs.fullmatch(words[place]):
            return place
        if may_start(place) and not rules.binds.fullmatch(words[place - 1]):
            is_noun = starts[0] in (rules.verbs, rules.gerunds) and may_start(place + 1)
            return place + is_noun
    return None


def _rewritten(word: str, rules: list[tuple[str, str]]) -> str:
    """By the first pattern that fits the whole word."""
    matches = ((re.fullmatch(pattern, word), result) for pattern, result in rules)
    return next((match.expand(result) for match, result in matches if match), word)
