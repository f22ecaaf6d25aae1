"""What a standards editor would send back."""

from datetime import timedelta

import pytest

from audit_graph.engines.local.engine import LocalEngine
from audit_graph.records import Dossier, Proposal
from audit_graph.text.clauses import split_report
from audit_graph.text.garbled import Proofreader
from audit_graph.text.language import language
from audit_graph.text.names import without_title
from audit_graph.text.rhetoric import accuses
from audit_graph.text.standalone import is_whole_clause

LEAD = "Tarnside council approves budget\nTarnside Council approved the city's budget for schools on Tuesday."
TEACHERS = "The budget gives the schools of Tarnside 40 new teachers."
FACT = "the town has 12 new schools"
HECHO = "“El pueblo tiene doce escuelas nuevas”"


def published(result):
    return " ".join(part.text for part in (*result.article.body, *result.article.claims))


@pytest.mark.parametrize(
    ("code", "sentence", "speaker"),
    [
        ("en", f"Ona Pell claims that {FACT}.", "Ona Pell"),
        ("en", f"The mayor claims that {FACT}.", "The mayor"),
        ("en", f"The mayor rejected claims that {FACT}.", None),
        ("en", f"Pell faces claims that {FACT}.", None),
        ("en", f"Pell's claims that {FACT} are wrong.", None),
        ("en", f"The vote came amid reports that {FACT}.", None),
        ("en", f"Now {FACT}, as the mayor announced.", None),
        ("en", f"Now {FACT}, which few papers reported.", None),
        ("en", f"“Now {FACT}”, said Ona Pell in a letter.", "Ona Pell"),
        ("en", f"The roof fell in, and the survey says that {FACT}.", None),
        ("es", f"{HECHO}, dijo Mora el martes, con la sala llena.", "Mora"),
        ("es", f"{HECHO}, dijo la edil, Ana Mora, alzando un plano.", "la edil, Ana Mora"),
        ("es", f"{HECHO}, dijo el cónsul de Norlandia en Lomas.", "el cónsul de Norlandia en Lomas"),
        ("es", "El pueblo tiene doce escuelas, según confirmaron los vecinos.", "los vecinos"),
    ],
)
def test_the_speaker_is_who_spoke_and_no_more(code, sentence, speaker):
    report = split_report(sentence, language(code))
    assert (report and report.speaker) == speaker


@pytest.mark.parametrize(
    ("name", "person"),
    [
        ("Education Minister Corvin Hale", "Corvin Hale"),
        ("Attorney General Ona Pell", "Ona Pell"),
        ("Mayor Ona Judge", "Ona Judge"),
        ("General Foundry", "General Foundry"),
    ],
)
def test_a_title_is_no_part_of_a_name(name, person):
    assert without_title(name, language("en")) == person


def test_a_subject_is_one_person_under_any_title(story, audit):
    lead = "Corvin Hale opened a school in Tarnside on Tuesday."
    result = audit(story(f"School opens\nEducation Minister {lead}", f"School opens\nDeputy Premier {lead}"))
    assert [[s.subject for s in counts.stances] for counts in result.outlets] == [["Corvin Hale"]] * 2


@pytest.mark.parametrize(
    ("code", "sentence"),
    [
        ("es", "Mora subió al tejado para abrir fuego contra la gente."),
        ("en", "Brea climbed the roof before opening fire on the crowd."),
        ("en", "The march in Tarnside ended in police violence."),
    ],
)
def test_wrongdoing_is_known_in_any_form(code, sentence):
    assert accuses(sentence, language(code))


@pytest.mark.parametrize(
    ("sentence", "word"),
    [
        ("A new one, the hardest of all, is about to begin.", "hardest"),
        ("Tarnside Council will meet in the the old library to review the spending.", "library"),
    ],
)
def test_what_makes_no_sense_is_in_neither_body_nor_claims(story, audit, sentence, word):
    assert word not in published(audit(story(f"{LEAD}\n{sentence}\n{TEACHERS}")))


@pytest.mark.parametrize(
    "following",
    [
        "Ona Pell said that the move would hurt the poorest pupils of Tarnside.",
        "“We will fight these in every court of Tarnside”, said Ona Pell.",
        "Parents of Tarnside opposed the cuts at a hearing on the budget.",
        "“The budget of Tarnside is good for every pupil”, she went on to say.",
        f"{TEACHERS}\nBrea voted against the budget for the poorest pupils of Tarnside.",
    ],
)
def test_nothing_leans_on_a_sentence_that_was_left_out(story, audit, following):
    skipped = "It came with cuts to school meals, drawn up by Tulio Brea."
    closing = "Road repairs under the budget will start in the harbour district of Tarnside."
    result = audit(story(f"{LEAD}\n{skipped}\n{following}\n{closing}"))
    report = " ".join(sentence.text for sentence in result.article.body)
    assert "Road repairs" in report and following.splitlines()[-1][:30] not in report


