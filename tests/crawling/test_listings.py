import gzip
from contextlib import suppress
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from news_resources.editions.edition import load_edition
from news_resources.web.listings import parse_front_page, parse_listing
from news_resources.web.replies import FetchError, Reply
from news_resources.web.shapes import day_in, looks_like_article, period_in
from tests.crawling.sites import at, entry, item, paragraphs, rss, sitemap

EDITION = load_edition("do")
HOME = "https://faro.test"


def links(body):
    return parse_listing(
        Reply(f"{HOME}/feed", 200, {}, body.encode() if isinstance(body, str) else body), EDITION
    ).links


def test_atom_gives_the_time_of_publication_and_of_the_edit():
    [link] = links(
        '<feed xmlns="http://www.w3.org/2005/Atom"><entry><id>urn:1</id><link rel="self" href="/api/1"/>'
        '<link href="/a"/><published>2024-03-12T09:30:00-04:00</published>'
        "<updated>2024-03-12T11:30:00-04:00</updated><author><name>Ana Olmo</name></author></entry></feed>"
    )
    assert (link.url, link.published_at, link.modified_at) == (f"{HOME}/a", at(), at(hour=11))
    assert link.authors == ("Ana Olmo",)


def test_spanish_months_and_titles_escaped_twice():
    more = "<pubDate>Mar, 13 Ago 2024 13:30:00 GMT</pubDate><guid>5d1c-77aa</guid>"
    [link] = links(rss(item("/a", title="Dijo &quot;no&quot; al a&amp;ntilde;o", more=more)))
    assert (link.published_at, link.title) == (at(date(2024, 8, 13)), 'Dijo "no" al año')


def test_an_undeclared_latin_1_feed():
    body = f"<rss><channel>{item('/a', title='El niño & su canción')}</channel></rss>".encode("latin-1")
    assert links(body)[0].title == "El niño & su canción"


def test_empty_fields_are_absent_and_summaries_are_marked():
    whole = " ".join(paragraphs("whole"))
    first, second, third = links(
        rss(
            item("/a", more=f"<content:encoded> </content:encoded><description>{whole}</description>"),
            item("/b", more="<pubDate/><description>Solo un resumen.</description>"),
            item("/c", more=f"<description>{whole} […]</description>"),
        )
    )
    assert (first.html, first.title, first.summary_only) == (whole, None, False)
    assert (second.html, second.published_at, second.summary_only) == (None, None, True)
    assert third.summary_only


def test_a_guid_is_a_link_only_if_it_is_an_address():
    items = ["<item><guid>1234</guid></item>", f"<item><guid>{HOME}/a</guid></item>", item("javascript:x")]
    assert [link.url for link in links(rss(*items))] == [f"{HOME}/a"]


def test_a_date_far_ahead_is_no_date():
    assert links(rss(item("/a", at(date(2999, 1, 1)))))[0].published_at is None


def test_a_sitemap_gives_pages_not_their_images_and_a_change_is_not_a_publication():
    image = '<i:image xmlns:i="urn:i"><i:loc>/foto.jpg</i:loc></i:image><loc>'
    body = sitemap(entry("/a?x=1&y=2", modified=at()).replace("<loc>", image))
    for served in (f"\n {body}", gzip.compress(body.encode()), "\ufeff" + body):
        [link] = links(served)
        assert (link.url, link.published_at, link.modified_at) == (f"{HOME}/a?x=1&y=2", None, at())


def test_entities_of_a_list_never_read_files(tmp_path):
    (secret := tmp_path / "note").write_text("private")
    declared = f'<!DOCTYPE x [<!ENTITY e SYSTEM "{secret.as_uri()}">]>'
    assert "private" not in repr(links(f"{declared}<urlset><url><loc>/a&e;</loc></url></urlset>"))
    assert "private" not in repr(
        links(f"{declared}<rss><channel><item><link>/a&e;</link></item></channel></rss>")
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_entities_cannot_swell_a_feed(encoding):
    declared = (
        f'<?xml version="1.0" encoding="{encoding}"?>\n<!DOCTYPE rss [\n<!ENTITY a "{"x" * 5000}">\n]>\n'
    )
    feed = f"{declared}<rss><channel><item><link>/a</link><title>{'&a;' * 500}</title></item></channel></rss>"
    assert len(links(feed.encode(encoding))[0].title) <= 1500


@pytest.mark.parametrize("body", ["", "<html></html>", "<!doctype html><p>Hola", __file__])
def test_what_is_no_list_is_a_failure_not_an_empty_day(body):
    with pytest.raises(FetchError, match="neither"):
        links(body)


SAMPLES = [
    rss(item("/a", at(), "Uno")),
    sitemap(entry("/a", at(), at())),
    '<base href="/b"><a href="/a">a</a>',
]
NOISE = st.binary(max_size=8) | st.sampled_from([b"&#0;", b"&#xD800;", b"&#99999999;", b"<![x", b"http://["])


@given(st.sampled_from(SAMPLES), st.lists(st.tuples(st.integers(0, 500), NOISE), max_size=4))
def test_a_damaged_list_gives_web_addresses_or_a_reason(sample, damage):
    body = sample.encode()
    for place, noise in damage:
        body = body[:place] + noise + body[place:]
    for parse in (lambda: links(body), lambda: parse_front_page(Reply(HOME, 200, {}, body))[0].links):
        with suppress(FetchError):
            for link in parse():
                assert link.url.lower().startswith("http") and b"\0" not in f"{link.url}{link.title}".encode()


@pytest.mark.parametrize(
    ("path", "first", "last"),
    [
        ("/sitemapnoticias/202402", "2024-02-01", "2024-02-29"),
        ("/sitemap-2024-03.xml.gz", "2024-03-01", "2024-03-31"),
        ("/sitemap-2024-03-12.xml", "2024-03-12", "2024-03-12"),
        ("/sitemap.xml?yyyy=2024&mm=03&dd=12", "2024-03-12", "2024-03-12"),
        ("/post-sitemap12.xml", None, None),
    ],
)
def test_the_period_that_a_sitemap_is_named_for(path, first, last):
    assert period_in(HOME + path) == (first and (date.fromisoformat(first), date.fromisoformat(last)))


def test_shapes_of_addresses():
    assert day_in(f"{HOME}/pais/20240312/abre_81.html") == date(2024, 3, 12)
    assert day_in(f"{HOME}/pais/abre/20240312") is None
    assert all(
        looks_like_article(HOME + path) for path in ("/abre-el-puente/", "/?p=81", "/pais/abre_81.html")
    )
    assert not any(
        looks_like_article(HOME + path) for path in ("/", "/pais/", "/tag/un-dos-tres", "/a-b-c.jpg")
    )
