"""The pokerkit oracle: an independent check on one ruling of the reference."""

from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from misdeal_oracles.comparing import differences
from misdeal_oracles.departures import DEPARTURES, Departure
from misdeal_oracles.names import Op
from misdeal_oracles.objections import REASONS
from misdeal_oracles.pokerkit_adapter import Game, answer
from misdeal_oracles.reference import REFERENCE, Reference, Ruling
from misdeal_oracles.rules import DEFAULT_RULES, Rules
from misdeal_oracles.verdicts import Verdict

# pokerkit has no option for these, so it judges only requests that they do not touch.
FIXED = {
    "min_raise": "increment",
    "underraise": "reject",
    "unanswerable_raise": "open",
    "pot_limit_antes": "counted",
    "short_deck_trips": "below_straight",
}
_OF_SIZES = ("min_raise_to", "max_raise_to", "offers")


class Opinion(NamedTuple):
    outcome: Literal["agrees", "departs", "disputes", "abstains"]
    """It `departs` in known ways, and `disputes` without explanation."""
    verdict: Verdict | None = None
    departures: tuple[Departure, ...] = ()


def second_opinion(
    op: Op, request: Any, rules: Rules = DEFAULT_RULES, reference: Reference = REFERENCE
) -> Opinion:
    """Whether pokerkit bears out the reference. It abstains on format faults and open matters."""
    ruling = reference.judge(op, request, rules)
    if ruling.status != "ok" and (ruling.status != "illegal" or REASONS[ruling.reason] == "format"):
        return Opinion("abstains")
    if any(rules[name] != value for name, value in FIXED.items()):
        rules = rules.updated(FIXED)
        own, ruling = ruling, reference.judge(op, request, rules)
        if _without_sizes(own) != _without_sizes(ruling):
            return Opinion("abstains")

    corrected, met = _corrected(op, request, rules, DEPARTURES)
    if corrected["status"] == "unsupported":
        return Opinion("abstains")
    if differences(ruling, corrected):
        return Opinion("disputes", corrected)
    verdict = _corrected(op, request, rules, ())[0] if met else corrected
    if not met or not differences(ruling, verdict):
        return Opinion("agrees", verdict)
    return Opinion("departs", verdict, _needed(ruling, request, rules, met))


def _without_sizes(ruling: Ruling) -> Verdict:
    return {name: value for name, value in ruling.verdict().items() if name not in _OF_SIZES}


def _corrected(
    op: str, request: Any, rules: Rules, departures: Sequence[Departure]
) -> tuple[Verdict, list[Departure]]:
    """pokerkit's verdict with `departures` corrected, and those of them that it met."""
    met: list[Departure] = []

    def inspect(game: Game) -> None:
        for departure in departures:
            if departure.applies(game):
                departure.correct(game)
                if departure not in met:
                    met.append(departure)

    try:
        return answer(op, request, rules, inspect), met
    except (AssertionError, ValueError) as error:
        return {"status": "crash", "reason": f"{type(error).__name__}: {error}"}, met


def _needed(ruling: Ruling, request: Any, rules: Rules, met: list[Departure]) -> tuple[Departure, ...]:
    """The fewest of the departures met that account for the difference."""
    needed = list(met)
    for departure in met:
        others = [other for other in DEPARTURES if other in needed and other is not departure]
        if others and not differences(ruling, _corrected(ruling.op, request, rules, others)[0]):
            needed.remove(departure)
    return tuple(needed)
