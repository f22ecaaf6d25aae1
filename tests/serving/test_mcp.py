import asyncio
import sys
from pathlib import Path

import httpx
import pytest
from mcp import Client, StdioServerParameters


async def use_every_tool(client, article):
    called = set()

    async def call(tool, **arguments):
        called.add(tool)
        result = await client.call_tool(tool, arguments)
        assert not result.is_error, result.content
        assert "Este cierre" not in result.content[0].text
        if tool != "get_outlet_scores":
            assert "quoted material" in result.structured_content["notice"]
        return result.structured_content

    async def ids(tool, **arguments):
        page = await call(tool, limit=1, **arguments)
        rest = await ids(tool, **arguments | {"cursor": page["next"]}) if page["next"] else []
        return [item["id"] for item in page["items"]] + rest

    assert [item["id"] for item in (await call("list_verified_articles"))["items"]] == ["bridge", "wire"]
    assert await ids("list_verified_articles", category="Economía", to_day="2024-03-04") == ["wire"]
    assert await ids("list_stories") == ["alone", "wire", "bridge"]
    assert await ids("search_articles", query="cacao") == ["wire2", "wire"]
    assert await ids("search_story", query="penalo") == ["bridge"]
    assert await ids("search_verified_articles", query="RIO CLARO") == ["bridge"]
    assert await ids("search_articles", query="xqzzv") == []
    assert await ids("get_outlet_scores") == ["diario-nandu", "el-faro", "la-brujula"]
    assert await ids("get_outlet_scores", outlet="El Faro") == ["el-faro"]
    assert (await call("get_story", id="bridge3"))["id"] == "bridge"
    served = await call("get_verified_article", id="bridge2")
    assert "never call it or its outlet false" in served.pop("notice")
    assert served == article.model_dump(mode="json")

    tools = (await client.list_tools()).tools
    assert {tool.name for tool in tools} == called
    assert all(tool.description and tool.output_schema and tool.annotations.read_only_hint for tool in tools)

    for tool, arguments, reason in [
        ("get_story", {"id": "unknown"}, "No story has this id."),
        ("get_verified_article", {"id": "alone"}, "No published article has this id."),
        ("get_outlet_scores", {"outlet": "nobody"}, "No outlet has this id."),
        ("list_stories", {"cursor": "nonsense"}, "The cursor is not one of this list's"),
        ("list_stories", {"limit": 10_000}, "limit"),
        ("search_story", {"query": "a\x00"}, "query"),
    ]:
        refused = await client.call_tool(tool, arguments)
        assert refused.is_error and reason in refused.content[0].text


def connect_and_use(server, article, mode="auto"):
    async def session():
        async with Client(server, mode=mode) as client:
            await use_every_tool(client, article)

    asyncio.run(session())


@pytest.fixture
def environment(environment, tmp_path):
    """An edition that lists no outlets."""
    path = tmp_path / "edition.toml"
    path.write_text('id = "do"\nname = "Isla"\nlanguage = "es"\ntime_zone = "America/Santo_Domingo"')
    return environment | {"CONTRASTE_EDITION": str(path)}


def test_every_tool_over_http(serving, news):
    with serving() as address:
        for mode in ("auto", "legacy"):
            connect_and_use(f"{address}/mcp", news, mode)


def test_every_tool_over_stdio(environment, news):
    program = str(Path(sys.executable).with_name("contraste"))
    connect_and_use(StdioServerParameters(command=program, args=["mcp"], env=environment), news)


def test_only_allowed_hosts_reach_mcp(serving):
    with serving(CONTRASTE_ALLOWED_HOSTS="news.example, other.example") as address:

        def status(**headers):
            ping = {"jsonrpc": "2.0", "id": 1, "method": "ping"}
            headers["accept"] = "application/json, text/event-stream"
            return httpx.post(f"{address}/mcp", json=ping, headers=headers).status_code

        assert status(host="other.example", origin="https://news.example") == 200
        assert status(host="stranger.example") == 421
        assert status(origin="https://stranger.example") == 403
