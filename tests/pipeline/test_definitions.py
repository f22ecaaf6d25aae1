import json
from datetime import datetime

import dagster as dg
import pytest

from news_assets.daily import DAYS, EDITION
from news_assets.definitions import defs, every_three_hours
from news_assets.markdown import table
from news_cli.demo.sites import serving_sites


def test_the_lineage():
    graph = defs.resolve_asset_graph()
    parents = {node.key.path[0]: {key.path[0] for key in node.parent_keys} for node in graph.asset_nodes}
    assert parents == {
        "raw_pages": set(),
        "articles": {"raw_pages"},
        "trusted_documents": {"raw_pages"},
        "article_embeddings": {"articles"},
        "stories": {"article_embeddings"},
        "audit_candidates": {"stories"},
        "story_audits": {"audit_candidates", "trusted_documents"},
        "published_articles": {"story_audits"},
        "outlet_scores": {"published_articles"},
        "search_index": {"articles"},
        "finished_days": {"outlet_scores", "search_index"},
    }
    assert all(node.description for node in graph.asset_nodes)


def test_today_is_a_partition():
    assert DAYS.get_last_partition_key() == str(EDITION.today())


def test_the_schedule_finishes_yesterday():
    midnight = datetime(2026, 3, 11, tzinfo=EDITION.time_zone)
    context = dg.build_schedule_context(
        scheduled_execution_time=midnight, repository_def=defs.get_repository_def()
    )
    [request] = every_three_hours.evaluate_tick(context).run_requests
    assert request.tags["dagster/asset_partition_range_start"] == "2026-03-10"
    assert request.tags["dagster/asset_partition_range_end"] == "2026-03-11"


def test_a_headline_stays_text_in_the_ui():
    assert table(["Story"], [["a | ![x](y)\nb"]]).value.splitlines()[2] == r"| a \| \!\[x\]\(y\) b |"


@pytest.mark.parametrize(
    "days", [("2024-05-02", "2024-05-01"), ("1999-01-01", "2024-05-01"), ("2024-05-01", "2999-01-01")]
)
def test_days_that_cannot_be_run(contraste, days):
    result = contraste("run", "--from", days[0], "--to", days[1], "--no-crawl")
    assert result.returncode == 1
    assert "cannot be run" in result.stderr


def test_an_empty_day_runs(contraste):
    result = contraste("run", "--from", "2024-05-01", "--to", "2024-05-01", "--no-crawl")
    assert result.returncode == 0
    assert "0 articles" in result.stderr


def test_a_crawl_takes_the_window_too(contraste, tmp_path):
    with serving_sites() as edition:
        (tmp_path / "edition.toml").write_text(edition)
        contraste.environment["CONTRASTE_EDITION"] = str(tmp_path / "edition.toml")
        assert (
            contraste("run", "--from", "2026-03-11", "--to", "2026-03-11", "--until", "articles").returncode
            == 0
        )
    days = {json.loads(line)["day"] for line in contraste("export", "articles").stdout.splitlines()}
    assert days == {"2026-03-10", "2026-03-11"}
