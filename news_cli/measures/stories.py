"""Measures of how articles are grouped, and the command that refits the grouping to labelled events."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from news_cli.measures.tables import table
from news_cli.results import AsJson
from news_resources.errors import ContrasteError

if TYPE_CHECKING:
    from news_eval.clustering_fit import Labelled
    from news_resources.editions.edition import Edition
    from news_resources.models.encoder import LocalEncoder

measures = typer.Typer()

Data = Annotated[
    list[Path] | None,
    typer.Option(help="A folder with articles.jsonl and events.jsonl, or one file with an `event` a line."),
]
OneDay = Annotated[list[Path] | None, typer.Option(help="Like --data, but with all dates set to one day.")]
Skip = Annotated[str | None, typer.Option(help="Leave out the outlets that this regular expression finds.")]


@measures.command()
def clustering(
    data: Data = None,
    one_day: OneDay = None,
    skip_outlets: Skip = None,
    folds: Annotated[
        int | None, typer.Option(min=2, max=50, help="Refit the weights, and cross-validate by event.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the threshold sweep into this PNG or SVG.")] = None,
    as_json: AsJson = False,
) -> None:
    """Score the grouping of labelled articles into stories. --data and --one-day may be repeated."""
    from news_eval.clustering import evaluate

    edition, encoder = _edition_and_encoder()
    results = evaluate(_labelled(edition, encoder, data, one_day, skip_outlets), edition.stories, folds)
    for result in results:
        print(json.dumps(result) if as_json else _clustering_tables(result))
    if plot:
        from news_eval.clustering_plot import plot_sweep

        plot_sweep(results, edition.stories, plot)


@measures.command()
def reprints(
    data: Annotated[Path, typer.Option(help="A folder with articles.jsonl and reprints.jsonl.")],
    as_json: AsJson = False,
) -> None:
    """Score the finding of one text in several outlets."""
    from news_eval.clustering_pairs import evaluate_reprints

    result = evaluate_reprints(data, *_edition_and_encoder())
    print(json.dumps(result) if as_json else table({"reprints": result}, "Pairs that share a voice"))


@measures.command()
def similarity(
    data: Annotated[Path, typer.Option(help="A folder with articles.jsonl and rated pairs.jsonl.")],
    as_json: AsJson = False,
) -> None:
    """Correlate the scores of pairs of articles with people's ratings."""
    from news_eval.clustering_pairs import evaluate_similarity

    result = evaluate_similarity(data, *_edition_and_encoder())
    print(json.dumps(result) if as_json else table(result, "Correlation with the ratings"))


@measures.command()
def fit_stories(data: Data = None, one_day: OneDay = None, skip_outlets: Skip = None) -> None:
    """Fit the grouping to labelled events, and print the weights for an edition's `stories.weights` file."""
    from news_eval.clustering_fit import fit

    print(fit(_labelled(*_edition_and_encoder(), data, one_day, skip_outlets)).model_dump_json(indent=2))


def _edition_and_encoder() -> tuple["Edition", "LocalEncoder"]:
    from news_resources.models.encoder import LocalEncoder
    from news_resources.newsroom import Newsroom

    edition = Newsroom().edition
    return edition, LocalEncoder(edition.stories.encoder)


def _labelled(
    edition: "Edition", encoder: "LocalEncoder", dated: Data, undated: OneDay, skip: Skip
) -> list["Labelled"]:
    from news_eval.clustering_data import read_corpus
    from news_eval.clustering_fit import Labelled

    corpora = [read_corpus(path, edition, skip=skip) for path in dated or []]
    corpora += [read_corpus(path, edition, skip=skip, one_day=True) for path in undated or []]
    if not corpora:
        raise ContrasteError("Name the labelled articles with --data or --one-day.")
    return [Labelled(corpus, edition, encoder) for corpus in corpora]


def _clustering_tables(result: dict[str, Any]) -> str:
    weights = f"cross-validated in {result['folds']} folds" if result["folds"] else "the edition's weights"
    sweep = {f"{row.pop('recipe')}, {row.pop('threshold'):.2f}": row for row in map(dict, result["sweep"])}
    tables = table(result["methods"]), table(dict(sorted(sweep.items())), "Average linkage, by threshold")
    return f"{result['data']}: {result['articles']} articles, {weights}\n" + "\n".join(tables)
