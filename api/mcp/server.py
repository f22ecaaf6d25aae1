"""Puts the tools, the resources and the prompt on one server."""

from collections.abc import Callable, Collection
from functools import wraps
from importlib.metadata import version
from inspect import getdoc
from typing import Any, TypeVar

from mcp import MCPError
from mcp.server.mcpserver import Context, MCPServer
from mcp.server.mcpserver.exceptions import ToolError
from mcp.types import INTERNAL_ERROR, INVALID_PARAMS, CallToolResult, InputRequiredResult, ToolAnnotations
from pydantic import ValidationError

from api.archive import Archive
from api.checking import Checker
from api.errors import Invalid
from api.mcp.resources import Resources
from api.mcp.results import QUOTED, UNCONFIRMED
from api.mcp.tools import SEARCHES, Tools
from api.problems import Problem, problem_of
from news_resources.db.reading.filters import name_meant
from news_resources.errors import ContrasteError

T = TypeVar("T")


class Server(MCPServer[None]):
    """The SDK drops an argument that it does not know, and so would pass a whole list off as filtered."""

    async def call_tool(
        self, name: str, arguments: dict[str, Any], context: Context[None, Any] | None = None
    ) -> CallToolResult | InputRequiredResult:
        if tool := next((tool for tool in await self.list_tools() if tool.name == name), None):
            arguments = _renamed(arguments, tool.input_schema["properties"])
        try:
            return await super().call_tool(name, arguments, context)
        except ToolError as error:
            if type(error) is ToolError and isinstance(error.__cause__, ValidationError):
                raise ToolError(str(Invalid(error.__cause__.errors()))) from error
            raise


def _renamed(arguments: dict[str, Any], names: Collection[str]) -> dict[str, Any]:
    """Takes the obvious guesses, such as `story_id` for `id`. Some clients send "" for nothing."""
    renamed = {}
    for given, value in arguments.items():
        if value in (None, ""):
            continue
        name = given if given in names else name_meant(given, names)
        if not name or name in renamed:
            raise ToolError(f"This tool takes no `{given[:50]}`, only one each of {', '.join(names)}.")
        renamed[name] = value
    return renamed


def mcp_server(archive: Archive, checker: Checker, *, needs_keys: bool) -> MCPServer[None]:
    edition, tools = archive.edition, Tools(archive, checker, needs_keys=needs_keys)
    server = Server(
        "contraste",
        version=version("contraste"),
        log_level=None,
        subscriptions=False,
        instructions=(
            f"Audited news of {edition.name}. Searches work best in `{edition.language}`. "
            f"Days are in {edition.time_zone.key}. Categories: {', '.join(edition.categories) or 'none'}. "
            f"{QUOTED} {UNCONFIRMED}"
        ),
    )
    _add_tools(server, tools)
    _add_resources(server, Resources(tools))
    return server


def _add_tools(server: MCPServer[None], tools: Tools) -> None:
    def add(tool: Callable[..., Any], name: str, description: str | None, is_open: bool = False) -> None:
        hints = ToolAnnotations(read_only_hint=True, open_world_hint=is_open)
        server.add_tool(_telling(tool, _tool_error), name, description=description, annotations=hints)

    for name, (kind, description) in SEARCHES.items():
        add(tools.searcher(kind), name, description)
    for tool in (
        tools.list_verified_articles,
        tools.get_verified_article,
        tools.list_stories,
        tools.get_story,
        tools.get_outlet_scores,
        tools.get_outlet_text,
    ):
        add(tool, tool.__name__, getdoc(tool))
    add(tools.check_claim, "check_claim", getdoc(tools.check_claim), is_open=True)


def _add_resources(server: MCPServer[None], resources: Resources) -> None:
    readers: dict[str, Callable[..., str]] = {
        "contraste://outlets": resources.outlets,
        "contraste://outlets/{outlet}/front-page": resources.front_page,
        "contraste://articles/{id}{?cursor}": resources.article,
    }
    for uri, read in readers.items():
        server.resource(uri, mime_type="application/json")(_telling(read, _protocol_error))
    server.prompt()(_telling(resources.outlet_last_week, _protocol_error))


def _telling(function: Callable[..., T], error_of: Callable[[Problem], Exception]) -> Callable[..., T]:
    """The SDK hides an error's message from the client unless it is of one of its own types."""

    @wraps(function)
    def call(*arguments: Any, **named: Any) -> T:
        try:
            return function(*arguments, **named)
        except ContrasteError as error:
            raise error_of(problem_of(error)) from error

    return call


def _tool_error(problem: Problem) -> Exception:
    return ToolError(problem.detail)


def _protocol_error(problem: Problem) -> Exception:
    return MCPError(code=INVALID_PARAMS if problem.status < 500 else INTERNAL_ERROR, message=problem.detail)
