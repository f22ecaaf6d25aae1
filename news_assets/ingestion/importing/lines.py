"""A text file's lines, in bounded memory."""

import gzip
import io
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import IO, cast

import charset_normalizer

from news_assets.ingestion.records import Refused

Line = tuple[int, str | Refused]

LONGEST_LINE = 32_000_000
_SAMPLE = 2**18


def open_bytes(path: Path) -> IO[bytes]:
    with path.open("rb") as file:
        zipped = file.read(2) == b"\x1f\x8b"
    return cast(IO[bytes], gzip.open(path)) if zipped else path.open("rb")


def read_lines(path: Path, encodings: Sequence[str]) -> Iterator[Line]:
    """Bytes that do not fit the encoding come through as surrogates, which refuse their record alone."""
    with io.TextIOWrapper(open_bytes(path), _encoding(path, encodings), "surrogateescape") as file:
        for number, line in enumerate(iter(lambda: file.readline(LONGEST_LINE), ""), 1):
            if len(line) < LONGEST_LINE:
                yield number, line.lstrip("\ufeff")  # files joined end to end have a mark on each part
                continue
            while line and not line.endswith("\n"):
                line = file.readline(_SAMPLE)
            yield number, Refused(f"it is longer than {LONGEST_LINE:,} characters")


def _encoding(path: Path, encodings: Sequence[str]) -> str:
    with open_bytes(path) as file:
        while (sample := file.read(_SAMPLE)) and sample.isascii():
            pass
    # One damaged byte, or a character cut by the sample's end, must not turn a whole UTF-8 file to garble.
    text = sample.decode(errors="replace")
    if 2 * text.count("\ufffd") <= len(text) - len(text.encode("ascii", "ignore")):
        return "utf-8"
    guess = charset_normalizer.from_bytes(sample, cp_isolation=list(encodings), threshold=1).best()
    return guess.encoding if guess else "utf-8"
