"""A window's articles as sparse rows of terms, weighed by their place and by their rarity in the window."""

import re
import tomllib
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.sparse import csr_array

from audit_graph.text.language import language, language_codes
from audit_graph.text.words import words
from news_assets.stories.rows import Rows, divide_rows
from news_resources.db.stories import Report

READ = 2500  # characters of a text; what follows is background
LEAD = 200  # characters in which a report gives its figures
LEAD_WORDS = 30  # content words in which it gives its day
STEM = 4  # letters kept of a word, so that inflections match
# News tells the event first and its saga after, so the 15th content word counts half and the 45th a quarter.
HALF_WEIGHT_AT = 15
UNTITLED_HEADLINE = 8  # first content words, which stand in for a missing title
# Rarity is counted as if the window also held this many unrelated articles. Without them, the words of a
# small window's biggest story would look common, and that story would fall apart.
UNRELATED = 300

_FADING = [HALF_WEIGHT_AT / (HALF_WEIGHT_AT + place) for place in range(READ)]
_WORD_IN_SENTENCE = re.compile(r"(?<=[\w,;] )[^\W\d_a-z]\w+")
_NUMBER = re.compile(r"\d+(?:[.,]\d+)*")
_WEEKDAYS = {
    code: {name: number for number, name in enumerate(words(names))}
    for code, names in tomllib.loads(Path(__file__).with_name("weekdays.toml").read_text("utf-8")).items()
}


class Mentions:
    """`lead` times `anywhere` is the share of what one article leads with that another mentions at all."""

    def __init__(self, lead: csr_array, anywhere: csr_array) -> None:
        totals = lead.sum(axis=1)
        self.lead = divide_rows(lead, totals)
        self.anywhere = anywhere.sign()
        self.any_in_lead = totals > 0


class Terms:
    """One row per article. `words`, `names` and `numbers` are TF-IDF, so their products are cosines."""

    def __init__(self, reports: Sequence[Report]) -> None:
        stems, names, numbers, weekdays = Rows(), Rows(), Rows(), Rows()
        headlines, lead_numbers, lead_weekdays = (Rows(rows.columns) for rows in (stems, numbers, weekdays))
        function_words = {code: language(code).function_words for code in language_codes()}
        for report in reports:
            skipped = function_words.get(report.language, frozenset())
            title, text = report.title or "", report.text[:READ]
            head, body = _content(title, skipped), _content(text, skipped)[:READ]
            stems.add([word[:STEM] for word in head + body], [1.0] * len(head) + _FADING[: len(body)])
            headlines.add(dict.fromkeys(word[:STEM] for word in head or body[:UNTITLED_HEADLINE]))
            names.add(_content(" ".join(filter(_capitalised, _WORD_IN_SENTENCE.findall(text))), skipped))
            numbers.add(_NUMBER.findall(f"{title} {text}"))
            lead_numbers.add(_NUMBER.findall(f"{title} {text[:LEAD]}"))
            days = _WEEKDAYS.get(report.language, {})
            weekdays.add(days[word] for word in head + body if word in days)
            lead_weekdays.add([days[word] for word in head + body[:LEAD_WORDS] if word in days][:1])
        stem_counts, number_counts = stems.matrix(), numbers.matrix()
        self.words = _tf_idf(stem_counts)
        self.names = _tf_idf(names.matrix(), unshared=1)
        self.numbers = _tf_idf(number_counts, unshared=1)
        self.headline = Mentions(csr_array(headlines.matrix() * _rarity(stem_counts)), stem_counts)
        self.figures = Mentions(lead_numbers.matrix().sign(), number_counts)
        self.weekday = Mentions(lead_weekdays.matrix(), weekdays.matrix())


def _content(text: str, skipped: frozenset[str]) -> list[str]:
    return [word for word in words(text) if word not in skipped]


def _capitalised(word: str) -> bool:
    return word[0].isupper()


def _rarity(counts: csr_array) -> np.ndarray:
    return _rarity_of(np.bincount(counts.indices, minlength=counts.shape[1]), counts.shape[0])


def _rarity_of(holders: np.ndarray, articles: int) -> np.ndarray:
    return np.asarray(np.log((articles + UNRELATED) / (holders + 1)), np.float32)


def _tf_idf(counts: csr_array, unshared: int = 0) -> csr_array:
    """Unit rows. `unshared` imaginary terms keep two texts with one name each from being a perfect match."""
    rows = counts.log1p()
    rows.data *= _rarity(counts)[rows.indices]
    lone_term = np.log(2) * _rarity_of(np.array(1), counts.shape[0])
    return divide_rows(rows, np.sqrt(rows.power(2).sum(axis=1) + unshared * lone_term**2))
