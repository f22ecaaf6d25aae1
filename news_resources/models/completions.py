"""One request for a JSON reply, in the form that its server takes."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from pydantic import BaseModel
from pydantic.json_schema import GenerateJsonSchema

from audit_graph.engines.llm.texts import CHARACTERS_PER_TOKEN
from news_resources.db.spend import Amount, Usage
from news_resources.models.faults import BadRequest
from news_resources.models.provider import Provider

Messages = list[dict[str, str]]
# What we ask for, and give up if a server refuses it. Reasoning models take no temperature, and OpenAI's
# call the limit otherwise. Those two are refused by name, but a format in too many ways to list.
NAMED = {"max_tokens": "max_completion_tokens", "temperature": "temperature"}
FORMATS = ("json_schema", "json_object")
CUT_SHORT = "was cut short (raise max_tokens, or the server's context)"
# No tokenizer packs news so tightly: a server that counts fewer tokens has cut the prompt to its context.
MOST_CHARACTERS_PER_TOKEN, SMALLEST_CONTEXT = 6, 500


@dataclass(frozen=True)
class Completion:
    text: str
    fault: str | None  # why it is no answer, whatever it holds


class _Strict(GenerateJsonSchema):
    """Every field required, as strict mode demands, and no titles, which tell nothing and are paid for."""

    def field_is_required(self, field: Any, total: bool) -> bool:
        return True

    def default_schema(self, schema: Any) -> dict[str, Any]:
        return self.generate_inner(schema["schema"])

    def field_title_should_be_set(self, schema: Any) -> bool:
        return False

    def model_schema(self, schema: Any) -> dict[str, Any]:
        return {key: value for key, value in super().model_schema(schema).items() if key != "title"}


@cache
def schema_of(shape: type[BaseModel]) -> dict[str, Any]:
    return shape.model_json_schema(schema_generator=_Strict)


class Completions:
    def __init__(self, provider: Provider) -> None:
        self.provider, self.settings = provider, provider.settings
        self._refused: set[str] = set()

    def worst_case(self, messages: Messages, shape: type[BaseModel], room: int) -> Amount:
        sent = (_size(messages) + len(str(schema_of(shape)))) // CHARACTERS_PER_TOKEN
        return Amount(sent + room, self.settings.cost(sent, room) or 0)

    def complete(self, messages: Messages, shape: type[BaseModel], room: int) -> tuple[Completion, Usage]:
        """A server may send anything, so nothing in its answer is taken to be there."""
        answer = self._answer(messages, shape, room)
        choice = next(iter(_field(answer, "choices", list) or ()), None)
        message, used = getattr(choice, "message", None), getattr(answer, "usage", None)
        text, counted = _field(message, "content", str) or "", _field(used, "prompt_tokens", int) or 0
        ending, fault = getattr(choice, "finish_reason", None), None
        if ending == "length":
            fault = CUT_SHORT
        elif ending == "content_filter" or getattr(message, "refusal", None):
            fault = "was a refusal"
        elif not text.strip():
            fault = "was empty"
        elif SMALLEST_CONTEXT <= counted < _size(messages) / MOST_CHARACTERS_PER_TOKEN:
            fault = f"was to only {counted} tokens of the prompt (raise the server's context)"
        return Completion(text, fault), self._usage(used, _size(messages), len(text))

    def _usage(self, used: object, asked: int, answered: int) -> Usage:
        """As the server counted it, or else from the characters."""
        prompt, reply, total = (
            max(_field(used, f"{part}_tokens", int) or 0, 0) for part in ("prompt", "completion", "total")
        )
        sent = prompt or asked // CHARACTERS_PER_TOKEN
        # Gemini bills its hidden reasoning, and shows it only in the total.
        received = max(reply, total - sent) or answered // CHARACTERS_PER_TOKEN
        return Usage(self.provider.name, sent, received, self.settings.cost(sent, received))

    def _answer(self, messages: Messages, shape: type[BaseModel], room: int) -> object:
        """A wish is given up for good only once the server has answered without it."""
        wishes = [wish for wish in (*NAMED, *FORMATS) if wish not in self._refused]
        while True:
            try:
                answer = self._send(messages, shape, room, wishes)
            except BadRequest as error:
                if not (suspects := [w for w in wishes if w in FORMATS or NAMED[w] in str(error)]):
                    raise
                wishes.remove(suspects[0])
            else:
                self._refused |= {*NAMED, *FORMATS} - {*wishes}
                return answer

    def _send(self, messages: Messages, shape: type[BaseModel], room: int, wishes: list[str]) -> object:
        request: dict[str, Any] = {
            "model": self.provider.name,
            "messages": messages,
            "max_tokens" if "max_tokens" in wishes else "max_completion_tokens": room,
            "extra_body": self.settings.options,
        }
        if "temperature" in wishes:
            request["temperature"] = 0
        if "json_schema" in wishes:
            strict = {"name": shape.__name__, "strict": True, "schema": schema_of(shape)}
            request["response_format"] = {"type": "json_schema", "json_schema": strict}
        elif "json_object" in wishes:
            request["response_format"] = {"type": "json_object"}
        return self.provider.call(lambda client: client.chat.completions.create(**request))


def _size(messages: Messages) -> int:
    return sum(len(message["content"]) for message in messages)


def _field(holder: object, name: str, kind: type) -> Any:
    return value if isinstance(value := getattr(holder, name, None), kind) else None
