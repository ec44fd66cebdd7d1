import copy

from hypothesis import given
from hypothesis import strategies as st

from misdeal_oracles import judge
from misdeal_oracles.cards import SUITS
from misdeal_oracles.entries import WORDS
from misdeal_strategies import decisions, finished_hands

legal_cases = decisions() | finished_hands()


def chips_at_the_table(case):
    return sum(player["stack"] for player in case.request["hand"]["players"])


@given(decisions())
def test_chips_are_conserved_during_a_hand(case):
    verdict = judge(case.op, case.request).verdict()
    assert sum(verdict["stacks"].values()) + verdict["pot"] == chips_at_the_table(case)
    assert sum(pot["amount"] for pot in verdict["pots"]) + sum(verdict["bets"].values()) == verdict["pot"]


@given(finished_hands())
def test_chips_are_conserved_by_the_payout(case):
    verdict = judge(case.op, case.request).verdict()
    assert sum(verdict["stacks"].values()) == chips_at_the_table(case)
    assert set(verdict["knockouts"]) == {seat for seat, stack in verdict["stacks"].items() if stack == 0}


@given(legal_cases, st.integers(1, 8))
def test_rotating_the_seats_changes_nothing(case, turn):
    def moved(seat):
        return (int(seat) + turn) % 9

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


@given(finished_hands(), st.permutations(SUITS))
def test_renaming_the_suits_changes_nothing(case, suits):
    request, renaming = copy.deepcopy(case.request), str.maketrans(SUITS, "".join(suits))
    for player in request["hand"]["players"]:
        if "hole_cards" in player:
            player["hole_cards"] = player["hole_cards"].translate(renaming)
    for entry in request["hand"]["actions"]["entries"]:
        if entry["action"] not in WORDS:
            entry["action"] = entry["action"].translate(renaming)
    assert judge("settle", request).verdict() == judge("settle", case.request).verdict()


@given(decisions(), st.integers(2, 1000))
def test_scaling_the_chips_scales_the_betting(case, factor):
    request = copy.deepcopy(case.request)
    fields = request["hand"]
    for place in (fields, *fields["players"], *fields["actions"]["entries"]):
        for key in place.keys() & {"big_blind", "small_blind", "ante", "stack", "amount"}:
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


@given(decisions())
def test_every_offer_is_accepted_and_a_chip_under_the_minimum_is_not(case):
    verdict = judge("decide", case.request).verdict()
    for offer in verdict["offers"]:
        assert objection_to(case, offer) is None
        if offer["action"] in ("bet", "raise"):
            assert offer["amount"] == verdict["min_raise_to"]
            assert objection_to(case, {**offer, "amount": offer["amount"] - 1}) == "below_minimum"
