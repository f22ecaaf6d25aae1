from datetime import datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from news_resources.dates import parse_moment
from news_resources.editions.edition import load_edition

DO, US = load_edition("do"), load_edition("us")
MONTHS = "enero febrero marzo abril mayo junio julio agosto septiembre octubre noviembre diciembre"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2017-10-03", "2017-10-03T00:00:00-04:00"),
        ("2017-10-03T14:05:00+02:00", "2017-10-03T14:05:00+02:00"),
        ("2017-10-03 02:05 PM", "2017-10-03T14:05:00-04:00"),
        ("2017-10-03 14:05:00 UTC", "2017-10-03T14:05:00+00:00"),
        ("2017-10-03 14:05 Europe/Madrid", "2017-10-03T14:05:00+02:00"),
        ("1507039200000", "2017-10-03T14:00:00+00:00"),
        ("3/10/17 2:05\u202fp.\xa0m.", "2017-10-03T14:05:00-04:00"),
        ("14:05 - 03/10/2017", "2017-10-03T14:05:00-04:00"),
        ("Wed, 05 Aug 2026 10:00:00 -0430", "2026-08-05T10:00:00-04:30"),
        ("Wed, 05 Aug 2026 10:00:00 -0000", "2026-08-05T10:00:00+00:00"),
        ("Mié, 05 Ago 2026 10:00:00 GMT", "2026-08-05T10:00:00+00:00"),
        ("mar., 3 oct. 2017 14:00", "2017-10-03T14:00:00-04:00"),
        ("Mar 3, 2017", "2017-03-03T00:00:00-04:00"),
        ("Publicado: 04 octubre, 2017 12:02 am", "2017-10-04T00:02:00-04:00"),
        ("1º de mayo del 2017, a las 9 de la noche", "2017-05-01T21:00:00-04:00"),
        ("10:00 OCT 3, 2017", "2017-10-03T10:00:00-04:00"),
        ("December 3rd, 2017 at 5pm ET", "2017-12-03T17:00:00-05:00"),
        ("Tue Oct 3 14:00:00 PDT 2017", "2017-10-03T14:00:00-07:00"),
        ("03-Oct-17 14:00 AST", "2017-10-03T14:00:00-04:00"),
        ("3 Oct 2017 14:00 XYZT", "2017-10-03T14:00:00-04:00"),
        ("Ter, 03 Out 2017 10:00:00 -0300", "2017-10-03T10:00:00-03:00"),
        ("3 octobre 2017 à 14h30", "2017-10-03T14:30:00-04:00"),
    ],
)
def test_moments_keep_their_own_offset(text, expected):
    assert parse_moment(text, DO).isoformat() == expected


@pytest.mark.parametrize(
    "text",
    [
        *("", "2017", "2017-10", "10/2017", "octubre de 2017", "3 de octubre", "3 octubre 14:00", "2017-W40"),
        *(
            "ayer",
            "hace 3 horas",
            "31/02/2017",
            "10/25/2017",
            "2017-10-03T25:00",
            "0001-01-01",
            "lunes 3 2017",
        ),
    ],
)
def test_nothing_is_padded_or_swapped(text):
    assert parse_moment(text, DO) is None


def test_the_edition_gives_order_and_zone():
    assert parse_moment("03/10/2017", US).isoformat() == "2017-03-10T00:00:00-05:00"
    assert parse_moment("2017/10/03", US).isoformat() == "2017-10-03T00:00:00-04:00"
    assert parse_moment("3 Oct 17", US).isoformat() == "2017-10-03T00:00:00-04:00"


def test_an_abbreviation_means_what_it_does_in_the_edition():
    cuba = DO.model_copy(update={"time_zone": type(DO.time_zone)("America/Havana")})
    assert parse_moment("3 Jan 2017 10:00 CST", cuba).isoformat() == "2017-01-03T10:00:00-05:00"
    assert parse_moment("3 Jan 2017 10:00 CST", US).isoformat() == "2017-01-03T10:00:00-06:00"


@given(
    st.datetimes(datetime.fromisoformat("2000-01-01"), datetime.fromisoformat("2060-01-01")),
    st.sampled_from(["%d/%m/%Y", "%d.%m.%y", "%Y/%m/%d", "%a, %d %b %Y", "%B %d, %Y", "%d de MES de %Y"]),
    st.sampled_from(["%H:%M", "%I:%M %p", "%H:%M:00 -0400", "%H:%M hrs"]),
)
def test_a_written_moment_is_read_back(moment, day, clock):
    text = moment.strftime(f"{day} {clock}").replace("MES", MONTHS.split()[moment.month - 1])
    assert parse_moment(text, DO) == moment.replace(second=0, microsecond=0, tzinfo=DO.time_zone)


@given(st.lists(st.sampled_from([*"0123/-:+ .T٣", "2017", "99", "oct", "pm", "GMT", "A/B"])).map("".join))
def test_any_text_gives_an_aware_moment_or_nothing(text):
    moment = parse_moment(text, DO)
    assert moment is None or moment.utcoffset() is not None
