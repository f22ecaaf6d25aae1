import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit_graph.agents.rhetoric import place_spans
from audit_graph.engines.engine import ProposedSpan
from audit_graph.text.language import language
from audit_graph.text.numbers import figures
from audit_graph.text.protected import ProtectedNames
from audit_graph.text.rhetoric import accuses, own_slant
from audit_graph.text.sentences import split_article, split_passages, split_sentences
from audit_graph.text.standalone import stands_alone, tidy
from audit_graph.text.words import words
from audit_graph.voices import count_voices

ES, EN = language("es"), language("en")
MARKS = ", . .- “ ” ( ) % ²"
WORDS = "El Dr. Sosa dijo ayer hoy que 3,5 1.200 mil dos por ciento Además EE.UU."
PIECES = [*MARKS.split(), *WORDS.split(), "\n"]
news_like = st.lists(st.sampled_from(PIECES), max_size=25).map(" ".join) | st.text()


@pytest.mark.parametrize(
    "dateline",
    [
        "Villa Serena.-",
        "VILLA SERENA. ",
        "Korrin (EE.UU.), (EFE).- ",
        "KORRIN (AP) – ",
        "KORRIN, Isla Tesalia. – ",
        "KORRIN, Tesalia, EE.UU.  ",
        "Por Ana Luz VILLA SERENA.– ",
        "KORRIN — ",
        "KORRIN ― ",
    ],
)
def test_datelines_are_not_part_of_the_lead(dateline):
    assert split_sentences(f"{dateline}El puente cerró.Abrirá en mayo.", ES) == [
        "El puente cerró.",
        "Abrirá en mayo.",
    ]


@pytest.mark.parametrize("top", ["Cierra el puente\nKORRIN — ", "Villa Serena. ", "Isla de Korrin.\n"])
def test_the_lead_comes_after_a_repeated_headline_and_a_bare_place(top):
    assert split_article("Cierra el puente", f"{top}El puente cerró.", ES) == ["El puente cerró."]


def test_a_run_on_text_is_cut_into_pieces_too_long_to_print():
    text = "El club y " * 1000 + "el puente cerró."
    pieces = split_sentences(text, ES)
    assert " ".join(pieces) == text
    assert all(990 < len(piece) < 2020 for piece in pieces)


@pytest.mark.parametrize("shift", range(10))
def test_no_piece_of_a_run_on_text_is_evidence(shift):
    assert not split_passages("x" * shift + " el club y" * 400, ES)


def test_abbreviations_and_quotations_end_no_sentence():
    first, second = "El Lic. Sosa, de Agro, S. A., habló con Ana G. Luz.", "“No. Nunca”, dijo Sosa."
    assert split_sentences(f"{first} {second}", ES) == [first, second]


@given(news_like, st.sampled_from([ES, EN]))
def test_sentences_and_figures_are_verbatim(text, tongue):
    assert all(sentence and sentence in text for sentence in split_sentences(text, tongue))
    assert all(figure.text in text for figure in figures(text, tongue))


@given(news_like)
def test_tidying_only_cuts(text):
    remaining = iter(words(text.upper()))
    assert all(word in remaining for word in words(tidy(text, ES).upper()))


@pytest.mark.parametrize(
    ("text", "tongue", "expected"),
    [
        ("6,900 pensiones", ES, [(6900, "pensi")]),
        ("1.200 millones de dólares", ES, [(1.2e9, "dolar")]),
        ("3,5 millones de votos y 2 mil millones", ES, [(3.5e6, "votos"), (2e9, "")]),
        ("veinticinco por ciento, 25 % y 25%", ES, [(25, "%")] * 3),
        ("un hombre y treinta y dos heridos", ES, [(32, "herid")]),
        ("576,842.50 dollars", EN, [(576842.5, "dolla")]),
        ("one of twenty-five ships", EN, [(25, "ships")]),
    ],
)
def test_figures(text, tongue, expected):
    assert [(figure.value, figure.unit) for figure in figures(text, tongue)] == expected