def test_nothing_leans_on_a_sentence_that_the_gate_dropped(story, audit, encoder, entailment):
    class Copying(LocalEngine):
        def body(self, dossier, claims):
            return [Proposal(sentence.text, (sentence.number,)) for sentence in dossier.sentences[1:]]

    dropped = "A reckless petition against the Tarnside budget reached the council."
    leaning = "Tarnside councillors ignored the petition during their budget debate."
    result = audit(story(f"{LEAD}\n{TEACHERS}\n{dropped}\n{leaning}"), engine=Copying(encoder, entailment))
    assert "petition" not in " ".join(sentence.text for sentence in result.article.body)
    assert "was dropped" in next(o.reason for o in result.omissions if "ignored" in o.text)


def test_the_news_leads_and_not_a_feature_about_it(story, audit):
    feature = "Schools smile\nTarnside is a town of small schools and long hopes for its budget."
    rest = "Ona Pell runs a Tarnside school of 90 pupils.\nIvo Marsh teaches 30 of the pupils of Tarnside."
    result = audit(story(f"{feature}\n{rest}", f"{LEAD}\n{TEACHERS}"))
    assert result.article.body[0].text.startswith("Tarnside Council approved")


@pytest.mark.parametrize("who", ["teachers and parents", "Pell and some parents"])
def test_a_second_sentence_that_names_no_one_in_full_is_no_lead(story, audit, who):
    second = f"On the day, {who} cheered the budget for schools."
    assert audit(story(f"Budget passes\nWho pays, Ona Pell?\n{second}\n{TEACHERS}")).held


def test_the_victim_may_follow_the_lead_and_no_other_sentence(story, audit):
    lead = "Vuelca un camión\nUn camión volcó el martes en el puente de Villa Serena y dejó un herido."
    victim = "La víctima fue identificada como Ivo Mora, vecino de Villa Serena."
    assert victim in published(audit(story(f"{lead}\n{victim}", code="es")))
    assert audit(story(f"{lead}\nLuego volcó otro.\n{victim}", code="es")).held


def test_the_list_of_claims_does_not_complete_a_source(story, audit):
    plain = [
        "Road repairs under the budget will start in the harbour district of Tarnside.",
        "Treasurer Nora Vance drew up the Tarnside budget over the winter months.",
        "Parents in Tarnside had asked for smaller classes at a spring hearing.",
        "Libraries across Tarnside keep their evening hours and their reading clubs.",
        "Shopkeepers on Quay Street pay a lower fee for their market stalls.",
        "Ferry crews from Lowfen get a heated waiting room beside the pier.",
    ]
    listed = published(audit(story("\n".join([LEAD, *plain, TEACHERS]))))
    assert "40 new teachers" in listed
    assert sum(sentence[:20] in listed for sentence in plain) <= 4


def test_the_plans_of_an_earlier_day_are_not_listed_as_claims(story, audit):
    plan = "The budget vote will be held at noon in Quay Hall, behind closed doors."
    today = story(
        f"{LEAD}\n{TEACHERS}",
        f"Tarnside council budget\nTarnside Council debated its budget for schools at length.\n{plan}",
    )
    new, old = today.sources
    assert "Quay Hall" in published(audit(today))
    earlier = old.model_copy(update={"day": old.day - timedelta(1)})
    assert "Quay Hall" not in published(audit(Dossier(today.day, today.language, (new, earlier))))


def test_a_second_verb_of_speech_is_no_part_of_what_was_said():
    assert not is_whole_clause("Rents are rising and says Pell is to blame.", set(), language("en"))


@pytest.mark.parametrize(
    ("text", "is_slip"),
    [
        ("La reparación del puente de Río Claro costó 40 millones.", False),
        ("La antena de Claro quedó fuera de servicio.", False),
        ("El puente quedó cerrado Pero nadie avisó a los vecinos.", True),
    ],
)
def test_a_capital_in_a_name_is_no_slip(text, is_slip):
    assert Proofreader([text], language("es")).finds_a_slip(text) == is_slip
