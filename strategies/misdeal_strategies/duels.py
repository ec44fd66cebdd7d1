"""Showdowns that chance seldom deals: neighbouring kinds of hand, and the closest calls within one."""

from collections.abc import Mapping
from functools import cache
from itertools import permutations
from typing import NamedTuple

from misdeal_oracles.cards import SHORT_DECK, SUITS
from misdeal_oracles.variants import Cards, Variant

# The board, then two holdings. Where it can be, the lesser hand on the left is the board itself.
_DUELS = (
    "Kc9d7h6sQd 9h2c 3c2d", "Kc9d7h4s2h 4c3d AcQd",
    "9c9dKhQs7d 7c2h 3c2d", "Kc9d7h4s2d 4c2h AcAd",
    "9c9dKh5s3d 9h2c Kc2d", "Kc9d7h4s3d 3c3h Kd9h",
    "8c8d8hQsJd Tc9h 3c2d", "9c8d7hKs2d 6c5h KcKh",
    "5c6c7c8d9h Kc2c 3h2d", "Tc9c8d3c2h 5c4c QdJh",
    "Ac9c7c4cJc Kc2d 3h2h", "Kc9c9d4c2h 2c2d AcQc",
    "7c7d7hKsKd 7s2c 3c2d", "6c6dKhKs2d 6h6s Kc3d",
    "5c6c7c8c9c Tc2d AcAd", "7c7d8c9c2h TcJc 7h7s",
    "4c4d4h4s9d Ac2d KcKh", "QcQdQhQsAd KcKh 3c2d",
    # Wheels, and straights that do not exist.
    "Ac2d3h4s9d 5c6h 5dKh", "2c3d4h9sKd Ac5h KcKh", "2c3c4cKdKh Ac5c KcKs", "QcKdAh7s8d 2c3h 7c4d",
    "TcJdQhKs2d Ac3h 9c3d", "9c8c7d2cKh TcJh 6c5c", "9c8c7d3cJh Tc2c AcKc",
    # The last card that plays, and the first that does not.
    "AcAdKh9s2d 8c3h 7c4d", "AcAdKhQs9d 8c3h 7c4d", "AcKdJh9s2d 8c3h 7c4d", "AcKdJh9s8d 6c3h 5c4d",
    "8c8d8hKs2d Qc3h Jc4d", "8c8d8hKsQd 7c3h 6c4d", "KcKd9h9s2d 5c5h 4c3d", "KcKd9h9sAd QcQh 4c3d",
    "AcKc9c7c2d 5c3h 4c3d", "AcKc9c7c6c 5c3h 4c3d", "9c9d9h4s4d 4c2h KcKh", "9c9d5h5s2d 9h5c 2c2h",
    "Kc9d7h4s2c Ad3h Qc3d", "Ac9d7h4s3c Kd2h Qc2d", "AcKd7h4s3c Qd2h Jc2d", "AcKdQh4s3c 9d2h 8c2d",
    "8c8d7h4s2d Ac3h Kc3d", "8c8dAh4s2d Kc3h Qc3d", "5c5d9h9s2d 9c9d 5h5s", "AcKc8d4s2h AdAh KdKh",
    "TcTdTh3s3d AcKh 2c2h", "JcJd8h8s3d Jh3c 8c8d",
    # The first card that differs decides, although the later ones are worse.
    "9c7c4c2dJh Ac2c KcQc", "Ac7c4c2dJh Kc2c QcJc", "AcKc4c2dJh Qc2c JcTc", "AcKcQc2d7h 9c2c 8c7c",
    "Kc9d7h5s2d 9c9h 7c7d", "Kc9d7h3s2d Kh2c 9c7c", "Kc9d6h4s2d Kh9c Kd6c", "Qc9d7h4s2d 9c3h 7cAd",
    "AcKd7h4s2c Qd9h Qc8d", "Qc9d7h4s2h Ac3d KcJd",
)  # fmt: skip

