import json
import re
from concurrent.futures import ThreadPoolExecutor, wait
from random import Random

import jsonschema
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from news_resources.db.connection import connect
from news_resources.db.reading.paging import decode_cursor, encode_cursor
from news_resources.db.reading.published import ArticleSummary
from news_resources.db.stories import export_stories
from news_resources.editorial.projection import one_change

LISTS = ["articles", "stories", "claims", "outlets", "outlet-articles", "changes", "notices", "search"]
REDATE = "UPDATE articles SET (day, published_at) = (%(day)s::date, %(day)s::date) WHERE id = %(id)s"
one_database = settings(suppress_health_check=[HealthCheck.function_scoped_fixture], max_examples=200)


def asking(path, q):
    return {"q": q} if path == "search" else {}


def ids(items):
    return [item["id"] for item in items]


def test_an_article_is_served_as_it_was_stored(web, news):
    assert web.get("/api/v1/articles/bridge").text == news.model_dump_json()


def test_articles_come_by_day_and_then_by_voices(walk, seed, news):
    seed.publish("alone", day="2024-03-06")
    listed = walk("articles", limit=1)
    assert ids(listed) == ["alone", "bridge", "wire"]
    assert (listed[2]["voices"], listed[2]["outlets"]) == (1, ["El Faro", "La Brújula"])
    assert listed[1]["lead"] == news.body[0].text


def test_of_stories_with_the_same_voices_and_outlets_the_one_with_more_articles_leads(web, walk, seed):
    for story, articles in {"a": 1, "m": 3, "z": 2}.items():
        for n in range(articles):
            seed.article(story + "+" * n, story=story)
        seed.publish(story, claims=[seed.claim(story, "Costó 40.", "unchecked")])
    assert ids(walk("articles", limit=1)) == ["m", "z", "a"]
    assert [claim["article_id"] for claim in walk("claims", limit=1)] == ["m", "z", "a"]
    assert re.findall(r"/articles/(\w)", web.get("/feed.xml").text) == ["m", "z", "a"]


def test_a_list_gives_no_ruling_since_it_does_not_say_which_are_confirmed(web, seed):
    seed.article("a")
    seed.publish("a", claims=[seed.claim("a", "Costó 40.", "contradicted", ruling="absolutely_false")])
    listed = web.get("/api/v1/articles").text
    assert "contradicted" in listed and "false" not in listed


def test_filters(walk, news):
    cases = [
        ("articles", {"category": "Economía"}, ["wire"]),
        ("articles", {"place": "Río Claro"}, ["bridge"]),
        ("articles", {"verdict": "unchecked"}, ["wire"]),
        ("articles", {"outlet": "diario-nandu"}, ["bridge"]),
        ("articles", {"outlet": "faro", "day": "2024-03-04"}, ["bridge", "wire"]),
        ("articles", {"from_day": "2024-03-05"}, []),
        ("articles", {"outlet": "nobody"}, []),
        ("articles", {"outlet": "DIARIO ÑANDU", "category": "sociedad"}, ["bridge"]),
        ("outlet-articles", {"category": "economia"}, ["wire2", "wire"]),
        ("stories", {"category": "Economía"}, ["wire"]),
        ("stories", {"verdict": "contradicted", "place": "Río Claro"}, ["bridge"]),
        ("stories", {"min_outlets": 2}, ["wire", "bridge"]),
        ("stories", {"min_outlets": 4}, []),
        ("stories", {}, ["alone", "wire", "bridge"]),
        ("stories", {"day": "2024-03-05"}, ["bridge"]),
        ("stories", {"from_day": "2024-03-05"}, ["alone", "bridge"]),
        ("stories", {"to_day": "2024-03-04", "outlet": "La Brújula"}, ["wire", "bridge"]),
        ("stories", {"min_outlets": 1}, ["alone", "wire", "bridge"]),
        ("stories", {"min_outlets": 3}, ["bridge"]),
    ]
    assert [(path, wanted, ids(walk(path, **wanted))) for path, wanted, _ in cases] == cases


