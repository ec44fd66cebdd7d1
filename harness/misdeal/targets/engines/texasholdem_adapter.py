"""texasholdem as a target."""

from typing import Any
from unittest.mock import patch

from texasholdem import ActionType, Card, Deck, TexasHoldEm

from misdeal.targets.stepping import Deal, Game, Refused, drive
from misdeal_oracles.entries import Entry
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.table import LAST_SEAT, Table
from misdeal_oracles.verdicts import Verdict

_ACTIONS = {
    "fold": ActionType.FOLD,
    "check": ActionType.CHECK,
    "call": ActionType.CALL,
    "bet": ActionType.RAISE,
    "raise": ActionType.RAISE,
    "allin": ActionType.ALL_IN,
}


class _Game(Game):
    def __init__(self, table: Table, deal: Deal) -> None:
        if table.has_antes or table.straddled:
            raise Unsupported("forced_bets", "texasholdem has no ante and no straddle")
        self.seats = table.seats
        self.game = TexasHoldEm(0, table.big_blind, table.small_blind, max_players=LAST_SEAT + 1)
        for seat, chips in table.stacks.items():
            self.game.players[seat].chips = chips
        # Starting a hand moves the button on to the next seat with chips.
        self.game.btn_loc = table.button - 1
        deck = Deck()
        deck.cards = [Card(card) for card in (*deal.hole_cards, *deal.board)]
        # The cards cannot be swapped afterwards: all-in blinds finish the hand inside `start_hand`.
        with patch("texasholdem.game.game.Deck", lambda: deck):
            self.game.start_hand()

    def actor(self) -> int | None:
        return self.game.current_player if self.game.is_hand_running() else None

    def board_size(self) -> int:
        return len(self.game.board)

    def all_in_total(self) -> int:
        seat = self.game.current_player
        total: int = self.game.player_bet_amount(seat) + self.game.players[seat].chips
        return total

    def act(self, entry: Entry) -> None:
        action = _ACTIONS[entry.word]
        total = entry.amount if action == ActionType.RAISE else None
        try:
            self.game.validate_move(action=action, total=total, throws=True)
        except ValueError as error:
            raise Refused(str(error)) from None
        self.game.take_action(action, total=total)

    def decision(self) -> Verdict:
        """`bets` is left out: a folded player's bet goes straight into a pot."""
        game, seat = self.game, self.game.current_player
        raises = game.get_available_moves().raise_range
        fields = {
            "street": game.hand_phase.name.lower(),
            "to_call": min(game.chips_to_call(seat), game.players[seat].chips),
            "min_raise_to": raises[0] if raises else None,
            "max_raise_to": raises[-1] if raises else None,
            "pot": sum(pot.get_total_amount() for pot in game.pots),
        }
        # Its pots take in each bet as it is made, so they mean the same as ours only before the first.
        if game.board and not any(map(game.player_bet_amount, self.seats)):
            fields["pots"] = [
                {"amount": pot.get_amount(), "seats": sorted(pot.players_in_pot())} for pot in game.pots
            ]
        return fields

    def stacks(self) -> dict[int, int]:
        return {seat: self.game.players[seat].chips for seat in self.seats}


def answer(op: str, request: Any) -> Verdict:
    return drive(_Game, op, request)
