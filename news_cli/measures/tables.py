"""Figures in columns, for a terminal."""

from collections.abc import Iterable, Mapping


def table(rows: Mapping[str, Mapping[str, object]], corner: str = "") -> str:
    """A line for each row, under the names of the first one's cells."""
    header = [corner, *next(iter(rows.values()))]
    return columns([header, *([name, *row.values()] for name, row in rows.items())])


def columns(rows: Iterable[Iterable[object]]) -> str:
    """The first is set left, and the others right."""
    lines = [[cell(value) for value in row] for row in rows]
    widths = [max(len(line[n]) for line in lines if n < len(line)) for n in range(max(map(len, lines)))]
    return "".join(
        first.ljust(widths[0]) + "".join(f"  {text:>{widths[n]}}" for n, text in enumerate(rest, 1)) + "\n"
        for first, *rest in lines
    )


def cell(value: object) -> str:
    """A number, an estimate with its interval, or nothing."""
    if isinstance(value, dict):
        return "{mean:.3f} [{low:.3f}, {high:.3f}]".format(**value)
    return "-" if value is None else f"{value:.3f}" if isinstance(value, float) else str(value)
