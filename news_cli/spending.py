"""What language models have cost, and what a run would, in words."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from news_assets.audit.auditing import dossier_of, is_due, kept_stronger
from news_assets.audit.candidates import rank_stories
from news_assets.audit.costs import likely_spend, summed, total
from news_resources.auditor import AuditDesk
from news_resources.db.articles import count_articles
from news_resources.db.audits import audit_keys, candidates_of, coverage_of_day
from news_resources.db.days import days_with_news
from news_resources.db.spend import Amount, Spend, spend_by

SHOWN = 5
ARTICLES_PER_CANDIDATE = 8  # a guess, for days whose stories are not linked yet


def in_words(tokens: int, cost: float | None) -> str:
    return f"{tokens:,} tokens" + ("" if cost is None else f", ${cost:,.{2 if cost >= 1 else 4}f}")


def listed(spends: Sequence[Spend]) -> str:
    return "; ".join(f"{spend.of}: {in_words(spend.tokens, spend.cost)}" for spend in spends)


def spend_lines(desk: AuditDesk) -> list[tuple[str, str]]:
    """Labels and lines for `contraste status`."""
    db, today, settings = desk.room.db, desk.room.edition.today(), desk.room.edition.llm
    engine = desk.engine_name if desk.roster.agents else "local, which spends nothing"
    lines = [("Engine", engine + ", with debate" * ("debate" in desk.means))]
    days = sorted(spend_by(db, "spent_on"), key=lambda spend: spend.of, reverse=True)
    if days or desk.roster.agents:
        agents = spend_by(db, "agent", spent_on=today)
        stories = [spend for spend in spend_by(db, "story_id", spent_on=today) if spend.of]
        budget = f"{settings.daily_tokens:,} tokens and ${settings.daily_cost:g}"
        lines += [
            ("Spend", f"{in_words(*summed(agents))} today, of {budget}; {in_words(*summed(days))} in all"),
            ("By agent", listed(agents)),
            ("By story", listed(stories[:SHOWN])),
            ("By day", listed(days[:SHOWN])),
        ]
    return [(label, text) for label, text in lines if text]


@dataclass(frozen=True)
class Estimate:
    stories: int
    guessed: int  # of them, in days whose stories are not linked yet
    spend: Amount
    is_priced: bool
    budget: Amount

    def __str__(self) -> str:
        text = f"Stories to audit: {self.stories:,}"
        if self.guessed:
            text += f" ({self.guessed:,} guessed: run `--until stories` first for a count)"
        if not self.spend.tokens:
            return f"{text}. No language model would be called."
        cost = self.spend.cost if self.is_priced else None
        text += (
            f". That is about {in_words(round(self.spend.tokens, -3), cost)}, less for replies already stored"
        )
        shares = [used / most for used, most in zip(self.spend, self.budget, strict=True) if most]
        if (days := math.ceil(max(shares, default=0))) > 1:
            text += f". The daily budget would spread it over {days:,} days"
        return text + ("." if self.is_priced else ". For dollars, give the models' prices in the edition.")


def estimate(desk: AuditDesk, first: date, last: date) -> Estimate:
    """From the articles that are stored. It calls no model."""
    room, settings = desk.room, desk.room.edition.llm
    spends, guessed = [], 0
    desk.library.index()
    for day in days_with_news(room.db, first, last):
        if coverage_of_day(room.db, day):
            spends += _due_on(desk, day)
        else:
            articles = count_articles(room.db, day)
            guessed += min(room.edition.candidates.per_day, math.ceil(articles / ARTICLES_PER_CANDIDATE))
    spends += [likely_spend(desk, None)] * guessed
    is_priced = all(model.settings.input_price is not None for model in desk.roster.calls.values())
    return Estimate(
        len(spends), guessed, total(spends), is_priced, Amount(settings.daily_tokens, settings.daily_cost)
    )


def _due_on(desk: AuditDesk, day: date) -> list[Amount]:
    db, kept = desk.room.db, kept_stronger(desk, day)
    known, stored = {c.story_id: c for c in candidates_of(db, day)}, audit_keys(db, day)
    ids = [id for id, *_ in rank_stories(desk.room, day) if id not in kept]
    dossiers = {id: dossier_of(desk, known[id]) if id in known else desk.dossier(day, id) for id in ids}
    return [likely_spend(desk, d) for id, d in dossiers.items() if is_due(desk, d, stored.get(id))]
