"""The one kind of error that users see without a traceback."""


class ContrasteError(Exception):
    """Something the user can put right. The message is one sentence that says what, and how."""


def first_line(error: BaseException | str) -> str:
    """A library's error, cut to what fits inside our own sentence."""
    lines = str(error).strip().splitlines()
    return lines[0].rstrip(". ") if lines else type(error).__name__
