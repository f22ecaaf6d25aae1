"""Invented news that goes through the real grouping and publishing, with a scripted audit in between."""

import json
from datetime import date, timedelta
from math import cos, radians, sin

import numpy as np

from audit_graph.published import Article
from audit_graph.records import voices_of
from audit_graph.results import Audit, OutletCounts
from news_assets.audit.candidates import choose_candidates
from news_assets.ingestion.records import build_article
from news_assets.publication.publishing import publish_day
from news_assets.stories.days import link_day
from news_resources.db.articles import save_articles
from news_resources.db.audits import sources_of
from news_resources.db.embeddings import StoredEncoder
from news_resources.db.reading.filters import Paging
from news_resources.db.reading.notices import find_withdrawal, list_notices
from news_resources.db.reading.published import find_article
from news_resources.db.reading.revisions import list_revisions
from news_resources.db.review import list_tasks
from news_resources.editorial.acts import claim_key, text_key
from news_resources.editorial.desk import open_desk
from news_resources.editorial.requests import Amendment, Approval, Decision, Detachment, Ruling
from news_resources.editorial.reviewing import find_story, review_of
from news_resources.urls import url_id

DAY = date(2026, 3, 10)
DAYS = [DAY + timedelta(days) for days in (-2, -1, 0, 1)]

# The sentences of one entry say the same.
FACTS = {
    "lead": [
        "The Osprey Bridge reopened on Tuesday after a month of repairs.",
        "After repairs that took a month, traffic is back on the Osprey Bridge.",
        "Drivers could cross the mended Osprey Bridge again from Tuesday morning.",
        "A month of work has ended with the reopening of the Osprey Bridge.",
    ],
    "engineer": [
        "Engineer Tobias Quill left the site before the final inspection.",
        "The last inspection went ahead without Tobias Quill, who had gone home.",
    ],
    "cost": ["The repairs cost 40 million crowns.", "Mending the span took 40 million crowns in all."],
    "quoted cost": ["The mayor said that the work came to 40 million crowns."],
    "inspection": ["Inspector Mara Venn signed off the deck at dawn."],
    "buses": ["Buses return to their usual routes across the river next week."],
    "tolls": ["Tolls will stay suspended until the end of spring."],
    "goat": ["A runaway goat rode the tram to the northern terminus."],
    "harbour": [
        "Dredging began in the harbour of Port Sable.",
        "Port Sable has started to deepen its harbour.",
    ],
}
FACT_OF = {text: fact.removeprefix("quoted ") for fact, texts in FACTS.items() for text in texts}
ENGINEER, INSPECTION, COST = FACTS["engineer"][0], FACTS["inspection"][0], FACTS["cost"][0]
RECORD = {
    "url": "https://records.example/bridge",
    "quote": "The bridge contract was settled at 12 million crowns.",
    "source": "Audit Office",
    "day": DAYS[0],
    "stance": "contradicts",
}

# By outlet: the day, the hour, its angle to the encoder, the headline and the sentences.
NEWS = {
    "post": (0, 8, 0, "Osprey Bridge is open to traffic again", "lead 0, engineer 0, cost 0, inspection 0"),
    "herald": (0, 9, 2, "Repairs end at the river crossing", "lead 1, quoted cost 0, buses 0"),
    "ledger": (0, 10, 20, "Crossing mended, tolls on hold", "lead 2, tolls 0"),
    "lantern": (0, 11, 22, "Back over the water at last", "lead 3"),
    "stray": (0, 12, 24, "Goat takes the morning tram", "goat 0"),
    "docks": (0, 6, 75, "Dredgers arrive in Port Sable", "harbour 0"),
    "quay": (0, 7, 77, "A deeper harbour for Port Sable", "harbour 1"),
    "early": (-1, 20, 1, "Span ready for its first cars", "lead 2, engineer 1, cost 1"),
    "sequel": (1, 9, 1, "First full day on the mended span", "lead 3, engineer 1, tolls 0"),
    "copy": (0, 13, 0, "Osprey Bridge is open to traffic again", "lead 0, engineer 0, cost 0, inspection 0"),
}
FIRST_DAY = ("post", "herald", "ledger", "lantern", "stray", "docks", "quay")
SPLIT, USUAL, MERGED = 0.02, 0.27, 0.8  # cosine distances: at 11, 43 and 78 degrees


