"""Reads a folder of labelled articles as the audit's own records."""

from collections import defaultdict
from pathlib import Path

from pydantic import BaseModel

from audit_graph.records import Dossier, Sentence, Source
from audit_graph.text.language import language, likeliest_language
from news_eval.clustering_data import read_corpus
from news_resources.editions.edition import Edition


class LabelledSpan(BaseModel):
    """A part of an article's text."""

    id: str
    start: int
    end: int

    def overlaps(self, sentence: Sentence, part: str | None = None) -> bool:
        """Whether it overlaps the sentence, or this part of it."""
        if sentence.source.url != self.id or not sentence.position:
            return False
        part = part or sentence.text
        start = sentence.source.text.find(sentence.text) + sentence.text.find(part)
        return start < self.end and self.start < start + len(part)


def read_events(folder: Path, edition: Edition) -> list[Dossier]:
    """A dossier for each event of events.jsonl. A source's `url` is the id that the labels use."""
    corpus = read_corpus(folder, edition)
    events = defaultdict(list)
    for report in sorted(corpus.reports, key=lambda report: (report.day, report.id)):
        events[corpus.events.get(report.id, report.id)].append(
            Source(
                url=report.id,
                outlet=report.outlet,
                title=report.title,
                text=report.text,
                voice=report.id,
                day=report.day,
            )
        )
    return [
        Dossier(sources[-1].day, language(likeliest_language(sources[0].text, edition.language)), (*sources,))
        for sources in events.values()
    ]
