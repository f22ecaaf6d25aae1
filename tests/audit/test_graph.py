import threading

import pytest

from audit_graph.engines.engine import ProposedSpan
from audit_graph.engines.local.engine import LocalEngine
from audit_graph.records import Proposal

CLINIC = """New clinic opens in Tarnside
Mayor Ona Pell opened a new health clinic in Tarnside on Tuesday.
The city hired 90 nurses in 2025 for its health clinics.
The Tarnside clinic has a pharmacy and stays open at night."""
CLINIC_TOO = """Tarnside gets a health clinic
A new health clinic in Tarnside was opened on Tuesday by Mayor Ona Pell.
Residents of Tarnside had asked for a clinic since the old one closed."""
FEWER_NURSES = "In 2025 the city hired 40 nurses for its health clinics."


def claim_about(word, result):
    return next(claim for claim in result.article.claims if word in claim.text)


def published_text(result):
    return " ".join([result.article.title, *(sentence.text for sentence in result.article.body)])


def test_every_sentence_cites_verbatim_text(story, audit):
    dossier = story(CLINIC, CLINIC_TOO)
    article = audit(dossier).article
    texts = {source.url: source.text for source in dossier.sources}
    assert len(article.body) >= 3
    assert all(s.citations and all(c.quote in texts[c.url] for c in s.citations) for s in article.body)
    assert article.claims[0].voices == 2
    assert {claim.verdict for claim in article.claims} == {"unchecked"}


def test_a_reprint_corroborates_nothing(story, audit):
    article = audit(story(CLINIC, CLINIC, CLINIC, voices="aaa")).article
    assert article.voices == 1
    assert {(claim.voices, claim.ruling) for claim in article.claims} == {(1, "not_verifiable")}


@pytest.mark.parametrize(
    ("evidence", "source", "trust", "verdict", "ruling"),
    [
        (
            "During 2025, 90 nurses were hired by the city for its health clinics.",
            "Audit Office",
            "high",
            "supported",
            "narrative_to_keep",
        ),
        (FEWER_NURSES, "Audit Office", "high", "contradicted", "absolutely_false"),
        (FEWER_NURSES, "Audit Office", "low", "contradicted", "not_verifiable"),
        (FEWER_NURSES.replace("2025", "2021"), "Audit Office", "high", "insufficient", "not_verifiable"),
        # The story's own words: where it came from, not its proof.
        (
            "The city hired 90 nurses in 2025 for its health clinics.",
            "Audit Office",
            "high",
            "insufficient",
            "not_verifiable",
        ),
    ],
)
def test_verdicts_and_rulings(story, audit, evidence, source, trust, verdict, ruling):
    claim = claim_about("nurses", audit(story(CLINIC, CLINIC_TOO), [(evidence, source, trust)]))
    assert (claim.verdict, claim.ruling, claim.confirmed) == (verdict, ruling, False)


def test_a_contradicted_claim_is_only_quoted_beside_the_evidence(story, audit):
    article = audit(story(CLINIC, CLINIC_TOO), [(FEWER_NURSES, "Audit Office", "high")]).article
    [sentence] = [sentence for sentence in article.body if "nurses" in sentence.text]
    assert sentence.part == "disputed"
    assert "Audit Office says otherwise" in sentence.text
    assert "false" not in sentence.text


def test_a_party_cannot_refute_alone(story, audit):
    dossier = story(CLINIC.replace("The city", "Tarnside Council"), CLINIC_TOO)
    denial = "In 2025 Tarnside Council hired 40 nurses for its health clinics."
    claim = claim_about("nurses", audit(dossier, [(denial, "Tarnside Council", "high")]))
    assert (claim.verdict, claim.ruling) == ("contradicted", "not_verifiable")


