"""Logs of solver requests: JSON Lines, or JSON values one after another, each with or without its reply."""

import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from typing import Any, NamedTuple

import orjson

from misdeal.errors import MisdealError
from misdeal.explaining.hints import hint_for
from misdeal.importing.house_rules import judge_accepting
from misdeal.importing.lines import Line, blocks
from misdeal.importing.records import (
    MOST_CHARACTERS,
    MOST_EVENTS,
    OTHER_GAME,
    UNREADABLE,
    Checked,
    Disagreement,
    Question,
    Skip,
)
from misdeal.targets.logged import LoggedReply
from misdeal.text.files import MOST_BYTES
from misdeal.text.json_reading import MOST_NESTING, documents
from misdeal.text.pasted_json import plain_json
from misdeal_oracles import Rules, Ruling, judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import OPS, Op
from misdeal_oracles.reference import expectation
from misdeal_oracles.verdicts import FIELDS, Verdict
from misdeal_strategies.writing import plain_entry, write_request

FIELD = re.compile(r'"(?:big_blind|dealer_seat)"\s*:|"hand"\s*:\s*\{')

_REPLY_KEYS = ("verdict", "response", "reply", "expected")
_STATUS_KEYS = ("status", "status_code", "http_status")

_LONG_NUMBER = re.compile(r"\d{19}|\d[eE]\+?\d{3}[,}\]\s]")


class Logged(NamedTuple):
    """One value in a log, or else the `problem` with it."""

    line: int
    fields: JsonObject
    """The whole value. It is a request, or has one under `request`."""
    problem: str = ""

    @property
    def op(self) -> Op | None:
        return self.fields["op"] if self.fields.get("op") in OPS else None

    @property
    def request(self) -> Any:
        """The request, without the nulls that the solver's echo has for all that was left out."""
        bare = {key: value for key, value in self.fields.items() if key not in (*_REPLY_KEYS, "op")}
        request = bare if "hand" in bare else bare.get("request", bare)
        with suppress(LookupError, TypeError, AttributeError):
            if any(player.get("hole_cards", "") is None for player in request["hand"]["players"]):
                return _without_nulls(request)
        return request

    @property
    def is_a_saved_case(self) -> bool:
        return "format" in self.fields and "expected" in self.fields

    @property
    def reply(self) -> LoggedReply | None:
        """What is logged beside the request. A saved case has a ruling there, under rules of its own."""
        value = self.fields
        code, body = (
            _status_in(value),
            next((value[it] for it in _REPLY_KEYS if value.get(it) is not None), None),
        )
        if isinstance(body, dict) and "body" in body and (inner := _status_in(body)) is not None:
            code, body = inner, body["body"]
        # The solver's reply holds an echo of the request, so a log may have nothing else.
        body = value if body is None and "strategy" in value else body
        return None if self.is_a_saved_case or (code is None and body is None) else LoggedReply(code, body)


def _status_in(value: JsonObject) -> int | None:
    return next((value[key] for key in _STATUS_KEYS if type(value.get(key)) is int), None)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value


def _logged(line: int, value: Any) -> Logged:
    if not isinstance(value, dict):
        return Logged(line, {}, "not a JSON object")
    with suppress(LookupError, TypeError):
        if len((value if "hand" in value else value["request"])["hand"]["actions"]["entries"]) > MOST_EVENTS:
            return Logged(line, value, f"more than {MOST_EVENTS:,} entries")
    return Logged(line, value)


def split(lines: Iterable[Line]) -> Iterator[Logged]:
    """Each value is read by itself, so that one broken line costs no other and any size can be read.

    A value starts in the first column, or in an array, as far in as the first item does.
    """
    start, before = "{", ""

    def starts(line: str) -> bool:
        nonlocal start, before
        if before == "[" and line.lstrip().startswith("{"):
            start = line[: line.index("{") + 1]
        before = line.rstrip() or before
        return line.startswith(("{", start))

    for block in blocks(lines, starts, MOST_BYTES):
        if block.too_long:
            yield Logged(block.line, {}, f"a value is longer than {MOST_BYTES // 2**20} MiB")
        elif (value := _at_a_glance(block.lines[0])) is not None:
            yield _logged(block.line, value)
            yield from _values(block.lines[1:], block.line + 1)
        else:
            yield from _values(block.lines, block.line)


def _at_a_glance(line: str) -> Any:
    """The object that is all of this line, if the careful reader would surely give the same."""
    try:
        value = orjson.loads(line := line.rstrip(","))
        again = orjson.dumps(value).decode()
    except (orjson.JSONDecodeError, orjson.JSONEncodeError):
        return None
    if type(value) is not dict or max(line.count("{"), line.count("[")) >= MOST_NESTING:
        return None
    # orjson drops a repeated key and rounds a long number, without a word.
    is_whole = again.replace(" ", "") == line.replace(" ", "") or (
        again.count(":") == line.count(":") and not _LONG_NUMBER.search(line)
    )
    return value if is_whole else None


def _values(lines: Sequence[str], first_line: int) -> Iterator[Logged]:
    text = "\n".join(lines).rstrip()
    ends_in_a_comma = text.endswith(",")
    # A comment may stand beside a bracket. Taking it out is slow, so a long text is left to `documents`.
    text = plain_json(text, MOST_CHARACTERS).rstrip() if len(text) < MOST_CHARACTERS else text
    # What is left of an array whose items are read one by one.
    if text.lstrip() in ("", "[", "]"):
        return
    if not text.lstrip().startswith("["):
        text = text.removesuffix("]")
    elif ends_in_a_comma:
        text = text.replace("[", " ", 1)
    try:
        for value, line in documents(text, "", unpack=True):
            yield _logged(first_line + line - 1, value)
    except MisdealError as error:
        place, _, problem = str(error).partition(" ")
        broken = min(int(place.split(":")[1]), len(lines)) - 1
        yield Logged(first_line + broken, {}, problem)
        # The rest may be more of the broken value, or requests that are indented.
        for number, line_text in enumerate(lines[broken + 1 :], start=first_line + broken + 1):
            if FIELD.search(line_text) and (value := _at_a_glance(line_text)):
                yield _logged(number, value)


def check_logged(logged: Logged, rules: Rules) -> Checked:
    if logged.problem:
        raise Skip(UNREADABLE, logged.problem)
    request = logged.request
    ruling, _ = judge_accepting(logged.op or "decide", request, rules)
    if not logged.op and ruling.reason == "nobody_to_act" and ruling.hand and ruling.hand.finished:
        ruling, _ = judge_accepting("settle", request, rules)
    if ruling.status == "unsupported":
        raise Skip(OTHER_GAME, ruling.message)

    reply = _verdict_in(logged.reply, ruling.op)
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


def _verdict_in(reply: LoggedReply | None, op: Op) -> Verdict | None:
    """The logged reply, if it is a verdict."""
    if not (reply and isinstance(body := reply.body, dict)):
        return None
    if "status" in body:
        return body if body["status"] in ("ok", "illegal") else None
    return (
        None
        if body.keys().isdisjoint(FIELDS[op]) or (reply.status or 200) >= 300
        else {"status": "ok", **body}
    )


def _plain(request: Any, ruling: Ruling) -> Any:
    """The request written afresh. Ids and unknown fields, where a name could be, are left behind."""
    assert ruling.hand is not None
    entries = map(plain_entry, request["hand"]["actions"]["entries"])
    return write_request(ruling.hand.table, entries, ruling.hand.table.hole_cards)
