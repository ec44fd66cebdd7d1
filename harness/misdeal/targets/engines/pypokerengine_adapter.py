"""PyPokerEngine as a target."""

from typing import Any

from pypokerengine.engine.action_checker import ActionChecker
from pypokerengine.engine.card import Card
from pypokerengine.engine.deck import Deck
from pypokerengine.engine.game_evaluator import GameEvaluator
from pypokerengine.engine.player import Player
from pypokerengine.engine.poker_constants import PokerConstants
from pypokerengine.engine.round_manager import RoundManager
from pypokerengine.engine.table import Table as EngineTable

from misdeal.targets.stepping import Deal, Game, Refused, by_seat, drive
from misdeal_oracles.entries import Entry
from misdeal_oracles.names import STREETS
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.table import Table
from misdeal_oracles.verdicts import Verdict

_NO_RAISE = -1


class _Game(Game):
    def __init__(self, table: Table, deal: Deal) -> None:
        if table.straddled:
            raise Unsupported("straddle", "PyPokerEngine has no straddle")
        if any(table.stacks[seat] < owed for seat, owed in table.forced_bets().items()):
            raise Unsupported("short_blind", "PyPokerEngine unseats a player who cannot pay a forced bet")
        self.small_blind = table.small_blind
        ids = [Card.from_str(card[::-1]).to_id() for card in (*deal.hole_cards, *deal.board)]
        seated = EngineTable(cheat_deck=Deck(cheat=True, cheat_card_ids=ids))
        for seat in table.seats:
            seated.seats.sitdown(Player(seat, table.stacks[seat]))
        seated.dealer_btn = table.seats.index(table.button)
        seated.set_blind_pos(table.seats.index(table.sb_seat), table.seats.index(table.bb_seat))
        self.state, self.messages = RoundManager.start_new_round(1, table.small_blind, table.ante, seated)

    @property
    def _players(self) -> Any:
        return self.state["table"].seats.players

    @property
    def _player(self) -> Any:
        return self._players[self.state["next_player"]]

    def actor(self) -> int | None:
        finished = self.state["street"] == PokerConstants.Street.FINISHED
        return None if finished else self._player.uuid

    def board_size(self) -> int:
        # The table is cleared at the showdown, but the last message still has the board.
        _, last = self.messages[-1]
        return len(last["message"]["round_state"]["community_card"])

    def all_in_total(self) -> int:
        total: int = self._player.stack + self._player.paid_sum()
        return total

    def act(self, entry: Entry) -> None:
        action, amount = self._move(entry)
        taken, _ = ActionChecker.correct_action(
            self._players, self.state["next_player"], self.small_blind, action, amount
        )
        # Its only way to refuse a move is to play a fold in its place.
        if taken != action:
            raise Refused(f"{action} {amount} would be played as a {taken}")
        self.state, self.messages = RoundManager.apply_action(self.state, action, amount)

    def _move(self, entry: Entry) -> tuple[str, int]:
        """Every amount is a street total, a call's too, and a check is a call that adds nothing."""
        to_match = ActionChecker.agree_amount(self._players)
        if entry.word == "fold":
            return "fold", 0
        if entry.word == "check":
            return "call", self._player.paid_sum()
        if entry.word == "call" or (entry.word == "allin" and entry.amount <= to_match):
            return "call", to_match
        return "raise", entry.amount

    def decision(self) -> Verdict:
        _, call, wager = ActionChecker.legal_actions(
            self._players, self.state["next_player"], self.small_blind
        )
        least, most = wager["amount"]["min"], wager["amount"]["max"]
        bets = {player.uuid: player.paid_sum() for player in self._players}
        pots = GameEvaluator.create_pot(self._players)
        fields = {
            "street": STREETS[self.state["street"]],
            "to_call": min(call["amount"] - self._player.paid_sum(), self._player.stack),
            "min_raise_to": None if least == _NO_RAISE else least,
            "max_raise_to": None if most == _NO_RAISE else most,
            "pot": sum(pot["amount"] for pot in pots),
            "bets": by_seat(bets),
        }
        # Its pots take in each bet as it is made, so they mean the same as ours only before the first.
        if not any(bets.values()):
            fields["pots"] = [
                {"amount": pot["amount"], "seats": sorted(player.uuid for player in pot["eligibles"])}
                for pot in pots
            ]
        return fields

    def stacks(self) -> dict[int, int]:
        return {player.uuid: player.stack for player in self._players}


def answer(op: str, request: Any) -> Verdict:
    return drive(_Game, op, request)