@pytest.mark.parametrize(
    ("sentence", "tidied"),
    [
        ("Sin embargo, el juez  falló ayer en contra.", "El juez falló en contra."),
        ("No hubo pruebas, sin embargo, Brea quedó preso.", "No hubo pruebas, Brea quedó preso."),
        ("Vídeo: La ministra renuncia", "La ministra renuncia"),
        ("La ministra, por otra parte, renunció hoy.", "La ministra renunció."),
        ("La ministra dijo que no habrá clases hoy.", "La ministra dijo que no habrá clases hoy."),
        ("Sosa dijo: “Lo vi ayer en casa”.", "Sosa dijo: “Lo vi ayer en casa”."),
    ],
)
def test_tidy(sentence, tidied):
    assert tidy(sentence, ES) == tidied


@pytest.mark.parametrize(
    ("sentence", "alone"),
    [
        ("El Senado aprobó este martes la ley de aguas en segunda lectura.", True),
        ("“El agua es un derecho de todos”, dijo la senadora Ana Luz.", True),
        ("Dijo que la ley de aguas será aprobada en segunda lectura.", False),
        ("En un comunicado, explicó que la ley de aguas será aprobada.", False),
        ("“El agua es un derecho de todos los vecinos”, dijo a la prensa reunida.", False),
        ("“Esa fue la decisión a la que se llegó”, dijo la senadora Ana Luz.", False),
        ("El juez Ivo Mora explicó que ambas instituciones buscan el avión.", False),
        ("Los recibieron el gobernador de la isla y su esposa.", False),
        ("La ley de aguas se votará mañana en el pleno del Senado.", False),
        ("La votación Durante el día el Senado aprobó la ley de aguas.", False),
        ("El Senado aprobó la ley “que nadie quería y todos votaron.", False),
    ],
)
def test_which_sentences_stand_alone(sentence, alone):
    assert stands_alone(sentence, False, set(), ES) is alone


@pytest.mark.parametrize(
    ("sentence", "tongue"),
    [
        ("Pell said though the deal may look like fraud, it is legal.", EN),
        ("Sosa protestó y advirtió por tanto abuso.", ES),
        ("Sosa dijo que, en ese contexto, disparar es legal.", ES),
    ],
)
def test_a_link_that_carries_meaning_stays(sentence, tongue):
    assert tidy(sentence, tongue) == sentence


def test_a_pronoun_opens_not_even_the_second_sentence():
    assert not stands_alone("La acusó de robar el dinero de la caja del club.", False, set(), ES, True)


@pytest.mark.parametrize(
    ("lead", "alone"),
    [
        ("Falleció este martes el abogado y escritor Ivo Mora.", True),
        ("Brigadas de Villa Serena fumigaron este martes doce barrios.", True),
        ("Este martes el Senado aprobó la ley de aguas en segunda lectura.", True),
        ("Los dos directivos del club Korrin fueron suspendidos el lunes.", True),
        ("El Senado aprobó la ley" + " de aguas y montes" * 17 + ".", True),
        ("Pero el Senado aprobó la ley de aguas en segunda lectura.", False),
        ("6:21 Fueron sepultados los restos del alcalde Ivo Mora.", False),
        ("Arrasaron con su división por tercer año consecutivo.", False),
        ("Dijo que la ley de aguas será aprobada en segunda lectura.", False),
    ],
)
def test_a_lead_may_put_its_subject_late_or_bare(lead, alone):
    assert stands_alone(lead, True, set(), ES) is alone


@pytest.mark.parametrize(
    ("sentence", "accusation"),
    [
        ("Tulio Brea robó los fondos del club.", True),
        ("Los imputados falsificaron una carta.", True),
        ("Tulio Brea robó los fondos y dijo que volvería.", True),
        ("El fallo se anunció en el juicio de Tulio Brea, quien robó los fondos.", True),
        ("Tulio Brea robó los fondos del club, dijo la Fiscalía.", False),
        ("Habló el nuevo jefe del Departamento de Fraudes.", False),
        ("La Fiscalía dijo que Tulio Brea robó los fondos.", False),
        ("Tulio Brea está acusado de robo.", False),
    ],
)
def test_accusations(sentence, accusation):
    assert accuses(sentence, ES) is accusation


def test_an_outlet_is_not_blamed_for_what_it_quotes():
    assert own_slant("The reckless plan was called “a disgrace” by Ona Pell.", EN) == ["reckless"]


