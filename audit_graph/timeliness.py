"""Which of a story's claims its lead has left behind."""

from audit_graph.records import Claim, Dossier
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.numbers import figures
from audit_graph.text.rhetoric import common_words, is_attributed


def outdated(claim: Claim, main: Claim, dossier: Dossier) -> str | None:
    """Why it may no longer hold, if it may not."""
    language, lead, sentence = dossier.language, main.sentences[0], claim.sentences[0]
    if sentence.source.day < lead.source.day and not _stays_true(claim.text, language):
        return "a later report may have overtaken it"
    its_lead = [*dossier.before(sentence), sentence][0]
    is_preview = sentence.source != lead.source and _looks_ahead(its_lead.text, language)
    if is_preview and not _looks_ahead(main.text, language):
        return "its article was written before the event"
    return None


def _looks_ahead(text: str, language: Language) -> bool:
    verbs = common_words(language.wishes, text)
    return bool(verbs) and not language.past_tense.search(text, 0, verbs[0].start())


def _stays_true(text: str, language: Language) -> bool:
    """Whether it tells of the past, with no plan and no count that is still running."""
    passing = [language.wishes, lexicon(language).updates]
    passing += [lexicon(language).tolls] if figures(text, language) else []
    passing += [] if is_attributed(text, language) else [language.negations]
    return bool(language.past_tense.search(text)) and not any(common_words(kind, text) for kind in passing)
