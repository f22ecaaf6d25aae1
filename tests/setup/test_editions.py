import pytest

from news_resources.editions.edition import load_edition
from news_resources.errors import ContrasteError

SMALLEST = 'id = "xx"\nname = "Marovia"\nlanguage = "en"\ntime_zone = "Europe/Lisbon"\n'


def test_the_bundled_editions():
    dominican, american = load_edition("do"), load_edition("us")
    assert dominican.language == "es"
    assert {"Diario Libre", "El Día", "Remolacha"} <= {outlet.name for outlet in dominican.outlets}
    assert american.language == "en"
    assert american.outlets
    assert american.trusted
    assert dominican.trust_in("https://www.one.gob.do/datos") == "high"
    assert dominican.trust_in("https://gob.do.example.com/") == "unknown"


@pytest.mark.parametrize(
    ("text", "named"),
    [
        (SMALLEST + 'colour = "red"', "unknown key colour"),
        (SMALLEST + "[audit]\nmax_clams = 3", "unknown key audit.max_clams"),
        (SMALLEST + "[stories]\nwindow_days = 0", "stories.window_days"),
        (SMALLEST + '[[outlets]]\nid = "a"\nname = "A"', "missing key outlets[1].home"),
        (SMALLEST + '[[trusted]]\nname = "A"\ndomain = "a.example"\ntrust = "total"', "trusted[1].trust"),
        (SMALLEST + '[[outlets]]\nid = "a"\nname = "A"\nhome = "https://a.example"\n' * 2, "the id a"),
        (SMALLEST.replace("Europe/Lisbon", "Mars/Olympus"), "time_zone: Mars/Olympus is no time zone"),
        (SMALLEST + 'places = "Dunmarrow"', "places: must be a list"),
        (SMALLEST + '[crawl]\ndate_order = "MDY"', "crawl.date_order (move it above the first table)"),
        (SMALLEST.replace('"en"', '"tlh"'), "language: must be one of en, es"),
        (SMALLEST.replace("Marovia", ""), "name: String should have at least 1"),
        (SMALLEST + 'encodings = ["ansi-ish"]', "unknown encoding: ansi-ish"),
        (SMALLEST + '[[trusted]]\nname = "A"\ndomain = "https://a.example/"\ntrust = "high"', "domain alone"),
        (
            SMALLEST
            + "".join(
                f'[[outlets]]\nid = "{id}"\nname = "A"\nhome = "https://{id}.example"\n' for id in "ab"
            ),
            "two outlets have the name A",
        ),
        (SMALLEST + "outlets = [", "not TOML"),
    ],
)
def test_a_wrong_key_is_refused_by_name(tmp_path, text, named):
    path = tmp_path / "edition.toml"
    path.write_text(text)
    with pytest.raises(ContrasteError) as refusal:
        load_edition(str(path))
    assert named in str(refusal.value)


def test_an_edition_saved_on_windows(tmp_path):
    path = tmp_path / "edition.toml"
    path.write_text(SMALLEST, "utf-8-sig", newline="\r\n")
    assert load_edition(str(path)).name == "Marovia"


def test_an_unknown_edition_names_the_bundled_ones():
    with pytest.raises(ContrasteError, match="do, us"):
        load_edition("zz")
