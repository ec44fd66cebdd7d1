"""Turning the body of an HTTP reply into a verdict."""

import re
from typing import Any

import jmespath
from jmespath import functions
from jmespath.exceptions import JMESPathError
from jmespath.parser import ParsedResult

from misdeal.config.settings import ReplyMapping
from misdeal.errors import AdapterError, MisdealError
from misdeal.targets.adapter import flaw_in
from misdeal.targets.base import NoVerdict
from misdeal.targets.lookalikes import lookalikes_in
from misdeal.targets.secrets import Secrets
from misdeal_oracles.verdicts import COMPARED, Verdict
from misdeal_strategies import Case

OF_A_REQUEST = frozenset(range(400, 500)) - {401, 403, 407, 408, 429}
"""The errors that may be a verdict on the request, and are not about access."""
_NULL_MEANS_NO_RAISE = ("min_raise_to", "max_raise_to")
# A service may leave these out of a good reply, when there is nothing to put in them.
_AT_TIMES_ABSENT = {*_NULL_MEANS_NO_RAISE, "to_call", "bets", "pots"}
_ERROR_KEYS = {"error", "errors", "error_code", "detail", "message"}


class _Functions(functions.Functions):
    """What an expression may ask beyond the body."""

    status = 0
    case: Case

    @functions.signature()
    def _func_http_status(self) -> int:
        return self.status

    @functions.signature({"types": []})
    def _func_stacks_from(self, text: Any) -> dict[str, int] | None:
        """Chips behind, from text that ends with starting stacks and then chips put in, from the small blind.

        Null unless it does end with this table's stacks. Null with an ante too, which may or may not count.
        """
        hand = self.case.ruling.hand
        if hand is None or hand.table.has_antes or not isinstance(text, str) or "|" not in text:
            return None
        table = hand.table
        seats = table.seats[::-1] if len(table.seats) == 2 else table.seats
        numbers = [int(number) for number in re.findall(r"\d{1,18}", text)[-2 * len(seats) :]]
        if numbers[: -len(seats)] != [table.stacks[seat] for seat in seats]:
            return None
        put_in = zip(seats, numbers[len(seats) :], strict=True)
        return {str(seat): table.stacks[seat] - chips for seat, chips in put_in}


class Mapper:
    def __init__(self, mapping: ReplyMapping, secrets: Secrets) -> None:
        conditions = {"unsupported": mapping.unsupported_when, "illegal": mapping.illegal_when}
        self._mapping, self._secrets = mapping, secrets
        self._conditions = {
            status: _compiled(f"[reply] {status}_when", text) for status, text in conditions.items() if text
        }
        self._fields = {
            name: _compiled(f"[reply.fields] {name}", text) for name, text in mapping.fields.items()
        }
        self._functions = _Functions()
        self._options = jmespath.Options(custom_functions=self._functions)
        self.unmatched = dict(mapping.fields)
        #: Fields whose path has yet to give a sound value. Until it has, a flaw is the path's.
        self._unproven = set(mapping.fields) - mapping.of_preset

    def verdict_in(self, code: int, body: Any, said: str, case: Case) -> Verdict:
        """The verdict in a 2xx or a mapped status. `body` is its JSON or None, and `said` it in brief."""
        self._functions.status, self._functions.case = code, case
        if code in self._mapping.unsupported_status:
            return {"status": "unsupported", "reason": said}
        if code in self._mapping.illegal_status:
            return {"status": self._status_in(body) or "illegal", "reason": said}
        if self._fields and not isinstance(body, dict | list):
            raise NoVerdict("protocol", f"fields are mapped, but the body is no JSON object: {said}")
        if status := self._status_in(body):
            return {"status": status, "reason": said}
        if not self._fields:
            given = body if isinstance(body, dict) else {}
            names = (*COMPARED["decide"], *lookalikes_in("decide", given))
            return {"status": "ok", **{name: given[name] for name in names if name in given}}

        found = {name: self._field(name, body, case) for name in self._fields}
        matched = [name for name, value in found.items() if value is not None or self._has_null(name, body)]
        if not matched and (found.keys() - _AT_TIMES_ABSENT or _ERROR_KEYS.intersection(map(str, body))):
            raise NoVerdict("protocol", f"no path in [reply.fields] matches the reply: {said}")
        for name in matched:
            self.unmatched.pop(name, None)
        given = {
            name: each for name, each in found.items() if each is not None or name in _NULL_MEANS_NO_RAISE
        }
        return {"status": "ok", **given}

    def _field(self, name: str, body: Any, case: Case) -> Any:
        if name not in self._unproven or case.ruling.status != "ok":
            return self._search(self._fields[name], body)
        try:
            value = self._search(self._fields[name], body)
            flaw = None if value is None else flaw_in({name: value}, name)
        except NoVerdict as failure:
            flaw = str(failure)
        if flaw:
            raise AdapterError(
                f"[reply.fields] {name} = {self._mapping.fields[name]!r} does not give a verdict's field "
                f"({self._secrets.hide(flaw)}): correct it, or write an adapter"
            )
        if value not in (None, [], {}):
            self._unproven.remove(name)
        return value

    def _status_in(self, body: Any) -> str | None:
        """`illegal` or `unsupported`, if the body says so."""
        for status, condition in self._conditions.items():
            found = self._search(condition, body)
            # JMESPath counts zero as true and an empty list as false.
            if found is not None and found is not False and found not in ("", [], {}):
                return status
        stated = body.get("status") if isinstance(body, dict) and not self._conditions else None
        return stated if stated in ("illegal", "unsupported") else None

    def _has_null(self, name: str, body: Any) -> bool:
        """Whether a path leads to a null. JMESPath also gives null for a path that leads nowhere."""
        try:
            return self._fields[name].search(_without_nulls(body), self._options) is not None
        except (JMESPathError, TypeError):
            return False

    def _search(self, expression: ParsedResult, body: Any) -> Any:
        try:
            return expression.search(body, self._options)
        except (JMESPathError, TypeError) as error:
            raise NoVerdict("protocol", f"the reply does not fit {expression.expression}: {error}") from None


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items()}
    if isinstance(value, list):
        return [_without_nulls(item) for item in value]
    return False if value is None else value


def _compiled(place: str, text: str) -> ParsedResult:
    try:
        return jmespath.compile(text)
    except JMESPathError as error:
        raise MisdealError(f"{place} = {text!r} is not JMESPath: {str(error).splitlines()[0]}") from None
