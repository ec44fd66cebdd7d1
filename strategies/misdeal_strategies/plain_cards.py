"""The cards that a shrunk case is given when its own do not matter."""

from collections.abc import Mapping, Sequence

from misdeal_oracles import Rules
from misdeal_oracles.cards import DECK, Strength
from misdeal_oracles.variants import Cards, Variant

# No holding of `showdown_cards` makes a straight or a flush with these boards.
BOARD = ("2c", "3d", "7h", "8s", "Qc")
_SHORT_BOARD = ("6c", "7d", "9h", "Js", "Qc")
_ACTOR_CARDS = ("Ah", "Kh", "Qd", "Jd", "Ts", "9s")

# From best to worst. Holdings of the same two ranks tie.
_LADDER = ("AK", "JT", "95", "64")
_PAIRS = ("AA", "KK", "QQ", "JJ", "TT", "99", "88", "66", "55", "44")
_TIE_BOARD = ("As", "Kd", "Qc", "Jh", "Ts")
_BLANKS = "4569TJ"


def plain_board(variant: Variant) -> Cards:
    return BOARD if variant.deck == DECK else _SHORT_BOARD


def actor_cards(variant: Variant) -> Cards:
    return _ACTOR_CARDS[: variant.hole_cards]


def showdown_cards(
    strengths: Mapping[int, Strength], variant: Variant, rules: Rules
) -> tuple[Cards, dict[int, Cards]] | None:
    """A board and holdings that rank the seats as `strengths` does, or None if these few cannot."""
    order, plain = sorted(set(strengths.values()), reverse=True), plain_board(variant)
    pairs = [pair for pair in _PAIRS if all(card[0] != pair[0] for card in plain)]
    for board, ladder in ((plain, pairs), (plain, _LADDER), (_TIE_BOARD, ("",))):
        cards = _dealt(board, ladder, {seat: order.index(each) for seat, each in strengths.items()}, variant)
        if cards:
            made = {seat: variant.strength(held, board, rules) for seat, held in cards.items()}
            made_order = sorted(set(made.values()), reverse=True)
            if all(made_order.index(made[seat]) == order.index(strengths[seat]) for seat in made):
                return board, cards
    return None


def _dealt(
    board: Cards, ladder: Sequence[str], places: Mapping[int, int], variant: Variant
) -> dict[int, Cards]:
    left = list(variant.spare_cards(board))
    cards = {}
    for seat, place in places.items():
        if place >= len(ladder):
            return {}
        ranks = ladder[place] or left[0][0] + left[1][0]
        blanks = [rank for rank in _BLANKS if rank not in ranks and any(card[0] == rank for card in left)]
        held = []
        for rank in (*ranks, *blanks)[: variant.hole_cards]:
            if (card := next((card for card in left if card[0] == rank), None)) is not None:
                left.remove(card)
                held.append(card)
        if len(held) < variant.hole_cards:
            return {}
        cards[seat] = tuple(held)
    return cards


def are_plain(board: Sequence[str], holdings: Sequence[Sequence[str]]) -> bool:
    ranks = (held[0][0] + held[1][0] for held in holdings)
    return tuple(board) == _TIE_BOARD or (
        tuple(board) in (BOARD, _SHORT_BOARD) and all(each in _LADDER + _PAIRS for each in ranks)
    )
