"""Times each feature through each interface, with a history behind it. See docs/speed.md.

python -m benchmarks.suite [PART...] [SIZE...] [--home FOLDER]
"""

import argparse
import time
from pathlib import Path

from platformdirs import user_cache_path

from benchmarks.suite import commands, runs, web
from benchmarks.suite.history import LARGE, USUAL, YOUNG
from benchmarks.suite.trial import Bench
from news_resources.db.server import EmbeddedServer
from news_resources.progress import say

PARTS = {part.__name__: part for part in (commands.start, commands.commands, web.web, runs.day, runs.week)}
SIZES = {size.name: size for size in (YOUNG, USUAL, LARGE)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("only", nargs="*", help=f"{', '.join(PARTS)}; {', '.join(SIZES)}; by default, all")
    home = user_cache_path("contraste") / "bench"
    parser.add_argument("--home", type=Path, default=home, help="where the histories are kept")
    options = parser.parse_args()
    if unknown := set(options.only) - {*PARTS, *SIZES}:
        parser.error(f"there is no part or size {min(unknown)}")
    parts, sizes = ([name for name in all_ if name in options.only] or all_ for all_ in (PARTS, SIZES))
    server = EmbeddedServer(options.home.resolve())
    try:
        bench = Bench(server, [SIZES[name] for name in sizes])
        for name in parts:
            began = time.perf_counter()
            PARTS[name](bench)
            say(f"The part {name} took {time.perf_counter() - began:.0f} s.")
    finally:
        server.stop()


main()
