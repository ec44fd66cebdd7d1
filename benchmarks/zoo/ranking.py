"""The strength of the best five cards out of seven."""

from collections import Counter
from collections.abc import Iterable

from zoo.values import RANKS

HIGH_CARD, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)
RANK_VALUES = {rank: value for value, rank in enumerate(RANKS, start=2)}
ACE = RANK_VALUES["A"]


def strength(cards: list[str], faults: frozenset[str]) -> tuple[int, ...]:
    """A key that sorts better hands higher: the category, then the ranks that break ties."""
    category, made, kickers = _classify(cards, faults)
    if "straight_beats_flush" in faults:
        category = {STRAIGHT: FLUSH, FLUSH: STRAIGHT}.get(category, category)
    if "kickers_ignored" in faults:
        kickers = []
    if "sixth_card_plays" in faults and category == PAIR:
        kickers = sorted({RANK_VALUES[card[0]] for card in cards} - set(made), reverse=True)[:4]
    return (category, *made, *kickers)


def _classify(cards: list[str], faults: frozenset[str]) -> tuple[int, list[int], list[int]]:
    counts = Counter(RANK_VALUES[card[0]] for card in cards)
    ranks = sorted(counts, reverse=True)
    quads, trips, pairs = ([rank for rank in ranks if counts[rank] == size] for size in (4, 3, 2))
    suit = Counter(card[1] for card in cards).most_common(1)[0][0]
    suited = sorted((RANK_VALUES[card[0]] for card in cards if card[1] == suit), reverse=True)

    def kickers(made: list[int], count: int) -> list[int]:
        return [rank for rank in ranks if rank not in made][:count]

    if len(suited) >= 5:
        run = ranks if "straight_and_flush_combined" in faults else suited
        if top := _straight_top(run, faults):
            return STRAIGHT_FLUSH, [top], []
    if quads:
        return QUADS, quads[:1], kickers(quads[:1], 1)
    fillers = pairs if "two_trips_no_full_house" in faults else trips[1:] + pairs
    if trips and fillers:
        return FULL_HOUSE, [trips[0], max(fillers)], []
    if len(suited) >= 5:
        return FLUSH, suited[: 1 if "flush_ranked_by_top_card" in faults else 5], []
    if top := _straight_top(ranks, faults):
        return STRAIGHT, [top], []
    if trips:
        return TRIPS, trips[:1], kickers(trips[:1], 2)
    if len(pairs) >= 2:
        return TWO_PAIR, pairs[:2], kickers(pairs if "third_pair_cannot_kick" in faults else pairs[:2], 1)
    if pairs:
        return PAIR, pairs, kickers(pairs, 3)
    return HIGH_CARD, ranks[:1], ranks[1:5]


def _straight_top(ranks: Iterable[int], faults: frozenset[str]) -> int | None:
    present = set(ranks)
    if ACE in present and "wheel_missed" not in faults:
        present.add(1)
    for top in range(ACE, 4, -1):
        if present.issuperset(range(top - 4, top + 1)):
            return ACE if top == 5 and "wheel_ranked_ace_high" in faults else top
    return None
