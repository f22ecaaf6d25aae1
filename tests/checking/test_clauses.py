import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit_graph.text.clauses import main_clause, split_report
from audit_graph.text.comparison import LONGEST_EXCERPT, Comparison, excerpt
from audit_graph.text.language import language, likeliest_language
from audit_graph.text.words import words
from audit_graph.text.worth import worth_checking

ENGLISH = language("en")
PIECES = "said that which , , . ? No ( ) “ ” according to Ona Pell The opened 12 1,5 2024 % $ CO2 \n in not"
texts = (
    st.lists(st.sampled_from(PIECES.split(" ")), max_size=30).map(
        lambda parts: " ".join(parts).replace(" ,", ",")
    )
    | st.text()
)


def spoken(text):
    return language(likeliest_language(text, "en"))


@pytest.mark.parametrize(
    ("sentence", "speaker"),
    [
        ("Mayor Ona Pell said on Monday that the town has 12 new schools.", "Mayor Ona Pell"),
        ("The town has 12 new schools, Ona Pell said.", "Ona Pell"),
        ("The town has 12 new schools, according to the council.", "the council"),
        ("According to the council, the town has 12 new schools.", "the council"),
        ("In a letter, the council said that the town has 12 new schools.", "the council"),
        ("Ona Pell denied that the town has 12 new schools.", None),
        ("Ona Pell never said that the town has 12 new schools.", None),
        ("Police held a man who said that the town has 12 new schools.", None),
    ],
)
def test_who_said_what(sentence, speaker):
    assert split_report(sentence, ENGLISH) == (speaker and (speaker, "The town has 12 new schools."))


@pytest.mark.parametrize(
    ("sentence", "clause"),
    [
        (
            "The mayor, Ona Pell, opened a clinic in Lowfen, where she was born.",
            "Ona Pell opened a clinic in Lowfen.",
        ),
        ("El Consejo (CDL) aprobó este martes la ley, tras un debate.", "El Consejo aprobó la ley."),
        ("El Consejo designó a Luis Mora, quien es abogado, como su presidente.", None),
        ("El Consejo aprobó el martes por la noche la ley de aguas.", None),
        ("The council approved the new plan, which costs 40 million dollars.", None),
        ("The council did not approve the new plan, while the mayor was away.", None),
        ("The treasurer pocketed the club's funds, which police alleged on oath.", None),
    ],
)
def test_only_safe_cuts_are_made(sentence, clause):
    assert main_clause(sentence, spoken(sentence)) == (clause or sentence)


@given(texts)
def test_a_cut_adds_no_word_and_keeps_their_order(text):
    report = split_report(text, ENGLISH)
    for cut in (main_clause(text, ENGLISH), *(report or ())):
        remaining = iter(words(text))
        assert all(word in remaining for word in words(cut))


@given(texts, texts)
def test_any_two_texts_can_be_compared(claim, text):
    comparison = Comparison(claim, text, ENGLISH)
    assert not (comparison.may_support and comparison.amended)
    assert comparison.has_plain_ground <= comparison.may_contradict
    assert -1 <= comparison.answer <= 1


def test_a_long_text_is_cut_to_what_bears_on_the_claim():
    text = "It rained all week. " * 60 + "The town has  12 schools. " + "The river rose again. " * 60
    part = excerpt("The town has 30 schools.", text, ENGLISH)
    assert part in text
    assert "12 schools" in part
    assert len(part.split()) <= LONGEST_EXCERPT


def test_figures_come_before_events_and_events_before_wishes():
    ranked = [
        "Crime fell by 40 percent in Lowfen.",
        "Ona Pell opened a clinic.",
        "We hope for a better town.",
    ]
    figure, event, wish = (worth_checking(text, ENGLISH) for text in ranked)
    assert figure > event > wish