def url(outlet):
    return f"https://{outlet}.example/news"


def id(outlet):
    return url_id(url(outlet))


class Angles:
    """An encoder that puts each report where NEWS says. Its vectors are as long as the real model's."""

    name = "angles"

    def encode(self, texts):
        by_title = {title: radians(angle) for _, _, angle, title, _ in NEWS.values()}
        angles = [by_title.get(text.partition("\n")[0], 3) for text in texts]
        return np.array([[cos(angle), sin(angle), *[0] * 382] for angle in angles], np.float32)


class Gazette:
    def __init__(self, room):
        self.room, self.db = room, room.db
        room.encoder = StoredEncoder(room.db, Angles())
        self.configure("stories", recipe="plain", max_distance=USUAL)
        self.verdict = ("contradicted", "absolutely_false")  # on the cost
        self.wording = "{}"
        self.gate_holds = None

    @classmethod
    def after_first_day(cls, room):
        gazette = cls(room)
        gazette.add(*FIRST_DAY)
        gazette.run()
        return gazette

    def configure(self, section, **changes):
        edition = self.room.edition
        self.room.edition = edition.model_copy(
            update={section: getattr(edition, section).model_copy(update=changes)}
        )

    def add(self, *outlets):
        for outlet in outlets:
            day, hour, _, title, sentences = NEWS[outlet]
            chosen = (entry.rpartition(" ") for entry in sentences.split(", "))
            fields = {"text": "\n".join(FACTS[fact][int(n)] for fact, _, n in chosen), "title": title}
            when = f"{DAY + timedelta(day)} {hour:02}:00"
            article = build_article(
                self.room.edition, url=url(outlet), outlet=outlet, published_at=when, **fields
            )
            save_articles(self.db, [article])

    def run(self, *days):
        for day in days or [DAY]:
            self.audit(day)
            publish_day(self.db, day, self.room.edition.review)

    def regroup(self, distance, *days):
        self.configure("stories", max_distance=distance)
        self.run(*days)

    def audit(self, day):
        link_day(self.room, day)
        for candidate in choose_candidates(self.room, day):
            self.db.execute(
                "INSERT INTO story_audits (day, story_id, audit) VALUES (%s, %s, %s)"
                " ON CONFLICT (day, story_id) DO UPDATE SET audit = excluded.audit",
                [day, candidate.story_id, self._audit(candidate).model_dump_json()],
            )

    def _audit(self, candidate):
        if self.gate_holds:
            omissions = [{"text": ENGINEER, "reason": "it leans on a missing sentence"}]
            return Audit(article=None, held=self.gate_holds, omissions=omissions, outlets=[], queries=[])
        sources = sources_of(self.db, candidate.story_id, candidate.day)
        told = {}
        for source in sources:
            for text in source.text.splitlines():
                told.setdefault(FACT_OF[text], []).append((source, {"url": source.url, "quote": text}))
        claims = [self._claim(fact, *zip(*tellers, strict=True)) for fact, tellers in told.items()]
        article = Article(
            day=candidate.day,
            title=sources[0].title,
            title_citations=[{"url": sources[0].url, "quote": sources[0].title}],
            **{"language": "en", "category": None, "place": None, "confidence": 0.5, "engine": "local"},
            voices=voices_of(sources),
            sources=[source.model_dump() for source in sources],
            body=sorted(map(_sentence, claims), key=lambda sentence: sentence["part"] == "disputed"),
            claims=claims,
            conflicts=[{"sides": [told[f][0][1] for f in ("engineer", "inspection")]}]
            if "inspection" in told
            else [],
            framing=[{"url": url("post"), "quote": "left the site", "kind": "loaded"}]
            * ("inspection" in told),
        )
        outlets = [_counts(source, claims) for source in sources]
        return Audit(article=article, held=None, omissions=[], outlets=outlets, queries=[])

    def _claim(self, fact, sources, quotes):
        verdict, ruling = self.verdict if fact == "cost" else ("unchecked", "not_verifiable")
        stance = {"contradicted": "contradicts", "supported": "supports"}.get(verdict)
        return {
            "text": self.wording.format(quotes[0]["quote"]),
            "verdict": verdict,
            "contested": False,
            "ruling": ruling,
            "confirmed": False,
            "confidence": 0.95 if stance else 0,
            "voices": voices_of(sources),
            "citations": list(quotes),
            "evidence": [RECORD | {"stance": stance}] if stance else [],
        }

    # What editors do.

    def act(self, kind, outlet="post", **fields):
        shapes = {"correct": Amendment, "confirm": Ruling, "reject": Ruling, "detach": Detachment}
        if kind == "approve":
            request = [Approval(**fields)]
        else:
            request = (
                [] if kind == "dismiss" else [shapes.get(kind, Decision)(reason=f"To {kind}.", **fields)]
            )
        with open_desk(self.db, id(outlet), "ana") as desk:
            getattr(desk, kind)(*request)
        return review_of(desk.story)

    def rule(self, kind, outlet="post", **state):
        """Confirm or reject the claim about the cost."""
        claims = self.review(outlet).article.claims
        [claim] = [c for c in claims if "40 million" in c.text and state.items() <= dict(c).items()]
        return self.act(kind, outlet, claim=claim_key(claim))

    def correct(self, old=ENGINEER, text=None, quotes=(INSPECTION,), **fields):
        sentence = old if old == "headline" else text_key(old)
        return self.act("correct", sentence=sentence, text=text, quotes=quotes, **fields)

    def review(self, outlet="post"):
        return review_of(find_story(self.db, id(outlet)))

    # What readers get. The queries take this object for a pool, so as to see a test's open transaction.

    def rows(self, query, values=None):
        return self.db.execute(query, values).fetchall()

    def article(self, outlet="post"):
        found = find_article(self, id(outlet))
        return found and json.loads(found[1])

    def withdrawal(self, outlet="post"):
        notice = find_withdrawal(self, id(outlet))
        return notice and notice.kind

    def revisions(self, outlet="post"):
        return list_revisions(self, self.article(outlet)["id"])

    def notices(self):
        return [notice.kind for notice in list_notices(self, Paging()).items]

    def queue(self):
        return [task.kind for task in list_tasks(self, Paging()).items]

    def falsehoods(self):
        rows = self.rows("SELECT outlet, confirmed_false FROM outlet_scores WHERE confirmed_false > 0")
        return {row["outlet"]: row["confirmed_false"] for row in rows}

    def served(self):
        """The text of every table that readers' queries draw our own words from."""
        tables = (
            "published_articles",
            "revisions",
            "outlet_scores",
            "subject_totals",
            "notices",
            "withdrawals",
        )
        rows = (self.rows(f"SELECT to_jsonb(t)::text AS text FROM {table} t ORDER BY 1") for table in tables)
        return "\n".join(row["text"] for each in rows for row in each)


def body(article):
    return [sentence["text"] for sentence in article["body"]]


def _sentence(claim):
    if claim["verdict"] != "contradicted":
        return {"text": claim["text"], "citations": claim["citations"], "part": "report"}
    text = f"One outlet wrote “{claim['text']}”, but the Audit Office says otherwise."
    return {"text": text, "citations": [claim["citations"][0], RECORD], "part": "disputed"}


def _counts(source, claims):
    made = [claim for claim in claims if any(quote["url"] == source.url for quote in claim["citations"])]
    omissions = [claim["text"] for claim in claims if claim["voices"] > 1 and claim not in made]
    attack = {"subject": "Tobias Quill", "attacks": True, "defends": False, "quote": ENGINEER}
    return OutletCounts(
        outlet=source.outlet,
        **{"articles": 1, "reprinted": 0, "sentences": len(made), "loaded": 0, "claims": len(made)},
        corroborated=sum(claim["voices"] > 1 for claim in made),
        omitted=len(omissions),
        omissions=omissions,
        stances=[attack] * (ENGINEER in source.text),
    )
