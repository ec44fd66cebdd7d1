"""Which of two cases is smaller."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from misdeal.checking.traits import ODDITIES, traits_of
from misdeal.shrinking.editing import BIG_BLINDS
from misdeal.text.json_writing import to_bytes
from misdeal_oracles.names import BB_ANTE
from misdeal_oracles.variants import GAMES
from misdeal_strategies import Case
from misdeal_strategies.plain_cards import actor_cards, plain_board

# Were these counted, a short all-in would pass for plainer than a full one.
_USUAL = {"full raise", "full all-in"}
_PLAIN_CARDS = tuple(
    "".join(cards) for game in GAMES.values() for cards in (actor_cards(game), plain_board(game)[:3])
)


class Size(NamedTuple):
    """Smaller is fewer oddities, players, entries and traits, then plainer values, then earlier as text."""

    oddities: int
    players: int
    entries: int
    traits: int
    awkwardness: int
    text: tuple[int, bytes]


def size_of(case: Case) -> Size:
    """The size of any request, however malformed."""
    hand = _part(case.request, "hand")
    players, entries = _items(_part(hand, "players")), _items(_part(_part(hand, "actions"), "entries"))
    traits, text = traits_of(case), to_bytes(case.request)
    oddities = len(traits & ODDITIES) + ("short_blind" in traits)
    awkwardness = sum(_awkwardnesses(hand, [*players, *entries]))
    return Size(oddities, len(players), len(entries), len(traits - _USUAL), awkwardness, (len(text), text))


def _part(value: Any, key: str) -> Any:
    return value.get(key) if isinstance(value, dict) else None


def _items(value: Any) -> list[Any]:
    return value if isinstance(value, list) else []


def _awkwardnesses(hand: Any, items: list[Any]) -> Iterator[int]:
    """Scores for what is hard to read. The big blind counts most, as every number is read against it."""
    stated = _part(hand, "big_blind")
    big_blind = stated if type(stated) is int and stated > 1 else BIG_BLINDS[0]
    yield 1000 * (BIG_BLINDS.index(big_blind) if big_blind in BIG_BLINDS else len(BIG_BLINDS) + big_blind)
    values = [_part(item, key) for item in items for key in ("stack", "amount", "hole_cards", "action")]
    chips = [
        abs(int(value))
        for value in (*values, _part(hand, "ante"), _part(hand, BB_ANTE))
        if type(value) in (int, float)
    ]
    yield from (10 * _digits_to_keep(number, big_blind) for number in set(chips))
    # Ten big blinds is the plainest stack: any other suggests that its size matters.
    yield sum(number != 10 * big_blind for number in chips)
    # An all-in that says so is easier to follow than a raise that happens to be one.
    yield sum((value in ("bet", "raise")) - (value in _PLAIN_CARDS) for value in values)


def _digits_to_keep(number: int, big_blind: int) -> int:
    """How hard a number is to keep in one's head. It is harder if it is no multiple of the small blind."""
    digits = len(str(number).rstrip("0"))
    size = len(str(number // (11 * big_blind))) + (number >= 11 * big_blind)
    return 2 * digits + size + (2 if number % max(1, big_blind // 2) else 0)
