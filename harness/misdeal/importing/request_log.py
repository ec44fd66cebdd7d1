"""Logs of solver requests: JSON Lines, or JSON values one after another, each with or without its reply."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from misdeal.errors import MisdealError
from misdeal.explaining.hints import hint_for
from misdeal.importing.lines import Line, blocks
from misdeal.importing.matters import judge_accepting
from misdeal.importing.records import (
    MOST_EVENTS,
    OTHER_GAME,
    UNREADABLE,
    Checked,
    Disagreement,
    Question,
    Skip,
)
from misdeal.text.files import MOST_BYTES
from misdeal.text.json_reading import documents
from misdeal_oracles import Rules, Ruling, judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import OPS, Op
from misdeal_oracles.reference import expectation
from misdeal_oracles.verdicts import FIELDS, Verdict
from misdeal_strategies.writing import plain_entry, write_request

FIELD = re.compile(r'"(?:big_blind|dealer_seat)"\s*:|"hand"\s*:\s*\{')

_REPLY_KEYS = ("verdict", "response", "reply", "expected")


class Logged(NamedTuple):
    line: int
    value: Any
    problem: str = ""


def split(lines: Iterable[Line]) -> Iterator[Logged]:
    """A value that starts in the first column is read by itself, so that one broken line costs no other."""
    for block in blocks(lines, lambda line: line.startswith("{"), MOST_BYTES):
        text = "\n".join(block.lines).rstrip()
        if block.too_long:
            yield Logged(block.line, None, f"a value is longer than {MOST_BYTES // 2**20} MiB")
        elif text.lstrip() != "[":
            yield from _values(text.removesuffix("]") if text.startswith("{") else text, block.line)


def _values(text: str, first_line: int) -> Iterator[Logged]:
    try:
        for value, line in documents(text, "", unpack=True):
            yield Logged(first_line + line - 1, value)
    except MisdealError as error:
        place, _, problem = str(error).partition(" ")
        yield Logged(first_line + int(place.split(":")[1]) - 1, None, problem)


def check_logged(logged: Logged, rules: Rules) -> Checked:
    value = logged.value
    if logged.problem or not isinstance(value, dict):
        raise Skip(UNREADABLE, logged.problem or "not a JSON object")
    request = value if "hand" in value else value.get("request", value)
    _check_length(request)
    ruling = _ruling(value.get("op"), request, rules)
    if ruling.status == "unsupported":
        raise Skip(OTHER_GAME, ruling.message)

    reply = _reply(value, ruling.op)
    # A solver may refuse an open matter, so its reply is held to the rules as they stand.
    if reply and (wrong := differences(judge(ruling.op, request, rules), reply)):
        what = wrong[0]
        raise Disagreement(f"{what.what}: the reply has {what.actual}, the reference {what.expected}")
    if ruling.status != "ok":
        raise Skip("an illegal request", "; ".join(filter(None, [ruling.message, hint_for(request, ruling)])))

    plain = _plain(request, ruling)
    ruling, rules = judge_accepting(ruling.op, plain, rules)

    def write() -> tuple[Any, Verdict, str]:
        # pokerkit is slow to import, and only a log needs it: there is no record to bear the reference out.
        from misdeal_oracles.second_opinion import second_opinion

        if second_opinion(ruling.op, plain, rules).outcome == "disputes":
            raise Disagreement("pokerkit disputes the reference's ruling")
        return plain, expectation(ruling), "A logged request. The expected values are the reference's."

    return Checked([Question(ruling, rules, write)], bool(reply))


def _check_length(request: Any) -> None:
    with suppress(LookupError, TypeError):
        if len(request["hand"]["actions"]["entries"]) > MOST_EVENTS:
            raise Skip(UNREADABLE, f"more than {MOST_EVENTS:,} entries")


def _ruling(op: Any, request: Any, rules: Rules) -> Ruling:
    """With no op, a hand that is over is taken for `settle`."""
    ruling, _ = judge_accepting(op if op in OPS else "decide", request, rules)
    if op not in OPS and ruling.reason == "nobody_to_act" and ruling.hand and ruling.hand.finished:
        ruling, _ = judge_accepting("settle", request, rules)
    return ruling


def _reply(value: JsonObject, op: Op) -> Verdict | None:
    """The logged reply, if it is a verdict."""
    for key in _REPLY_KEYS:
        if isinstance(reply := value.get(key), dict):
            if reply.get("status") in ("ok", "illegal"):
                return reply
            if "status" not in reply and not reply.keys().isdisjoint(FIELDS[op]):
                return {"status": "ok", **reply}
    return None


def _plain(request: Any, ruling: Ruling) -> Any:
    """The request written afresh. Ids and unknown fields, where a name could be, are left behind."""
    assert ruling.hand is not None
    entries = map(plain_entry, request["hand"]["actions"]["entries"])
    return write_request(ruling.hand.table, entries, ruling.hand.table.hole_cards)
