"""The threshold sweep as a picture."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from news_eval.plots import save_plot
from news_resources.editions.stories import StorySettings

COLOURS = {"learned": "#0072b2", "plain": "#d55e00"}
LINES = {"f1": ("pairwise F1", "-"), "precision": ("precision", "--"), "recall": ("recall", ":")}


def plot_sweep(results: list[dict[str, Any]], settings: StorySettings, path: Path) -> None:
    figure = Figure(figsize=(max(7, 5 * len(results)), 4.4), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for panel, result in zip(panels, results, strict=True):
        for recipe, colour in COLOURS.items():
            points = [point for point in result["sweep"] if point["recipe"] == recipe]
            for key, (name, style) in LINES.items():
                x, y = [point["threshold"] for point in points], [point[key] for point in points]
                panel.plot(x, y, style, color=colour, lw=2.4 if key == "f1" else 1, label=f"{recipe}: {name}")
            in_use = settings.model_copy(update={"recipe": recipe}).threshold
            panel.axvline(in_use, color=colour, alpha=0.2, lw=5, label=f"{recipe}: threshold in use")
        panel.set_title(result["data"], parse_math=False)
        panel.set(xlabel="Mean score that joins two groups", ylim=(0, 1.02))
        panel.grid(alpha=0.25)
    figure.legend(*panels[0].get_legend_handles_labels(), loc="outside right center", frameon=False)
    save_plot(figure, path)
