"""Turning the body of an HTTP reply into a verdict."""

from __future__ import annotations

from typing import Any

import jmespath
from jmespath.exceptions import JMESPathError
from jmespath.parser import ParsedResult

from misdeal.errors import MisdealError
from misdeal.settings import ReplyMapping
from misdeal.targets.base import Failure
from misdeal_oracles.verdicts import FIELDS, Verdict

_NULL_MEANS_NO_RAISE = ("min_raise_to", "max_raise_to")


class Mapper:
    def __init__(self, mapping: ReplyMapping) -> None:
        conditions = {"unsupported": mapping.unsupported_when, "illegal": mapping.illegal_when}
        self._conditions = {status: _compiled(text) for status, text in conditions.items() if text}
        self._fields = {name: _compiled(text) for name, text in mapping.fields.items()}

    def status_in(self, body: Any) -> str | None:
        """`illegal` or `unsupported`, if the body says so."""
        for status, condition in self._conditions.items():
            found = _search(condition, body)
            # JMESPath counts zero as true and an empty list as false.
            if found is not None and found is not False and found not in ("", [], {}):
                return status
        stated = body.get("status") if isinstance(body, dict) and not self._conditions else None
        return stated if stated in ("illegal", "unsupported") else None

    def fields_in(self, body: Any) -> Verdict:
        if not self._fields:
            return {name: body[name] for name in FIELDS["decide"] if isinstance(body, dict) and name in body}
        found = {name: _search(expression, body) for name, expression in self._fields.items()}
        return {
            name: value for name, value in found.items() if value is not None or name in _NULL_MEANS_NO_RAISE
        }


def _compiled(text: str) -> ParsedResult:
    try:
        return jmespath.compile(text)
    except JMESPathError as error:
        raise MisdealError(f"reply: {text!r} is not JMESPath: {str(error).splitlines()[0]}") from None


def _search(expression: ParsedResult, body: Any) -> Any:
    try:
        return expression.search(body)
    except (JMESPathError, TypeError) as error:
        raise Failure("protocol", f"the reply does not fit {expression.expression}: {error}") from None
