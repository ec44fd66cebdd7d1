"""From a target's name to a way of reaching it."""

import contextlib
import os
import re
import shlex
import shutil
import sys
from collections.abc import Callable, Iterator
from itertools import pairwise
from pathlib import Path
from typing import Any, cast

import misdeal_oracles
from misdeal import serve
from misdeal.config.settings import STREET_TOTAL, Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.targets.base import Target, Wire
from misdeal.targets.engines import ENGINES
from misdeal.targets.function import InProcessTarget, OracleTarget
from misdeal.targets.process import ProcessTarget
from misdeal.targets.translating import Translated, Translation
from misdeal_oracles.names import Op
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft

ENGINE_NAMES = ("pokerkit", "reference", *ENGINES)
# Any interpreter can run it by its path. The working directory goes, lest a user's json.py stand in for ours.
_SERVE = (
    "import sys; sys.path[:] = filter(None, sys.path); "
    "import runpy; runpy.run_path(sys.argv.pop(1), run_name='__main__')"
)


def open_target(spec: TargetSpec, settings: Settings, wire: Wire) -> Target:
    if spec.kind == "log":
        # Like a service, it needs jmespath, which other targets do without.
        from misdeal.targets.logged import LoggedTarget

        return LoggedTarget(spec, settings, wire)
    if settings.notation == STREET_TOTAL and settings.adapter is None:
        return open_bare(spec, settings, wire)
    translation = Translation.of(settings, wire.secrets)
    wire.adds_id = not translation.writes
    wire.wants_raw_reply = translation.reads and spec.kind in ("py", "url")
    return Translated(open_bare(spec, settings, wire), translation)


def open_bare(spec: TargetSpec, settings: Settings, wire: Wire) -> Target:
    """Opens a target with no notation and no adapter."""
    if settings.in_process and spec.kind != "py":
        raise MisdealError("--in-process needs a --py target")
    if spec.kind == "url":
        # httpx takes a while to import, and most targets have no use for it.
        from misdeal.targets.http.target import HttpTarget

        return HttpTarget(spec, settings, wire)
    if spec.kind == "engine":
        return _engine(spec.value, settings, wire)
    if spec.kind == "py" and (settings.in_process or spec.function):
        with _importing():
            function = serve.adapted(function_of(spec), settings.illegal_on, raw=wire.wants_raw_reply)
        return InProcessTarget(function, wire)
    if spec.kind == "cmd":
        argv = words_of(spec.value)
        wire.secrets.add_values(list(_possible_keys(argv, spec.folder or Path())))
    else:
        lent = [f"{serve.LEND}{Path(each).parents[1]}" for each in (serve.__file__, misdeal_oracles.__file__)]
        options = [*settings.illegal_on, *lent, *[f"--{serve.RAW_REPLY}"] * wire.wants_raw_reply]
        argv = [_interpreter(settings, spec), "-c", _SERVE, serve.__file__, spec.value, *options]
    return ProcessTarget(argv, settings, wire, spec.folder, spec.variables)


def _interpreter(settings: Settings, spec: TargetSpec) -> str:
    """The Python to run a function in. A copy of the repository may have no virtual environment."""
    python = settings.python or os.environ.get("MISDEAL_PYTHON") or sys.executable
    is_missing = os.sep in python and not Path(spec.folder or "", python).exists()
    if spec.revision and settings.target and is_missing:
        return os.path.abspath(Path(settings.target.folder or "", python))
    return python


def words_of(command: str) -> list[str]:
    try:
        return shlex.split(command)
    except ValueError as error:
        raise MisdealError(f"--cmd cannot be split into words: {error}") from None


def _possible_keys(argv: list[str], folder: Path) -> Iterator[str]:
    """The arguments that could be secrets: not flags, files or modules, which a stack trace needs."""
    for before, word in pairwise(word for argument in argv for word in argument.split()):
        value = word.partition("=")[2] or word
        is_flag = re.fullmatch(r"-\w|--[a-z-]+", value)
        if not (is_flag or before == "-m" or os.path.exists(folder / value) or shutil.which(value)):
            yield value


def function_of(spec: TargetSpec) -> Callable[..., Any]:
    with _importing(), contextlib.chdir(spec.folder or "."):
        return spec.function or serve.load(spec.value)


@contextlib.contextmanager
def _importing() -> Iterator[None]:
    """Turns an `ImportError` into our own error. `serve` cannot, as it runs without misdeal too."""
    try:
        yield
    except ImportError as error:
        raise MisdealError(str(error)) from None


def features_beyond(spec: TargetSpec | None) -> frozenset[str]:
    """What a target is known not to express, so that no case is wasted on it."""
    if spec is None or (spec.kind, spec.value) == ("engine", "pokerkit"):
        return frozenset({"format", "open"})
    if spec.kind == "engine" and spec.value in ENGINES:
        return ENGINES[spec.value].without
    return frozenset({"settle"} if spec.kind == "url" else ())


def _engine(name: str, settings: Settings, wire: Wire) -> Target:
    rules = settings.rules
    if name == "reference":
        return OracleTarget(
            lambda op, request: ruled(Draft(cast(Op, op), request), rules).ruling.verdict(), wire
        )
    if name == "pokerkit":
        # Importing pokerkit takes a second.
        from misdeal_oracles.pokerkit_adapter import answer

        return OracleTarget(lambda op, request: answer(op, request, rules), wire)
    if name not in ENGINES:
        raise MisdealError(f"unknown engine {name!r}: choose from {', '.join(ENGINE_NAMES)}")
    return ProcessTarget(ENGINES[name].command(), settings, wire)
