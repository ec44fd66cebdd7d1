"""Serves a Python function on the line protocol: `python -m misdeal.serve MODULE:FUNCTION [EXCEPTION ...]`.

Only the standard library is used, so this also runs under an interpreter without misdeal's dependencies.
"""

from __future__ import annotations

import dataclasses
import enum
import importlib
import inspect
import json
import os
import pkgutil
import sys
import traceback
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from typing import Any

Function = Callable[[str, Any], Any]
OLD_BUILD = "MISDEAL_OLD_BUILD"
"""An environment variable with the arguments of `_OwnModules`, as JSON."""
RAW_REPLY = "raw_reply"
"""The key under which a reply goes to an adapter. As `--raw_reply`, it asks `main` for that."""
LEND = "--lend="
"""An argument of `main`, followed by a folder that holds one of misdeal's packages."""
_STANDARD_LIBRARY = os.path.dirname(os.path.realpath(os.__file__))


class _OwnModules:
    """An import hook for an old build, which must not take the new build's modules for its own."""

    def __init__(self, new: str, folders: list[str], is_whole: bool) -> None:
        """Each of `folders` may mirror the folder `new`. A copy that `is_whole` borrows nothing from it."""
        self._new, self._folders, self._is_whole = new, folders, is_whole

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if path is not None:
            return None
        others = (finder.find_spec(name, None) for finder in sys.meta_path if finder is not self)
        if (usual := next(filter(None, others), None)) is None:
            return PathFinder.find_spec(name, self._folders)
        place = next(iter(usual.submodule_search_locations or ()), usual.has_location and usual.origin)
        if not (place and self._is_the_new_builds(place := os.path.realpath(place))):
            return usual
        inside = os.path.relpath(os.path.dirname(place), self._new)
        own = PathFinder.find_spec(name, [os.path.join(folder, inside) for folder in self._folders])
        if own is None and self._is_whole:
            raise ImportError(f"only the new build has {name}. If it is generated, set build in the config")
        return own or usual

    def _is_the_new_builds(self, place: str) -> bool:
        is_installed = {"site-packages", "dist-packages"}.intersection(place.split(os.sep))
        not_new = tuple(folder + os.sep for folder in (*self._folders, _STANDARD_LIBRARY))
        is_old = (place + os.sep).startswith(not_new)
        return place.startswith(self._new + os.sep) and not (is_installed or is_old)


class _Lent:
    """An import hook, tried last, that lends another interpreter `misdeal.engine` and what that imports."""

    def __init__(self, folders: list[str]) -> None:
        self._folders = folders

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        return PathFinder.find_spec(name, self._folders) if name in ("misdeal", "misdeal_oracles") else None


def load(name: str) -> Callable[..., Any]:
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
    function: Callable[..., Any] = found
    return function


def adapted(function: Callable[..., Any], illegal_on: Sequence[str], *, raw: bool = False) -> Function:
    """As `function(op, request) -> verdict`. It may take the request alone, and refuse by raising."""
    refusals = tuple(kind for name in illegal_on for kind in _exceptions_named(name))
    takes_op = _takes_op(function, surely=bool(refusals))
    if takes_op and not (refusals or raw):
        return function

    def answer(op: str, request: Any) -> Any:
        if not takes_op and op != "decide":
            return {
                "status": "unsupported",
                "reason": "a function of the request alone is asked only to decide",
            }
        try:
            result = function(op, request) if takes_op else function(request)
        except refusals as refusal:
            return {"status": "illegal", "reason": f"{type(refusal).__name__}: {refusal}"}
        if raw:
            return {"status": "ok", RAW_REPLY: json.loads(json.dumps(result, default=_plain, skipkeys=True))}
        if takes_op and isinstance(result, dict) and "status" in result:
            return result
        fields = result if isinstance(result, dict) else {}
        said = "illegal" if result is False and not refusals else fields.get("status")
        status = said if said in ("illegal", "unsupported") else "ok"
        return {**json.loads(json.dumps(fields, default=repr, skipkeys=True)), "status": status}

    return answer


def _plain(value: Any) -> Any:
    """A parser may well return a dataclass, a model or an enum."""
    if isinstance(value, enum.Enum):
        return value.value
    if dataclasses.is_dataclass(value):
        return {each.name: getattr(value, each.name) for each in dataclasses.fields(value)}
    return getattr(value, "__dict__", None) or str(value)


def _takes_op(function: Callable[..., Any], *, surely: bool) -> bool:
    """With `surely`, a second parameter that has a default is taken for an option of the parser's."""
    try:
        signature = inspect.signature(function)
    except ValueError:
        return True
    kinds = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)
    places = [each for each in signature.parameters.values() if each.kind in kinds]
    rest = any(each.kind is each.VAR_POSITIONAL for each in signature.parameters.values())
    required = sum(each.default is each.empty for each in places)
    return not (required == 1 if surely else len(places) == 1 and not rest)


def _exceptions_named(name: str) -> list[type[BaseException]]:
    """A bare name means any class of that name that is loaded, and a dotted one is imported."""
    if "." in name or ":" in name:
        try:
            found = [pkgutil.resolve_name(name)]
        except Exception as error:
            raise ImportError(f"--illegal-on: cannot import {name}: {error}") from error
    else:
        found = [BaseException]
        for kind in found:
            found += type.__subclasses__(kind)
        found = [kind for kind in found if kind.__name__ == name]
    if not (found and all(isinstance(kind, type) and issubclass(kind, BaseException) for kind in found)):
        raise ImportError(f"--illegal-on: no exception is named {name}: write it as MODULE.NAME")
    return found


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


def main(name: str = "", *options: str) -> None:
    # The protocol gets descriptors of its own, so that a function which prints or reads cannot disturb it.
    questions, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "w", encoding="ascii")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    sys.meta_path.append(_Lent([each[len(LEND) :] for each in options if each.startswith(LEND)]))
    if OLD_BUILD in os.environ:
        sys.meta_path.insert(0, _OwnModules(*json.loads(os.environ[OLD_BUILD])))
    try:
        illegal_on = [each for each in options if not each.startswith("--")]
        function = adapted(load(name), illegal_on, raw=f"--{RAW_REPLY}" in options)
    except ImportError as error:
        sys.exit(" ".join(str(error).split()))
    for line in questions:
        question = json.loads(line)
        verdict = call(function, question["op"], question["request"])
        answers.write(encode({**verdict, "id": question["id"]}) + "\n")
        answers.flush()


if __name__ == "__main__":
    main(*sys.argv[1:])
