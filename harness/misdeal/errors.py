"""The errors that users see."""

import os
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class MisdealError(Exception):
    """misdeal could not run. The message is one line that names the cause; the command line exits 2."""


class Outage(MisdealError):
    """The target has stopped working, whatever it is asked. That is no fault of its parser."""

    def __init__(self, message: str, note: str = "") -> None:
        super().__init__(message)
        self.note = note


class AdapterError(MisdealError):
    """A mistake in the user's adapter or reply mapping. It casts doubt on all that was found through it."""


class OutOfRequests(MisdealError):
    """`--max-requests` allows no more. That ends a run, and is no fault unless something had to be asked."""


@contextmanager
def owing(requests: str) -> Iterator[None]:
    """Around requests that a pass cannot do without."""
    try:
        yield
    except OutOfRequests as error:
        raise MisdealError(f"{error} on {requests}: raise it") from None


def own_error(error: Exception) -> str:
    """An unforeseen exception in one line, with its place, for a bug report."""
    *_, frame = traceback.extract_tb(error.__traceback__)
    place = f"{os.path.basename(frame.filename)}:{frame.lineno}"
    return f"an error in misdeal itself ({type(error).__name__}: {str(error)[:200]}, at {place})"


def cause_in_words(error: BaseException) -> str:
    if isinstance(error, MisdealError):
        return str(error)
    return own_error(error) if isinstance(error, Exception) else "interrupted"


@contextmanager
def surviving(note: Callable[[str], None] = lambda error: None) -> Iterator[None]:
    """Swallows errors of our own, which must not cost a finding. Those about the target still end the run."""
    try:
        yield
    except MisdealError:
        raise
    except Exception as error:
        note(own_error(error))
