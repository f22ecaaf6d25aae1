"""What the errors of OpenAI-compatible servers mean. Each has statuses and words of its own for them."""

import re
from typing import TYPE_CHECKING

from audit_graph.ports import ChatFailed

if TYPE_CHECKING:
    import openai

LONGEST_WAIT_SECONDS = 60
# After a 429 that names no wait. Rate limits are by the minute, so the attempts must span one.
RATE_WAIT_SECONDS = 20
# A server may go on to repeat the request, and news can hold any of the words that we look for.
LONGEST_MESSAGE = 200
_NO_CREDIT = re.compile(r"insufficient_quota|credit.balance|(spend|usage)_limit_exceeded")
_NO_MODEL = re.compile(r"model.*(not exist|not found|decommissioned)|(invalid|not a valid) model")


class CallFailed(ChatFailed):
    def __init__(
        self, why: str, retry: bool | float = True, may_be_billed: bool = False, overload_seconds: float = 0
    ) -> None:
        """`retry` is whether to try again, or after how many seconds."""
        super().__init__(why)
        self.retry, self.may_be_billed, self.overload_seconds = retry, may_be_billed, overload_seconds


class Refused(CallFailed):
    """The server will not take this request."""


class BadRequest(Refused):
    """The server might take the same question in another form."""


def may_pass(error: BaseException) -> bool | float:
    return isinstance(error, CallFailed) and error.retry


def message_of(error: "openai.APIStatusError") -> str:
    match error.body:
        # OpenRouter wraps its provider's words, and Gemini puts its error in a list.
        case {"metadata": {"raw": said}} | {"message": said} | [{"error": {"message": said}}]:
            return str(said)
    return str(error.body)


def advice_on(error: "openai.APIStatusError", on_the_key: str) -> str | None:
    """What to do about a fault that the next story would meet too. None for any other."""
    status, said = (
        error.status_code,
        f"{error.type} {error.code} {message_of(error)[:LONGEST_MESSAGE]}".lower(),
    )
    if status == 402 or _NO_CREDIT.search(said):
        return "the account is out of credit"
    # OpenRouter's moderation answers 403 to one text, and Gemini 400 to a wrong key.
    if status == 401 or (status == 403 and "flagged" not in said) or (status == 400 and "api key" in said):
        return on_the_key
    if (status in (404, 405) and "format" not in said) or (status == 400 and _NO_MODEL.search(said)):
        return "check the model's name and the base URL, which mostly ends in /v1"
    return None


def failure_of(error: "openai.APIStatusError", server: str, said: str) -> CallFailed:
    from news_resources.web.hosts import retry_after

    status = error.status_code
    why = f"{server} answered HTTP {status}"
    if status < 500 and status not in (408, 409, 429):
        return (Refused if status in (403, 413) else BadRequest)(f"{why}: {said}", retry=False)
    overload = RATE_WAIT_SECONDS if status == 429 else 0
    wait = retry_after(error.response.headers.get("retry-after", "")) or overload
    return CallFailed(why, wait <= LONGEST_WAIT_SECONDS and (wait or True), overload_seconds=overload)
