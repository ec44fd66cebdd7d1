"""The tables that a parser serves."""

from __future__ import annotations

import math
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import Any, Literal, get_args

from misdeal_oracles.fields import loose_number
from misdeal_oracles.objections import Matters, Objection
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.table import DEEPEST_IN_BIG_BLINDS, MOST_PLAYERS
from misdeal_oracles.variants import GAMES, read_variant

Dimension = Literal["players", "stack_bb", "big_blind", "ante_bb"]
DIMENSIONS: tuple[Dimension, ...] = get_args(Dimension)
Span = tuple[float, float]

_NEIGHBOURS = 1000


@dataclass(frozen=True, kw_only=True, repr=False)
class Limits:
    """The tables that a parser serves. Each range includes its ends, and stacks are starting stacks."""

    players: tuple[int, int] = (2, MOST_PLAYERS + 1)
    stack_bb: Span = (0, math.inf)
    big_blind: Span = (1, math.inf)
    ante_bb: Span = (0, math.inf)
    antes_bb: tuple[float, ...] = ()
    """The only antes that are served, if not all in a range. They replace `ante_bb`."""
    outside: Literal["open", "reject"] = "open"
    """With `reject`, a table one step outside must not be answered `ok`."""
    games: tuple[tuple[str, tuple[tuple[str, Any], ...]], ...] = ()
    """For a game, the values that it has in place of those above."""

    @classmethod
    def of(cls, keys: Mapping[str, Any]) -> Limits:
        """The limits of `[limits]`, in which a game may have a table of its own. Raises `ValueError`."""
        games = tuple(
            (name, tuple((key, tuple(values)) for key, values in keys[name].items()))
            for name in GAMES
            if name in keys
        )
        limits = cls(**{key: keys[key] for key in keys if key not in GAMES}, games=games)
        for name, _ in games:
            try:
                limits.of_game(name)
            except ValueError as error:
                raise ValueError(f"{name}: {error}") from None
        return limits

    def as_keys(self) -> dict[str, Any]:
        general = self.ranges | ({"antes_bb": self.antes_bb} if self.antes_bb else {})
        return {**general, **{name: dict(own) for name, own in self.games}}

    def only(self, games: Collection[str]) -> Limits:
        return replace(self, games=tuple(each for each in self.games if each[0] in games))

    def of_game(self, name: str) -> Limits:
        return _of_game(self, name) if self.games else self

    def __post_init__(self) -> None:
        object.__setattr__(self, "antes_bb", tuple(sorted(self.antes_bb)))
        if self.antes_bb:
            object.__setattr__(self, "ante_bb", (self.antes_bb[0], self.antes_bb[-1]))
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
        """The ranges that limit anything."""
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
        """The least and the greatest ante, in chips. If none is served, the least is the greater."""
        if not self.antes_bb:
            return _in_chips(self.ante_bb, big_blind)
        whole = self._listed_antes(big_blind)
        return (whole[0], whole[-1]) if whole else (1, 0)

    def nearest_ante(self, wanted: int, big_blind: int) -> int:
        listed = self._listed_antes(big_blind) or [clamped(wanted, self.antes(big_blind))]
        return min(listed, key=lambda ante: abs(ante - wanted))

    def _listed_antes(self, big_blind: int) -> list[int]:
        antes = (_exact(each) * big_blind for each in self.antes_bb)
        return [int(ante) for ante in antes if ante.denominator == 1]

    def nearest_big_blind(self, wanted: int) -> int:
        """The nearest even big blind at which some whole stack and ante are within the limits."""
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
        if self.games:
            return self.of_game(_game_of(request)).breach(request)
        for name, value in _measures(request) if self.ranges else ():
            least, most = getattr(self, name)
            if value < _exact(least) or (math.isfinite(most) and value > _exact(most)):
                return name
            if name == "ante_bb" and self.antes_bb and value not in map(_exact, self.antes_bb):
                return name
        return None


@lru_cache(maxsize=64)
def _of_game(limits: Limits, name: str) -> Limits:
    own = dict(dict(limits.games).get(name, ()))
    if "ante_bb" in own:
        own.setdefault("antes_bb", ())
    return replace(limits, **own, games=())


def _game_of(request: Any) -> str:
    try:
        return read_variant(request["hand"], Matters(DEFAULT_RULES)).name
    except (Objection, LookupError, TypeError, AttributeError):
        return ""


@lru_cache(maxsize=64)
def _exact(number: float) -> Fraction:
    """The number as it was written: a tenth is a tenth, whatever the float."""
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
        yield "players", Fraction(min(len(players), MOST_PLAYERS + 1))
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