# In most, the other hand would win or tie if any five cards played.
_OF_OMAHA = (
    # One card of the suit, or three and four; then real flushes.
    "3h7h9hJh4c AhKcQd2s KsKd5c5d", "3h7h9hJhKh Ah2c4d5s QcQd6c2d", "3h7h9cJdKs Ah2hQh5h KcKd4c4d",
    "3h8h9cJdKs Ah2h4h5c 9d9s6c2d", "3h7c9cJdKs Ah2hQh5h 3c3d4c4d", "3h7h9hKsQd 2h4hTc5c KcKd8c8d",
    "2h7h9hJh4c AhKcQd3s 3h5hKsKd", "3h7h9h9sQd AhKh2c4c QcQs5d6d", "5c6c7c8cKd 9cAd2h2s Ac3cQhQs",
    # A board that would play.
    "5c6d7h8s9c AdAhKsQc Tc2d2h3s", "TcJdQhKsAc 2c2d3h4s 9c9d5h6s", "8c8d8h8sKd AcQd3h2s 4c4d5h6s",
    "7c7d7hKsKd AcQd3h2s 4c4d5h6s", "AcAdKhQs9d 8c4h3s2d 8d5h3c2h",
    # Hands that take one hole card, or three or four.
    "KcKd9h9s2d Kh7c5d3s 2c2hAdQs", "7c7d7hKs2d KcQd9h4s 3c3d5h6s", "Kc9d7h4s2c AcAdAh3s 9c7d6h3d",
    "Kc9d7h4s2d 8c8d8h8s KdQh3d3h", "Kc9d7h4s2h AcAdQhQs 4c2d6hJs", "6c7d8h9sKd TcAd2h2s KcQd3h3s",
    "6c7dKhQs2d 8c9dTh3s Kc4d4h3c", "2c3d4h5sKd Ac9h9sQd KcJh8c8d",
    # Hands that so many cards seldom leave, or make.
    "Kc9d7h4s2s AcQdJh3c AdQhTc3d", "Kd9d7h4s2c 9cQdJh3c AcQhJc3d", "7c7d8c9c2h TcJc3d4d 7h7s3h4h",
    # Wheels, and a tie that cards which do not play must not break.
    "3c4d5hKsQd Ac2d9h9s KcKd8h8s", "3c4d5hKsJd Ac2d9h9s 6c7dQhQs", "AcKd7h4s2c AdKh9c8c AhKsQdJd",
)  # fmt: skip

_OF_SHORT_DECK = (
    # A flush against its neighbours, old and new.
    "AhKhThKd9s 6h7h AcAd", "7c7d9cJcKs Ac6c KhKd", "8h8dThQh6s 9h7h 8cTc", "QcQdQh9c7c AcKc 6h6s",
    "6c6dKcTc7h 6h6s AcQc", "Tc9c8dKcQh 6c7c AdJh", "AcKc9c7cQd Jc6h Tc6d", "7c7d7hKsKd 7s6c AcAd",
    # A-6-7-8-9, and straights that do not exist.
    "7h8s9cKdQh Ac6d KcKs", "Ac6d7hKsQd 8c9h KcQh", "6c7d8h9sKd AcQh TcQd", "Ac6d7h8s9c TdQh KcKd",
    "7c8d9hKsKd Ac6h Tc6d", "7c8c9c9d9h Ac6c 9sKd", "7c8c9cKdQh Ac6c KcQc", "7c8c9cQdKh Ac6c TcJc",
    "6c7d8hJsQd Ac9h Ad9s", "QcKdAh9s9d 6c7h Qd8c", "KcAd6hJsJd 7c8h KdQh",
    # A straight against trips, and both in one hand.
    "9c8d7hKsKd Tc6h KcQh", "9c8d7h6s6d Tc6h TdAh", "TcJdQh7s6d AcKh 7c7d", "9c9dThJs6d Qc8h 9hTc",
    "Kc9d7hQs6d 6c6h KdQh", "AcAdKhQs9d 8c6h 7c6d", "AcKdJh9s6d Qc7h Tc7d",
)  # fmt: skip


class Duels(NamedTuple):
    boards: tuple[tuple[Cards, ...], ...]
    """For each duel, its board in every arrangement of suits."""
    holdings: Mapping[Cards, list[Cards]]


@cache
def duels_of(variant: Variant) -> Duels:
    written = (
        _OF_OMAHA if variant.hole_cards > 2 else _OF_SHORT_DECK if variant.deck == SHORT_DECK else _DUELS
    )
    in_every_suit = [
        [[_cards(text, suits) for text in duel.split()] for suits in permutations(SUITS)] for duel in written
    ]
    return Duels(
        tuple(tuple(board for board, *_ in duel) for duel in in_every_suit),
        {board: holdings for duel in in_every_suit for board, *holdings in duel},
    )


def _cards(text: str, suits: tuple[str, ...]) -> Cards:
    return tuple(text[at] + suits[SUITS.index(text[at + 1])] for at in range(0, len(text), 2))
