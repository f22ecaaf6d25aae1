from pathlib import Path

FOLDER = Path(__file__).parent / "languages"


def language_codes() -> list[str]:
    return sorted(path.stem for path in FOLDER.glob("*.toml"))
