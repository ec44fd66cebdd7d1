"""The requests in files and folders of any size, each with its place, its id and any logged reply."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing
from typing import Any, NamedTuple

from misdeal.errors import MisdealError
from misdeal.importing import request_log
from misdeal.importing.formats import Found, UnknownKind, hands_in
from misdeal.importing.lines import files_under, read_lines
from misdeal.importing.records import Disagreement, Skip
from misdeal.targets.logged import LoggedReply
from misdeal_oracles import Rules
from misdeal_oracles.names import Op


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
    """Each request in the files and folders. `fail` hears of each file that cannot be read to its end."""
    for name, was_named in files_under(names):
        try:
            with closing(read_lines(name)) as lines:
                for found in hands_in(lines, name):
                    yield from (
                        [_in_a_log(name, found.logged)] if found.logged else _in_a_hand(name, found, rules)
                    )
        except MisdealError as error:
            if was_named or not isinstance(error, UnknownKind):
                fail(error)


def _in_a_hand(name: str, found: Found, rules: Rules) -> Iterator[Sighting]:
    try:
        for question in found.check(rules).questions:
            yield Sighting(name, found.line, request=question.write()[0], op=question.ruling.op, is_ours=True)
    except (Skip, Disagreement) as problem:
        yield Sighting(name, found.line, problem=str(problem))


def _in_a_log(name: str, logged: request_log.Logged) -> Sighting:
    line, fields, problem = logged
    request = logged.request
    own_id = request.get("request_id") if isinstance(request, dict) else None
    request_id = fields.get("request_id", fields.get("id")) if own_id is None else own_id
    if problem or fields.keys().isdisjoint(("hand", "request")):
        return Sighting(name, line, request_id, problem=problem or "it holds no request")
    return Sighting(name, line, request_id, request, logged.op, logged.reply, logged.is_a_saved_case)
