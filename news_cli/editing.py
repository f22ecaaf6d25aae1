"""The editors' commands."""

import getpass
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING, Annotated

import typer

from news_cli.results import AsJson
from news_resources.errors import ContrasteError

if TYPE_CHECKING:
    from news_resources.editorial.desk import Desk

commands = typer.Typer()
command = commands.command(rich_help_panel="Editors")

STORY = "The story's id or address in the reader, or those of any of its outlets' articles."
Id = Annotated[str, typer.Argument(metavar="ID", help=STORY)]
Claim = Annotated[str, typer.Argument(metavar="CLAIM", help="The claim's key, from `contraste review`.")]
Reason = Annotated[str, typer.Option(help="Why. Readers are shown it.")]
Editor = Annotated[str | None, typer.Option(help="Your name, for the log. Default: your user name.")]


@command
def review(
    id: Annotated[str | None, typer.Argument(metavar="[ID]", help=STORY)] = None, as_json: AsJson = False
) -> None:
    """List what waits for an editor. With an ID, read that story, held or not, and its log."""
    from news_cli.reviewing import print_queue, print_story
    from news_resources.newsroom import Newsroom

    with Newsroom() as room:
        if id:
            print_story(room, id, as_json)
        else:
            print_queue(room, as_json)


@command
def confirm(id: Id, claim: Claim, reason: Reason, editor: Editor = None) -> None:
    """Agree that a debunked claim is false. Only then is it called so."""
    from news_resources.editorial.requests import Ruling

    with _desk(id, editor) as desk:
        desk.confirm(Ruling(claim=claim, reason=reason))


@command
def reject(id: Id, claim: Claim, reason: Reason, editor: Editor = None) -> None:
    """Rule that the evidence does not contradict a claim."""
    from news_resources.editorial.requests import Ruling

    with _desk(id, editor) as desk:
        desk.reject(Ruling(claim=claim, reason=reason))


@command
def hold(id: Id, reason: Reason, editor: Editor = None) -> None:
    """Take a story down until it is released."""
    from news_resources.editorial.requests import Decision

    with _desk(id, editor) as desk:
        desk.hold(Decision(reason=reason))


@command
def release(id: Id, reason: Reason, editor: Editor = None) -> None:
    """End an editor's hold."""
    from news_resources.editorial.requests import Decision

    with _desk(id, editor) as desk:
        desk.release(Decision(reason=reason))


@command
def retract(id: Id, reason: Reason, editor: Editor = None) -> None:
    """Take a story down for good. This cannot be undone."""
    from news_resources.editorial.requests import Decision

    with _desk(id, editor) as desk:
        desk.retract(Decision(reason=reason))


@command
def correct(
    id: Id,
    sentence: Annotated[
        str, typer.Argument(metavar="SENTENCE", help="Its key, from `contraste review ID`, or `headline`.")
    ],
    reason: Reason,
    text: Annotated[str | None, typer.Option(help="What takes its place.")] = None,
    quote: Annotated[
        list[str] | None, typer.Option(help="A source's exact words, for the text to cite. May be repeated.")
    ] = None,
    document: Annotated[
        list[str] | None, typer.Option(help="The address of a trusted document that a quote is from.")
    ] = None,
    remove: Annotated[bool, typer.Option("--remove", help="Put nothing in its place.")] = False,
    editor: Editor = None,
) -> None:
    """Replace or remove a sentence or the headline, or remove a claim or an outlet's words."""
    from news_resources.editorial.requests import Amendment

    if remove == (text is not None):
        raise ContrasteError("Give either --text, with a --quote that bears it out, or --remove.")
    with _desk(id, editor) as desk:
        desk.correct(
            Amendment(
                sentence=sentence, text=text, quotes=quote or [], documents=document or [], reason=reason
            )
        )


@command
def detach(
    id: Id,
    articles: Annotated[
        list[str], typer.Argument(metavar="ARTICLE...", help="Ids or addresses. They become one story.")
    ],
    reason: Reason,
    editor: Editor = None,
) -> None:
    """Take outlets' articles, with their reprints, out of a story that they do not belong to."""
    from news_resources.editorial.requests import Detachment

    with _desk(id, editor) as desk:
        desk.detach(Detachment(articles=articles, reason=reason))


@command
def approve(
    id: Id,
    version: Annotated[str | None, typer.Option(help="The one you read. Needed if several waited.")] = None,
    editor: Editor = None,
) -> None:
    """Publish a version that waits, in an edition that requires approval."""
    from news_resources.editorial.requests import Approval

    with _desk(id, editor) as desk:
        desk.approve(Approval(version=version))


@command
def dismiss(id: Id, editor: Editor = None) -> None:
    """Take an audit that the gate held off the queue, and leave what is published as it is."""
    with _desk(id, editor) as desk:
        desk.dismiss()


@contextmanager
def _desk(id: str, editor: str | None) -> Iterator["Desk"]:
    from pydantic import ValidationError

    from news_cli.reviewing import outcome
    from news_resources.editorial.desk import open_desk
    from news_resources.editorial.requests import LONGEST, Signature
    from news_resources.newsroom import Newsroom

    try:
        name = Signature(editor=editor or getpass.getuser()).editor
        with Newsroom() as room, open_desk(room.db, id, name) as desk:
            before = desk.story
            yield desk
    except ValidationError as error:
        field = error.errors()[0]["loc"][0]
        raise ContrasteError(f"Give the {field} as one line of 1 to {LONGEST:,} characters.") from error
    print(outcome(before, desk.story))
