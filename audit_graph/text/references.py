"""Finds words that point at something which the reader has not been told."""

from collections.abc import Sequence

from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import name_words, named, names, proper_names
from audit_graph.text.numbers import figures
from audit_graph.text.quotations import own_words
from audit_graph.text.standalone import unnamed_subject

NOUN_WORDS = 3  # after "the" or "other", the words that tell which


def leans_on_more(sentence: str, told: str, language: Language) -> bool:
    """Whether it has "the slugger", "its income" or "other steps", which `told` does not explain."""
    own, known = own_words(sentence), language.stems(told)
    return (
        _has_new_subject(sentence, known, language)
        or _has_no_owner(own, language)
        or _has_loose_pronoun(own, language)
        or _has_others_alone(own, known, language)
    )


def has_stranger(sentence: str, told: str, full_names: Sequence[set[str]], language: Language) -> bool:
    """Whether it has a part of one of these names, such as a bare surname, that `told` has not given."""
    met = named(told, language)
    for mention in names(sentence, language):
        name = name_words(mention[0], language)
        # A surname takes no article, unlike "the Senate".
        previous = sentence[: mention.start()].rstrip().rpartition(" ")[2]
        has_article = language.articles.match(mention[0]) or language.articles.fullmatch(previous)
        is_subject = not previous or language.speech.fullmatch(previous) or language.that.fullmatch(previous)
        is_bare = not has_article and (" " not in mention[0] or is_subject)
        if is_bare and name.isdisjoint(met) and any(name < full for full in full_names):
            return True
        met |= name
    return False


def picks_up(sentence: str, skipped: str, told: str, language: Language) -> bool:
    """Whether its "the letter" is something that the reader could have met only in what was skipped."""
    unmet = language.stems(skipped) - language.stems(told)
    own, lists = own_words(sentence), lexicon(language)
    for article in language.definite_articles.finditer(own):
        noun, *rest = own[article.end() :].split()[: NOUN_WORDS + 1] or [""]
        # "The mayor of Tarnside" and "the 12 schools" tell which.
        is_told_which = any(word[:1].isupper() or word[:1].isdigit() for word in (noun, *rest))
        is_clear = is_told_which or lists.public_actors.match(noun) or lists.roles.match(noun)
        if not is_clear and language.stems(noun) & unmet:
            return True
    return False


def _has_loose_pronoun(own: str, language: Language) -> bool:
    """As in "Last year, she lost", where no name opens the sentence, or after a quotation."""
    if own.startswith("_") and lexicon(language).pronouns.match(own.lstrip("_, ")):
        return True
    clauses = own.split(", ")
    is_named = proper_names(" ".join(own.split()[:NOUN_WORDS]), language)
    return not is_named and any(map(lexicon(language).pronouns.match, clauses[1:3]))


def _has_new_subject(sentence: str, known: set[str], language: Language) -> bool:
    noun, lists = unnamed_subject(sentence, language), lexicon(language)
    if not noun or lists.public_actors.fullmatch(noun) or noun.rstrip(",") in lists.week:
        return False
    phrase = sentence[own_words(sentence).index(f" {noun}") :].split()[:NOUN_WORDS]
    # "The mayor of Tarnside, Ona Pell," names the subject a little later.
    _, comma, rest = sentence.partition(", ")
    is_named = comma and rest[:1].isupper() and not sentence.startswith(("“", "«", '"'))
    return not is_named and known.isdisjoint(language.stems(" ".join(phrase)))


def _has_no_owner(own: str, language: Language) -> bool:
    if not (possessive := lexicon(language).possessives.search(own)):
        return False
    before = own[: possessive.start()]
    opens_with_circumstance = language.openers.match(own) and "," in own[possessive.end() :]
    nouns = language.stems(language.approximations.sub("", language.percent.sub("", before)))
    return not (nouns or proper_names(before, language) or "_" in before or opens_with_circumstance)


def _has_others_alone(own: str, known: set[str], language: Language) -> bool:
    """ "Other steps" needs first ones. "Pell and other mayors" and "two other people" have them."""
    for other in lexicon(language).others.finditer(own):
        before, after = own[: other.start()], own[other.end() :].split()[:1]
        previous = before.rstrip().rpartition(" ")[2]
        is_object = language.past_tense.fullmatch(previous) and not figures(own, language)
        if is_object and known.isdisjoint(language.stems(" ".join(after))):
            return True
    return False
