"""Saved cases as one file that needs no misdeal."""

from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version

from misdeal.config.settings import Notation
from misdeal.exporting.right_answers import other_answers
from misdeal.model.question import question_key, without_request_id
from misdeal.storage.cases import SavedCase
from misdeal.targets.notation import OFFSETS, written_in
from misdeal_oracles import Ruling
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.replies import normal
from misdeal_oracles.rules import OPEN_MATTERS, house_rules_in
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case
from misdeal_strategies.scope import Scope

FORMAT = 1


def settled_values(ruling: Ruling) -> Verdict:
    """The values that have one right answer, so that a parser's can be held to them by equality."""
    if ruling.status != "ok" or (hand := ruling.hand) is None:
        return {"status": ruling.status}
    verdict = ruling.verdict() | {"pots": normal("pots", ruling.field("pots"))}
    settled = (name for name in verdict if name != "offers" and not other_answers(ruling, hand, name))
    return {name: verdict[name] for name in settled}


def _in_notation(notation: Notation, case: Case) -> JsonObject:
    """Its request and expected values. Raises `Unsupported` if the notation cannot write its fault."""
    expected, hand = settled_values(case.ruling), case.ruling.hand
    for name in ("min_raise_to", "max_raise_to"):
        if hand and expected.get(name) is not None:
            expected[name] -= OFFSETS[notation](hand)
    return {"request": written_in(notation, case.request, case.ruling), "expected": expected}


def suite_lines(
    asked: Iterable[tuple[SavedCase, Case]], scope: Scope, notation: Notation
) -> list[JsonObject]:
    """The header, and each question once. One that is open, or hangs on other requests, is left out."""
    lines: dict[bytes, JsonObject] = {}
    for saved, (op, request, ruling) in asked:
        is_own_check = saved.symptom and saved.symptom.is_own_check
        if ruling.status not in ("ok", "illegal") or saved.after or is_own_check:
            continue
        about = {"id": saved.id, "title": saved.title, "topic": saved.topic, "source": saved.source}
        if isinstance(request, dict):
            request = {"request_id": saved.id, **without_request_id(request)}
        with suppress(Unsupported):
            line = {**about, "op": op, **_in_notation(notation, Case(op, request, ruling))}
            lines.setdefault(question_key(op, line["request"]), line)
    header = {
        "format": FORMAT,
        "release": version("misdeal"),
        "rules": {name: scope.rules[name] for name in (*house_rules_in(scope.chosen), *OPEN_MATTERS)},
        "notation": notation,
        "games": [*scope.games],
        "with": [*scope.options],
        "without": sorted(scope.without),
        "count": len(lines),
    }
    return [header, *lines.values()]
