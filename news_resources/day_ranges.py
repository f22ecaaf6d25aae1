"""Days, written for people."""

from collections.abc import Iterable
from datetime import date
from itertools import groupby


def day_ranges(days: Iterable[date]) -> str:
    """Such as "2026-03-01 to 2026-03-04, 2026-03-09"."""
    numbered = enumerate(sorted(days))
    runs = [[day for _, day in run] for _, run in groupby(numbered, lambda at: at[1].toordinal() - at[0])]
    return ", ".join(f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in runs)
