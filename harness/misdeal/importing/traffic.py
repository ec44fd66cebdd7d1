"""The requests in files and folders of any size, each with its place, its id and any logged reply."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from misdeal.errors import MisdealError
from misdeal.importing import request_log
from misdeal.importing.formats import UnknownKind, hands_in, kind_of
from misdeal.importing.lines import files_under, read_lines
from misdeal.importing.records import Disagreement, Skip
from misdeal.targets.logged import LoggedReply
from misdeal_oracles import Rules
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import OPS, Op

_STATUS_KEYS = ("status", "status_code", "http_status")


class Sighting(NamedTuple):
    """One request, or else the `problem` with a line."""

    file: str
    line: int
    request_id: Any = None
    request: Any = None
    op: Op | None = None
    reply: LoggedReply | None = None
    is_ours: bool = False
    """Whether misdeal wrote it, and so in street totals."""
    problem: str = ""


def traffic_in(
    names: Sequence[str], rules: Rules, fail: Callable[[MisdealError], None]
) -> Iterator[Sighting]:
    """`fail` hears of each file that cannot be read to its end. A folder may hold files of other kinds."""
    for name, was_named in files_under(names):
        try:
            with closing(read_lines(name)) as lines:
                kind, whole = kind_of(lines, name)
                if kind == "log":
                    yield from (_sighting(name, each) for each in request_log.split(whole))
                    continue
                for line, check in hands_in(whole, name):
                    try:
                        for question in check(rules).questions:
                            yield Sighting(
                                name, line, None, question.write()[0], question.ruling.op, None, True
                            )
                    except (Skip, Disagreement) as problem:
                        yield Sighting(name, line, problem=str(problem))
        except MisdealError as error:
            if was_named or not isinstance(error, UnknownKind):
                fail(error)


def _sighting(name: str, logged: request_log.Logged) -> Sighting:
    line, value, problem = logged
    if problem or not isinstance(value, dict):
        return Sighting(name, line, problem=problem or "not a JSON object")
    request = value if "hand" in value else value.get("request")
    own_id = request.get("request_id") if isinstance(request, dict) else None
    place = Sighting(name, line, value.get("request_id", value.get("id")) if own_id is None else own_id)
    if "hand" not in value and "request" not in value:
        return place._replace(problem="it holds no request")
    if request_log.is_too_long(request):
        return place._replace(problem=request_log.TOO_LONG)
    if request is value:
        request = {key: value[key] for key in value if key not in (*request_log.REPLY_KEYS, "op")}
    op, is_saved = value.get("op"), "format" in value and "expected" in value
    reply = None if is_saved else _reply_in(value)
    return Sighting(*place[:3], request_log.unechoed(request), op if op in OPS else None, reply, is_saved)


def _reply_in(value: JsonObject) -> LoggedReply | None:
    code = next((value[key] for key in _STATUS_KEYS if type(value.get(key)) is int), None)
    body = next((value[key] for key in request_log.REPLY_KEYS if value.get(key) is not None), None)
    if isinstance(body, dict) and "body" in body:
        inner = next((body[key] for key in _STATUS_KEYS if type(body.get(key)) is int), None)
        code, body = (code, body) if inner is None else (inner, body["body"])
    # The solver's reply holds an echo of the request, so a log may have nothing else.
    body = value if body is None and "strategy" in value else body
    return None if code is None and body is None else LoggedReply(code, body)
