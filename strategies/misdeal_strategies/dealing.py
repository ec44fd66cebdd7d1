"""Drawing cards so that showdowns are close: ties, kickers, and hands that are easy to misrank."""

from collections.abc import Sequence

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import DECK
from misdeal_oracles.variants import HOLDEM, Variant
from misdeal_strategies.choices import Choices, shuffled, weighted
from misdeal_strategies.duels import duels_of

_INDEX = {card: index for index, card in enumerate(DECK)}
_TEXTURES = weighted(
    {"any": 4, "paired": 5, "connected": 4, "suited": 2, "suited run": 2, "plays": 2, "duel": 12}
)
_HOLDINGS = weighted(
    {"any": 1, "twins": 5, "near": 2, "suited": 1, "kickers": 2, "pocket pair": 2, "each its own": 4}
)


class Deck:
    """Cards are asked for by rank (0 is a two; 13 wraps round) and suit. A taken one yields its neighbour."""

    def __init__(self, taken: Sequence[str] = (), variant: Variant = HOLDEM) -> None:
        self._taken, self._cards = set(taken), variant.deck

    def take(self, rank: int, suit: int) -> str:
        ranks = len(self._cards) // 4
        for step in range(4 * ranks):
            # Counted down from the ace, so that a short deck wraps round to its six.
            card = self._cards[(rank - 13 + step // 4) % ranks * 4 + (suit + step) % 4]
            if card not in self._taken:
                self._taken.add(card)
                return card
        raise AssertionError("no hand uses the whole deck")

    def any(self, choices: Choices) -> str:
        return self.take(*divmod(choices.between(52 - len(self._cards), 51), 4))

    def filled(self, choices: Choices, cards: tuple[str, ...], count: int) -> tuple[str, ...]:
        """The cards with others added, to make `count`. Those that matter may lie anywhere among them."""
        if count == 2:
            return cards
        return tuple(shuffled(choices, [*cards, *(self.any(choices) for _ in range(count - len(cards)))]))


def draw_board(choices: Choices, variant: Variant = HOLDEM) -> tuple[str, ...]:
    deck, texture = Deck((), variant), choices.vary(_TEXTURES)
    if texture == "any":
        return tuple([deck.any(choices) for _ in range(5)])
    if texture == "duel":
        return choices.pick(choices.vary(duels_of(variant).boards))
    rank, suit = divmod(choices.between(0, 51), 4)
    if texture == "plays":
        # Broadway in mixed suits or a royal flush: nearly everyone ties.
        mixed = choices.between(0, 1)
        return tuple([deck.take(8 + step, suit + mixed * step) for step in range(5)])
    if texture == "paired":
        other = rank + choices.between(1, 12)
        ranks = choices.pick(([rank] * 2, *[[rank, rank, other, other]] * 2, [rank] * 3, [rank] * 4))
        cards = [deck.take(each, suit) for each in ranks]
        if len(cards) == 4 and choices.chance(0.6):
            # With a low fifth card, a hole card is the kicker.
            cards.append(deck.take(choices.between(0, 2), suit + 1))
    elif texture == "suited":
        cards = [deck.take(rank + 3 * step, suit) for step in range(choices.between(3, 5))]
    else:
        # Runs often start at or below the ace, to reach the wheel and the straights that do not exist.
        start = choices.pick((rank, rank, 12, 12, 0, 11, 10))
        steps = shuffled(choices, range(5))[: choices.between(3, 4)] if choices.chance(0.6) else [1, 2, 3, 4]
        cards = [deck.take(start + step, suit + step * (texture == "connected")) for step in steps]
    cards += [deck.any(choices) for _ in range(5 - len(cards))]
    turn = choices.between(0, 4)
    return tuple(cards[turn:] + cards[:turn])


def draw_hole_cards(choices: Choices, taken: tuple[str, ...], variant: Variant) -> tuple[str, ...]:
    if variant is not HOLDEM:
        deck = Deck(taken, variant)
        return tuple([deck.any(choices) for _ in range(variant.hole_cards)])
    first, second = divmod(choices.between(0, 52 * 52 - 1), 52)
    while DECK[first] in taken:
        first = (first + 1) % 52
    while DECK[second] in taken or second == first:
        second = (second + 1) % 52
    return DECK[first], DECK[second]


def draw_showdown(choices: Choices, hand: Hand) -> dict[int, tuple[str, ...]]:
    """Cards for everyone who reaches the showdown, and sometimes for others."""
    holders, variant = hand.live if len(hand.live) > 1 else (), hand.table.variant
    holdings = shuffled(choices, duels_of(variant).holdings.get(hand.board, ())) if holders else []
    deck = Deck([*hand.board, *(card for held in holdings for card in held)], variant)
    if holdings:
        holdings += [(deck.take(0, 0), deck.take(1 + place % 2, 1)) for place in range(len(holders) - 2)]
    elif holders:
        holdings = _draw_holdings(choices, deck, hand.board, len(holders), variant.hole_cards)
    holdings = [deck.filled(choices, cards, variant.hole_cards) for cards in holdings]
    if holders and choices.chance(0.5):
        # The shorter the stack, the better the hand: every side pot then has a winner of its own.
        holdings.sort(key=lambda cards: variant.strength(cards, hand.board, hand.rules), reverse=True)
        holders = tuple(sorted(holders, key=hand.contributions().__getitem__))
    cards = dict(zip(holders, holdings, strict=True))
    if choices.chance(0.35):
        others = [seat for seat in hand.table.seats if seat not in cards and choices.chance(0.7)]
        cards |= {seat: tuple([deck.any(choices) for _ in range(variant.hole_cards)]) for seat in others}
    return cards


def _draw_holdings(
    choices: Choices, deck: Deck, board: Sequence[str], count: int, size: int
) -> list[tuple[str, ...]]:
    ranks, suits = [_INDEX[card] // 4 for card in board], [_INDEX[card] % 4 for card in board]
    flush = max(suits, key=suits.count)

    def near() -> int:
        return choices.pick(ranks) + choices.pick((0, 0, 1, -1, 1, -1, 2, -2))

    def suit() -> int:
        return choices.between(0, 3)

    def holding(kind: str) -> tuple[str, ...]:
        if kind == "twins":
            first, second = choices.pick(shared)
            return deck.take(first, suit()), deck.take(second, suit())
        if kind == "kickers":
            return deck.take(shared[0][0], suit()), deck.any(choices)
        if kind == "near":
            return deck.take(near(), suit()), deck.take(near(), suit())
        if kind == "pocket pair":
            rank = choices.pick((near(), choices.between(0, 12)))
            return deck.take(rank, suit()), deck.take(rank, suit())
        if kind == "suited":
            return deck.take(near(), flush), deck.take(choices.between(0, 12), flush)
        return deck.any(choices), deck.any(choices)

    chosen = choices.vary(_HOLDINGS)
    shared = [(near(), choices.between(0, 12)) for _ in range(1 + count // 4)]
    mixed = ("near", "near", "pocket pair", "suited", "kickers")
    holdings = [holding(choices.pick(mixed) if chosen == "each its own" else chosen) for _ in range(count)]
    if chosen != "twins":
        return holdings
    # With more cards, hands tie only if those are alike too.
    more = [choices.between(0, 12) for _ in range(size - 2)]
    return [(*held, *(deck.take(rank, suit()) for rank in more)) for held in holdings]
