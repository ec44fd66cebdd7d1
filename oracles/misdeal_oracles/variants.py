"""What sets one poker game apart from another. Everything else asks the table's variant."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, islice
from reprlib import repr as brief

from misdeal_oracles.cards import (
    CATEGORIES,
    DECK,
    FLUSH,
    FULL_HOUSE,
    SHORT_DECK,
    STRAIGHT,
    TRIPS,
    Strength,
    strength,
)
from misdeal_oracles.fields import JsonObject, optional
from misdeal_oracles.objections import Matters, Unsupported
from misdeal_oracles.rules import Rules

Cards = tuple[str, ...]

_USUAL_ORDER = tuple(range(len(CATEGORIES)))


@dataclass(frozen=True, eq=False, repr=False)
class Variant:
    """No-limit hold'em. Another game overrides what it does differently."""

    name: str = "nlhe"
    title: str = "no-limit hold'em"
    named_by: str = ""
    """The field of a request that holds `name`."""
    deck: Cards = DECK
    hole_cards: int = 2
    has_blinds: bool = True
    """Without them there is no betting before the flop."""
    allows_button_blind: bool = False
    all_in_only: bool = False
    is_pot_limit: bool = False

    def __repr__(self) -> str:
        return f"<{self.name}>"

    def __reduce__(self) -> tuple[Callable[[str], Variant], tuple[str]]:
        """There is one of each, also after a copy or in a worker."""
        return _named, (self.name,)

    @property
    def most_players(self) -> int:
        """Ten, or as many as the deck can serve beside the board."""
        return min(10, (len(self.deck) - 5) // self.hole_cards)

    # The showdown

    def selections(self, hole_cards: Cards, board: Cards) -> Iterable[Cards]:
        """The sets of cards from which a player may make a hand. In hold'em any five play."""
        return (hole_cards + board,)

    def made_hand(self, cards: Cards) -> Strength:
        return strength(cards)

    def order(self, rules: Rules) -> tuple[int, ...]:
        """The categories, from the worst to the best."""
        return _USUAL_ORDER

    def ranked(self, made: Strength, rules: Rules) -> Strength:
        """A made hand with its category's place in this game's order, so that the greater wins."""
        order = self.order(rules)
        return made if order is _USUAL_ORDER else (order.index(made[0]), *made[1:])

    def as_made(self, ranked: Strength, rules: Rules) -> Strength:
        return (self.order(rules)[ranked[0]], *ranked[1:])

    def strength(self, hole_cards: Cards, board: Cards, rules: Rules) -> Strength:
        return max(self.ranked(self.made_hand(cards), rules) for cards in self.selections(hole_cards, board))

    # Dealing

    def spare_cards(self, taken: Collection[str]) -> Iterator[str]:
        return (card for card in self.deck if card not in taken)

    def holding(self, cards: Iterator[str]) -> Cards:
        """One player's hole cards, off the top of `cards`."""
        return tuple(islice(cards, self.hole_cards))


class Omaha(Variant):
    def selections(self, hole_cards: Cards, board: Cards) -> Iterable[Cards]:
        """Exactly two from the hand and three from the board."""
        return [two + three for two in combinations(hole_cards, 2) for three in combinations(board, 3)]


class ShortDeck(Variant):
    def selections(self, hole_cards: Cards, board: Cards) -> Iterable[Cards]:
        # Seven cards can hold both a straight and trips, and which of them is better depends on the house.
        return combinations(hole_cards + board, 5)

    def made_hand(self, cards: Cards) -> Strength:
        """The ace also plays below the six."""
        return strength(cards, low_ace=5)

    def order(self, rules: Rules) -> tuple[int, ...]:
        """A flush beats a full house."""
        middle = (TRIPS, STRAIGHT) if rules.short_deck_trips == "below_straight" else (STRAIGHT, TRIPS)
        return (*_USUAL_ORDER[:TRIPS], *middle, FULL_HOUSE, FLUSH, *_USUAL_ORDER[FULL_HOUSE + 1 :])


HOLDEM = Variant()
_TYPE, _MODE = "game_type", "game_mode_code"
GAMES: Mapping[str, Variant] = {
    variant.name: variant
    for variant in (
        HOLDEM,
        Variant("bomb", "a bomb pot", _MODE, has_blinds=False),
        Variant("aof", "all-in-or-fold", _MODE, all_in_only=True),
        Omaha("plo4", "pot-limit Omaha", _TYPE, hole_cards=4, is_pot_limit=True),
        Omaha("plo5", "five-card pot-limit Omaha", _TYPE, hole_cards=5, is_pot_limit=True),
        Omaha("plo6", "six-card pot-limit Omaha", _TYPE, hole_cards=6, is_pot_limit=True),
        ShortDeck("shortdeck", "short deck", _TYPE, deck=SHORT_DECK, allows_button_blind=True),
    )
}

HOLDEM_TYPES = ("nlhe", "normal", "No-Limit Hold'em")
USUAL_MODES = ("normal", "spin", "squid")
SIZINGS = ("pot_sizings", "big_blind_sizings")


def _named(name: str) -> Variant:
    return GAMES[name]


def read_variant(hand: JsonObject, matters: Matters) -> Variant:
    """The game that a request names. Raises `Unsupported` for any that is not one of `GAMES`."""
    variant = HOLDEM
    for key, usual in ((_TYPE, HOLDEM_TYPES), (_MODE, USUAL_MODES)):
        if key in hand and (name := optional(hand, key, usual[0], "hand", matters)) not in usual:
            named = GAMES.get(name) if isinstance(name, str) else None
            if named is None or named.named_by != key:
                raise _other_game(key, f"{key} {brief(name)}")
            if variant is not HOLDEM:
                raise _other_game(key, f"{named.title} of {variant.title}")
            variant = named
    code = optional(hand, "game_type_code", HOLDEM.name, "hand", matters)
    if code not in HOLDEM_TYPES and code != hand.get(_TYPE):
        raise _other_game("game_type_code", f"game_type_code {brief(code)}")
    if isinstance(actions := hand.get("actions"), dict):
        for key in SIZINGS:
            if actions.get(key):
                raise _other_game(f"actions.{key}", f"{key}, which changes the unit of the amounts,")
    return variant


def _other_game(key: str, what: str) -> Unsupported:
    return Unsupported("other_game", f"{what} is out of scope", f"hand.{key}")
