"""A reprint is not a second source, and neither is an outlet's second article."""

from collections import defaultdict
from collections.abc import Iterable


def count_voices(articles: Iterable[tuple[str, str]]) -> int:
    """The most (outlet, voice) pairs one can pick that share neither: a maximum bipartite matching."""
    voices_of: dict[str, set[str]] = defaultdict(set)
    for outlet, voice in articles:
        voices_of[outlet].add(voice)
    outlet_of: dict[str, str] = {}

    def assign(outlet: str, tried: set[str]) -> bool:
        for voice in sorted(voices_of[outlet], key=outlet_of.__contains__):
            if voice not in tried:
                tried.add(voice)
                if voice not in outlet_of or assign(outlet_of[voice], tried):
                    outlet_of[voice] = outlet
                    return True
        return False

    return sum(assign(outlet, set()) for outlet in voices_of)
