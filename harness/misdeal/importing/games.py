"""What a hand's cards and forced bets tell of its game, beyond the name that its history gives it."""

from collections.abc import Sequence
from itertools import takewhile

from misdeal.importing.notation import count_cards, read_cards
from misdeal.importing.records import OTHER_GAME, Action, Cards, Event, Skip, contradiction
from misdeal_oracles.names import OMAHA
from misdeal_oracles.variants import GAMES, HOLDEM, Variant

BOMB_POT, ALL_IN_OR_FOLD, SHORT_DECK = GAMES["bomb"], GAMES["aof"], GAMES["shortdeck"]
OMAHA_BY_CARDS = {GAMES[name].hole_cards: GAMES[name] for name in OMAHA}
DOUBLE_BOARD = "a double board"


class Holdings:
    """The hole cards that a record mentions. Some may be hidden, and a player may show only a few."""

    def __init__(self) -> None:
        self._seen: list[tuple[int, Cards]] = []
        self._most = 0

    def see(self, seat: int, text: str) -> None:
        self._seen.append((seat, read_cards(text) or ()))
        self._most = max(self._most, count_cards(text))

    def game(self, named: Variant) -> Variant:
        """The game, by the number of hole cards: PHH and some sites have one name for every Omaha."""
        if named.name in OMAHA and self._most > named.hole_cards:
            return OMAHA_BY_CARDS.get(self._most, named)
        return named

    def whole(self, variant: Variant) -> dict[int, Cards]:
        """The hands that were shown in full, as a part cannot tell who wins. Raises if mentions differ."""
        held = {seat: cards for seat, cards in self._seen if len(cards) >= variant.hole_cards}
        for seat, cards in self._seen:
            if len(cards) <= variant.hole_cards and not set(cards) <= set(held.get(seat, cards)):
                raise contradiction(f"seat {seat}'s cards", " ".join(cards), " ".join(held[seat]))
        return held


def played_as(mode: Variant, game: Variant) -> Variant:
    """The mode, if a request can have it: bomb pots and all-in-or-fold only in no-limit hold'em."""
    if game not in (HOLDEM, mode):
        raise Skip(OTHER_GAME, f"{game.title} played as {mode.title}")
    return mode


def from_the_flop(events: Sequence[Event]) -> Sequence[Event] | None:
    """A bomb pot's events, without the checks that some programs write first. None if there was betting."""
    preflop = list(takewhile(lambda event: isinstance(event, Action), events))
    checked = all(
        isinstance(move, Action) and move.word in ("check", "call") and not move.amount for move in preflop
    )
    return events[len(preflop) :] if checked else None
