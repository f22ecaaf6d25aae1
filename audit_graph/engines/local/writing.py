"""How the local engine writes: one outlet's account as the thread, and what the others add to it."""

from collections.abc import Sequence
from itertools import compress

from audit_graph.engines.local.subject import TOLD, Nearness, full_names
from audit_graph.ports import Encoder
from audit_graph.records import Claim, Dossier, Proposal, Sentence
from audit_graph.text.clauses import main_clause, split_report
from audit_graph.text.comparison import coverage
from audit_graph.text.garbled import Proofreader
from audit_graph.text.language import Language
from audit_graph.text.lexicon import lexicon
from audit_graph.text.numbers import figures, values
from audit_graph.text.quotations import quotations
from audit_graph.text.references import has_stranger, picks_up
from audit_graph.text.rhetoric import accuses, is_view
from audit_graph.text.standalone import is_timeless_report, tidy, unnamed_subject
from audit_graph.text.words import has_run, words
from audit_graph.timeliness import outdated

ON_TOPIC = Nearness(cosine=0.35, words=2)  # between a sentence and the headline and lead
# Further down, a sentence leans on its own article's paragraphs more than any test here can see.
OPENING_SENTENCES, THREAD_SENTENCES = 5, 9
SUBJECT_WORDS = 3
SHORT_ARTICLE = 3  # sentences; only a shorter one draws on earlier days
ECHOED = 0.25  # with the same figures, this share of content words is enough to be a repetition
LONGEST_HEADLINE = 22  # words


def choose_headlines(dossier: Dossier, claims: Sequence[Claim], encoder: Encoder) -> list[Proposal]:
    """The outlets' own, those on the lead's own angle first; then the lead's main clause, if it is short."""
    language, main = dossier.language, claims[0]
    titles = {
        sentence: text
        for sentence in dossier.sentences
        if not sentence.position
        if is_timeless_report(text := tidy(sentence.text, language), language)
        if not _has_scare_quotes(sentence)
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
    drawn_on = {sentence.source.url for claim in claims for sentence in claim.sentences}
    far = [
        Proposal(titles[title], (title.number,))
        for title in ranked
        if title.source.url in drawn_on and not is_on_the_lead(title)
    ]
    clause = main_clause(main.text, language).removesuffix(".")
    if len(clause.split()) <= LONGEST_HEADLINE:
        near.append(proposal_of(Claim(clause, main.sentences)))
    # One that can stand as it is comes before one that needs attributing.
    near.sort(key=lambda headline: accuses(headline.text, language) or is_view(headline.text, language))
    return [*near, *far]


def _has_scare_quotes(title: Sentence) -> bool:
    """A single word in quotation marks that its article never uses is the outlet's irony."""
    single = (quoted for quoted in quotations(title.text) if " " not in quoted)
    return any(not has_run(title.source.text, word) for word in single)


def choose_body(dossier: Dossier, claims: Sequence[Claim], encoder: Encoder) -> list[Proposal]:
    language = dossier.language
    main, *others = claims
    thread = main.sentences[0].source
    near = ON_TOPIC.to(f"{thread.title or ''} {main.text}", [c.text for c in others], language, encoder)
    on_topic = set(compress(others, near))
    tolls = (claim for claim in claims if _is_new_toll(claim.text, language))
    latest_toll = max(tolls, key=lambda claim: claim.sentences[0].number, default=None)
    reader, left_out = _Reader(dossier, main), []

    def misfit(claim: Claim) -> str | None:
        source, position = claim.sentences[0].source, claim.sentences[0].position
        if claim is latest_toll:
            return None
        if reason := outdated(claim, main, dossier):
            return reason
        if source.day < thread.day and len(reader.claims) >= SHORT_ARTICLE:
            return "it is from an earlier day's report"
        if source != thread and position == 1:
            return "it tells the main fact again"
        if position > (THREAD_SENTENCES if source == thread else OPENING_SENTENCES):
            return "it stands too far down its article to be read without it"
        is_opening = source == thread and position <= OPENING_SENTENCES
        return None if is_opening or claim in on_topic else "it is off the story's subject"

    def order(claim: Claim) -> tuple[bool, bool, int]:
        sentence = claim.sentences[0]
        return sentence.source != thread, sentence.source.day < thread.day, sentence.number

    for claim in sorted(others, key=order):
        if reason := misfit(claim) or reader.objection(claim):
            left_out.append(proposal_of(claim, reason))
        else:
            reader.claims.append(claim)
    return [*map(proposal_of, reader.claims), *left_out]


def _is_new_toll(text: str, language: Language) -> bool:
    """Whether it says that a toll rose, and when, so that it stays true if the toll rises again."""
    marks = lexicon(language).tolls, lexicon(language).updates, language.weekdays
    return all(mark.search(text) for mark in marks) and bool(figures(text, language))


def proposal_of(claim: Claim, left_out: str | None = None) -> Proposal:
    return Proposal(claim.text, tuple(sentence.number for sentence in claim.sentences), left_out)


class _Reader:
    """What someone who has read the article so far knows."""

    def __init__(self, dossier: Dossier, lead: Claim) -> None:
        self.dossier, self.language = dossier, dossier.language
        self.full_names = full_names(dossier)
        self.claims = [lead]
        self.proofreader = Proofreader((sentence.text for sentence in dossier.sentences), self.language)

    def objection(self, claim: Claim) -> str | None:
        if self.proofreader.finds_a_slip(claim.text):
            return "its source has garbled it"
        if not self._can_follow(claim):
            return "it refers to someone or something that the article has not introduced"
        return "the article has said it already" if self._has_heard(claim) else None

    def _has_heard(self, claim: Claim) -> bool:
        """Whether another outlet's sentence on the same subject, or with the same figures, is in already."""
        source, subject, language = claim.sentences[0].source, self._subject(claim), self.language
        given = values(claim.text, language, years=False)
        return any(
            self._subject(heard) == subject
            or coverage(heard.text, claim.text, language) >= TOLD
            or (given and given <= values(heard.text, language) and self._echoes(claim, heard))
            for heard in self.claims
            if heard.sentences[0].source != source
        )

    def _echoes(self, claim: Claim, heard: Claim) -> bool:
        return coverage(claim.text, heard.text, self.language) >= ECHOED

    def _subject(self, claim: Claim) -> list[str]:
        content = [word for word in words(claim.text) if word not in self.language.function_words]
        return content[:SUBJECT_WORDS]

    def _can_follow(self, claim: Claim) -> bool:
        """Whether each bare surname, and a subject such as "the governor", has been met before."""
        sentence, so_far = claim.sentences[0], " ".join(claim.text for claim in self.claims)
        read = [told.sentences[0].number for told in self.claims]
        before = self.dossier.before(sentence)
        if not (skipped := " ".join(earlier.text for earlier in before if earlier.number not in read)):
            return True
        if has_stranger(claim.text, so_far, self.full_names, self.language):
            return False
        if _is_new_toll(claim.text, self.language):
            return True
        is_placed = sentence.number == read[-1] + 1
        return is_placed or not (
            self._leans_back(claim, so_far) or picks_up(claim.text, skipped, so_far, self.language)
        )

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
