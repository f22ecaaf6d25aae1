"""What auditing a story is likely to use of the budget."""

from collections.abc import Sequence
from itertools import accumulate, takewhile

from audit_graph.engines.llm.engine import BOTH
from audit_graph.engines.llm.texts import CHARACTERS_PER_TOKEN, texts_of
from audit_graph.records import Dossier
from news_resources.auditor import AuditDesk
from news_resources.db.spend import Amount, Spend

# For each agent: its calls in a story with evidence on six claims, and the tokens sent and received in each.
USUAL = {
    "describer": (1, 700, 80),
    "fact_checker": (8, 750, 80),
    "debate": (3, 750, 80),
    "judge": (1, 900, 250),
    "analyzer": (1, 400, 50),
    "synthesizer": (2, 900, 300),
}
# The same for the calls that take one text each, less the text.
PER_TEXT = {"extractor": (450, 400), "rhetoric": (400, 80), BOTH: (750, 480)}
USUAL_TEXTS = [900] * 3  # tokens in each, for a story that has not been seen


def likely_spend(desk: AuditDesk, dossier: Dossier | None) -> Amount:
    """If none of its replies is stored. Models without a price cost nothing here."""
    served, sizes = desk.roster.calls, USUAL_TEXTS
    if dossier:
        texts, _ = texts_of(dossier, desk.room.edition.llm.story_tokens)
        sizes = [len(text.material) // CHARACTERS_PER_TOKEN for text in texts]
    uses = {agent: (calls * sent, calls * received) for agent, (calls, sent, received) in USUAL.items()}
    for agent in [BOTH] if BOTH in served else ["extractor", "rhetoric"]:
        sent, received = PER_TEXT[agent]
        uses[agent] = sum(sizes) + len(sizes) * sent, len(sizes) * received
    amounts = [
        Amount(sum(uses[a]), served[a].settings.cost(*uses[a]) or 0) for a in uses.keys() & served.keys()
    ]
    return total(amounts)


def total(amounts: Sequence[Amount]) -> Amount:
    return Amount(sum(amount.tokens for amount in amounts), sum(amount.cost for amount in amounts))


def summed(spends: Sequence[Spend]) -> tuple[int, float | None]:
    """The tokens, and the dollars if any of them had a price."""
    costs = [spend.cost for spend in spends if spend.cost is not None]
    return sum(spend.tokens for spend in spends), sum(costs) if costs else None


def affordable(desk: AuditDesk, dossiers: Sequence[Dossier]) -> int:
    """How many of the first ones today's budget is likely to see through. One may always try."""
    if not desk.roster.agents:
        return len(dossiers)
    left = desk.roster.budget.left()
    sums = accumulate((likely_spend(desk, dossier) for dossier in dossiers), lambda *two: total(two))
    return max(1, len(list(takewhile(lambda s: s.tokens <= left.tokens and s.cost <= left.cost, sums))))
