"""The rules that hold for any engine, tried on one that reads as it is told to."""

from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit_graph.agents.fact_checker import FactChecker, Inquiry
from audit_graph.agents.judge import judge_claims, rule
from audit_graph.engines.engine import Reading
from audit_graph.ports import Inference
from audit_graph.records import Case, Claim, Dossier, Passage, Source
from audit_graph.text.language import language
from audit_graph.thresholds import Thresholds

DAY, ENGLISH, LIMITS = date(2025, 6, 10), language("en"), Thresholds()
CLAIM = "Harwick Council closed 12 schools in Lowfen in 2024."
SAME = "In 2024, 12 schools in Lowfen were closed by Harwick Council."
RIVAL = SAME.replace("12", "30")


class Told:
    """Reads every passage as supporting or as contradicting. With neither, by whether it has the figure."""

    def __init__(self, supports=0.0, contradicts=0.0):
        self.chances, self.seen = (supports, contradicts), []

    def queries(self, claim, language):
        return [["neutral"], ["for", "against"], ["more"]]

    def read(self, cases):
        self.seen += [comparison.text for case in cases for comparison in case]
        return [Reading(*self.chances, [self._one(comparison.text) for comparison in case]) for case in cases]

    def _one(self, text):
        return (
            Inference(*self.chances) if any(self.chances) else Inference(" 12 " in text, " 12 " not in text)
        )


class Found(list):
    def covers(self, day):
        return True

    def search(self, query, until):
        return self


def passage(text, source="Audit Office", trust="high", url="https://audit.example/1"):
    return Passage(url, source, DAY, trust, text)


def checked(engine, *passages):
    return FactChecker(engine, None, LIMITS).check([Inquiry(CLAIM, ENGLISH, DAY, passages)])[0]


def judged(engine, *passages, text=CLAIM, **claim):
    source = Source(url="https://post.example/1", outlet="Post", title=None, text=text, voice="a", day=DAY)
    dossier = Dossier(DAY, ENGLISH, (source,))
    claims = [Claim(dossier.sentences[0].text, (dossier.sentences[0],), **claim)]
    findings = FactChecker(engine, Found(passages), LIMITS).check_story(dossier, claims)
    return judge_claims(Case(dossier, claims, findings=findings), LIMITS)[0]


@pytest.mark.parametrize(
    "text",
    [
        SAME.replace("2024", "2021"),
        SAME.replace("Lowfen", "Karst"),
        RIVAL,
        "Karst closed 12 schools in 2024, Harwick Council figures show.",
        f"A councillor said that {SAME}",
        "It rained for 12 days.",
    ],
)
def test_no_engine_can_support_a_claim_with_this(text):
    assert checked(Told(supports=0.99), passage(SAME)).verdict == "supported"
    assert checked(Told(supports=0.99), passage(text)).verdict == "insufficient"


@pytest.mark.parametrize(
    "text",
    [
        RIVAL.replace("2024", "2021"),
        RIVAL.replace("Lowfen", "Karst"),
        RIVAL.replace("2024", "March 2024"),
        RIVAL.replace("2024", "the first quarter of 2024"),
        RIVAL.replace(" in Lowfen", ""),
        SAME,
    ],
)
def test_no_engine_can_contradict_a_claim_with_this(text):
    assert checked(Told(contradicts=0.99), passage(text)).verdict == "insufficient"


@pytest.mark.parametrize(
    ("evidence", "ruling"),
    [
        (passage(RIVAL), "absolutely_false"),
        (passage(RIVAL, trust="unknown"), "not_verifiable"),
        (passage(RIVAL, source="Harwick Council"), "not_verifiable"),
        (passage("Harwick Council denied that it closed schools in Lowfen."), "not_verifiable"),
        (passage("Harwick Council is proud of its schools in Lowfen."), "not_verifiable"),
    ],
)
def test_false_takes_a_plain_ground_from_a_trusted_outsider(evidence, ruling):
    finding = checked(Told(contradicts=0.99), evidence)
    assert (finding.verdict, rule(finding, LIMITS)) == ("contradicted", ruling)


@pytest.mark.parametrize(
    ("time", "published", "verdict"),
    [
        (" in February", date(2025, 3, 3), "contradicted"),
        (" in February", date(2023, 3, 3), "insufficient"),
        (" last year", date(2025, 1, 9), "contradicted"),
        (" last year", date(2024, 1, 9), "insufficient"),
        ("", date(2025, 6, 1), "contradicted"),
        ("", date(2024, 6, 1), "insufficient"),
    ],
)
def test_a_document_speaks_as_of_its_own_day(time, published, verdict):
    old = Passage(
        "https://audit.example/1", "Audit Office", published, "high", f"Lowfen had 30 schools{time}."
    )
    text = f"There were 12 schools open in Lowfen{time}."
    assert judged(Told(contradicts=0.99), old, text=text).finding.verdict == verdict


