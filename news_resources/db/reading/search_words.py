"""A query's words as Postgres text queries. Rare words weigh most, and not every word need occur."""

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations
from math import log
from statistics import fmean

from psycopg.types.json import Jsonb

from news_resources.db.reading.pool import Pool
from news_resources.db.reading.search_spelling import likeliest_word

SHORTEST_PREFIX = 5  # a shorter stem begins too many unrelated words, and names
MOST_TERMS = 8  # of a longer query, the rarest
MOST_MISSPELT = 2
ENOUGH = 0.6  # the share of the query's weight that a match must hold


@dataclass(frozen=True)
class Term:
    form: str  # a text query for the word with any ending
    weight: float
    holders: int  # articles
    word: str


@dataclass(frozen=True)
class Query:
    terms: list[Term]
    phrase: str
    respelt: dict[str, str]  # the words that no article holds, and those taken for them
    articles: int  # in the whole index

    @property
    def has_known_word(self) -> bool:
        """As it was typed."""
        return any(term.holders and term.word not in self.respelt.values() for term in self.terms)

    @property
    def every_term(self) -> str:
        return " & ".join(sorted(term.form for term in self.terms))

    @property
    def enough_terms(self) -> str:
        return " | ".join(" & ".join(sorted(term.form for term in some)) for some in self._enough)

    @property
    def most_matches(self) -> int:
        """No set of terms that is enough occurs in more articles than this."""
        return max(min(term.holders for term in some) for some in self._enough)

    @cached_property
    def _enough(self) -> list[set[Term]]:
        """Any two or more terms that weigh enough. One of two would be another person of the same surname."""
        needed, sets = ENOUGH * sum(term.weight for term in self.terms), list[set[Term]]()
        for size in range(2, len(self.terms)):
            for some in map(set, combinations(self.terms, size)):
                if sum(term.weight for term in some) >= needed and not any(less < some for less in sets):
                    sets.append(some)
        return sets or [set(self.terms)]


def parse_query(pool: Pool, text: str, stemmer: str) -> Query | None:
    """None, if the text has only stop words."""
    if not (query := _parse(pool, text, stemmer, {})):
        return None
    respelt = _respelt(pool, query.terms)
    return (_parse(pool, text, stemmer, respelt) if respelt else None) or query


def _respelt(pool: Pool, terms: list[Term]) -> dict[str, str]:
    """All the unknown words or none: if some are like no word, it is another language, or nonsense."""
    unknown = [term.word for term in terms if not term.holders]
    if len(unknown) > MOST_MISSPELT:
        return {}
    rarest = next((term.form for term in terms if term.holders), None)
    respelt = {word: meant for word in unknown if (meant := likeliest_word(pool, word, rarest))}
    return respelt if len(respelt) == len(unknown) else {}


def _parse(pool: Pool, text: str, stemmer: str, respelt: dict[str, str]) -> Query | None:
    words = pool.rows(
        """
        SELECT word, (ts_lexize(%(stemmer)s::regdictionary, word))[1] AS stem
        FROM unnest(plain_words(%(text)s)), unnest(positions) AS position,
             coalesce(%(respelt)s ->> lexeme, lexeme) AS word
        ORDER BY position
        """,
        {"text": text, "stemmer": stemmer, "respelt": Jsonb(respelt)},
    )
    spans = {_span(row["word"], row["stem"]): row["word"] for row in words if row["stem"]}
    if not spans:
        return None
    terms, articles = _terms(pool, spans)
    rarest = sorted(terms, key=lambda term: (-term.weight, term.form))[:MOST_TERMS]
    return Query(rarest, " <-> ".join(f"'{row['word']}'" for row in words), respelt, articles)


def _span(word: str, stem: str) -> tuple[str, str]:
    """The first and last of the words that count as this one."""
    while not word.startswith(stem):  # a stemmer may respell the end: economy, economi
        stem = stem[:-1]
    return (stem, f"{stem}\U0010ffff") if len(stem) >= SHORTEST_PREFIX and stem.isalpha() else (word, word)


def _terms(pool: Pool, spans: dict[tuple[str, str], str]) -> tuple[list[Term], int]:
    """With the number of all articles."""
    firsts, lasts = zip(("", ""), *spans, strict=True)
    everything, *rows = pool.rows(
        """
        SELECT first, last, (
            SELECT coalesce(sum(articles), 0)::int FROM word_counts WHERE word BETWEEN first AND last
        ) AS articles
        FROM unnest(%(firsts)s::text[], %(lasts)s::text[]) WITH ORDINALITY AS span (first, last, place)
        ORDER BY place
        """,
        {"firsts": list(firsts), "lasts": list(lasts)},
    )
    weights = {
        row["articles"]: _rarity(row["articles"], everything["articles"]) for row in rows if row["articles"]
    }
    # A word that is nowhere may be a typing error, so it does not outweigh the rest.
    usual = fmean(weights.values()) if weights else 1
    terms = [
        Term(
            f"'{row['first']}'" + ("" if row["first"] == row["last"] else ":*"),
            weights.get(row["articles"], usual),
            row["articles"],
            spans[row["first"], row["last"]],
        )
        for row in rows
    ]
    return terms, everything["articles"]


def _rarity(holders: int, articles: int) -> float:
    """BM25's. An article with two endings of a word is among its holders twice."""
    return log(1 + (max(0, articles - holders) + 0.5) / (holders + 0.5))
