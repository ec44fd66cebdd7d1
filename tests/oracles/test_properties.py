"""What must hold for every legal hand, tried on hands of every game."""

import copy
from functools import cache, partial
from itertools import cycle, islice, permutations
from random import Random

from misdeal_oracles import judge
from misdeal_oracles.cards import SUITS
from misdeal_oracles.entries import WORDS
from misdeal_oracles.names import OMAHA
from misdeal_oracles.variants import GAMES
from misdeal_strategies.stream import Mix, Stream


@cache
def legal(game):
    mix = Mix(games=(game,), options=("bb_ante",), without=frozenset({"illegal", "open"}))
    return [case for case, _ in islice(Stream("properties", mix), 200 if game == "nlhe" else 50)]


def asking(*ops, games=GAMES):
    cases = [case for game in games for case in legal(game) if case.op in ops]
    assert cases
    return cases


def chips_at_the_table(case):
    return sum(player["stack"] for player in case.request["hand"]["players"])


def test_chips_are_conserved_during_a_hand():
    for case in asking("decide"):
        verdict = judge(case.op, case.request).verdict()
        assert sum(verdict["stacks"].values()) + verdict["pot"] == chips_at_the_table(case)
        assert sum(pot["amount"] for pot in verdict["pots"]) + sum(verdict["bets"].values()) == verdict["pot"]


def test_chips_are_conserved_by_the_payout():
    for case in asking("settle"):
        verdict = judge(case.op, case.request).verdict()
        assert sum(verdict["stacks"].values()) == chips_at_the_table(case)
        assert set(verdict["knockouts"]) == {seat for seat, stack in verdict["stacks"].items() if stack == 0}


def turned(turn, seat):
    return (int(seat) + turn) % 9


def test_rotating_the_seats_changes_nothing():
    for case, turn in zip(asking("decide", "settle"), cycle(range(1, 9))):
        moved = partial(turned, turn)
        request = copy.deepcopy(case.request)
        fields = request["hand"]
        for place in (fields, *fields["players"], *fields["actions"]["entries"]):
            for key in ("dealer_seat", "sb_seat", "bb_seat", "straddle_seat", "seat_no"):
                if place.get(key, -1) != -1:
                    place[key] = moved(place[key])
        expected = judge(case.op, case.request).verdict()
        for name in expected.keys() & {"stacks", "bets", "knockouts"}:
            expected[name] = {
                str(moved(seat)): sorted(map(moved, value)) if name == "knockouts" else value
                for seat, value in expected[name].items()
            }
        expected["pots"] = [{**pot, "seats": sorted(map(moved, pot["seats"]))} for pot in expected["pots"]]
        if "actor" in expected:
            expected["actor"] = moved(expected["actor"])
        assert judge(case.op, request).verdict() == expected


def test_renaming_the_suits_changes_nothing():
    for case, suits in zip(asking("settle"), cycle(permutations(SUITS))):
        request, renaming = copy.deepcopy(case.request), str.maketrans(SUITS, "".join(suits))
        for player in request["hand"]["players"]:
            if "hole_cards" in player:
                player["hole_cards"] = player["hole_cards"].translate(renaming)
        for entry in request["hand"]["actions"]["entries"]:
            if entry["action"] not in WORDS:
                entry["action"] = entry["action"].translate(renaming)
        assert judge("settle", request).verdict() == judge("settle", case.request).verdict()


def test_scaling_the_chips_scales_the_betting():
    for case, factor in zip(asking("decide"), cycle((2, 3, 7, 1000))):
        request = copy.deepcopy(case.request)
        fields = request["hand"]
        for place in (fields, *fields["players"], *fields["actions"]["entries"]):
            for key in place.keys() & {"big_blind", "small_blind", "ante", "bb_ante", "stack", "amount"}:
                place[key] *= factor
        before, after = judge("decide", case.request).verdict(), judge("decide", request).verdict()
        assert (after["street"], after["actor"]) == (before["street"], before["actor"])
        for name in ("to_call", "min_raise_to", "max_raise_to", "pot"):
            assert after[name] == (before[name] and before[name] * factor)


def objection_to(case, entry):
    """What the reference holds against `entry` itself, whoever's cards would have to be shown after it."""
    request = copy.deepcopy(case.request)
    request["hand"]["actions"]["entries"].append(entry)
    ruling = judge("decide", request)
    return None if ruling.entry is None else ruling.reason


def test_every_offer_is_accepted_and_a_chip_beyond_its_limit_is_not():
    for case in asking("decide"):
        verdict = judge("decide", case.request).verdict()
        for offer in verdict["offers"]:
            assert objection_to(case, offer) is None
            if offer["action"] in ("bet", "raise"):
                assert offer["amount"] in (verdict["min_raise_to"], verdict["max_raise_to"])
                step, reason = (
                    (-1, "below_minimum")
                    if offer["amount"] == verdict["min_raise_to"]
                    else (1, "over_pot_limit")
                )
                assert objection_to(case, {**offer, "amount": offer["amount"] + step}) == reason


def test_the_order_of_omaha_cards_changes_nothing():
    random = Random(1)
    for case in asking("settle", games=OMAHA):
        request = copy.deepcopy(case.request)
        for player in (each for each in request["hand"]["players"] if "hole_cards" in each):
            cards = [player["hole_cards"][at : at + 2] for at in range(0, len(player["hole_cards"]), 2)]
            player["hole_cards"] = "".join(random.sample(cards, len(cards)))
        assert judge("settle", request).verdict() == judge("settle", case.request).verdict()


def test_a_raise_to_the_limit_with_full_blinds_is_a_raise_of_the_whole_pot():
    for case in asking("decide", games=OMAHA):
        verdict, hand = judge("decide", case.request).verdict(), case.ruling.hand
        if verdict["max_raise_to"] not in (None, hand.all_in) and (hand.street or not hand.unposted_blinds):
            assert verdict["max_raise_to"] - hand.current_bet == verdict["pot"] + verdict["to_call"]
