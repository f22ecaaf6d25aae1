"""The feed, the sitemaps and the pages, under the real publishing step and real editors' acts."""

import json
from datetime import datetime

import feedparser
import lxml.etree
import lxml.html
import pytest

from news_resources.editions.edition import load_edition
from news_resources.editions.site import SiteSettings
from tests.editing.gazette import DAY, DAYS, ENGINEER, Gazette, id

PUBLIC = "https://contraste.example"
ARTICLE = f"/articles/{id('post')}"


@pytest.fixture
def edition():
    return load_edition("us").model_copy(update={"outlets": (), "trusted": (), "categories": {}})


@pytest.fixture
def paper(room):
    return Gazette.after_first_day(room)


def entries(web):
    feed = feedparser.parse(web.get("/feed.xml").content)
    assert not feed.bozo and feed.version == "atom10"
    return {entry.id.rpartition(":")[2]: entry for entry in feed.entries}


def sitemap(web, url="/sitemap.xml"):
    """Every address that the sitemaps lead to."""
    root = lxml.etree.fromstring(web.get(url).content)
    urls = [loc.text for loc in root.iterfind(".//{*}loc")]
    return [found for url in urls for found in sitemap(web, url)] if "index" in root.tag else urls


def everything(web):
    paths = [*sitemap(web), "/feed.xml", f"{ARTICLE}/revisions", f"/days/{DAY}", "/search?q=bridge"]
    return " ".join(web.get(path).text for path in paths)


def test_an_entry_keeps_its_name_and_dates_until_its_facts_change(web, paper):
    before = entries(web)[id("post")]
    assert before.published == before.updated and before.updated.startswith(str(DAY))
    paper.add("copy")
    paper.run()
    assert entries(web)[id("post")] == before

    paper.add("early")
    paper.run(DAYS[1], DAY)
    after = entries(web)[id("post")]
    assert after.link.endswith(id("early")) and web.get(ARTICLE).url == after.link
    assert after.published == before.published
    assert before.updated < after.updated < str(DAYS[-1].replace(day=13))  # its own day, and not today


def test_a_backfill_stays_out_of_the_feed_and_is_in_the_sitemap(web, seed, paper):
    seed.article("old", day="2017-10-03")
    seed.publish("old", day="2017-10-03")
    assert set(entries(web)) == {id("post"), id("docks")}
    urls = sitemap(web)
    assert {"http://localhost/articles/old", f"http://localhost{ARTICLE}"} <= set(urls)
    assert {web.get(url).status_code for url in urls} == {200}


def test_a_correction_is_told_and_its_old_text_is_gone(web, paper):
    before = entries(web)[id("post")]
    assert ENGINEER in everything(web)
    paper.correct(text="Mara Venn signed off the deck.")
    assert "left the site" not in everything(web)
    assert entries(web)[id("post")].updated > before.updated
    for path in (ARTICLE, f"{ARTICLE}/revisions", "/corrections", "/feed.xml"):
        assert "To correct." in web.get(path).text
    revisions = lxml.html.fromstring(web.get(f"{ARTICLE}/revisions").text)
    assert revisions.xpath("//section//ins/text()") == ["Mara Venn signed off the deck."]


def test_an_editors_act_dates_the_article_when_it_is_made_however_old_the_story(web, paper):
    paper.rule("confirm")
    paper.correct()
    confirmed, corrected = (datetime.fromisoformat(notice["at"]) for notice in paper.article()["notices"])
    assert datetime.fromisoformat(entries(web)[id("post")].updated) == corrected.replace(microsecond=0)
    news, review = map(json.loads, lxml.html.fromstring(web.get(ARTICLE).text).xpath("//script/text()"))
    assert datetime.fromisoformat(news["dateModified"]) == corrected
    assert datetime.fromisoformat(review["datePublished"]) == confirmed


@pytest.mark.parametrize(("act", "heading"), [("retract", "was retracted"), ("hold", "is under review")])
def test_a_withdrawn_article_leaves_only_its_notice(web, paper, act, heading):
    assert "Osprey" in everything(web)
    paper.act(act)
    for path in (ARTICLE, f"{ARTICLE}/revisions"):
        answer = web.get(path)
        assert answer.status_code == 410 and heading in answer.text and f"To {act}." in answer.text
    assert "Osprey" not in everything(web)
    assert f"To {act}." in web.get("/corrections").text


def test_without_a_public_address_nothing_that_names_the_callers_host_may_be_kept(web, paper):
    for path in ("/", ARTICLE, "/feed.xml", "/sitemap.xml", "/robots.txt"):
        answer = web.get(path, headers={"host": "forged.example"})
        assert ("forged" in answer.text) == (answer.headers["cache-control"] == "no-store")
        assert "forged" not in web.get(path).text


class TestWithAPublicAddress:
    @pytest.fixture
    def edition(self, edition):
        return edition.model_copy(update={"site": SiteSettings(url=PUBLIC)})

    def test_the_callers_host_is_never_used(self, web, paper):
        for path in ("/", ARTICLE, "/feed.xml", "/sitemap.xml", "/robots.txt"):
            answer = web.get(path, headers={"host": "forged.example"})
            assert PUBLIC in answer.text and "forged" not in answer.text
