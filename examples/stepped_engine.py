"""An engine that is played move by move, as a target: `misdeal fuzz --py stepped_engine:answer`.

The engine here is pokerkit, and the run finds its departures from the rules.
"""

from __future__ import annotations

from typing import Any

from pokerkit import Automation, NoLimitTexasHoldem

from misdeal.engine import Deal, Entry, Game, Refused, Table, Unsupported, drive

BY_ITSELF = tuple(
    set(Automation) - {Automation.HOLE_DEALING, Automation.BOARD_DEALING, Automation.CARD_BURNING}
)


class MyGame(Game):
    def __init__(self, table: Table, deal: Deal) -> None:
        if table.straddled:
            raise Unsupported("no straddles here")
        self.seats, self.undealt = table.seats, list(deal.board)
        blinds, stacks = (table.small_blind, table.big_blind), [table.stacks[seat] for seat in table.seats]
        self.state = NoLimitTexasHoldem.create_state(
            BY_ITSELF, True, table.ante, blinds, table.big_blind, stacks, len(stacks)
        )
        for place in range(len(stacks)):
            self.state.deal_hole("".join(deal.hole_cards[2 * place : 2 * place + 2]))
        self.run_on()

    def run_on(self) -> None:
        while self.state.can_burn_card("??"):
            self.state.burn_card("??")
            self.state.deal_board("".join(self.undealt.pop(0) for _ in range(1 if self.board_size() else 3)))

    def actor(self) -> int | None:
        return None if self.state.actor_index is None else self.seats[self.state.actor_index]

    def board_size(self) -> int:
        return 5 - len(self.undealt)

    def all_in_total(self) -> int:
        place = self.state.actor_indices[0]
        return self.state.stacks[place] + self.state.bets[place]

    def act(self, entry: Entry) -> None:
        if entry.word == "check" and self.state.checking_or_calling_amount:
            raise Refused("there is a bet to call")
        try:
            if entry.word == "fold":
                self.state.fold()
            elif entry.word in ("bet", "raise") or entry.amount > max(self.state.bets):
                self.state.complete_bet_or_raise_to(entry.amount)
            else:
                self.state.check_or_call()
        except ValueError as error:
            raise Refused(str(error)) from None
        self.run_on()

    def decision(self) -> dict[str, Any]:
        return {"min_raise_to": self.state.min_completion_betting_or_raising_to_amount}

    def stacks(self) -> dict[int, int]:
        return dict(zip(self.seats, self.state.stacks, strict=True))


def answer(op: str, request: Any) -> dict[str, Any]:
    return drive(MyGame, op, request)
