"""Which of an article's sentences are given as an outlet's, and not in our own voice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from audit_graph.records import Dossier, Judgement, Line, Source, Statement, voices_of
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.names import proper_names
from audit_graph.text.rhetoric import accusations, accuses, is_attributed, is_view


def attribute(lines: Sequence[Line], dossier: Dossier, judgements: Sequence[Judgement]) -> Iterator[Line]:
    """What only one voice says is attributed to it wherever that voice takes over."""
    proven = (j.claim for j in judgements if j.finding.verdict == "supported" and not j.claim.whole)
    supported = {sentence.quote for claim in proven for sentence in claim.sentences}
    speaking = None
    for line in lines:
        sources = _sources(line.statements[0], dossier)
        is_alone = voices_of(sources) == 1 and supported.isdisjoint(line.citations)
        voice = sources[0].voice if is_alone else None
        if line.form == "plain" and voice and voice != speaking:
            line = replace(line, form="attributed")
        speaking = voice
        yield in_fitting_form(line, dossier)


def as_headline(line: Line, dossier: Dossier) -> Line:
    """A headline that tells how things are, and not what happened, is its outlet's view."""
    if is_view(line.statements[0].text, dossier.language):
        line = replace(line, form="attributed")
    return in_fitting_form(line, dossier)


def in_fitting_form(line: Line, dossier: Dossier) -> Line:
    """An accusation opens with whose it is, and no sentence has "according to" twice."""
    text, language = line.statements[0].text, dossier.language
    if line.only_quotes:
        return line
    if accuses(text, language):
        return replace(line, form="alleged")
    is_doubled = line.form == "attributed" and language.according_to.search(text)
    return replace(line, form="reported") if is_doubled else line


def is_bare_accusation(statement: Statement, dossier: Dossier) -> bool:
    """Whether one voice says that someone did wrong, by name, in an article that has no one's word for it."""
    text, language, sources = statement.text, dossier.language, _sources(statement, dossier)
    is_deed = any(_is_done(word, text, language) for word in accusations(text, language))
    if not (is_deed and proper_names(text, language) and voices_of(sources) == 1):
        return False
    article = (sentence.text for sentence in dossier.sentences if sentence.source in sources)
    return not any(language.wrongdoing.search(told) and is_attributed(told, language) for told in article)


def _is_done(wrongdoing: str, text: str, language: Language) -> bool:
    """As in "stole" and "took bribes", and not in "a law on fraud"."""
    before = [word for word in text.partition(wrongdoing)[0].split() if not language.articles.fullmatch(word)]
    verbs = language.past_tense, lexicon(language).participles
    return any(verb.fullmatch(word) for word in (wrongdoing, *before[-1:]) for verb in verbs)


def _sources(statement: Statement, dossier: Dossier) -> list[Source]:
    by_url = {source.url: source for source in dossier.sources}
    return [by_url[quote.url] for quote in statement.citations if quote.url in by_url]
