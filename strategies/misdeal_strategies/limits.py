"""The tables that a parser serves."""

from __future__ import annotations

import math
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal, get_args

from misdeal_oracles.fields import loose_number
from misdeal_oracles.table import DEEPEST_IN_BIG_BLINDS, MOST_PLAYERS

Dimension = Literal["players", "stack_bb", "big_blind", "ante_bb"]
DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)
Span = tuple[float, float]

_NEIGHBOURS = 1000


@dataclass(frozen=True, kw_only=True, repr=False)
class Limits:
    """Each range includes its ends. Stacks are starting stacks."""

    players: tuple[int, int] = (2, MOST_PLAYERS)
    stack_bb: Span = (0, math.inf)
    big_blind: Span = (1, math.inf)
    ante_bb: Span = (0, math.inf)
    outside: Literal["open", "reject"] = "open"
    """With `reject`, a table one step outside must not be answered `ok`."""

    def __post_init__(self) -> None:
        for name in DIMENSIONS:
            least, most = span = tuple(getattr(self, name))
            object.__setattr__(self, name, span)
            if not 0 <= least <= most or math.isinf(least):
                raise ValueError(f"{name} must be [least, most] with 0 <= least <= most, not {list(span)}")
        if self.players[0] > MOST_PLAYERS or self.players[1] < 2:
            raise ValueError(f"players must take in some number from 2 to {MOST_PLAYERS}")
        self.nearest_big_blind(100)

    def __repr__(self) -> str:
        return f"Limits({', '.join(f'{name}={span}' for name, span in self.ranges.items())})"

    @cached_property
    def ranges(self) -> dict[Dimension, Span]:
        """Those that limit anything."""
        return {
            name: getattr(self, name) for name in DIMENSIONS if getattr(self, name) != getattr(Limits, name)
        }

    @property
    def sizes(self) -> range:
        return range(max(2, self.players[0]), min(MOST_PLAYERS, self.players[1]) + 1)

    def stacks(self, big_blind: int) -> tuple[int, int]:
        """The least and the greatest starting stack that is served and no open matter, in chips."""
        least, most = _in_chips(self.stack_bb, big_blind)
        return max(1, least), most

    def antes(self, big_blind: int) -> tuple[int, int]:
        return _in_chips(self.ante_bb, big_blind)

    def nearest_big_blind(self, wanted: int) -> int:
        """An even one, at which some whole stack and ante are within the limits."""
        if not self.ranges:
            return wanted
        start = int(min(max(wanted, self.big_blind[0], 2), self.big_blind[1])) // 2 * 2
        for step in range(0, _NEIGHBOURS, 2):
            for blind in (start + step, start - step):
                served = blind >= 2 and self.big_blind[0] <= blind <= self.big_blind[1]
                if served and all(least <= most for least, most in (self.stacks(blind), self.antes(blind))):
                    return blind
        raise ValueError(
            f"no table is within them: it takes an even big blind, and a whole ante and stack of up to "
            f"{DEEPEST_IN_BIG_BLINDS:,} big blinds"
        )

    def breach(self, request: Any) -> Dimension | None:
        """A limit that a request oversteps. A value that no table may have is illegal, and oversteps none."""
        for name, value in _measures(request) if self.ranges else ():
            least, most = getattr(self, name)
            if value < _exact(least) or (math.isfinite(most) and value > _exact(most)):
                return name
        return None


@lru_cache(maxsize=64)
def _exact(number: float) -> Fraction:
    """A tenth is a tenth, whatever the float."""
    return Fraction(str(number))


@lru_cache(maxsize=1024)
def _in_chips(span: Span, big_blind: int) -> tuple[int, int]:
    least, most = span[0], min(span[1], DEEPEST_IN_BIG_BLINDS)
    return math.ceil(_exact(least) * big_blind), math.floor(_exact(most) * big_blind)


def _measures(request: Any) -> Iterator[tuple[Dimension, Fraction]]:
    if not isinstance(request, dict) or not isinstance(hand := request.get("hand"), dict):
        return
    players = hand["players"] if isinstance(hand.get("players"), list) else []
    if len(players) >= 2:
        yield "players", Fraction(min(len(players), MOST_PLAYERS))
    if (big_blind := loose_number(hand.get("big_blind")) or 0) <= 0:
        return
    yield "big_blind", Fraction(big_blind)
    if (ante := loose_number(hand.get("ante") or 0)) is not None and ante >= 0:
        yield "ante_bb", Fraction(ante) / Fraction(big_blind)
    for player in players:
        if isinstance(player, dict) and (stack := loose_number(player.get("stack")) or 0) > 0:
            yield "stack_bb", Fraction(stack) / Fraction(big_blind)


def clamped(value: int, span: tuple[int, int]) -> int:
    return max(span[0], min(value, span[1]))


NO_LIMITS = Limits()
