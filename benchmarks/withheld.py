"""Bugs that misdeal has no name for: each is a misreading, which the run is not told of."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from misdeal_oracles import Rules
from misdeal_oracles.misreadings import MISREADINGS, misread, misreadings_in
from mutating import Parser

FAULTS = [
    name
    for name, each in misreadings_in(frozenset(["nlhe"])).items()
    if each.rule.topic != "format" and not name.endswith("_as_by_default")
]
_PERMISSIVE = Rules().permissive()


def parser(faults: Sequence[str]) -> Parser:
    reading = misread(frozenset(faults))

    def parse(op: Any, request: Any) -> dict[str, Any]:
        try:
            verdict = reading.judge(op, request, _PERMISSIVE).verdict()
        except (ArithmeticError, LookupError, ValueError):
            return {"status": "illegal"}
        # Our own words for a refusal would tell more than a real parser's do.
        return verdict if verdict["status"] == "ok" else {"status": "illegal"}

    return parse


@contextmanager
def unknown(faults: Sequence[str]) -> Iterator[None]:
    with patch.dict(MISREADINGS):
        for name in faults:
            del MISREADINGS[name]
        yield
