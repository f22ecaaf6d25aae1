"""Confidence against how often verdicts were right."""

from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from news_eval.plots import save_plot


def plot_reliability(results: list[dict[str, Any]], path: Path) -> None:
    figure = Figure(figsize=(max(4.5, 3.2 * len(results)), 3.8), layout="constrained")
    panels = figure.subplots(1, len(results), sharey=True, squeeze=False)[0]
    for panel, result in zip(panels, results, strict=True):
        x, y, claims = ([b[key] for b in result["reliability"]] for key in ("confidence", "right", "claims"))
        panel.plot([0, 1], [0, 1], "--", color="grey", lw=1)
        panel.scatter(x, y, [8 + 900 * n / result["claims"] for n in claims], color="#0072b2", alpha=0.7)
        panel.set_title(f"{result['data']}: error {result['calibration_error']:.3f}", parse_math=False)
        panel.set(xlim=(0, 1.05), ylim=(-0.05, 1.08))
        panel.grid(alpha=0.25)
    figure.supxlabel("Confidence (a dot's area is its share of the claims)", size="medium")
    panels[0].set_ylabel("Share of verdicts that were right")
    save_plot(figure, path)
