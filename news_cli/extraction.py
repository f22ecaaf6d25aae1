"""`contraste extract` and `contraste eval extraction`. Neither needs the database."""

import gzip
import json
import warnings
import zlib
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from news_resources.errors import ContrasteError, first_line

if TYPE_CHECKING:
    from news_resources.editions.edition import Edition

commands = typer.Typer()
measures = typer.Typer()


@commands.command()
def extract(
    files: Annotated[list[Path], typer.Argument(help="Saved pages: HTML or PDF, gzipped or not.")],
    url: Annotated[str | None, typer.Option(help="The address that the page was saved from.")] = None,
) -> None:
    """Print the article in each saved page as a line of JSON, or why it has none."""
    edition, refused = _edition(), 0
    for path in files:
        record = _record(path, url, edition)
        refused += "error" in record
        typer.echo(json.dumps({"file": typer.format_filename(path), **record}, ensure_ascii=False).encode())
    if refused:
        raise ContrasteError(f"No article was found in {refused} of {len(files)} files; their lines say why.")


@measures.command()
def extraction(
    data: Annotated[Path, typer.Option(help="A folder with gold.jsonl and pages/ID.html.gz.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON instead of a table.")] = False,
) -> None:
    """Score bodies, titles, days and authors against labelled pages, beside trafilatura."""
    warnings.filterwarnings("ignore", "SOCKS support")  # trafilatura's downloader, which is not used
    from news_eval.extraction import as_table, evaluate

    report = evaluate(data, _edition())
    typer.echo(json.dumps(report) if as_json else as_table(report))


def _edition() -> "Edition":
    from news_resources.editions.edition import load_edition
    from news_resources.settings import Settings

    return load_edition(Settings().edition)


def _record(path: Path, url: str | None, edition: "Edition") -> dict[str, Any]:
    from news_resources.web.extract import LARGEST, NotAnArticle, extract

    try:
        with (gzip.open if path.suffix == ".gz" else open)(path, "rb") as file:
            found = extract(file.read(LARGEST + 1), url, edition)
    except (OSError, EOFError, zlib.error) as error:
        return {"error": f"The file cannot be read: {first_line(error)}.", "kind": "unreadable"}
    except NotAnArticle as refusal:
        return {"error": refusal.reason, "kind": refusal.kind}
    return found.as_record()
