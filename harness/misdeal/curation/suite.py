"""Saved cases as one file that needs no misdeal."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import suppress
from importlib.metadata import version

from misdeal.config.settings import Notation
from misdeal.model.question import question_key, without_request_id
from misdeal.storage.cases import SavedCase
from misdeal.targets.notation import OFFSETS, written_in
from misdeal_oracles import Ruling
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import PREFLOP
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.replies import normal
from misdeal_oracles.rules import OPEN_MATTERS, house_rules_in
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case
from misdeal_strategies.scope import Scope

FORMAT = 1


def settled_values(ruling: Ruling) -> Verdict:
    """Those to which there is one right answer, so that a parser's can be held to them by equality."""
    if ruling.status != "ok" or (hand := ruling.hand) is None:
        return {"status": ruling.status}
    verdict = ruling.verdict()
    unsettled = {"offers"}
    if ruling.op == "decide":
        if verdict["min_raise_to"] is not None and not hand.raise_is_answerable:
            unsettled |= {"min_raise_to", "max_raise_to"}
        if verdict["min_raise_to"] is not None and hand.minimum > hand.all_in:
            # Either the all-in total passes, or the minimum that is out of reach.
            unsettled.add("min_raise_to")
        is_posted_short = max(hand.bets[seat] for seat in hand.live) < hand.current_bet
        if hand.street == PREFLOP and is_posted_short and not hand.opponent_has_chips:
            unsettled.add("to_call")
    verdict["pots"] = normal("pots", verdict["pots"])
    return {name: value for name, value in verdict.items() if name not in unsettled}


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
        if ruling.status in ("ok", "illegal") and not (
            saved.after or (saved.symptom and saved.symptom.is_own_check)
        ):
            about = {"id": saved.id, "title": saved.title, "topic": saved.topic, "source": saved.source}
            named = (
                {"request_id": saved.id, **without_request_id(request)}
                if isinstance(request, dict)
                else request
            )
            with suppress(Unsupported):
                line = {**about, "op": op, **_in_notation(notation, Case(op, named, ruling))}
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
