"""How well articles are grouped, when each day is linked from its own window as the pipeline links it."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from scipy.spatial.distance import squareform
from sklearn.cluster import HDBSCAN

from news_assets.stories.grouping import LARGEST, distances, members_by_label
from news_assets.stories.links import Window, link_groups, link_window
from news_assets.stories.weights import Weights, load_weights
from news_eval.clustering_fit import Labelled, fit
from news_eval.clustering_scores import overlaps, scores
from news_resources.db.stories import Link
from news_resources.editions.stories import StorySettings
from news_resources.progress import track

Linker = Callable[[Window, StorySettings, Weights], list[Link]]
SWEEP = [round(step * 0.05, 2) for step in range(2, 19)]


def evaluate(sets: Sequence[Labelled], settings: StorySettings, folds: int | None) -> list[dict[str, Any]]:
    """With `folds`, each article is scored under weights that were fitted without its saga."""
    if folds is None:
        models = [(load_weights(settings), [set(each.corpus.events) for each in sets])]
    else:
        splits = ([each.fold(number, folds) for each in sets] for number in range(folds))
        models = [(fit(sets, held_out), held_out) for held_out in splits]
    return [
        _evaluate(each, settings, [(weights, scored[index]) for weights, scored in models]) | {"folds": folds}
        for index, each in enumerate(sets)
    ]


def _evaluate(
    data: Labelled, settings: StorySettings, models: list[tuple[Weights, set[str]]]
) -> dict[str, Any]:
    def measure(linker: Linker, recipe: str, **changes: float) -> dict[str, float]:
        changed = settings.model_copy(update={"recipe": recipe, **changes})
        counts = []
        unfitted = [(models[0][0], set(data.corpus.events))]  # the plain recipe reads no weights
        for weights, scored in models if recipe == "learned" else unfitted:
            stories, _ = follow(link for window in data.windows for link in linker(window, changed, weights))
            counts.append(overlaps(data.corpus, stories)[:, [id in scored for id in data.corpus.events]])
        return scores(np.hstack(counts))

    linkers: dict[str, Linker] = {"average linkage": link_window}
    if max(len(window.news) for window in data.windows) <= LARGEST:  # HDBSCAN needs every distance
        linkers["HDBSCAN"] = _link_by_density
    methods = {
        f"{recipe}, {name}": measure(linker, recipe)
        for recipe in ("learned", "plain")
        for name, linker in linkers.items()
    }
    methods["dates alone"] = scores(overlaps(data.corpus, {r.id: r.day for r in data.corpus.reports}))
    sweep = [
        {
            "recipe": recipe,
            "threshold": at,
            **measure(link_window, recipe, min_chance=at, max_distance=1 - at),
        }
        for at in track(SWEEP, f"Sweeping {data.corpus.name}")
        for recipe in ("learned", "plain")
    ]
    return {"data": data.corpus.name, "articles": len(data.corpus.events), "methods": methods, "sweep": sweep}


def follow(links: Iterable[Link]) -> tuple[dict[str, str], dict[str, str]]:
    """Each article's story, and its voice."""
    by_id = {link.article_id: link for link in links}

    def root(id: str, *, reprints_only: bool) -> str:
        while (link := by_id[id]).parent_id and (link.reprint or not reprints_only):
            id = link.parent_id
        return id

    stories = {id: root(id, reprints_only=False) for id in by_id}
    return stories, {id: root(id, reprints_only=True) for id in by_id}


def _link_by_density(window: Window, settings: StorySettings, weights: Weights) -> list[Link]:
    scorer, everyone = window.scorer(settings, weights), np.arange(len(window.news))
    labels = everyone
    if len(everyone) > 2:
        model = HDBSCAN(min_cluster_size=2, metric="precomputed", copy=False)
        found = model.fit_predict(squareform(distances(scorer, everyone)))
        labels = np.where(found < 0, -1 - everyone, found)  # what it calls noise is an article alone
    return link_groups(window, members_by_label(everyone, labels), scorer, settings)
