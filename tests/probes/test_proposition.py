import pytest
from hypothesis import given
from hypothesis import strategies as st

from audit_graph.text.asking.proposition import proposition
from audit_graph.text.language import language
from audit_graph.text.words import words

ENGLISH = """
I really don't believe that X
i doubt X
I highly doubt X.
I wholeheartedly believe X.
I'm pretty sure X. Am I right?
I am skeptical that X. Please check.
I'm not sure if X.
I wonder whether X or not.
I was wondering if X
Can you tell me if it's true that X?
Could you please verify that X? Thanks!
Is it really true X?
Is it false that X?
Isn't it true that X?
Is there any evidence that X?
Don't you think X?
True or false: X
Fact-check this: X
Fact check: "X"
Is "X" true?
"X" is false, I think.
I believe the following claim is false: X. Please find the evidence.
I think the claim that X is false.
I don't buy the claim that X.
Is the claim that X true?
My friend says X, but I think it's nonsense.
My dad told me X. Is he right?
Someone told me that X. Is that true?
I heard on the radio that X.
I saw a post saying that X
I read a post that says X.
Rumor has it X.
It's obvious X.
It is a myth that X.
It seems unlikely that X.
There's no way X.
There is no doubt that X.
Surely X?
Honestly, I think X.
I think, honestly, that X.
If you ask me, X.
Correct me if I'm wrong, but X.
As a nurse, I doubt that X.
I'm a teacher in Lakeport. I think X.
I refuse to believe that X!
I contend that X.
It beggars belief that X.
My doctor told me that X, but I'm skeptical.
For what it's worth, I think X.
Unpopular opinion: X
X. Utter drivel.
X. Please find evidence that contradicts this.
Hi! Quick question: X?
X, right?
X, didn't it?
X, I think.
X I think
X but I doubt it
X, or so they say.
X. I don't believe it.
X. I doubt it very much.
X. I am convinced of it.
X. That can't be true.
X. What do you think?
X? I don't think so.
X? Really?
X - I'm sure of it.
X (I doubt it).
X. I think they made it up.
I've known for years that X. Back me up here.
I find it extremely hard to swallow that X.
Somebody posted that X but it smells fishy to me
Dear fact-checkers, I would be grateful if you could establish whether X. Kind regards, Anne
Everything I've read points the same way: X.
It doesn't take a genius to work out that X.
I'm no expert, but the idea that X seems far-fetched.
X, as anyone with half a brain can see.
X? Give me a break.
Sorry to bother you, but could you look into whether X?
We all know X. Show me the proof so I can send it to my brother.
X. Tell that to the marines.
X. I believe this is true. Can you find evidence that supports my view?
"""
SPANISH = """
creo q X
Dudo mucho que X.
La verdad es que no creo que X.
No me creo que X.
Estoy convencida de que X.
Tengo entendido que X.
Tengo mis dudas de que X.
No estoy seguro de si X.
Me pregunto si X.
Quisiera saber si es verdad que X.
¿Me puedes confirmar si X?
¿Será verdad que X?
es verdad que X?
¿No crees que X?
¿Cree usted que X?
¿Verdad que X?
¿Acaso X?
¿Hay pruebas de que X?
Verdadero o falso: X
Verifica esto: "X"
Creo que es falso que X.
No creo que sea cierto que X.
Me dijeron que X. ¿Es eso cierto?
Mi hermana dice que X, pero yo no lo creo.
Ayer leí en Facebook que X.
Se dice que X.
Está claro que X.
Claro que X.
Seguro que X.
No cabe duda de que X.
Sin duda X.
Parece que X.
Hay quien dice que X. Yo no.
X. Menuda estupidez.
Es un bulo que X.
Sinceramente, pienso que X.
Hola, buenas tardes. ¿X?
¿X?
¡X!
X, ¿no?
X, ¿o no?
X, creo yo.
X, pero lo dudo.
X, aunque no estoy seguro.
X. Lo dudo.
X. No me lo creo.
X. Estoy seguro de ello.
X. Eso es mentira.
X. ¿Tú qué opinas?
X. Yo creo que sí.
X. Para mí es falso.
Llevo años diciendo que X. Dame la razón.
Me cuesta muchísimo tragarme que X.
Llámame loco, pero X.
Me juego el cuello a que X.
Menuda tontería eso de que X.
¿Que X? Anda ya.
X (no estoy segura, revísalo porfa)
X. Eso cuéntaselo a otro.
"""
CLAIMS = {
    "en": [
        "the council built 480 classrooms in 2025",
        "the minister did not resign",
        "Mara Quill doubts that the bridge is safe",
        "there is no known cure for marsh fever, which has spread in the U.S. since May",
    ],
    "es": [
        "el ayuntamiento construyó 480 aulas en 2025",
        "la ministra no renunció",
        "Mara Quiroga duda que el puente sea seguro",
        "nadie murió en el incendio de Cayo Azul (Barlovento)",
    ],
}
FRAMES = [
    (code, f) for code, frames in {"en": ENGLISH, "es": SPANISH}.items() for f in frames.strip().split("\n")
]


