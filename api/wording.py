"""What serving says and knows in each language: languages/*.toml."""

import tomllib
from pathlib import Path
from typing import Any

FOLDER = Path(__file__).parent / "languages"


def load_wording(language: str) -> dict[str, Any]:
    return tomllib.loads((FOLDER / f"{language}.toml").read_text("utf-8"))
