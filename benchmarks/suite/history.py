"""What a year of runs leaves in the database, loaded by COPY and with no model."""

from dataclasses import dataclass
from datetime import date, timedelta

from pgvector import Vector
from pgvector.psycopg import register_vector

from benchmarks.invented_archive import A_DAY, TOPICS, Inventor, fill, save_articles, save_vectors
from benchmarks.suite.news import DOCUMENTS_A_DAY, OFFICE, documents_of
from news_assets.due import selection_method
from news_assets.stories.days import _digests
from news_resources.auditor import AuditDesk
from news_resources.db.days import begin_days, finished_days, mark_finished
from news_resources.newsroom import Newsroom

# Of the trusted documents, these are in English and the rest in the archive's invented words. All in the
# small vocabulary of news.toml, they would each match every search.
IN_ENGLISH = 4

AUDITS = """
    INSERT INTO publications (story_id, day, digest, facts, article, outlets, sources)
    SELECT id, day, id, id, article::jsonb - '{id,revision,notices}'::text[],
        (SELECT jsonb_agg(counts) FROM outlet_scores counts WHERE story_id = id),
        ARRAY(SELECT article_id FROM story_members WHERE story_id = id)
    FROM published_articles;
    INSERT INTO audit_candidates
    SELECT day, id, row_number() OVER (PARTITION BY day ORDER BY voices DESC, id), voices, outlets,
        summary ->> 'title', summary ->> 'lead'
    FROM published_articles;
    INSERT INTO story_audits (day, story_id, inputs, evidence, audit)
    SELECT day, story_id, digest, digest, jsonb_build_object(
        'article', article, 'held', NULL, 'omissions', '[]'::jsonb, 'outlets', outlets,
        'queries', jsonb_path_query_array(article, '$.claims[*].text')
    ) FROM publications
"""
# Without their bodies, as retention leaves them.
PAGES = """
    WITH pages AS (SELECT *, lower(split_part(outlet, ' ', 2)) AS site FROM articles WHERE day >= %(since)s),
    visited AS (
        INSERT INTO visits (site, found_id, found_url, url_id, digest, first_at, checked_at)
        SELECT site, id, url, id, id, published_at, published_at FROM pages
    )
    INSERT INTO raw_pages (
        url_id, digest, url, found_url, site, trusted, status, headers, listed, fetched_at, day, unread,
        record_id, version
    )
    SELECT id, id, url, url, site, false, 200, '{}', '{}', published_at, day, false, id, version FROM pages
"""


@dataclass(frozen=True)
class Size:
    name: str
    days: int
    times: int = 1  # the usual number of articles, and of trusted documents, a day

    @property
    def a_day(self) -> int:
        return self.times * A_DAY

    @property
    def documents_a_day(self) -> int:
        return self.times * DOCUMENTS_A_DAY


# Each is ten times the one before: in days, then in articles a day.
YOUNG, USUAL, LARGE = Size("young", 36), Size("usual", 365), Size("large", 365, 10)


def load_history(room: Newsroom, size: Size) -> None:
    fill(room, size.days * size.a_day, size.a_day)
    days = list(finished_days(room.db))
    _load_library(AuditDesk(room), days, size.documents_a_day)
    room.db.execute(AUDITS)
    _mark_run(room, days)
    mark_audited(room)
    room.db.execute("VACUUM (FREEZE, ANALYZE)")


def mark_audited(room: Newsroom) -> None:
    """As by today's code, so that a kept history does not look stale."""
    desk = AuditDesk(room)
    desk.library.index()
    room.db.cursor().executemany(
        "UPDATE story_audits SET (method, library) = (%(method)s, %(library)s)"
        " WHERE day = %(day)s AND (method, library) IS DISTINCT FROM (%(method)s, %(library)s)",
        [
            {"method": desk.method, "library": desk.library.version(day), "day": day}
            for day in finished_days(room.db)
        ],
    )


def load_window(room: Newsroom, day: date, articles_a_day: int) -> None:
    """The days just before this one, which its articles are compared with."""
    inventor = Inventor(room.edition, seed=1)
    days = [day - timedelta(back) for back in range(room.edition.stories.window_days - 1, 0, -1)]
    register_vector(room.db)
    for earlier in days:
        stories = list(inventor.stories(earlier, articles_a_day))
        save_articles(room.db, earlier, stories)
        save_vectors(room.db, room.edition.stories.encoder, stories)
    _mark_run(room, days)


def _mark_run(room: Newsroom, days: list[date]) -> None:
    room.db.execute(PAGES, {"since": days[0]})
    room.db.cursor().executemany("INSERT INTO linked_days VALUES (%s, %s)", _digests(room, days).items())
    begin_days(room.db, days)
    mark_finished(room.db, dict.fromkeys(days, 0), selection_method(room.edition))


def _load_library(desk: AuditDesk, days: list[date], a_day: int) -> None:
    db, inventor = desk.room.db, Inventor(desk.room.edition, seed=2)
    columns = "id, url, outlet, title, text, version, published_at, day"
    with db.cursor().copy(f"COPY trusted_documents ({columns}) FROM STDIN") as copy:
        for day in days:
            invented = [report for story in inventor.stories(day, a_day) for report in story]
            for one in documents_of(day)[:IN_ENGLISH] + invented[IN_ENGLISH:]:
                url, text = f"https://office.example/{one.slug}", " ".join(one.sentences)
                copy.write_row((one.slug, url, OFFICE, one.title, text, one.slug, one.published_at, day))
    desk.library.index()
    hashes = [row["text_hash"] for row in db.execute("SELECT DISTINCT text_hash FROM passages ORDER BY 1")]
    with db.cursor().copy("COPY embeddings (model, text_hash, vector) FROM STDIN (FORMAT binary)") as copy:
        copy.set_types(["text", "text", "vector"])
        for topic in range(TOPICS):
            some = hashes[topic::TOPICS]
            for text_hash, vector in zip(some, inventor.vectors(topic, len(some)), strict=True):
                copy.write_row((desk.room.encoder.name, text_hash, Vector(vector)))
    desk.library.search("A search, so that the vectors are packed as after a run.", days[-1])
