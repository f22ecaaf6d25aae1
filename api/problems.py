"""Errors as RFC 9457 problem details."""

from http import HTTPStatus

from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel
from starlette.exceptions import HTTPException

from api.archive import NotFound
from news_resources.db.reading.paging import BadCursor
from news_resources.db.reading.pool import Unavailable

MEDIA_TYPE = "application/problem+json"
STATUS_OF: dict[type[Exception], int] = {BadCursor: 400, NotFound: 404, Unavailable: 503}
# Starlette logs whatever reaches the handler of `Exception`, after the answer is sent.
HANDLED = (*STATUS_OF, HTTPException, RequestValidationError, Exception)


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


def problem_of(error: Exception) -> Problem:
    if isinstance(error, RequestValidationError):
        faults = (f"{fault['loc'][-1]}: {fault['msg']}." for fault in error.errors())
        status, detail = 422, " ".join(faults)
    elif isinstance(error, HTTPException):
        status, detail = error.status_code, f"{HTTPStatus(error.status_code).description}."
    elif type(error) in STATUS_OF:
        status, detail = STATUS_OF[type(error)], str(error)
    else:
        status, detail = 500, "The server failed, and has logged why."
    return Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