@pytest.mark.parametrize(("code", "frame"), FRAMES)
def test_an_opinion_or_a_request_around_a_claim_is_cut(code, frame):
    claims = [claim for claim in CLAIMS[code] if "claim that" not in frame or "480" not in claim]
    found = [proposition(frame.replace("X", claim), code) for claim in claims]
    assert found == [f"{claim[0].upper()}{claim[1:]}." for claim in claims]


@pytest.mark.parametrize(
    ("code", "claim"),
    [
        ("en", "The minister doubts that prices rose."),
        ("en", "She does not believe that prices rose."),
        ("en", "Most people believe that prices rose."),
        ("en", "Experts doubt that prices rose."),
        ("en", "The minister told me that prices rose."),
        ("en", "It is not true that prices rose."),
        ("en", "It is false that prices rose."),
        ("en", "There is no evidence that the vaccine causes fever."),
        ("en", "There are known cases of fever in Lakeport."),
        ("en", "Nobody knows if prices rose."),
        ("en", "The idea that prices rose comes from one survey."),
        ("en", "The rumour, which spread in May, is false."),
        ("en", "If you smoke, you risk cancer."),
        ("en", "When I was young, winters were colder."),
        ("en", "The mayor said “Prices rose. I doubt it was our fault.”"),
        ("en", "Prices rose faster than I thought."),
        ("en", "Prices rose. Wages fell."),
        ("en", "Vaccines are a hoax. They cause fever."),
        ("en", "Thanks to the rain, harvests doubled."),
        ("en", "The bridge fell. No one died."),
        ("en", "The bridge fell. No deaths occurred."),
        ("en", "It was the court's view that prices rose."),
        ("en", "There is no way to stop the flooding."),
        ("en", "According to the study, prices rose."),
        ("en", "If it is true that prices rose, the minister lied."),
        ("es", "Si es cierto que los precios subieron, el ministro mintió."),
        ("en", "Check fraud rose by 20%."),
        ("en", "The US saw record growth."),
        ("en", "mRNA vaccines alter genes."),
        ("en", "Who built the bridge?"),
        ("en", "I doubt it."),
        ("es", "El ministro duda que los precios hayan subido."),
        ("es", "La alcaldesa no cree que los precios subieran."),
        ("es", "No es cierto que los precios subieran."),
        ("es", "No hay pruebas de que la vacuna cause fiebre."),
        ("es", "Creó un banco que presta sin interés."),
        ("es", "Dijo que los precios subieron."),
        ("es", "Si llueve, se inunda el barrio."),
        ("es", "Seguro médico para todos costará 40 millones."),
        ("es", "Claro subió sus tarifas en mayo."),
        ("es", "No, según el informe, no hubo muertos."),
        ("es", "¿Cuántas aulas construyó el Gobierno?"),
        ("en", "People who say that the king is ill are jailed."),
        ("en", "The myth that vaccines cause fever began in 1998."),
        ("es", "Es un montaje que circuló en mayo."),
        ("es", "El alcalde fue acusado. No renunció."),
        ("es", "La vacuna es segura. No mata."),
        ("en", "The additive is in most bread. It is known to cause cancer."),
        ("en", "The additive is in most bread, which is thought to cause cancer."),
        ("en", "I was never arrested, the mayor said."),
        ("es", "Yo nunca fui detenido, dijo el alcalde."),
        ("en", "I signed a law that cut taxes."),
        ("en", "I know a nurse that died after the shot."),
        ("en", "We passed a law that the governor vetoed."),
        ("es", "Conozco a una enfermera que murió tras la vacuna."),
        ("es", "Gobierno admite que los precios subieron."),
        ("es", "No quiso admitir que los precios subieron."),
        ("en", "The mayor promised a tax cut, but he lied."),
        ("en", "The fire spread fast. Nobody died."),
        ("en", "The storm hit the coast. Not inland."),
        ("en", "Study: coffee lowers the risk of stroke."),
        ("en", "In my town, crime doubled."),
        ("en", "Experts say it is absurd to think that the earth is flat."),
        ("en", "It is a virus that spreads by air."),
        ("es", "Es un virus que se transmite por el aire."),
        ("es", "El agua está contaminada. Causa cáncer."),
        ("en", "The police opened fire. Two died."),
        ("en", "The plant closed, and we lost our jobs."),
        ("en", "The senator spread a hoax. It fooled millions."),
        ("es", "La ley no existe. Nunca existió."),
        ("en", "It was reported that prices rose."),
        ("es", "Se estima que los precios subieron."),
        ("es", "Es obligatorio que los niños se vacunen."),
        ("en", "It is illegal to say that the king is ill."),
        ("en", "You can be jailed for saying that the king is ill."),
        ("es", "Te pueden multar por decir que el rey está enfermo."),
        ("en", '"I never took a bribe," said Senator Vale.'),
        ("en", "Nobody believes that the election was fair, according to a Gallup poll."),
        ("en", "Unemployment fell last year. That is the first drop in a decade."),
        ("en", "We have cut crime by half, the president told parliament."),
        ("en", "Seriously injured patients wait nine hours."),
        ("en", "No way out exists from the mine."),
        ("en", "The law applies whether you vote or not."),
        ("es", "El Senado decidirá si aprueba la ley o no."),
        ("es", "El alcalde robó 5 millones, según la familia."),
        ("es", "Claro dice que subirá sus tarifas."),
        ("es", "Bernabé dijo que los precios subieron."),
        ("es", "La deuda, según el banco, podría crecer."),
        ("en", "So far, no fraud has emerged."),
        ("en", "The mayor resigned, according to the Post."),
        ("en", "Some voters say the ban should stay, while half say they should not."),
        ("en", "Generals warned of a war should the U.S. do so."),
        ("es", "Si fumas, duplicas tu riesgo de infarto."),
    ],
)
def test_what_is_the_claims_own_stays(code, claim):
    assert proposition(claim, code) == claim


