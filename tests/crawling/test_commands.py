import json
import tomllib

import pytest
import tomli_w

from news_resources.editions.sources import Outlet
from tests.crawling.sites import DAY, answer, at, entry, index, item, page, rss, sitemap


@pytest.fixture
def command(web, contraste, tmp_path):
    def run(*arguments):
        path = tmp_path / "edition.toml"
        kept = {"id", "name", "language", "time_zone", "allow_private", "crawl", "outlets", "trusted"}
        path.write_text(tomli_w.dumps(web.edition.model_dump(mode="json", include=kept, exclude_none=True)))
        return contraste(*arguments, CONTRASTE_EDITION=str(path))

    return run


@pytest.fixture
def ingest(web, room, tmp_path):
    """Materializes the three assets, and returns the result with the warnings that were logged."""
    import dagster as dg

    from news_assets.ingestion import assets

    def run(first, last):
        room.edition = web.edition
        tags = {"dagster/asset_partition_range_start": first, "dagster/asset_partition_range_end": last}
        with dg.DagsterInstance.ephemeral() as instance:
            chosen = [assets.raw_pages, assets.articles, assets.trusted_documents]
            result = dg.materialize(
                chosen, instance=instance, resources={"room": room}, tags=tags, raise_on_error=False
            )
            return result, [log.user_message for log in instance.all_logs(result.run_id) if log.level == 30]

    return run


def test_a_dead_outlet_is_a_warning_and_a_failed_check(web, ingest):
    live, dead = web.outlet(feeds=["/feed"]), web.outlet("eco", feeds=["/feed"])
    live["/feed"] = rss(live.publish("abre-el-puente"))
    dead.otherwise = answer(500)
    result, warnings = ingest("2024-03-11", "2024-03-12")
    assert result.success
    assert warnings[0] == "El Faro has no archive for 2024-03-11."
    assert warnings[1].startswith("El Eco could not be crawled: ")
    checks = {check.check_name: check.passed for check in result.get_asset_check_evaluations()}
    assert checks == {"sites_are_healthy": False, "days_are_archived": False, "pages_are_readable": True}
    counts = result.asset_materializations_for_node("articles")
    assert {one.partition: one.metadata["dagster/partition_row_count"].value for one in counts} == {
        "2024-03-11": 0,
        "2024-03-12": 1,
    }
    assert live.asked("/feed").count("/feed") == 1


def test_an_outlet_whose_pages_give_no_text_is_named(web, ingest):
    site = web.outlet(feeds=["/feed"])
    site["/feed"], site["/a"] = rss(item("/a", at())), '<!doctype html><div id="app"></div>'
    result, warnings = ingest("2024-03-12", "2024-03-12")
    assert "(empty 1)" in warnings[0] and warnings[1].startswith(
        "The newest pages of El Faro gave no article"
    )
    assert [one.check_name for one in result.get_asset_check_evaluations() if not one.passed] == [
        "pages_are_readable"
    ]


def test_an_edition_with_no_outlets_crawls_nothing_and_passes(ingest):
    result, warnings = ingest("2024-03-12", "2024-03-12")
    assert result.success and not warnings
    assert [check.passed for check in result.get_asset_check_evaluations()] == [True] * 3


def test_if_all_outlets_fail_the_run_fails_in_one_sentence(web, command):
    web.outlet(feeds=["/feed"]).otherwise = answer(500)
    source = web.source(feeds=["/feed"])
    source["/feed"] = rss(source.publish("nueva-ley-de-pesca"))
    done = command("run", "--from", DAY, "--to", DAY)
    assert done.returncode == 1
    assert done.stderr.splitlines()[-1].startswith("No outlet could be crawled (El Faro: ")
    assert "Traceback" not in done.stderr
    assert "El Faro: failing" in command("status").stdout


def test_add_prints_an_entry_that_an_edition_accepts(web, command):
    site = web.site()
    head = '<link rel="alternate" type="application/rss+xml" href="/rss/todo">'
    site["/"] = f'<!doctype html><html><head><title>El "Faro" | Noticias</title>{head}</head></html>'
    site["/rss/todo"] = rss(site.publish("abre-el-puente"))
    site["/robots.txt"] = (
        f"Sitemap: {site.url}/hoy.xml\nSitemap: {site.url}/todo.xml\nSitemap: {site.url}/roto.xml"
    )
    site["/hoy.xml"] = sitemap(entry(f"{site.url}/abre-el-puente", at()))
    site["/todo.xml"] = index(f"{site.url}/2024-03.xml")
    done = command("outlet", "add", site.url)
    assert done.returncode == 0, done.stderr
    [printed] = tomllib.loads(done.stdout)["outlets"]
    outlet = Outlet(**printed)
    assert outlet.name == 'El "Faro"' and not outlet.browser
    assert (outlet.feeds, outlet.sitemaps, outlet.archives) == tuple(
        (f"{site.url}{path}",) for path in ("/rss/todo", "/hoy.xml", "/todo.xml")
    )


def test_add_refuses_a_private_address_without_connecting(web, command):
    site = web.site(allowed=False)
    done = command("outlet", "add", site.url)
    assert (done.returncode, site.connections) == (1, 0)
    assert "allow_private" in done.stderr and len(done.stderr.splitlines()) == 1


def test_test_shows_the_newest_pages_and_stores_nothing(web, command):
    site = web.outlet(feeds=["/feed", "/muerto"])
    site["/feed"] = rss(site.publish("abre-el-puente"), item(f"{site.url}/borrada", at()))
    done = command("outlet", "test", "el faro")
    assert done.returncode == 0, done.stderr
    assert "title: Abre el puente" in done.stdout and "published_at: 2024-03-12T09:30:00-04:00" in done.stdout
    assert "millones de pesos" in done.stdout and "not read: the answer was HTTP 404" in done.stdout
    assert "/muerto failed" in done.stderr
    assert command("export", "articles").stdout == ""
    assert "(outlets: faro)" in command("outlet", "test", "nadie").stderr


def test_reread_applies_new_selectors_offline(web, desk, room, command, contraste):
    contraste.environment["DATABASE_URL"] = room.database_url
    site = web.outlet(feeds=["/feed"])
    site["/a"] = page("Abre el puente", at()).replace(
        "<p>", '<p class="zz">Texto que sobra en la nota de hoy.</p><p>', 2
    )
    site["/b"] = page("Nota sin fecha")
    site["/feed"] = rss(item(f"{site.url}/a", at()), item(f"{site.url}/b"))
    desk.run()
    assert "sobra" in desk.rows()[0]["text"]
    site.hits.clear()
    web.outlet(site=site, feeds=["/feed"], junk=[".zz"])
    assert "1 changed" in command("outlet", "reread", "faro").stderr
    assert "sobra" not in json.loads(command("export", "articles").stdout)["text"]
    assert command("outlet", "aside").stdout == f"undated\t{site.url}/b\n"
    web.outlet(site=site, feeds=["/feed"])
    command("outlet", "reread")
    assert "sobra" in desk.rows()[0]["text"] and not site.hits