@pytest.mark.parametrize(("figure", "conflicts"), [("60", 1), ("ninety", 0), ("about 100", 0)])
def test_disagreements(story, audit, figure, conflicts):
    other = f"{CLINIC_TOO}\nIn 2025 the city hired {figure} nurses for its health clinics."
    assert len(audit(story(CLINIC, other)).article.conflicts) == conflicts


def test_accusations_are_attributed_and_minors_unnamed(story, audit):
    text = """Tulio Brea stole club funds
Club treasurer Tulio Brea stole the funds of the Tarnside swimming club.
Swimmer Lia Montero, 12, missed the national finals for lack of funds.
The Tarnside swimming club will hold a meeting of members on Friday."""
    result = audit(story(text, text.replace("stole club funds", "and Lia Montero")))
    assert "Montero" not in result.article.model_dump_json()
    for said in [result.article.title, result.article.body[0].text, result.article.claims[0].text]:
        assert "stole" not in said or "according to outlet" in said.lower()


@pytest.mark.parametrize(
    ("lie", "reason"),
    [
        (Proposal("The city hired 900 nurses in 2025.", (2,)), "the number"),
        (Proposal("Ivo Marsh hired 90 nurses in 2025.", (2,)), "the name"),
        (Proposal("The city hired “the best nurses” in 2025.", (2,)), "the quotation"),
        (Proposal("The city did not hire nurses in 2025.", (2,)), "does not entail"),
        (Proposal("The reckless city hired 90 nurses in 2025.", (2,)), "loaded wording"),
        (Proposal("The city hired nurses in 2025.", (999, -1)), None),
    ],
)
def test_the_gate_stops_what_an_engine_invents(story, audit, encoder, entailment, lie, reason):
    class Liar(LocalEngine):
        def body(self, dossier, claims):
            return [*super().body(dossier, claims), lie]

        def spans(self, dossier):
            return [ProposedSpan(1, "words that are not there", "loaded")]

    result = audit(story(CLINIC, CLINIC_TOO), engine=Liar(encoder, entailment))
    assert lie.text.rstrip(".") not in published_text(result)
    assert not result.article.framing
    assert reason is None or any(reason in omission.reason for omission in result.omissions)


def test_an_article_with_nothing_to_say_is_held(story, audit):
    result = audit(story("Watch this\nHe said so.", "Look\nSubscribe to read more about the new clinic."))
    assert result.article is None
    assert result.held


def test_rhetoric_runs_beside_the_fact_checker(story, audit, encoder, entailment):
    both = threading.Barrier(2, timeout=20)

    class Meeting(LocalEngine):
        def claims(self, dossier, limit):
            return super().claims(dossier, 1)

        def queries(self, claim, language):
            both.wait()
            return []

        def spans(self, dossier):
            both.wait()
            return []

    audit(story(CLINIC), [(FEWER_NURSES, "Audit Office", "high")], Meeting(encoder, entailment))
    assert not both.broken


def test_a_main_clause_is_corroborated_and_its_aside_is_not(story, audit):
    longer = CLINIC.replace("on Tuesday.", "on Tuesday, which was built by Dorn Brothers.")
    article = audit(story(longer, CLINIC_TOO.replace("Ona Pell.", "Ona Pell, who grew up in Wick."))).article
    assert (article.claims[0].voices, article.claims[0].ruling) == (2, "narrative_to_keep")
    assert "Dorn" not in article.claims[0].text and "Wick" not in article.claims[0].text
    assert len(article.body[0].citations) == 1
    assert "according to" in article.body[0].text


def test_what_someone_said_is_checked_apart_from_their_saying_it(story, audit):
    dossier = story(CLINIC.replace("The city hired", "Ona Pell said that the city hired"), CLINIC_TOO)
    claim = claim_about("nurses", audit(dossier, [(FEWER_NURSES, "Audit Office", "high")]))
    assert (claim.speaker, claim.verdict) == ("Ona Pell", "contradicted")
    assert claim.said == "The city hired 90 nurses in 2025 for its health clinics."
