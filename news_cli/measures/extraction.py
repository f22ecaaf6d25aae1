"""The measure of extraction. It needs no database."""

import json
import warnings
from pathlib import Path
from typing import Annotated

import typer

from news_cli.measures.tables import table
from news_cli.results import AsJson

measures = typer.Typer()


@measures.command()
def extraction(
    data: Annotated[Path, typer.Option(help="A folder with gold.jsonl and pages/ID.html.gz.")],
    as_json: AsJson = False,
) -> None:
    """Score bodies, titles, days and authors against labelled pages, beside trafilatura."""
    warnings.filterwarnings("ignore", "SOCKS support")  # trafilatura's downloader, which is not used
    from news_eval.extraction import evaluate
    from news_resources.newsroom import Newsroom

    report = evaluate(data, Newsroom().edition)
    rows = {f"{name}: {part}": scores for name, parts in report.items() for part, scores in parts.items()}
    print(json.dumps(report) if as_json else table(rows))
