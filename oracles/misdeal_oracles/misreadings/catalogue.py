"""What a misreading is, and how several make one misread reference."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple, TypeVar

from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.misreadings.rulebook import ONLY_IN, Rule
from misdeal_oracles.pots import Dealer
from misdeal_oracles.reference import Reference

Step = TypeVar("Step", bound=type)


class Misreading(NamedTuple):
    name: str
    does: str
    """It follows "The parser"."""
    rule: Rule
    steps: tuple[type, ...]
    house_rule: str = ""
    """The `NAME=VALUE` under which it is right."""
    goes_first: bool = False
    """Whether it changes what a step starts from, so that other misreadings of the step must see that."""
    only_in: tuple[str, ...] = ()
    """The games, or `bb_ante`, in which it can show, if not in all."""


MISREADINGS: dict[str, Misreading] = {}


def misreading(
    name: str,
    does: str,
    rule: Rule,
    *,
    house_rule: str = "",
    also: tuple[type, ...] = (),
    first: bool = False,
    only_in: tuple[str, ...] = (),
) -> Callable[[Step], Step]:
    """Lists a subclass of `Hand`, `Dealer` or `Reference`. It keeps no state, as hands are copied.

    Where it has nothing to change, it must leave the step to `super()`, or it would undo other misreadings.
    Unless `only_in` is given, it can show in every game that has its rule.
    """

    def add(step: Step) -> Step:
        assert name not in MISREADINGS
        games = only_in or ONLY_IN.get(rule, ())
        MISREADINGS[name] = Misreading(name, does, rule, (step, *also), house_rule, first, games)
        return step

    return add


def misreadings_in(chosen: frozenset[str]) -> dict[str, Misreading]:
    """The misreadings that can show in a run of the `chosen` games and options."""
    return {
        name: each
        for name, each in MISREADINGS.items()
        if not each.only_in or chosen.intersection(each.only_in)
    }


@lru_cache(maxsize=2048)
def misread(names: frozenset[str]) -> Reference:
    chosen = (each for each in reversed(MISREADINGS.values()) if each.name in names)
    steps = [step for each in sorted(chosen, key=lambda each: not each.goes_first) for step in each.steps]
    # Python cannot order a class before one that inherits from it, and that one brings it along.
    inherited = {parent for step in steps for parent in step.__mro__[1:]}

    def joined(base: type, **parts: type) -> type:
        own = dict.fromkeys(step for step in steps if issubclass(step, base) and step not in inherited)
        return type(base.__name__, (*own, base), parts)

    reading: Reference = joined(Reference, hand=joined(Hand), dealer=joined(Dealer))()
    return reading


@lru_cache(maxsize=2048)
def are_of_pots(names: frozenset[str]) -> bool:
    """Whether they only change how pots are cut or paid. Then the betting need not be played again."""
    steps = (step for name in names & MISREADINGS.keys() for step in MISREADINGS[name].steps)
    return all(issubclass(step, Dealer) for step in steps)


def raises_of(hand: Hand) -> list[Move]:
    """The raises on this street, an opening bet included."""
    return [move for move in hand.moves if move.street == hand.street and move.kind == "raise"]


def last_short_lifts(raises: list[Move]) -> list[int]:
    """The lifts of the short all-ins since the last full raise."""
    lifts: list[int] = []
    for move in raises:
        lifts = [*lifts, move.lift] if move.short else []
    return lifts


def last_own_move(hand: Hand) -> Move | None:
    """The actor's last move on this street."""
    own = (move for move in reversed(hand.moves) if move.seat == hand.actor and move.street == hand.street)
    return next(own, None)