@pytest.mark.parametrize(
    "text", ["It is false that Lowfen floods.", "It is false that schools in Lowfen are damp."]
)
def test_a_found_debunk_of_something_else_contradicts_nothing(text):
    assert judged(Told(contradicts=0.99), passage(text)).finding.verdict == "insufficient"


@pytest.mark.parametrize(
    ("text", "published", "verdict", "ruling"),
    [
        ("Lowfen has not approved the bridge.", DAY, "contradicted", "absolutely_false"),
        ("Lowfen has not approved the bridge.", date(2025, 6, 9), "insufficient", "not_verifiable"),
        ("Lowfen had not approved the bridge in 2023.", DAY, "insufficient", "not_verifiable"),
        ("It is false that Lowfen approved the bridge.", date(2025, 6, 9), "contradicted", "not_verifiable"),
    ],
)
def test_an_earlier_no_does_not_refute_what_may_have_happened_since(text, published, verdict, ruling):
    earlier = Passage("https://audit.example/1", "Audit Office", published, "high", text)
    judgement = judged(Told(contradicts=0.99), earlier, text="Lowfen approved the bridge.")
    assert (judgement.finding.verdict, judgement.ruling) == (verdict, ruling)


def test_evidence_on_both_sides_is_contested():
    finding = checked(Told(), passage(SAME), passage(RIVAL))
    assert (finding.verdict, finding.contested) == ("insufficient", True)
    assert {(e.quote, e.stance) for e in finding.evidence} == {(SAME, "supports"), (RIVAL, "contradicts")}


@given(
    st.lists(
        st.tuples(
            st.sampled_from([SAME, RIVAL, "Lowfen has schools."]), st.sampled_from(["high", "low", "unknown"])
        )
    ),
    st.sampled_from([(0.9, 0.0), (0.0, 0.9), (0.0, 0.0), (0.4, 0.3)]),
)
def test_trust_and_order_move_no_verdict(labelled, chances):
    engines = Told(*chances), Told(*chances)
    doubted = checked(engines[0], *(passage(text, trust=trust) for text, trust in labelled))
    trusted = checked(engines[1], *(passage(text, source="Other") for text, _ in reversed(labelled)))
    assert engines[0].seen == engines[1].seen
    assert (doubted.verdict, doubted.contested) == (trusted.verdict, trusted.contested)
    assert doubted.confidence <= trusted.confidence
    assert doubted.search_more >= trusted.search_more


@pytest.mark.parametrize(
    ("trust", "queries"), [("high", ("neutral",)), ("low", ("neutral", "for", "against"))]
)
def test_the_search_stops_when_sure_or_spent(trust, queries):
    assert judged(Told(supports=0.95), passage(SAME, trust=trust)).finding.queries == queries


@pytest.mark.parametrize(
    "passages",
    [
        [passage(SAME, source="Post")],
        [passage(SAME, url="https://post.example/1")],
        [passage(SAME), passage("The closures will save money and the pupils will travel by bus.")],
    ],
)
def test_a_story_cannot_prove_itself(passages):
    story = f"{CLAIM} The closures will save money and the pupils will travel by bus."
    assert judged(Told(supports=0.99), passage(SAME), text=story).finding.verdict == "supported"
    assert judged(Told(supports=0.99), *passages, text=story).finding.verdict == "insufficient"


def test_a_sentence_with_another_figure_is_not_a_reprint():
    story = (
        "The council closed 12 schools "
        + " ".join(f"near {letter}field and" for letter in "abcdefghijkl")
        + " more."
    )
    assert judged(Told(contradicts=0.99), passage(story.replace("12", "30")), text=story).is_answered


def test_a_report_of_a_false_claim_is_not_false():
    judgement = judged(Told(contradicts=0.99), passage(RIVAL), speaker="Ona Pell")
    assert (judgement.finding.verdict, judgement.ruling) == ("contradicted", "not_verifiable")


def test_a_quotation_is_not_supported_by_its_repetition():
    said = "Ona Pell said that she closed 12 schools in Lowfen."
    repeated = passage("In Lowfen, 12 schools were closed, Ona Pell said.")
    assert (
        judged(Told(supports=0.99), repeated, text=said, speaker="Ona Pell").finding.verdict == "insufficient"
    )


@pytest.mark.parametrize(
    ("chance", "trust", "verdict", "is_answered"),
    [
        (0.95, "high", "contradicted", True),
        (0.6, "high", "insufficient", False),
        (0.95, "low", "contradicted", False),
    ],
)
def test_an_unsure_contradiction_is_not_printed(chance, trust, verdict, is_answered):
    judgement = judged(Told(contradicts=chance), passage(RIVAL, trust=trust))
    assert (judgement.finding.verdict, judgement.is_answered) == (verdict, is_answered)
    assert judgement.ruling == ("absolutely_false" if is_answered else "not_verifiable")
