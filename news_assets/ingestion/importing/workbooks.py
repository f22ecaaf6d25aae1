"""xlsx: the tables of a workbook's sheets."""

import warnings
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import Any
from zipfile import ZipFile

import openpyxl
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import get_column_letter
from openpyxl.xml.constants import REL_NS, SHEET_MAIN_NS
from openpyxl.xml.functions import iterparse

from news_assets.ingestion.importing.fields import Layout, Rows, with_scheme
from news_assets.ingestion.importing.tables import HEADER_WITHIN, Table, no_header
from news_assets.ingestion.records import Refused
from news_resources.errors import first_line
from news_resources.urls import is_web_url

# A workbook's texts are all read before its first row.
_LARGEST_TEXTS = 300_000_000

Cells = Iterator[tuple[int, list[Any]]]  # each row, with its number
Links = dict[str, str]  # the address behind a cell such as "D2"


def read_xlsx(path: Path, layout: Layout) -> Rows:
    """Every sheet that has the columns."""
    tried: list[Table] = []
    try:
        for name, rows, links in _sheets(path):
            for _, header in islice(rows, HEADER_WITHIN):
                tried.append(table := Table(header, layout))
                if not table.missing:
                    yield from _records(table, name, rows, links)
                    break
    except Exception as error:  # openpyxl lets through whatever its zip and XML readers raise
        raise Refused(f"it cannot be read as an xlsx workbook ({first_line(error)})") from error
    if tried and all(table.missing for table in tried):
        raise no_header(tried, layout)


def _records(table: Table, sheet: str, rows: Cells, links: Links) -> Rows:
    for number, row in rows:
        if record := table.record(row):
            # What the cell shows comes first: Excel leaves the old link behind an address that was retyped.
            if (shown := record.get("url")) and not is_web_url(with_scheme(str(shown))):
                record["url"] = links.get(f"{get_column_letter(table.columns['url'] + 1)}{number}", shown)
            yield f"{sheet}:{number}", record


def _sheets(path: Path) -> Iterator[tuple[str, Cells, Links]]:
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions, which are not read
    with path.open("rb") as file, ZipFile(path) as parts:
        if any(
            one.file_size > _LARGEST_TEXTS and "worksheets/" not in one.filename for one in parts.filelist
        ):
            raise Refused(f"it holds over {_LARGEST_TEXTS // 10**6} MB of text, so save it as CSV")
        for sheet in openpyxl.load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # some programs declare fewer rows than they wrote
            rows = enumerate((list(map(_cell, row)) for row in sheet.values), 1)
            yield sheet.title, rows, _links(parts, sheet._worksheet_path)


def _links(parts: ZipFile, sheet: str) -> Links:
    """openpyxl gives them only for a workbook that it holds whole in memory."""
    if get_rels_path(sheet) not in parts.namelist():
        return {}
    targets = {link.id: link.Target for link in get_dependents(parts, get_rels_path(sheet))}
    links = {}
    with parts.open(sheet) as xml:
        for _, element in iterparse(xml):
            if (
                element.tag == f"{{{SHEET_MAIN_NS}}}hyperlink"
                and (id := element.get(f"{{{REL_NS}}}id")) in targets
            ):
                links[element.get("ref")] = targets[id]
            element.clear()
    return links


def _cell(value: Any) -> Any:
    # Excel writes the first half of a Windows line end as an escape.
    return value.replace("_x000D_", "") if isinstance(value, str) else value
