"""Playing a hand under Hypothesis, laid out so that its shrinker can take a hand apart.

Each player has a script of their own, with one number for each move. Deleting a player or a move then leaves
everyone else's moves as they were, and lowering the street in focus moves all the action to an earlier one.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import TypeVar

from hypothesis import strategies as st
from hypothesis.lowlevel import many, weighted_booleans

from misdeal_oracles.betting import Hand
from misdeal_oracles.table import Table
from misdeal_strategies.hands import with_a_decision
from misdeal_strategies.playing import Play
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import draw_table
from misdeal_strategies.styles import STYLES, Style

T = TypeVar("T")

# Hypothesis draws evenly from a range of this size, and favours small numbers in a wider one.
_MOVES = 2**24
_ODDS = 20


class HypothesisChoices:
    def __init__(self, draw: st.DrawFn) -> None:
        self._draw = draw

    def between(self, low: int, high: int) -> int:
        return low + self._draw(_up_to(high - low))

    def chance(self, probability: float) -> bool:
        return self._draw(_booleans(probability))

    def pick(self, options: Sequence[T]) -> T:
        return options[self.between(0, len(options) - 1)]

    def vary(self, options: tuple[T, ...]) -> T:
        return self.pick(options)


class _Digits(HypothesisChoices):
    """The choices of one move, read off one number. Zero makes the simplest of each."""

    def __init__(self, number: int) -> None:
        self._number = number

    def between(self, low: int, high: int) -> int:
        self._number, digit = divmod(self._number, high - low + 1)
        return low + digit

    def chance(self, probability: float) -> bool:
        return self.between(1, _ODDS) > _ODDS * (1 - probability)


@lru_cache
def _booleans(probability: float) -> st.SearchStrategy[bool]:
    return weighted_booleans(p=probability)


@lru_cache(maxsize=512)
def _up_to(most: int) -> st.SearchStrategy[int]:
    return st.integers(0, most)


@dataclass
class _Script:
    moves: list[int]
    plays_on: bool
    """If not, the hand stops where the last move is due. If so, the player goes on in the simplest way."""


class _ScriptedPlay(Play):
    def __init__(
        self, choices: HypothesisChoices, table: Table, scope: Scope, style: Style, scripts: list[_Script]
    ) -> None:
        self._scripts = dict(zip(table.seats, scripts, strict=True))
        self.is_at_a_stop = False
        super().__init__(choices, table, scope, style)

    def _prepare(self, hand: Hand) -> str:
        script, is_on = self._scripts[hand.actor], hand.street >= self._focus
        self._choices = _Digits(script.moves.pop(0) if is_on and script.moves else 0)
        self.is_at_a_stop = is_on and not (script.moves or script.plays_on)
        return super()._prepare(hand)


def scripted_play(draw: st.DrawFn, scope: Scope, *, stops: bool) -> Play:
    """A hand played by scripts: to the end, or with `stops` to a decision, of which it has at least one."""
    choices = HypothesisChoices(draw)
    scope = scope.of_some_game(choices)
    style, sizes = choices.vary(STYLES), scope.sizes
    scripts = []
    usual = min(sizes[0] + style.fewest_players, (sizes[0] + sizes[-1]) / 2)
    with many(min_size=sizes[0], max_size=sizes[-1], average_size=usual) as players:
        for _ in players:
            with many(average_size=4) as moves:
                numbers = [choices.between(0, _MOVES - 1) for _ in moves]
            scripts.append(_Script(numbers, not stops or choices.chance(0.75)))
    scope = replace(scope, limits=replace(scope.limits, players=(len(scripts), len(scripts))))
    table = draw_table(choices, scope, shallow=style.shallow)
    play = _ScriptedPlay(choices, with_a_decision(table, scope) if stops else table, scope, style, scripts)
    while not (play.finished or play.is_at_a_stop):
        play.step()
    return play
