"""A day's candidates and their audits."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import astuple, dataclass
from datetime import date

from psycopg.rows import DictRow, class_row

from audit_graph.records import Source
from audit_graph.results import Audit
from news_resources.db.connection import Db


@dataclass(frozen=True)
class Candidate:
    day: date
    story_id: str
    rank: int
    voices: int
    outlets: int
    title: str
    summary: str
    category: str | None
    place: str | None


@dataclass(frozen=True)
class Outcome:
    """Where a candidate's audit stands. With neither audit nor error, it has not run."""

    story_id: str
    title: str
    audit: Audit | None
    error: str | None


@dataclass(frozen=True)
class AuditKeys:
    """What a stored audit was made from. One that failed has no digests."""

    inputs: str | None
    evidence: str | None
    library: int | None
    means: list[str]
    queries: list[str]
    method: str | None


def coverage_of_day(db: Db, day: date) -> dict[str, list[tuple[str, str]]]:
    """For each story with news on this day, the outlet and voice of each of its news articles so far."""
    coverage = defaultdict(list)
    for row in db.execute(
        """
        SELECT story_id, outlet, voice FROM story_members JOIN articles ON id = article_id
        WHERE day <= %(day)s AND NOT opinion AND story_id IN (
            SELECT story_id FROM story_members JOIN articles ON id = article_id
            WHERE day = %(day)s AND NOT opinion
        )
        """,
        {"day": day},
    ):
        coverage[row["story_id"]].append((row["outlet"], row["voice"]))
    return coverage


def sources_of(db: Db, story_id: str, day: date) -> tuple[Source, ...]:
    """A story's articles up to a day, oldest first. Opinion never supplies or corroborates a claim."""
    rows = db.execute(
        """
        SELECT url, outlet, title, text, voice, day FROM story_members JOIN articles ON id = article_id
        WHERE story_id = %s AND day <= %s AND NOT opinion ORDER BY published_at, id
        """,
        [story_id, day],
    )
    return tuple(Source(**row) for row in rows)


def replace_candidates(db: Db, day: date, candidates: Sequence[Candidate]) -> None:
    with db.transaction(), db.cursor() as cursor:
        cursor.execute("DELETE FROM audit_candidates WHERE day = %s", [day])
        cursor.executemany(
            "INSERT INTO audit_candidates VALUES (%s, %s, %s, %s, %s, %s, %s, %s, %s)",
            map(astuple, candidates),
        )


def candidates_of(db: Db, day: date) -> list[Candidate]:
    with db.cursor(row_factory=class_row(Candidate)) as cursor:
        return cursor.execute("SELECT * FROM audit_candidates WHERE day = %s ORDER BY rank", [day]).fetchall()


def audit_keys(db: Db, day: date) -> dict[str, AuditKeys]:
    """By story, for the day's candidates."""
    rows = db.execute(
        """
        SELECT story_id, inputs, evidence, library, means, method,
            coalesce(audit->'queries', '[]') AS queries
        FROM story_audits JOIN audit_candidates USING (day, story_id) WHERE day = %s
        """,
        [day],
    )
    return {row.pop("story_id"): AuditKeys(**row) for row in rows}


def audited_days(db: Db, method: str, means: list[str] | None) -> list[DictRow]:
    """Each `day`, whether an audit of it `is_old` in its method, and the oldest `library` that one holds for.

    Only the audits that took none but these means count, if any are given.
    """
    return db.execute(
        """
        SELECT day, bool_or(method <> %s) AS is_old, min(library) AS library
        FROM story_audits JOIN audit_candidates USING (day, story_id)
        WHERE error IS NULL AND coalesce(means <@ %s::text[], true) GROUP BY day ORDER BY day
        """,
        [method, means],
    ).fetchall()


def latest_audit(db: Db, id: str, day: date | None) -> tuple[date, Outcome] | None:
    """That of the story with this id, or with this article in it: on a day, or else on its last."""
    row = db.execute(
        """
        SELECT day, story_id, title, audit, error
        FROM story_audits JOIN audit_candidates USING (day, story_id)
        WHERE story_id = coalesce((SELECT story_id FROM story_members WHERE article_id = %(id)s), %(id)s)
            AND day = coalesce(%(day)s, day)
        ORDER BY day DESC LIMIT 1
        """,
        {"id": id, "day": day},
    ).fetchone()
    return (row["day"], _outcome(row)) if row else None


def save_audit(db: Db, candidate: Candidate, audit: Audit, keys: AuditKeys) -> None:
    made = [keys.inputs, keys.evidence, audit.model_dump_json(), keys.library, keys.means, keys.method]
    db.execute(
        """
        INSERT INTO story_audits (day, story_id, inputs, evidence, audit, library, means, method)
        VALUES (%s, %s, %s, %s, %s, %s, %s, %s) ON CONFLICT (day, story_id) DO UPDATE
        SET (inputs, evidence, audit, library, means, method, error) = (
            excluded.inputs, excluded.evidence, excluded.audit, excluded.library, excluded.means,
            excluded.method, NULL
        )
        """,
        [candidate.day, candidate.story_id, *made],
    )


def save_failure(db: Db, candidate: Candidate, error: str) -> None:
    """The means stay: the article that they gave is still published."""
    db.execute(
        """
        INSERT INTO story_audits (day, story_id, error) VALUES (%s, %s, %s) ON CONFLICT (day, story_id)
        DO UPDATE SET (inputs, evidence, audit, library, error) = (NULL, NULL, NULL, NULL, excluded.error)
        """,
        [candidate.day, candidate.story_id, error],
    )


def save_library(db: Db, day: date, audits: Mapping[str, AuditKeys], library: int) -> None:
    """Note that these stories' audits, unless they have been replaced, hold for this version too."""
    db.cursor().executemany(
        "UPDATE story_audits SET library = %s WHERE (day, story_id, evidence) = (%s, %s, %s)",
        [(library, day, id, audits[id].evidence) for id in sorted(audits) if audits[id].library != library],
    )


def latest_failure(db: Db) -> DictRow | None:
    """The `day` and `error` of the latest story that failed, and the `count` of all that did."""
    return db.execute(
        """
        SELECT day, error, count(*) OVER () FROM story_audits JOIN audit_candidates USING (day, story_id)
        WHERE error IS NOT NULL ORDER BY day DESC, rank LIMIT 1
        """
    ).fetchone()


def outcomes_of(db: Db, day: date) -> list[Outcome]:
    rows = db.execute(
        """
        SELECT story_id, title, audit, error
        FROM audit_candidates LEFT JOIN story_audits USING (day, story_id)
        WHERE day = %s ORDER BY rank
        """,
        [day],
    )
    return [_outcome(row) for row in rows]


def _outcome(row: DictRow) -> Outcome:
    return Outcome(row["story_id"], row["title"], row["audit"] and Audit(**row["audit"]), row["error"])
