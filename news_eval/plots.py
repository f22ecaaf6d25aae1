"""What all plots share."""

from pathlib import Path

from matplotlib.figure import Figure

from news_resources.errors import ContrasteError, first_line


def save_plot(figure: Figure, path: Path) -> None:
    try:
        figure.savefig(path, dpi=110)
    except (OSError, ValueError) as error:
        raise ContrasteError(f"The plot {path} cannot be written: {first_line(error)}.") from error
