"""The passages that came to the library or left it, so that only the queries they bear on are asked again."""

from collections import Counter, defaultdict
from collections.abc import Callable, Collection
from datetime import date

from audit_graph.text.comparison import ADDRESSES
from audit_graph.text.language import Language
from news_resources.db.connection import Db

MOST = 20_000  # passages; past that, sifting them costs more than asking every query again


class Changes:
    """Those on some days, after the step `since`."""

    def __init__(self, db: Db, language: Language, days: Collection[date], since: int) -> None:
        self._language = language
        query = "SELECT id, text, is_current FROM passages WHERE day = ANY(%s) AND step > %s LIMIT %s"
        rows = db.execute(query, [list(days), since, MOST], prepare=False).fetchall()
        self._are_too_many = len(rows) == MOST
        self._gone = {row["id"] for row in rows if not row["is_current"]}
        self._holders = defaultdict(list)
        for row in rows:
            for stem in language.stems(row["text"]):
                self._holders[stem].append(row["id"])

    def may_alter(self, query: str, search: Callable[[str], Collection[int]]) -> bool:
        """Whether one that is related to the query has gone, or has come and is among those that it finds."""
        stems = self._language.stems(query)
        shared = Counter(id for stem in stems & self._holders.keys() for id in self._holders[stem])
        related = {id for id, count in shared.items() if count / len(stems) >= ADDRESSES}
        if self._are_too_many or related & self._gone:
            return True
        return bool(related and related.intersection(search(query)))