def test_lists_of_stories_follow_any_regrouping(walk, room, seed):
    dice, days = Random(0), ["2024-03-04", "2024-03-05", "2024-03-06", "2024-03-07"]
    articles = {f"a{n:02}": (dice.choice("XYZ"), days[n // 4]) for n in range(16)}
    for n, (id, (outlet, day)) in enumerate(articles.items()):
        seed.article(id, outlet, day=day, hour=n)
    for _ in range(6):
        roots = ["a00", *dice.sample(sorted(articles), 4)]
        story_of = {
            id: id if id in roots else dice.choice([id, *(r for r in roots if r < id)]) for id in articles
        }
        room.db.execute(
            "DELETE FROM story_members WHERE article_id = ANY(%s)", [dice.sample(sorted(articles), 8)]
        )
        room.db.execute(
            "INSERT INTO story_members SELECT key, value, key FROM json_each_text(%s)"
            " ON CONFLICT (article_id) DO UPDATE SET story_id = excluded.story_id",
            [json.dumps(story_of)],
        )
        stories = sorted(set(story_of.values()), reverse=True)
        members = {story: [articles[id] for id in articles if story_of[id] == story] for story in stories}
        outlet, day = dice.choice("XYZ"), dice.choice(days)
        assert ids(walk("stories", limit=3)) == stories
        assert ids(walk("stories", outlet=outlet, day=day)) == [
            s for s in stories if (outlet, day) in members[s]
        ]
        assert ids(walk("stories", from_day=day)) == [s for s in stories if members[s][-1][1] >= day]
        assert ids(walk("stories", min_outlets=2)) == [s for s in stories if len(dict(members[s])) > 1]


def test_a_story_is_listed_under_a_corrected_date_at_once(walk, room, news):
    for id, day in [("bridge2", "2024-03-09"), ("wire2", "2024-03-01"), ("bridge", "2024-03-08")]:
        room.db.execute(REDATE, {"id": id, "day": day})
        assert ids(walk("stories", day=day)) == [id.rstrip("2")]
    assert ids(walk("stories", day="2024-03-05")) == ["bridge"]
    assert [story["day"] for story in walk("stories")] == ["2024-03-06", "2024-03-05", "2024-03-01"]


def test_a_date_that_is_corrected_during_a_regrouping_waits_for_it(walk, room, news):
    with connect(room.database_url) as importer, ThreadPoolExecutor() as beside:
        with one_change(room.db):
            room.db.execute("UPDATE story_members SET story_id = 'bridge' WHERE story_id = 'wire'")
            redating = beside.submit(importer.execute, REDATE, {"id": "wire2", "day": "2024-03-09"})
            assert not wait([redating], 0.3).done
        redating.result()
    assert ids(walk("stories", day="2024-03-09")) == ["bridge"]


def test_a_filter_is_never_dropped_in_silence(web):
    for path in ("articles?date=2024-03-04", "articles?q=x", "stories?outlets=faro", "outlets?place=Azua"):
        refused = web.get(f"/api/v1/{path}")
        assert refused.status_code == 422 and "from_day" in refused.json()["detail"], path
    assert web.get("/api/v1/articles?_=1712&utm_source=x").status_code == 200


def test_a_bad_day_is_told_how_to_be_written(web):
    for day in ("ayer", "04/03/2024", "2024-03-04T10:00"):
        assert (
            web.get(f"/api/v1/stories?to_day={day}").json()["detail"] == "to_day: write a day as YYYY-MM-DD."
        )


def test_since_takes_a_day_or_a_time_with_or_without_its_zone(web, room, news):
    room.db.execute("UPDATE article_changes SET at = '2024-03-05T03:00Z' WHERE id = 'wire'")
    cases = {
        "2024-03-04": 2,
        "2024-03-05": 1,  # which begins at 04:00 UTC
        "2024-03-04T22:59:00": 2,
        "2024-03-05T04:59:00+02:00": 2,
        "2024-03-05T05:01:00.5%2B02:00": 1,
    }
    assert {at: len(web.get(f"/api/v1/changes?since={at}").json()["items"]) for at in cases} == cases


def test_stories_agree_with_the_export(walk, room, news):
    def essentials(story):
        members = sorted((member["url"], member["outlet"], member["voice"]) for member in story["articles"])
        return story["id"], story["title"], story["voices"], members

    served = walk("stories")
    assert sorted(map(essentials, served)) == sorted(map(essentials, export_stories(room.db)))
    assert [(story["voices"], story["published"]) for story in served] == [(1, False), (1, True), (3, True)]


def test_claims_keep_their_order_across_pages(walk, news):
    assert [claim["verdict"] for claim in walk("claims")] == [
        "supported",
        "contradicted",
        "insufficient",
        "unchecked",
    ]
    [disputed] = walk("claims", verdict="contradicted")
    assert (disputed["article_id"], disputed["confirmed"]) == ("bridge", False)
    assert walk("claims", ruling="absolutely_false") == walk("claims", outlet="La Brújula") == [disputed]
    assert walk("claims", verdict="contradicted", ruling="absolutely_false") == [disputed]
    assert walk("claims", verdict="supported", ruling="absolutely_false") == []


def test_a_new_article_does_not_shift_a_page(web, walk, seed, news):
    first = web.get("/api/v1/articles?limit=1").json()
    seed.publish("alone", day="2024-03-06")
    assert ids(first["items"] + walk("articles", cursor=first["next"])) == ["bridge", "wire"]


def test_an_id_leads_to_the_story_that_holds_it(web, news):
    for path in ("/api/v1/articles", "/api/v1/stories", "/articles"):
        moved = web.get(f"{path}/bridge2", follow_redirects=False)
        assert (moved.status_code, moved.headers["location"]) == (307, f"{path}/bridge")
        assert web.get(f"{path}/unknown").status_code == 404
    assert web.get("/api/v1/stories/alone").status_code == 200
    assert web.get("/api/v1/articles/alone").status_code == 404


def test_no_answer_holds_an_outlets_full_text(web, news):
    for path in [*LISTS, "stories/bridge", "articles/bridge", "outlet-articles/bridge"]:
        answer = web.get(f"/api/v1/{path}", params=asking(path, "cierre")).raise_for_status()
        assert answer.json() and "Este cierre" not in answer.text


def test_errors_are_problem_details(web):
    cases = {
        "articles/none": 404,
        "outlets/none": 404,
        "nothing": 404,
        "articles/a%00b": 422,
        "articles?limit=0": 422,
        "articles?day=yesterday": 422,
        "stories?outlet=%00": 422,
        "search": 422,
        "search?q=%00": 422,
        f"search?q={'a' * 50_000}": 422,
        "articles?cursor=nonsense": 400,
        "outlets?cursor=ñ": 400,
        f"articles?cursor={encode_cursor(['2024-03-04', 10**30, 1, 'a'])}": 400,
    }
    for path, status in cases.items():
        answer = web.get(f"/api/v1/{path}")
        assert (answer.status_code, answer.json()["status"]) == (status, status), path
        assert answer.headers["content-type"] == "application/problem+json"
    refused = web.post("/api/v1/articles")
    assert (refused.status_code, refused.json()["status"]) == (405, 405) and "GET" in refused.headers["allow"]


@given(st.lists(st.text(), min_size=1, max_size=5))
def test_a_cursor_holds_its_key(key):
    assert decode_cursor(encode_cursor(key), len(key)) == key


anything = st.one_of(st.text(max_size=30), st.dates().map(str), st.integers().map(str))
forged = st.lists(anything, min_size=1, max_size=5).map(encode_cursor)
filters = st.dictionaries(
    st.sampled_from(["day", "to_day", "outlet", "limit", "place", "since"]), anything, max_size=1
)


@one_database
@given(st.sampled_from(LISTS), anything, filters, st.one_of(st.just(""), anything, forged))
def test_no_input_is_a_server_error(web, news, path, q, filters, cursor):
    answer = web.get(f"/api/v1/{path}", params={**asking(path, q), "cursor": cursor, **filters})
    assert answer.status_code in (200, 400, 422)


def test_an_empty_edition_has_lists(web):
    for path in LISTS:
        assert web.get(f"/api/v1/{path}", params=asking(path, "puente")).json()["next"] is None


def test_outlets_articles_come_newest_first_with_their_story(web, walk, news):
    listed = walk("outlet-articles")
    assert ids(listed) == ["alone", "bridge3", "wire2", "wire", "bridge2", "bridge"]
    assert ids(walk("outlet-articles", outlet="faro", day="2024-03-04")) == ["wire", "bridge"]
    assert web.get("/api/v1/outlet-articles/bridge3").json() == listed[1]
    assert listed[1]["story_id"] == "bridge" and listed[1]["quote"].startswith("El puente")


def test_revisions_come_in_order(web, walk, room, news):
    for number in range(1, 12):
        content = {"revision": number, "day": "2024-03-04", "at": "2024-03-04T12:00:00Z", "title": "T"}
        content |= {"body": [], "withheld": 0, "notice": None}
        room.db.execute("INSERT INTO revisions VALUES ('bridge', %s, %s)", [number, json.dumps(content)])
    assert [one["revision"] for one in walk("articles/bridge2/revisions", limit=100)] == [*range(1, 12)]
    assert [one["revision"] for one in walk("articles/bridge/revisions")] == [*range(1, 12)]
    assert web.get("/api/v1/articles/alone/revisions").status_code == 404


def test_a_listed_summary_is_what_its_type_says(walk, news):
    for item in walk("articles"):
        summary = ArticleSummary(**item)
        assert summary.model_dump(mode="json") | {"updated_at": item["updated_at"]} == item


def test_openapi_examples_fit_their_schemas(web):
    document = web.get("/api/v1/openapi.json").json()
    examples = {
        name: one["examples"] for name, one in document["components"]["schemas"].items() if "examples" in one
    }
    assert {"ArticleSummary", "Hit", "CheckRequest", "Problem"} <= set(examples)
    for name, [example] in examples.items():
        jsonschema.validate(example, document | {"$ref": f"#/components/schemas/{name}"})
