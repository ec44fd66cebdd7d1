"""Saved cases as one file that needs no misdeal."""

from __future__ import annotations

from collections.abc import Iterable
from importlib.metadata import version

from misdeal.model.question import question_key, without_request_id
from misdeal.storage.cases import SavedCase
from misdeal_oracles import Ruling
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import PREFLOP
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


def suite_lines(asked: Iterable[tuple[SavedCase, Case]], scope: Scope) -> list[JsonObject]:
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
            line = {**about, "op": op, "request": named, "expected": settled_values(ruling)}
            lines.setdefault(question_key(op, request), line)
    header = {
        "format": FORMAT,
        "release": version("misdeal"),
        "rules": {name: scope.rules[name] for name in (*house_rules_in(scope.chosen), *OPEN_MATTERS)},
        "games": [*scope.games],
        "with": [*scope.options],
        "without": sorted(scope.without),
        "count": len(lines),
    }
    return [header, *lines.values()]
