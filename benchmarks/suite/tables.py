"""Results, as Markdown tables."""

from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise


def show(title: str, header: list[str], rows: Iterable[Iterable[object]]) -> None:
    lines = [header, ["---"] * len(header), *([*map(_cell, row)] for row in rows)]
    print(f"\n## {title}\n", *(f"| {' | '.join(line)} |" for line in lines), sep="\n", flush=True)


def show_growth(title: str, measures: Mapping[str, Mapping[str, Mapping[str, float]]]) -> None:
    """From each unit's figures, by size and then by case. Growth is the ratio to the size before."""
    columns = {}
    for unit, sizes in measures.items():
        columns |= {f"{size}, {unit}": cases for size, cases in sizes.items()}
        for (_, before), (size, cases) in pairwise(sizes.items()):
            columns[f"growth to {size}, {unit}"] = {case: cases[case] / before[case] for case in cases}
    cases = next(iter(columns.values()))
    show(title, ["", *columns], ([f"`{case}`", *(each[case] for each in columns.values())] for case in cases))


def require_all(kind: str, offered: Collection[str], timed: Collection[str]) -> None:
    if missing := sorted(set(offered) - set(timed)):
        raise SystemExit(f"These {kind} are not timed: {', '.join(missing)}. Add them to benchmarks/suite.")


def _cell(value: object) -> str:
    if isinstance(value, float):
        return f"{value:,.{0 if value >= 100 else 1 if value >= 10 else 2}f}"
    return f"{value:,}" if isinstance(value, int) else str(value)
