"""The cards that a shrunk case is given when its own do not matter."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from misdeal_oracles.cards import DECK, Strength, strength

# No holding of `showdown_cards` makes a straight or a flush with this board.
BOARD = ("2c", "3d", "7h", "8s", "Qc")
ACTOR_CARDS = ("Ah", "Kh")

# From best to worst. Holdings of the same two ranks tie.
_LADDER = ("AK", "JT", "95", "64")
_PAIRS = ("AA", "KK", "QQ", "JJ", "TT", "99", "66", "55", "44")
_TIE_BOARD = ("As", "Kd", "Qc", "Jh", "Ts")


def showdown_cards(
    strengths: Mapping[int, Strength],
) -> tuple[tuple[str, ...], dict[int, tuple[str, ...]]] | None:
    """A board and holdings that rank the seats as `strengths` does, or None if these few cannot."""
    order = sorted(set(strengths.values()), reverse=True)
    for board, ladder in ((BOARD, _PAIRS[:2] + _PAIRS[3:]), (BOARD, _LADDER), (_TIE_BOARD, ("",))):
        cards = _dealt(board, ladder, {seat: order.index(each) for seat, each in strengths.items()})
        if cards:
            made = {seat: strength(held + board) for seat, held in cards.items()}
            made_order = sorted(set(made.values()), reverse=True)
            if all(made_order.index(made[seat]) == order.index(strengths[seat]) for seat in made):
                return board, cards
    return None


def _dealt(
    board: Sequence[str], ladder: Sequence[str], places: Mapping[int, int]
) -> dict[int, tuple[str, ...]]:
    left = [card for card in DECK if card not in board]
    cards = {}
    for seat, place in places.items():
        if place >= len(ladder):
            return {}
        held = []
        for rank in ladder[place] or (left[0][0], left[1][0]):
            if (card := next((card for card in left if card[0] == rank), None)) is None:
                return {}
            left.remove(card)
            held.append(card)
        cards[seat] = tuple(held)
    return cards


def are_plain(board: Sequence[str], holdings: Sequence[Sequence[str]]) -> bool:
    ranks = ("".join(card[0] for card in held) for held in holdings)
    return tuple(board) == _TIE_BOARD or (
        tuple(board) == BOARD and all(each in _LADDER + _PAIRS for each in ranks)
    )
