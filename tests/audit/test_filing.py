"""The category and place that a story is filed under."""

import pytest

from news_assets.audit.candidates import category_of, place_of
from news_resources.editions.edition import load_edition


@pytest.mark.parametrize(
    ("opening", "category"),
    [
        ("El presidente Ivo Mora visitó al líder de su partido para hablar de una nueva ley.", "Política"),
        ("El lanzador venezolano Tulio Brea murió en un accidente, informó su equipo.", "Deportes"),
        ("La actriz estadounidense Nora Vance rodará una película con el actor Bram Oakes.", "Cultura"),
        ("Los cancilleres de veinte países no lograron un acuerdo sobre la guerra en Norlandia.", "Mundo"),
    ],
)
def test_a_story_takes_the_category_with_the_nearest_topics(encoder, opening, category):
    assert category_of([opening], load_edition("do").categories, encoder) == category


@pytest.mark.parametrize(
    ("opening", "place"),
    [
        ("Un puente de Higuey, cerca de Moca, cerró. Higüey quedó aislada.", "Higüey"),
        ("MOCA.- Cerró un puente.", "Moca"),
        ("La pianista china Nora Vance dio un concierto.", None),
    ],
)
def test_a_place_is_the_one_most_named(opening, place):
    assert place_of([opening], ["Moca", "Higüey", "China"]) == place
