"""Why a request is refused. REST and the pages answer with the status, and MCP with the message."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import Any

from audit_graph.published import Notice
from news_resources.errors import ContrasteError

MOST_FAULTS, MOST_NAMES = 5, 100


class Refusal(ContrasteError):
    status: int
    headers: dict[str, str] | None = None


class Unauthorized(Refusal):
    status = 401
    headers = {"WWW-Authenticate": "Bearer"}  # noqa: RUF012


class Forbidden(Refusal):
    status = 403


class NotFound(Refusal):
    status = 404

    def __init__(self, what: str) -> None:
        super().__init__(f"No {what} has this id.")


class Conflict(Refusal):
    """The request is well formed, but does not fit the state that things are in."""

    status = 409


class Gone(Refusal):
    status = 410

    def __init__(self, notice: Notice) -> None:
        super().__init__(f"This article is withdrawn ({notice.kind}, {notice.at.date()}): {notice.reason}")
        self.notice = notice


class TooLarge(Refusal):
    status = 413

    def __init__(self, most: int) -> None:
        super().__init__(f"A request's body may have at most {most:,} bytes.")


class Invalid(Refusal):
    status = 422

    def __init__(self, faults: Sequence[Mapping[str, Any]]) -> None:
        """`faults` are pydantic's. They may quote input that is not valid Unicode."""
        told = (f"{_field(fault)}: {_advice(fault)}." for fault in faults[:MOST_FAULTS])
        super().__init__(" ".join(told).encode(errors="replace").decode())


def _field(fault: Mapping[str, Any]) -> object:
    """Its name, even if the fault is in an item of its list."""
    return next((part for part in reversed(fault["loc"]) if isinstance(part, str)), "request")


def _advice(fault: Mapping[str, Any]) -> str:
    is_day = fault.get("type", "").startswith("date_")
    return "write a day as YYYY-MM-DD" if is_day else str(fault["msg"]).removeprefix("Value error, ")


class Unknown(Refusal):
    status = 422

    def __init__(self, what: str, known: Sequence[str]) -> None:
        names = ", ".join(known[:MOST_NAMES]) + " and more" * (len(known) > MOST_NAMES)
        super().__init__(f"There is no such {what}. There are: {names or 'none'}.")


class TooMany(Refusal):
    status = 429

    def __init__(self, what: str, seconds: float) -> None:
        wait = max(1, ceil(seconds))
        super().__init__(f"Too many {what}: try again in {wait} s.")
        self.headers = {"Retry-After": str(wait)}


class Failed(Refusal):
    """A model or a search service failed, so there is no answer at all."""

    status = 503