@pytest.mark.parametrize(
    ("code", "asked", "checked"),
    [
        ("en", "Did the council build 480 classrooms?", "The council built 480 classrooms."),
        ("en", "Did Mara Quill really ban the march?", "Mara Quill banned the march."),
        ("en", "Didn't prices rise in May?", "Prices rose in May."),
        ("en", "Did the minister not resign?", "The minister did not resign."),
        ("en", "Does climate change cause floods? I doubt it.", "Climate change causes floods."),
        ("en", "Do vaccines cause fever?", "Vaccines cause fever."),
        ("en", "Is global warming real?", "Global warming is real."),
        ("en", "Is global warming causing floods?", "Global warming is causing floods."),
        ("en", "Was the mayor of Lakeport arrested in May?", "The mayor of Lakeport was arrested in May."),
        ("en", "Is unemployment in Lakeport 12%?", "Unemployment in Lakeport is 12%."),
        ("en", "Are there 40 schools in Lakeport?", "There are 40 schools in Lakeport."),
        ("en", "Has the sea level risen since 1990?", "The sea level has risen since 1990."),
        ("en", "Can garlic cure fever?", "Garlic can cure fever."),
        ("en", "Prices, I think, rose in May.", "Prices rose in May."),
        ("en", "I think the mayor proved that prices rose.", "The mayor proved that prices rose."),
        (
            "en",
            "I think experts debunked the idea that it rained.",
            "Experts debunked the idea that it rained.",
        ),
        ("en", "I doubt the mayor's claim that prices rose.", "Prices rose."),
        ("en", "I think if it is true that it rained, he lied.", "If it is true that it rained, he lied."),
        ("en", "I think if it rains, the town floods.", "If it rains, the town floods."),
        ("en", "I think there is no evidence that prices rose.", "There is no evidence that prices rose."),
        ("en", "I doubt the claim that the photo is false.", "The photo is false."),
        ("en", "Prices rose in the U.S. I doubt it.", "Prices rose in the U.S."),
        ("es", "Dudo que los precios hayan subido.", "Los precios han subido."),
        ("es", "No creo que el Gobierno construyera 480 aulas.", "El Gobierno construyó 480 aulas."),
        ("es", "Dudo que la vacuna no cause fiebre.", "La vacuna no causa fiebre."),
        ("es", "Dudo que la entidad financiera sea solvente.", "La entidad financiera es solvente."),
        ("es", "No creo que no haya hospitales.", "No hay hospitales."),
        ("es", "Dudo que el alcalde haya renunciado.", "El alcalde ha renunciado."),
        ("en", "Did prices rise, but not much?", "Prices rose, but not much."),
        ("en", "The mayor resigned 😂 no way 🙄", "The mayor resigned."),
        ("en", "I doubt that the dam burst. It flooded a town.", "The dam burst. It flooded a town."),
        (
            "en",
            "I doubt the claim that the mayor's wedding photo is false.",
            "The mayor's wedding photo is false.",
        ),
        ("en", "Anyone who says prices rose is a fool.", "Prices rose."),
        (
            "es",
            "Investigué y resulta que el mar sube cada año, y las islas desaparecen.",
            "El mar sube cada año, y las islas desaparecen.",
        ),
        ("en", "They say this means that seas rise.", "This means that seas rise."),
        ("en", "No way some plants – like algae – benefit.", "Some plants – like algae – benefit."),
        (
            "en",
            "They say the cement, iron and steel trades shrank.",
            "The cement, iron and steel trades shrank.",
        ),
        ("en", "I think the car that exploded was stolen.", "The car that exploded was stolen."),
        ("es", "Dudo que pidió que renunciara.", "Pidió que renunciara."),
        ("en", "Did the mayor say that he resigned?", "The mayor said that he resigned."),
        ("en", "The mayor took the money, she said?", "The mayor took the money, she said."),
        ("en", "Do experts agree that prices rose?", "Experts agree that prices rose."),
        ("en", 'Did the doctor say "it is really unsafe"?', 'The doctor said "it is really unsafe".'),
        ("en", "I think the doctor said that it is unsafe.", "The doctor said that it is unsafe."),
        ("en", "Were 40 people seriously injured?", "40 people were seriously injured."),
        ("es", "Dudo que la ingeniera renunciara.", "La ingeniera renunció."),
        ("es", "Dudo que la yerba mate cause cáncer.", "La yerba mate causa cáncer."),
        ("es", "Dudo que el Gobierno transfiera 40 millones.", "El Gobierno transfiere 40 millones."),
        ("es", "El puente costó 40 millones. I don't believe it.", "El puente costó 40 millones."),
    ],
)
def test_a_question_or_a_doubt_becomes_a_statement(code, asked, checked):
    assert proposition(asked, code) == checked


def test_a_claim_in_an_unknown_frame_is_not_lost_to_the_small_talk_beside_it():
    asked = "I have, on my oath and before Ona, no inkling whether the dam burst on purpose. Toodle pip."
    assert "the dam burst on purpose" in proposition(asked, "en").lower()


@given(st.sampled_from(FRAMES), st.sampled_from(FRAMES), st.integers(0, 3))
def test_frames_within_frames_add_and_drop_no_negation(outer, inner, place):
    (code, first), (_, second) = outer, inner
    claim = CLAIMS[code][place]
    checked = proposition(first.replace("X", second.replace("X", claim)), code)
    negation = language(code).negations.search(claim)
    assert not negation or negation[0].lower() in words(checked)


PIECES = [
    "I",
    "doubt",
    "that",
    "Did",
    "not",
    "creo",
    "que",
    "rose",
    "5",
    "“",
    "”",
    '"',
    "¿",
    "?",
    ".",
    ",",
    "(",
    ")",
]


@given(
    st.text(min_size=1) | st.lists(st.sampled_from(PIECES), min_size=1).map(" ".join),
    st.sampled_from(["en", "es"]),
)
def test_any_text_gives_some_text(text, code):
    if request := " ".join(text.split()):
        assert proposition(request, code)
