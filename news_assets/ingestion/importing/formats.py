"""Picks a file's reader by its content, since names mislead: `.txt`, or a CSV saved as `.xls`."""

from collections.abc import Sequence
from itertools import chain, dropwhile, islice
from pathlib import Path

from news_assets.ingestion.importing.fields import ARTICLES, Layout, Rows
from news_assets.ingestion.importing.jsonl import read_array, read_jsonl
from news_assets.ingestion.importing.lines import open_bytes, read_lines
from news_assets.ingestion.importing.tables import read_csv
from news_assets.ingestion.records import Refused


def is_warc(path: Path) -> bool:
    return _starts(path, b"WARC/")


def read_rows(path: Path, encodings: Sequence[str], layout: Layout = ARTICLES) -> Rows:
    if _starts(path, b"PK\x03\x04"):
        from news_assets.ingestion.importing.workbooks import read_xlsx  # openpyxl is slow to load

        return read_xlsx(path, layout)
    if _starts(path, b"\xd0\xcf\x11\xe0"):
        raise Refused("it is an old or password-protected workbook: save it as xlsx or CSV")
    lines = dropwhile(lambda line: not str(line[1]).strip(), read_lines(path, encodings))
    head = list(islice(lines, 3))
    texts = [str(line).strip() for _, line in head]
    # A first line may be broken, so the next ones have a say.
    has_objects = any(text.startswith('{"') for text in texts)
    if texts and texts[0].startswith("[") and not (has_objects and texts[0].endswith("]")):
        return read_array(chain(head, lines), layout)
    return (read_jsonl if has_objects or ".json" in path.name else read_csv)(chain(head, lines), layout)


def _starts(path: Path, signature: bytes) -> bool:
    with open_bytes(path) as file:
        return file.read(len(signature)) == signature
