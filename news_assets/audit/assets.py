"""The audit stage in Dagster."""

from datetime import date
from typing import Any

import dagster as dg

from news_assets.audit.auditing import audit_day, kept_stronger
from news_assets.audit.candidates import choose_candidates
from news_assets.audit.costs import summed
from news_assets.daily import EDITION, daily_asset, days_of, report
from news_assets.markdown import table
from news_resources.auditor import AuditDesk
from news_resources.db.audits import Outcome, outcomes_of
from news_resources.db.days import begin_days
from news_resources.db.spend import spend_by
from news_resources.newsroom import Newsroom


@daily_asset("audit", deps=["stories"], kinds={"postgres"}, settings=EDITION.candidates.model_dump())
def audit_candidates(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """The day's best-covered stories, by independent voices and size, with title, category and place."""
    begin_days(room.db, days := days_of(context))
    for day in days:
        chosen = choose_candidates(room, day)
        rows = ((c.rank, c.title, c.voices, c.outlets, c.category, c.place) for c in chosen)
        preview = table(["Rank", "Story", "Voices", "Outlets", "Category", "Place"], rows)
        report(context, day, len(chosen), preview=preview)


@daily_asset(
    "audit",
    deps=[audit_candidates, "trusted_documents"],
    kinds={"postgres", "langgraph"},
    settings=AuditDesk(Newsroom(edition=EDITION)).method,
)
def story_audits(context: dg.AssetExecutionContext, room: dg.ResourceParam[Newsroom]) -> None:
    """One run of the six agents and the gate per candidate. A story that fails stops no other."""
    desk = AuditDesk(room)
    for day in days_of(context):
        audited = audit_day(desk, day)
        outcomes, kept = outcomes_of(room.db, day), len(kept_stronger(desk, day))
        audits = [outcome.audit for outcome in outcomes if outcome.audit]
        stopped = [(o.title, why) for o in outcomes if (why := o.error or (o.audit and o.audit.held))]
        report(
            context,
            day,
            len(outcomes),
            audited_now=audited,
            failed=len(outcomes) - len(audits),
            held=sum(not audit.article for audit in audits),
            sentences_left_out=sum(len(audit.omissions) for audit in audits),
            engine=desk.engine_name,
            without_evidence_source=0 if desk.search.covers(day) else len(outcomes) - kept,
            kept_stronger=kept,
            not_published=table(["Story", "Why"], stopped),
            **_spend(room, day, outcomes),
        )


def _spend(room: Newsroom, day: date, outcomes: list[Outcome]) -> dict[str, Any]:
    """On this partition, over all its runs."""
    agents, titles = spend_by(room.db, "agent", day=day), {o.story_id: o.title for o in outcomes}
    tokens, cost = summed(agents)
    spend: dict[str, Any] = {"tokens": tokens, "cost_usd": cost or 0.0}
    if agents:
        for name, spends in {"Agent": agents, "Story": spend_by(room.db, "story_id", day=day)}.items():
            rows = ((titles.get(s.of, s.of), s.calls, s.tokens, s.cost and round(s.cost, 4)) for s in spends)
            spend[f"spend_by_{name.lower()}"] = table([name, "Calls", "Tokens", "Dollars"], rows)
    return spend
