"""Showdowns that chance seldom deals: neighbouring kinds of hand, and the closest calls within one."""

from __future__ import annotations

from collections.abc import Mapping
from itertools import permutations

from misdeal_oracles.cards import SUITS

Cards = tuple[str, ...]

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
)  # fmt: skip


def _cards(text: str, suits: tuple[str, ...]) -> Cards:
    return tuple(text[at] + suits[SUITS.index(text[at + 1])] for at in range(0, len(text), 2))


_IN_EVERY_SUIT = [
    [[_cards(text, suits) for text in duel.split()] for suits in permutations(SUITS)] for duel in _DUELS
]
BOARDS = tuple(tuple(board for board, *_ in duel) for duel in _IN_EVERY_SUIT)
"""For each duel, its board in every arrangement of suits."""
HOLDINGS: Mapping[Cards, list[Cards]] = {
    board: holdings for duel in _IN_EVERY_SUIT for board, *holdings in duel
}
