"""Ways to play a hand. Each leans toward one family of situations."""

from typing import NamedTuple

from misdeal_strategies.choices import weighted


class Style(NamedTuple):
    opening: tuple[str, ...]
    """Intents to pick from while nobody has bet or raised on the street."""
    answering: tuple[str, ...]
    fewest_players: int = 2
    shallow: bool = False
    """Small random stacks that are left as they are, for whatever the aimed styles did not think of."""
    keeps_two: bool = True
    """Whether the last two players with chips avoid going all-in, so that decisions keep coming."""
    preflop: bool = False
    """Whether it is about the blinds, and so is never saved for a later street."""
    throughout: bool = False
    """Whether every street is played so, and not only one."""
    endless: bool = False
    """Whether it raises by the minimum for as long as the stacks last."""


def _intents(**weights: int) -> tuple[str, ...]:
    return weighted(weights)


# How the streets before the interesting one are played.
QUIET = Style(
    _intents(call=30, full=6, fold=2, short=1, call_short=1),
    _intents(call=30, full=3, fold=4, short=1, call_short=2),
)

_MIXED = Style(
    _intents(call=10, full=7, fold=2, short=3, shove=1, edge=3),
    _intents(call=7, full=4, fold=3, short=4, shove=1, call_short=2, edge=5),
)
_SHORT_ALL_INS = Style(
    _intents(call=4, full=3, short=3, shove=1),
    _intents(call=7, short=9, full=1, fold=1, shove=2, edge=1),
    fewest_players=3,
)
_RUN_OF_SHORT_ALL_INS = Style(_intents(call=1, full=3, short=1), _intents(call=3, short=9), fewest_players=4)
# One or two short all-ins and then only calls, so that everyone who acted before is asked again.
_CALLED_SHORT_ALL_IN = Style(
    _intents(call=6, short=2, shove=1), _intents(call=8, short=2, fold=1), fewest_players=3
)
# A limped pot and one short all-in, which the blinds may raise and the limpers may not.
_LIMPS_AND_A_SHORT_ALL_IN = Style(_intents(call=3, short=2), _intents(call=1), fewest_players=4, preflop=True)
_RAISE_WAR = Style(_intents(call=1, full=4), _intents(call=5, full=16, fold=1, short=2, edge=2))
_ENDLESS_WAR = Style(_intents(full=1), _intents(full=1), endless=True)
_SIDE_POTS = Style(
    _intents(call=2, full=6, shove=1, short=1, call_short=1),
    _intents(call=4, call_short=8, full=3, shove=3, short=2, fold=3),
    fewest_players=3,
    keeps_two=False,
)
_DEAD_MONEY = Style(
    _intents(call=1, full=3),
    _intents(call=6, fold=4, full=4, call_short=5, shove=1),
    fewest_players=3,
    keeps_two=False,
)
_FOLDS = Style(_intents(call=3, fold=6, full=3, edge=1), _intents(call=2, fold=7, full=2, short=1, edge=2))
_ALL_INS_AMID_FOLDS = Style(
    _intents(call=2, fold=6, call_short=3, short=2, shove=1),
    _intents(call=3, fold=5, call_short=2, short=2),
    keeps_two=False,
)
# As real hands go: bets, check-raises and folds on one street after another, with chips behind.
_ORDINARY = Style(_intents(call=1, full=1), _intents(call=6, full=4, fold=1), throughout=True)
_SHALLOW = Style(
    _intents(call=6, full=3, shove=2, fold=1),
    _intents(call=6, full=2, shove=3, fold=2),
    shallow=True,
    keeps_two=False,
)

STYLES = weighted(
    {
        _MIXED: 4,
        _ORDINARY: 5,
        _SHORT_ALL_INS: 3,
        _RUN_OF_SHORT_ALL_INS: 4,
        _CALLED_SHORT_ALL_IN: 3,
        _LIMPS_AND_A_SHORT_ALL_IN: 2,
        _RAISE_WAR: 2,
        _SIDE_POTS: 3,
        _DEAD_MONEY: 2,
        _FOLDS: 2,
        _ALL_INS_AMID_FOLDS: 2,
        _SHALLOW: 2,
        _ENDLESS_WAR: 1,
    }
)
