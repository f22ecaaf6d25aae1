"""The numbers that stand for a day must change whenever the rows that they stand for do."""

import random
from collections import defaultdict
from datetime import date, timedelta

from news_resources.db import days as stored
from news_resources.db.days import article_prints, fingerprints

DAYS = [date(2026, 3, 10) + timedelta(n) for n in range(6)]
MEMBERS = "SELECT day, story_id, id, version, voice FROM articles LEFT JOIN story_members ON article_id = id"


def add(db, id, day):
    db.execute(
        "INSERT INTO articles (id, url, outlet, text, version, published_at, day)"
        " VALUES (%(id)s, %(id)s, 'Post', 'Text.', '', %(day)s, %(day)s)",
        {"id": id, "day": day},
    )


def test_a_days_print_follows_its_articles(room):
    add(room.db, "a", DAYS[0])
    first = article_prints(room.db)
    room.db.execute("UPDATE articles SET seen_at = now()")
    assert article_prints(room.db) == first
    room.db.execute("UPDATE articles SET opinion = true")
    assert article_prints(room.db)[DAYS[0]] != first[DAYS[0]]
    room.db.execute("UPDATE articles SET day = %s", [DAYS[1]])
    assert list(article_prints(room.db)) == [DAYS[1]]
    room.db.execute("UPDATE articles SET (day, opinion) = (%s, false)", [DAYS[0]])
    assert article_prints(room.db) == first
    room.db.execute("DELETE FROM articles")
    assert article_prints(room.db) == {}


def test_a_fingerprint_changes_just_when_its_stories_do(room):
    db, dice, ids, seen = room.db, random.Random(0), [], defaultdict(set)
    for turn in range(150):
        if len(ids) < 3 or dice.random() < 0.2:
            ids.append(str(turn))
            add(db, ids[-1], dice.choice(DAYS))
        elif dice.random() < 0.3:
            db.execute("UPDATE articles SET version = %s WHERE id = %s", [str(turn), dice.choice(ids)])
        else:  # an article joins the story of one that is no later, which is named after its root
            db.execute(
                """
                INSERT INTO story_members SELECT unnest(ARRAY[one.id, root.id]), root.id, root.id
                FROM articles one, articles root WHERE (one.id, root.id) = (%s, %s) AND root.day <= one.day
                    AND NOT EXISTS (SELECT FROM story_members WHERE story_id = one.id)
                ON CONFLICT (article_id) DO UPDATE SET story_id = excluded.story_id
                """,
                dice.sample(ids, 2),
            )
        rows = [tuple(row.values()) for row in db.execute(MEMBERS)]
        for day, fingerprint in fingerprints(db, DAYS).items():
            stories = {row[1] for row in rows if row[0] == day} - {None}
            held = frozenset(row for row in rows if row[0] == day or (row[0] < day and row[1] in stories))
            seen[day].add((held, fingerprint))
    for pairs in seen.values():
        assert len(pairs) == len(dict(pairs)) == len({fingerprint for _, fingerprint in pairs}) > 5


def test_only_days_whose_stories_span_a_change_are_read_again(room, monkeypatch):
    for day in DAYS:
        add(room.db, str(day), day)
    story = [str(DAYS[1]), str(DAYS[3])]
    room.db.execute(
        "INSERT INTO story_members SELECT id, %s, id FROM unnest(%s::text[]) id", [story[0], story]
    )
    fingerprints(room.db, DAYS)
    add(room.db, "late", DAYS[1])
    read = []
    monkeypatch.setattr(stored, "_take_fingerprint", lambda _, day: read.append(day))
    fingerprints(room.db, DAYS)
    assert read == [DAYS[1], DAYS[3]]


def test_a_new_date_leaves_the_days_before_both_unread(room, monkeypatch):
    for day in DAYS:
        add(room.db, str(day), day)
    fingerprints(room.db, DAYS)
    redate(room.db, str(DAYS[4]), DAYS[3])
    read = []
    monkeypatch.setattr(stored, "_take_fingerprint", lambda _, day: read.append(day))
    fingerprints(room.db, DAYS)
    assert read == DAYS[3:]


def join(db, id, story):
    db.execute(
        "INSERT INTO story_members VALUES (%(id)s, %(story)s, %(id)s)"
        " ON CONFLICT (article_id) DO UPDATE SET story_id = excluded.story_id",
        {"id": id, "story": story},
    )


def redate(db, id, day):
    db.execute(
        "UPDATE articles SET (day, published_at) = (%(day)s::date, %(day)s::date) WHERE id = %(id)s",
        {"id": id, "day": day},
    )


def test_a_look_in_mid_linking_does_not_hide_the_first_day_of_a_story(room):
    add(room.db, "root", DAYS[0])
    add(room.db, "next", DAYS[1])
    join(room.db, "next", "root")  # days are linked backwards
    before = fingerprints(room.db, [DAYS[1]])
    join(room.db, "root", "root")
    assert fingerprints(room.db, [DAYS[1]]) != before


def test_an_article_dated_back_counts_in_the_days_that_it_passed(room):
    for id, day in (("root", DAYS[2]), ("next", DAYS[3])):
        add(room.db, id, day)
        join(room.db, id, "root")
    before = fingerprints(room.db, [DAYS[2]])
    redate(room.db, "next", DAYS[0])
    assert fingerprints(room.db, [DAYS[2]]) != before


def test_an_article_regrouped_while_it_had_another_date_changes_its_day(room):
    add(room.db, "a", DAYS[0])
    join(room.db, "a", "a")
    before = fingerprints(room.db, [DAYS[0]])
    redate(room.db, "a", DAYS[1])
    join(room.db, "a", "b")
    redate(room.db, "a", DAYS[0])
    assert fingerprints(room.db, [DAYS[0]]) != before


def test_a_new_date_for_an_earlier_source_changes_the_later_days_of_its_story(room):
    for id, day in (("root", DAYS[0]), ("next", DAYS[5])):
        add(room.db, id, day)
        join(room.db, id, "root")
    before = fingerprints(room.db, [DAYS[5]])
    redate(room.db, "root", DAYS[1])
    assert fingerprints(room.db, [DAYS[5]]) != before
