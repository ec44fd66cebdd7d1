"""Serves a Python function on the line protocol: `python -m misdeal.serve MODULE:FUNCTION`.

Only the standard library is used, so this also runs under an interpreter without misdeal's dependencies.
"""

from __future__ import annotations

import importlib
import json
import os
import sys
import traceback
from collections.abc import Callable
from typing import Any

Function = Callable[[str, Any], Any]


def load(name: str) -> Function:
    """Import `MODULE:FUNCTION` or `FILE.py:FUNCTION` from the working directory, or raise `ImportError`."""
    module, _, attribute = name.partition(":")
    if not module or not attribute:
        raise ImportError(f"{name!r} is not MODULE:FUNCTION")
    folder, module = os.path.split(module.removesuffix(".py"))
    for place in (os.getcwd(), os.path.abspath(folder)):
        if sys.path[:1] != [place]:
            sys.path.insert(0, place)
    try:
        found: Any = importlib.import_module(module)
        for part in attribute.split("."):
            found = getattr(found, part)
    except (Exception, SystemExit) as error:
        raise ImportError(f"cannot import {name}: {type(error).__name__}: {error}") from error
    if not callable(found):
        raise ImportError(f"{name} is not a function")
    function: Function = found
    return function


def call(function: Function, op: str, request: Any) -> dict[str, Any]:
    """The function's verdict, with whatever goes wrong turned into one."""
    try:
        verdict = function(op, request)
    except (Exception, SystemExit) as error:
        frames = error.__traceback__.tb_next if error.__traceback__ else None
        trace = "".join(traceback.format_exception(type(error), error, frames))
        return {"status": "crash", "reason": f"{type(error).__name__}: {error}", "stderr": trace}
    if not isinstance(verdict, dict):
        return {"status": "protocol", "reason": f"the function returned {type(verdict).__name__}, not a dict"}
    return verdict


def encode(verdict: dict[str, Any]) -> str:
    try:
        return json.dumps(verdict, allow_nan=False)
    except (TypeError, ValueError, RecursionError) as error:
        broken = {"status": "protocol", "reason": f"the verdict is not JSON: {error}"}
        return json.dumps({"id": verdict.get("id"), **broken})


def main(name: str) -> None:
    # The protocol gets descriptors of its own, so that a function which prints or reads cannot disturb it.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    try:
        function = load(name)
    except ImportError as error:
        sys.exit(" ".join(str(error).split()))
    for line in questions:
        question = json.loads(line)
        verdict = call(function, question["op"], question["request"])
        answers.write(encode({**verdict, "id": question["id"]}) + "\n")
        answers.flush()


if __name__ == "__main__":
    main(sys.argv[1] if len(sys.argv) > 1 else "")
