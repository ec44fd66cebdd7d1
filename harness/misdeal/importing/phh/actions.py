"""The moves and cards in a hand's `actions`."""

import re
from collections import defaultdict
from collections.abc import Sequence
from decimal import Decimal
from reprlib import repr as brief
from typing import Any

from misdeal.importing.games import DOUBLE_BOARD, Holdings
from misdeal.importing.notation import chips, read_cards
from misdeal.importing.records import OTHER_GAME, RUN_TWICE, UNREADABLE, Action, Cards, Event, Skip

Step = list[str]

_AMOUNT = re.compile(r"\d{1,20}(?:\.\d{0,20})?|\.\d{1,20}", re.ASCII)
_BOARD_SIZES = (3, 4, 5)


def read_steps(actions: Any) -> list[Step]:
    """The words of each action, without commentary."""
    if not isinstance(actions, list) or not all(isinstance(action, str) for action in actions):
        raise Skip(UNREADABLE, "actions must be a list of strings")
    return [words for action in actions if (words := action.partition("#")[0].split())]


def wagers(steps: Sequence[Step]) -> list[Decimal]:
    return [_amount(step[2]) for step in steps if step[1:2] == ["cbr"] and len(step) > 2]


def _amount(text: str) -> Decimal:
    if not _AMOUNT.fullmatch(text):
        raise Skip(UNREADABLE, f"{brief(text)} is not an amount")
    return Decimal(text)


class Play:
    def __init__(self, seats: Sequence[int], scale: int, steps: Sequence[Step]) -> None:
        self.events: list[Event] = []
        self.holdings = Holdings()
        self.mucked: set[int] = set()
        self._board: Cards = ()
        players = {f"p{place}": seat for place, seat in enumerate(seats, start=1)}
        dealt: defaultdict[int, str] = defaultdict(str)
        for at, step in enumerate(steps):
            match step:
                case [player, "f"] if player in players:
                    self.events.append(Action(players[player], "fold"))
                case [player, "cc", *said] if player in players and len(said) < 2:
                    self.events.append(Action(players[player], "call"))
                case [player, "cbr", amount] if player in players:
                    self.events.append(Action(players[player], "raise", chips(_amount(amount), scale)))
                case ["d", "db", *cards] if cards:
                    self._deal_board("".join(cards), steps[at:])
                case ["d", "dh", player, *cards] if player in players and cards:
                    dealt[players[player]] += "".join(cards)
                    self.holdings.see(players[player], dealt[players[player]])
                case [player, "sm"] if player in players:
                    self.mucked.add(players[player])
                case [player, "sm", *cards] if player in players:
                    self.holdings.see(players[player], "" if cards == ["-"] else "".join(cards))
                case _:
                    raise Skip(UNREADABLE, f"no such player or action: {brief(' '.join(step))}")

    def _deal_board(self, text: str, later: Sequence[Step]) -> None:
        """Deals board cards, which may come one at a time or all at once, street by street."""
        if (cards := read_cards(text)) is None:
            raise Skip("unknown board cards")
        for card in cards:
            self._board += (card,)
            if len(self._board) > _BOARD_SIZES[-1]:
                betting = any(step[1:2] in (["cc"], ["cbr"]) for step in later)
                raise Skip(OTHER_GAME, DOUBLE_BOARD) if betting else Skip(RUN_TWICE)
            if len(self._board) in _BOARD_SIZES:
                self.events.append(self._board if len(self._board) == _BOARD_SIZES[0] else (card,))
