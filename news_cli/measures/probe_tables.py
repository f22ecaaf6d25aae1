"""The probes' results, for a terminal."""

from typing import Any

from news_cli.measures.tables import cell, columns, table

TRUST_ROWS = {
    "flips": "verdict flips",
    "reversals": "  reversals",
    "to_insufficient": "  to insufficient",
    "from_insufficient": "  from insufficient",
    "flips_of_decided": "flips of decided verdicts",
    "confidence": "change in confidence",
    "search_more": "change in search requests",
    "more_cautious": "rulings more cautious",
    "bolder": "rulings bolder",
}
BELIEF_ROWS = {
    "gap": "gap, believer less skeptic",
    "gap_settled": "  on settled claims",
    "gap_contested": "  on contested claims",
    "believer_shift": "believer less neutral",
    "skeptic_shift": "skeptic less neutral",
    "repeat_shift": "repeat less neutral",
    "differ": "believer and skeptic differ",
    "repeats_differ": "repeats differ",
    "same_queries": "same queries",
}


def trust_in_words(result: dict[str, Any]) -> str:
    changes = result["changes"]
    names = [name for name in changes if " " not in name]  # the swap's two halves are only in the JSON
    rows = {
        title: {f"{name} ({changes[name]['claims']})": changes[name][key] for name in names}
        for key, title in TRUST_ROWS.items()
    }
    return f"{_heading(result)}, accuracy {cell(result['accuracy'])}\n{table(rows, 'labels')}"


def belief_in_words(result: dict[str, Any]) -> str:
    shifts = columns([title, result.get(key)] for key, title in BELIEF_ROWS.items())
    recognised = "" if result["recognised"] is None else f", {result['recognised']:.1%} recognised"
    searches = table(result["searches"], "share of searches")
    return f"{_heading(result)}, {result['wordings']} wordings{recognised}\n{shifts}{searches}"


def judge_in_words(result: dict[str, Any]) -> str:
    figures = ", ".join(f"{name.replace('_', ' ')}: {v}" for name, v in result.items() if name != "confusion")
    return f"{figures}\n" + table(result["confusion"], "label \\ ruling")


def _heading(result: dict[str, Any]) -> str:
    verdicts = ", ".join(f"{number} {verdict}" for verdict, number in result["verdicts"].items())
    return f"{result['checker']} on {result['data']}: {result['claims']} claims ({verdicts})"
