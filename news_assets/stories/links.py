"""A window's groups, written down as one link for each article of its last day."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date

from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import pdist

from audit_graph.text.words import containment, shingles
from news_assets.stories.embedding import opening
from news_resources.db.embeddings import NamedEncoder
from news_resources.db.stories import Link, Report
from news_resources.editions.stories import StorySettings


def link_window(
    window: Sequence[Report], day: date, encoder: NamedEncoder, settings: StorySettings
) -> list[Link]:
    links = [Link(report.id) for report in window if report.opinion and report.day == day]
    news = sorted((r for r in window if not r.opinion), key=lambda r: (r.published_at, r.id))
    if len(news) < 2:
        return links + [Link(report.id) for report in news if report.day == day]
    distances = pdist(encoder.encode([opening(r.title, r.text) for r in news]), "cosine").clip(0)
    labels = fcluster(linkage(distances, "average"), settings.max_distance, "distance")
    groups = defaultdict(list)
    for report, label in zip(news, labels, strict=True):
        groups[label].append(report)
    for group in groups.values():
        runs = [shingles(report.text) for report in group]
        for index, report in enumerate(group):
            if report.day == day:
                copies = (
                    other
                    for other, theirs in zip(group[:index], runs, strict=False)
                    if max(containment(runs[index], theirs), containment(theirs, runs[index])) >= 0.7
                )
                origin = next(copies, None)
                links.append(Link(report.id, (origin or group[0]).id if index else None, bool(origin)))
    return links
