"""Makes a target of an engine that is played move by move. It knows the request, and no betting rule."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from misdeal_oracles.entries import BOARD, Entry, read_entry
from misdeal_oracles.objections import Matters, Objection, Unsupported
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_oracles.table import Table, deal_once, read_table
from misdeal_oracles.variants import HOLDEM
from misdeal_oracles.verdicts import Verdict

_BOARD_SIZES = [3, 1, 1]


class Refused(Exception):
    """The engine does not allow the request."""


@dataclass(frozen=True)
class Deal:
    """Every card of a hand, because engines deal for themselves and must be handed a stacked deck."""

    hole_cards: tuple[str, ...]
    """Two a seat, in the order of `Table.seats`."""
    board: tuple[str, ...]


class Game(ABC):
    """One hand in one engine, which runs on by itself until a player must act or the hand is over."""

    @abstractmethod
    def __init__(self, table: Table, deal: Deal) -> None:
        """Raises `Unsupported` for a table that the engine cannot express."""

    @abstractmethod
    def actor(self) -> int | None:
        """The seat to act, or None once the hand is over."""

    @abstractmethod
    def board_size(self) -> int:
        """How many board cards the engine has dealt."""

    @abstractmethod
    def all_in_total(self) -> int:
        """The actor's total on this street after putting in everything."""

    @abstractmethod
    def act(self, entry: Entry) -> None:
        """Raises `Refused` if the engine does not take the move."""

    @abstractmethod
    def decision(self) -> Verdict:
        """Those fields of a `decide` verdict that the engine knows, besides `actor`."""

    @abstractmethod
    def stacks(self) -> Mapping[int, float]:
        """Chips behind by seat, winnings included once the hand is over."""


def by_seat(chips: Mapping[int, float]) -> dict[str, float]:
    return {str(seat): chips[seat] for seat in sorted(chips)}


def drive(engine: type[Game], op: str, request: Any) -> Verdict:
    """The engine's verdict. It is no judge of a request's format, so a malformed one is `unsupported`."""
    try:
        table, raw_entries = read_table(request, DEFAULT_RULES)
        if table.variant is not HOLDEM or table.bb_ante:
            raise Unsupported("other_game", "the engine is driven through plain no-limit hold'em only")
        matters = Matters(DEFAULT_RULES)
        entries = [read_entry(raw, "entry", matters) for raw in raw_entries]
        matters.decide()
        walk = Walk(engine(table, _deal(table, entries)), table)
        for entry in entries:
            walk.play(entry)
        return {"status": "ok", **(walk.decision() if op == "decide" else walk.settlement())}
    except Objection as objection:
        return {"status": "unsupported", "reason": objection.message}
    except Refused as refusal:
        return {"status": "illegal", "reason": str(refusal)}


def _deal(table: Table, entries: list[Entry]) -> Deal:
    """The request's cards, filled up with ones that it does not use."""
    boards = [entry.cards for entry in entries if entry.word == BOARD][: len(_BOARD_SIZES)]
    if [len(cards) for cards in boards] != _BOARD_SIZES[: len(boards)]:
        raise Unsupported("wrong_card_count", "the engine deals three board cards, then one, then one")
    board = [card for cards in boards for card in cards]
    used = {card for cards in table.hole_cards.values() for card in cards}
    deal_once(board, used, table.variant, "")
    spare = table.variant.spare_cards(used)
    hands = [table.hole_cards.get(seat) or table.variant.holding(spare) for seat in table.seats]
    board += [next(spare) for _ in range(sum(_BOARD_SIZES) - len(board))]
    return Deal(tuple(card for hand in hands for card in hand), tuple(board))


class Walk:
    """Matches the request's entries with what the engine waits for."""

    def __init__(self, game: Game, table: Table) -> None:
        self.game = game
        self.holders = set(table.hole_cards)
        self.unfolded = set(table.seats)
        self.board_entered = 0

    def play(self, entry: Entry) -> None:
        if entry.word == BOARD:
            if not self._board_is_due():
                raise Refused("no board card is due")
            self.board_entered += len(entry.cards)
            return
        actor = self._actor()
        if entry.word == "allin" and entry.amount != self.game.all_in_total():
            raise Refused("the all-in is not for the whole stack")
        self.game.act(entry)
        if entry.word == "fold":
            self.unfolded.discard(actor)

    def decision(self) -> Verdict:
        actor = self._actor()
        if self.holders != {actor}:
            raise Refused(f"seat {actor} is to act")
        return {"actor": actor, **self.game.decision(), "stacks": by_seat(self.game.stacks())}

    def settlement(self) -> Verdict:
        if self._board_is_due():
            raise Refused("a board card is due")
        if (actor := self.game.actor()) is not None:
            raise Refused(f"seat {actor} is to act")
        if len(self.unfolded) > 1 and not self.unfolded <= self.holders:
            raise Refused("a player at the showdown has no cards")
        return {"stacks": by_seat(self.game.stacks())}

    def _board_is_due(self) -> bool:
        # Some engines run the board out even for a hand that folds have ended. A request never lists it.
        return len(self.unfolded) > 1 and self.game.board_size() > self.board_entered

    def _actor(self) -> int:
        if self._board_is_due():
            raise Refused("a board card is due")
        if (actor := self.game.actor()) is None:
            raise Refused("nobody is to act")
        return actor
