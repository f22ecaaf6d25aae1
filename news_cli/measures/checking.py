"""Measures of the fact-checker, and the command that refits it."""

import json
from pathlib import Path
from typing import Annotated, Any

import typer

from news_cli.measures.tables import table
from news_cli.results import AsJson, print_result

measures = typer.Typer()

Data = Annotated[list[Path], typer.Option(help="Labelled claims: a file, or a folder with claims.jsonl.")]


@measures.command()
def verdicts(
    data: Data,
    folds: Annotated[
        int | None, typer.Option(min=2, max=50, help="Refit the weights, and cross-validate by claim.")
    ] = None,
    plot: Annotated[Path | None, typer.Option(help="Draw the reliability plot into this PNG or SVG.")] = None,
    as_json: AsJson = False,
) -> None:
    """Score verdicts and rulings against labels. Evidence is trusted `high` unless it says otherwise."""
    from news_eval.verdicts import check_labelled, read_labelled, score
    from news_eval.verdicts_fit import cross_validate
    from news_eval.verdicts_plot import plot_reliability
    from news_resources.auditor import AuditDesk
    from news_resources.newsroom import Newsroom

    with Newsroom() as room:
        sets = [read_labelled(path, room.edition) for path in data]
        desk = AuditDesk(room)
        answers = cross_validate(desk, sets, folds) if folds else [check_labelled(desk, *one) for one in sets]
    results = [score(*labelled, answer) for labelled, answer in zip(sets, answers, strict=True)]
    for result in results:
        print(json.dumps(result) if as_json else _verdicts_in_words(result))
    if plot:
        plot_reliability(results, plot)


@measures.command()
def retrieval(data: Data, as_json: AsJson = False) -> None:
    """Load labelled evidence as a library, and count the claims with a deciding passage in their top five."""
    from news_eval.retrieval import evaluate_retrieval
    from news_eval.verdicts import read_labelled
    from news_resources.auditor import AuditDesk
    from news_resources.newsroom import Newsroom

    with Newsroom() as room:
        for labelled in [read_labelled(path, room.edition) for path in data]:
            print_result(evaluate_retrieval(AuditDesk(room), labelled), as_json)


@measures.command()
def checkworthy(
    data: Annotated[
        Path, typer.Option(help="Lines of {text, checkworthy}, or a folder with sentences.jsonl.")
    ],
    as_json: AsJson = False,
) -> None:
    """Score the ranking of sentences, in the edition's language, by their need for checking."""
    from news_eval.checkworthy import evaluate_checkworthy
    from news_resources.newsroom import Newsroom

    print_result(evaluate_checkworthy(data, Newsroom().edition), as_json)


@measures.command()
def fit_verdicts(data: Data) -> None:
    """Fit the local engine's reading of evidence to labelled claims, and print its weights.json."""
    from news_eval.verdicts import read_labelled
    from news_eval.verdicts_fit import fit
    from news_resources.auditor import AuditDesk
    from news_resources.newsroom import Newsroom

    with Newsroom() as room:
        sets = [read_labelled(path, room.edition) for path in data]
        print(fit(AuditDesk(room), sets).model_dump_json(indent=2))


def _verdicts_in_words(result: dict[str, Any]) -> str:
    rows = {k: row | {"ruled false": result["ruled_false"][k]} for k, row in result["confusion"].items()}
    return (
        f"{result['data']}: {result['claims']} claims, macro-F1 {result['macro_f1']:.3f}, "
        f"accuracy {result['accuracy']:.3f}, calibration error {result['calibration_error']:.3f}\n"
        f"{table(rows, 'label')}"
    )
