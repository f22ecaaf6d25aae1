"""Turns stored pages into articles and trusted documents, with no network."""

from collections import Counter
from dataclasses import astuple, dataclass, field
from operator import add

from news_resources.db.connection import Db, locked
from news_resources.db.edits import Saved
from news_resources.db.pages import count_unread, set_aside, unread_pages
from news_resources.editions.edition import Edition
from news_resources.progress import track


@dataclass
class Reading:
    saved: Saved = field(default_factory=Saved)
    set_aside: Counter[str] = field(default_factory=Counter)  # by kind

    @property
    def warning(self) -> str | None:
        """Section pages and videos are expected among the links; the other kinds are lost articles."""
        lost = [f"{kind} {n}" for kind, n in self.set_aside.most_common() if kind not in ("listing", "video")]
        return f"Pages were set aside ({', '.join(lost)}): see `contraste outlet aside`." if lost else None


def read_pages(db: Db, edition: Edition, trusted: bool = False) -> Reading:
    """Read every unread page, whatever its day, which only reading can tell."""
    reading = Reading()
    with locked(db, "read pages", trusted):
        if not (waiting := count_unread(db, trusted)):
            return reading
        # Here, since the extractor takes a second to load.
        from news_assets.ingestion.filing import SetAside, file_page

        for page in track(unread_pages(db, trusted), "Reading pages", waiting):
            try:
                saved = file_page(db, edition, page)
                reading.saved = Saved(*map(add, astuple(reading.saved), astuple(saved)))
            except SetAside as refusal:
                set_aside(db, page, refusal.kind)
                reading.set_aside[refusal.kind] += 1
    return reading
