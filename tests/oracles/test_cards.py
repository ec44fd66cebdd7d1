import random
from collections import Counter
from itertools import combinations, combinations_with_replacement, pairwise

import pokerkit

from misdeal_oracles.cards import DECK, RANKS, SUITS, strength


def of(text):
    return strength(tuple(text.split()))


def test_hands_rank_from_the_royal_flush_down():
    ladder = [
        "Ah Kh Qh Jh Th 2c 2d",
        "6h 5h 4h 3h 2h Ah 7c",
        "5h 4h 3h 2h Ah 6c 7c",
        "2c 2d 2h 2s Ac Kc Kd",
        "2c 2d 2h 2s Kc Kd Kh",
        "9c 9d 9h 8c 8d 8h Ac",
        "9c 9d 9h 7c 7d 2h 2c",
        "Ah Jh 9h 7h 4h 2h Ad",
        "Ah Jh 9h 7h 3h 8c Td",
        "Ac Kd Qh Js Tc 9d 8h",
        "6c 5d 4h 3s 2c Ad Ah",
        "5d 4h 3s 2c Ad Ah Ac",
        "Ac Ad Ah Ks Qc 2d 3h",
        "Ac Ad Kh Ks Qc Qd 2h",
        "Ac Ad Kh Ks 3c 3d Jh",
        "Ac Ad Kh Qs 9c 3d 2h",
        "Qc Kd Ah 2s 3c 8d 9h",
    ]
    assert all(of(better) > of(worse) for better, worse in pairwise(ladder))


def test_only_five_cards_play():
    assert of("Ac Ad Kh Qs 9c 8d 2h") == of("Ah As Kd Qc 9d 4c 3h")


def test_there_are_7462_different_hands_in_the_known_numbers():
    mixed = (
        tuple(rank + SUITS[place % 4] for place, rank in enumerate(ranks))
        for ranks in combinations_with_replacement(RANKS, 5)
        if len(set(ranks)) > 1
    )
    suited = (tuple(rank + "h" for rank in ranks) for ranks in combinations(RANKS, 5))
    categories = Counter(each[0] for each in {*map(strength, mixed), *map(strength, suited)})
    assert [categories[category] for category in range(9)] == [1277, 2860, 858, 858, 10, 1277, 156, 156, 10]


def test_seven_cards_rank_as_pokerkit_ranks_them():
    chance = random.Random(1)
    hands = [
        tuple(chance.sample(deck, 7)) for deck in (DECK, DECK[:20] + DECK[-4:], DECK[::2]) for _ in range(100)
    ]
    ranked = [(strength(cards), pokerkit.StandardHighHand.from_game("".join(cards))) for cards in hands]
    for (ours, theirs), (next_ours, next_theirs) in pairwise(sorted(ranked, key=lambda pair: pair[0])):
        assert theirs == next_theirs if ours == next_ours else theirs < next_theirs