@pytest.mark.parametrize(
    ("headline", "quoted"),
    [
        ("Pell finds mayor's plan 'reckless'", True),
        ("Plan is ‘a mayor’s reckless bet’ for Pell", True),
        ("Pell's reckless plan angers the nurses' union", False),
    ],
)
def test_single_marks_excuse_the_outlet_but_not_us(story, headline, quoted):
    [span] = place_spans(story(headline), [ProposedSpan(0, "reckless", "loaded")])
    assert span.quoted is quoted
    assert own_slant(headline, EN) == ["reckless"]


@pytest.mark.parametrize(
    ("sentence", "tongue"),
    [
        ("La niña Lía Montero fue hallada sana.", ES),
        ("Lía Montero, de 12 años, fue hallada sana.", ES),
        ("Police found Lía Montero, 12, on Friday.", EN),
        ("The girl, who was found by police officers on Friday, was identified as Lía Montero.", EN),
        ("After the rescue of a 16-year-old girl, a film showed the rescue of Lía Montero.", EN),
        ("Police found 12-year-old Lía Montero on Friday.", EN),
        ("Lía Montero, condenada de 16 años, huyó.", ES),
        ("Lía Montero, nacida hace 12 años, huyó.", ES),
        ("Lía Montero, tall for 12 years old, fled.", EN),
        ("Lía Montero dijo que tras ser violada la ley no la protegió.", ES),
        ("Tres hombres violaron la normalista Lía Montero.", ES),
        ("Brea violó el artículo 331 en perjuicio de Lía Montero.", ES),
        ("He was charged under the rape law with attacking Lía Montero.", EN),
        ("Un hombre violó la ley y violó a Lía Montero.", ES),
        ("Un hombre violó la ley 136-03 en perjuicio de Lía Montero.", ES),
        ("Lía Montero denunció una agresión sexual.", ES),
    ],
)
def test_protected_names(sentence, tongue):
    assert ProtectedNames([sentence], tongue).appear_in("Montero")


@pytest.mark.parametrize(
    "aside", ["de 34 años", "que lleva 16 años en el club", "suspendida 8 años", "que violó la ley"]
)
def test_adults_may_be_named(aside):
    assert not ProtectedNames([f"Lía Montero, {aside}, halló a una niña."], ES).appear_in("Montero")


@pytest.mark.parametrize(
    ("text", "code", "name"),
    [
        ("Hallazgo\nHallaron al niño Domingo, de 9 años.", "es", "Domingo"),
        ("Found\nPolice found Jan, 12, on Friday.", "en", "Jan"),
        ("Arresto\nHubo una agresión sexual. La víctima fue identificada como Lía Montero.", "es", "Lía"),
        ("Held\nA man was held for rape. He fled. The woman, Lia Montero, is safe.", "en", "Montero"),
        ("Vuelco\nMurió un niño en un vuelco. La víctima es Ivo Mora.", "es", "Mora"),
        (
            "La Niña Lía Sol, 12, No Vuelve\nLa Niña Lía Sol, 12, No Vuelve\nLía Sol salió de casa.",
            "es",
            "Lía",
        ),
        ("Buscan a la niña Lía Sol\nLía Sol salió de casa.", "es", "Lía"),
    ],
)
def test_a_name_is_protected_wherever_the_story_tells_who_it_is(story, text, code, name):
    assert story(text, code=code).protected_names.appear_in(name)


def test_a_weekday_or_a_title_is_no_one_to_protect():
    protected = ProtectedNames(["Police charged Mr. Brea with sexual assault on Friday."], EN)
    assert protected.appear_in("Brea") and not protected.appear_in("Mr. Oakes spoke on Friday.")


@given(st.sets(st.tuples(st.sampled_from("abcd"), st.sampled_from("wxyz")), max_size=7))
def test_voices_are_the_most_articles_that_share_nothing(articles):
    def most(rest):
        return max((1 + most({(o, v) for o, v in rest if o != a and v != b}) for a, b in rest), default=0)

    assert count_voices(articles) == most(articles)


def test_a_country_is_no_verb_of_speech():
    assert accuses("The United States agent Ivo Marsh stole the funds.", EN)
