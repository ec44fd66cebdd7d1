"""OpenSpiel's `universal_poker`, which wraps the ACPC dealer, as a target.

A stack below its blind is passed on like any other, and the engine dies of a segmentation fault. That is
the engine's answer, so nothing here prevents it.
"""

from typing import Any

import pyspiel

from misdeal.targets.stepping import Deal, Game, Refused, by_seat, drive
from misdeal_oracles.cards import DECK
from misdeal_oracles.entries import Entry
from misdeal_oracles.names import STREETS
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.table import Table
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies.facts import BIG_STACK

# Any other action is a raise, to that many chips for the whole hand.
_FOLD, _CHECK_OR_CALL = 0, 1


class _Game(Game):
    def __init__(self, table: Table, deal: Deal) -> None:
        if table.has_antes:
            raise Unsupported("ante", "open-spiel has no ante")
        # The engine lists every legal raise, one for each chip: tens of milliseconds at this depth.
        if max(table.stacks.values()) > BIG_STACK:
            raise Unsupported("big_stacks", f"open-spiel is too slow with over {BIG_STACK:,} chips")
        self.table = table
        self.state = pyspiel.load_game("universal_poker", _parameters(table)).new_initial_state()
        self.undealt = [*deal.hole_cards, *deal.board]
        self.board_length = len(deal.board)
        #: The engine counts chips for the whole hand, and a request for the street.
        self.spent_on_earlier_streets = dict.fromkeys(table.seats, 0)
        self._deal()

    def _deal(self) -> None:
        while self.state.is_chance_node():
            self.state.apply_action(DECK.index(self.undealt.pop(0)))

    def _spent(self, state: Any) -> dict[int, int]:
        return dict(zip(self.table.seats, state.to_struct().player_contributions, strict=True))

    @property
    def _seat(self) -> int:
        seat: int = self.table.seats[self.state.current_player()]
        return seat

    def _price(self) -> int:
        """The engine does not state what a call costs, so one is tried on a copy."""
        return self._spent(self.state.child(_CHECK_OR_CALL))[self._seat] - self._spent(self.state)[self._seat]

    def actor(self) -> int | None:
        return None if self.state.is_terminal() else self._seat

    def board_size(self) -> int:
        return self.board_length - len(self.undealt)

    def all_in_total(self) -> int:
        return self.table.stacks[self._seat] - self.spent_on_earlier_streets[self._seat]

    def act(self, entry: Entry) -> None:
        try:
            self.state.apply_action_with_legality_check(self._action(entry))
        except pyspiel.SpielError as error:
            if "illegal action" not in str(error):
                raise
            raise Refused(f"the {entry.word} is not among the legal actions") from None
        if self.state.is_chance_node():
            self.spent_on_earlier_streets = self._spent(self.state)
            self._deal()

    def _action(self, entry: Entry) -> int:
        if entry.word == "fold":
            return _FOLD
        if entry.word == "check" and self._price():
            raise Refused("there is a bet to call")
        if entry.word in ("check", "call"):
            return _CHECK_OR_CALL
        if entry.word == "allin" and self._price() == self.stacks()[self._seat]:
            return _CHECK_OR_CALL
        total = self.spent_on_earlier_streets[self._seat] + entry.amount
        if not _CHECK_OR_CALL < total < 2**31:
            raise Unsupported("amount", f"open-spiel has no action for a raise to {total}")
        return total

    def decision(self) -> Verdict:
        """`pots` is left out: the engine forms them only inside the payout."""
        spent, earlier = self._spent(self.state), self.spent_on_earlier_streets
        actions = self.state.legal_actions()
        least = next((action for action in actions if action > _CHECK_OR_CALL), None)
        return {
            "street": STREETS[max(0, self.board_size() - 2)],
            "to_call": self._price(),
            "min_raise_to": None if least is None else least - earlier[self._seat],
            "max_raise_to": None if least is None else actions[-1] - earlier[self._seat],
            "pot": sum(spent.values()),
            "bets": by_seat({seat: spent[seat] - earlier[seat] for seat in spent}),
        }

    def stacks(self) -> dict[int, float]:
        if self.state.is_terminal():
            changes = dict(zip(self.table.seats, self.state.returns(), strict=True))
        else:
            changes = {seat: -chips for seat, chips in self._spent(self.state).items()}
        return {seat: chips + changes[seat] for seat, chips in self.table.stacks.items()}


def _parameters(table: Table) -> dict[str, Any]:
    blinds = table.blinds()
    # The engine has no button. It is told whose turn comes first on each street, counting from 1.
    opener = table.seats.index(table.after(table.largest_blind_seat)[0]) + 1
    return {
        "betting": "nolimit",
        "bettingAbstraction": "fullgame",
        "numPlayers": len(table.seats),
        "stack": " ".join(str(table.stacks[seat]) for seat in table.seats),
        "blind": " ".join(str(blinds.get(seat, 0)) for seat in table.seats),
        "firstPlayer": f"{opener} 1 1 1",
        "numRounds": 4,
        "numSuits": 4,
        "numRanks": 13,
        "numHoleCards": 2,
        "numBoardCards": "0 3 1 1",
    }


def answer(op: str, request: Any) -> Verdict:
    return drive(_Game, op, request)
