"""`contraste check`."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from news_cli.results import AsJson, harmless
from news_cli.summary import NO_EVIDENCE, counted
from news_resources.errors import ContrasteError

if TYPE_CHECKING:
    from news_resources.checks import CheckResult


commands = typer.Typer()


@commands.command()
def check(
    claim: Annotated[str | None, typer.Argument(help="One claim, in quotation marks.")] = None,
    file: Annotated[
        Path | None, typer.Option(help="JSON Lines of {id, claim, language?, date?, evidence?}.")
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Check claims against the trusted sources, or the evidence given."""
    if (claim is None) == (file is None):
        raise ContrasteError("Give either one claim or --file.")

    from pydantic import ValidationError

    from news_assets.claim_files import check_rows, read_rows, refusal
    from news_resources.auditor import AuditDesk
    from news_resources.checks import CheckRequest
    from news_resources.newsroom import Newsroom
    from news_resources.progress import say

    number = failed = unchecked = 0
    with Newsroom() as room:
        try:
            rows = (
                read_rows(file, CheckRequest, room.edition)
                if file
                else [(1, CheckRequest(claim=claim or ""))]
            )
        except ValidationError as error:
            raise ContrasteError(f"The claim is refused ({refusal(error)}).") from None
        for number, result in check_rows(AuditDesk(room), rows):
            if isinstance(result, ContrasteError):
                say(f"{file}:{number}: {result}" if file else f"Not checked: {result}.")
                failed += 1
            else:
                print(result.model_dump_json() if as_json else _in_words(result), flush=True)
                unchecked += result.verdict == "unchecked"
    if not number:
        say(f"{file} holds no claim.")
    if unchecked:
        say(NO_EVIDENCE)
    if failed:
        raise ContrasteError(f"{counted(failed, 'claim')} could not be checked.")


def _in_words(result: "CheckResult") -> str:
    verdict = f"{result.verdict}, with evidence on both sides" if result.contested else result.verdict
    confidence = "" if result.verdict == "unchecked" else f" (confidence {result.confidence:.2f})"
    lines = [f"Checked: {result.claim}", f"  Verdict: {verdict}{confidence}", f"  Ruling:  {result.ruling}"]
    for evidence in result.evidence:
        if evidence.stance != "neutral":
            origin = filter(None, (evidence.source, evidence.day, evidence.url, f"trust {evidence.trust}"))
            lines.append(f"  {evidence.stance.title()}: “{evidence.quote}” ({', '.join(map(str, origin))})")
    return "".join(f"{harmless(line)}\n" for line in lines)
