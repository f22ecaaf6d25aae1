"""Written reports, with the real model and the bundled weights."""

import pytest

from tests.stories.newsdesk import partition, report, stories_and_voices

WIRE = [
    "CALDERA (Meridian Wire) - A fire destroyed the Brenholt textile mill in Caldera on Monday, "
    "leaving 240 people without work.",
    "Firefighters from three towns needed nine hours to put out the blaze, which began in a dye store.",
    "No one was killed, although two night watchmen were treated for smoke at Caldera General Hospital.",
    "The owner, Ilse Brenholt, promised to pay wages until the end of the year and to rebuild the mill.",
    "Inspectors had warned in March that the sprinklers in the dye store were disconnected.",
    "The mill opened in 1921 and was the largest employer in the Varn valley.",
]
OWN_REPORT = (
    "Some 240 workers lost their jobs on Monday when flames gutted Caldera's Brenholt textile mill. "
    "Crews fought the fire for nine hours, and Ilse Brenholt says that she will rebuild."
)
SPEECH = (
    "“We will build the Varn bridge within two years, we will pay for it without a new tax, and no family on "
    "either bank of this river will ever again wait an hour for a ferry in the rain. I give you my word on "
    "that today, and I ask you to hold me to it when you next come to vote”"
)


def test_a_wire_is_one_voice_though_trimmed_retitled_or_uncredited(encoder):
    reports = [
        report("whole", "Fire destroys Caldera textile mill", "\n".join(WIRE)),
        report("trimmed", "240 lose their jobs", " ".join(WIRE[:2])),
        report("uncredited", None, "By Staff. " + " ".join(WIRE).split(" - ")[1] + " Subscribe today."),
        report("beheaded", "A sad night in the valley", " ".join(WIRE[1:]), day=1),
        report("own", "Brenholt mill gutted by fire in Caldera", OWN_REPORT),
    ]
    stories, voices = stories_and_voices(reports, encoder)
    assert len(set(stories.values())) == 1
    assert partition(voices) == [["beheaded", "trimmed", "uncredited", "whole"], ["own"]]


def test_two_reports_that_quote_one_speech_are_two_voices_and_a_copy_of_one_is_not(encoder):
    first = f"Mayor Oda Quill promised a bridge over the Varn at a rally in Caldera. {SPEECH}, she said."
    second = (
        f"Caldera will get its Varn bridge, according to Oda Quill, the mayor. {SPEECH}, she told voters."
    )
    reports = [
        report("first", "Mayor promises Varn bridge", first),
        report("copy", "Bridge promised", first.replace("“", "").replace("”", "")),
        report("second", "Quill vows to bridge the Varn", second),
    ]
    stories, voices = stories_and_voices(reports[::2], encoder)
    assert (partition(stories), partition(voices)) == ([["first", "second"]], [["first"], ["second"]])
    assert partition(stories_and_voices(reports[:2], encoder)[1]) == [["copy", "first"]]


def test_a_page_of_briefs_does_not_join_the_events_that_it_reprints(encoder):
    other = (
        "The Tolland zoo has welcomed twin pandas, the first born there, and will name them by public vote."
    )
    reports = [
        report("briefs", "News in brief", f"{WIRE[0]} {WIRE[1]}\n{other}"),
        report("fire", "Fire destroys Caldera textile mill", f"{WIRE[0]} {WIRE[1]}"),
        report("zoo", "Twin pandas born at Tolland zoo", other),
    ]
    stories, _ = stories_and_voices(reports, encoder)
    assert stories["fire"] != stories["zoo"]


def test_events_on_one_topic_stay_apart(encoder):
    crashes = {
        "a1": (
            "Tres muertos en un choque en la autopista de Valdoro",
            "Tres personas murieron el lunes al chocar un autobús con un camión en la autopista de Valdoro, "
            "informó el coronel Ramiro Quesel.",
        ),
        "a2": (
            "Choque de autobús y camión deja tres muertos en Valdoro",
            "Un camión y un autobús chocaron este lunes cerca de Valdoro. "
            "Según Ramiro Quesel, hubo tres muertos.",
        ),
        "b": (
            "Accidente de carretera deja cuatro fallecidos en Puerto Almira",
            "Cuatro personas fallecieron el domingo en un accidente entre un autobús y un camión en la "
            "carretera de Puerto Almira, dijo la vocera Nidia Torvel.",
        ),
    }
    reports = [report(id, *told, language="es") for id, told in crashes.items()]
    assert partition(stories_and_voices(reports, encoder)[0]) == [["a1", "a2"], ["b"]]


@pytest.mark.parametrize("outlet", ["Ledger", None])
def test_each_days_closing_price_is_a_story_of_its_own(encoder, outlet):
    def closing(day, name, move, price):
        text = (
            f"The price of Varn copper {move} on {name} and closed at {price} dollars a tonne. "
            "Traders on the Caldera exchange pointed to the level of stocks and to demand from builders."
        )
        return report(name, f"Varn copper {move} to {price} dollars", text, day=day, outlet=outlet)

    reports = [closing(0, "Monday", "rose 0.4%", "8,310"), closing(1, "Tuesday", "fell 1.2%", "8,210")]
    assert partition(stories_and_voices(reports, encoder)[0]) == [["Monday"], ["Tuesday"]]
