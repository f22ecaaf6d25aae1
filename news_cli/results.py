"""What the commands that print results share."""

import json
from typing import Annotated, Any

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON Lines.")]


def print_result(result: dict[str, Any], as_json: bool) -> None:
    in_words = ", ".join(f"{name.replace('_', ' ')}: {value}" for name, value in result.items())
    print(json.dumps(result) if as_json else in_words)
