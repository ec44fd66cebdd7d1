"""Kinds of request that real parsers get wrong and a random mix seldom holds."""

import copy
import random
from collections import Counter
from itertools import islice, product

import pytest

import zoo
from harness.explaining.hands import places_in
from misdeal.runner.generating import Generated
from misdeal_oracles import Rules
from misdeal_oracles.cards import CATEGORIES, strength
from misdeal_oracles.comparing import differences
from misdeal_strategies.facts import deepest_opponent
from misdeal_strategies.hands import first_spot, ruled
from misdeal_strategies.limits import Limits
from misdeal_strategies.lines import lines_of
from misdeal_strategies.marks import marks_of
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import plain_table, plainest_table
from misdeal_strategies.stream import Mix, Stream, cells_of
from misdeal_strategies.writing import Draft
from misdeal_strategies.wrong_moves import illegal_neighbours


@pytest.fixture(scope="module")
def sent():
    run = Generated(seed=7, mix=Mix(), cases=2000)
    return [case for number in range(8) for case, _ in run.batch(number)]


def hands(sent):
    requests = (case.request for case in sent if isinstance(case.request, dict))
    return [request["hand"] for request in requests if isinstance(request.get("hand"), dict)]


def test_a_street_has_more_than_twelve_raises(sent):
    legal = (case.ruling.hand for case in sent if case.ruling.status == "ok")
    wars = (Counter(move.street for move in hand.moves if move.kind == "raise") for hand in legal)
    assert max(max(war.values(), default=0) for war in wars) > 12


def test_a_decision_is_asked_for_when_all_but_one_have_folded(sent):
    asked = (case for case in sent if case.op == "decide" and case.ruling.reason == "nobody_to_act")
    assert any(len(case.ruling.hand.live) == 1 for case in asked)


def test_a_raise_goes_below_the_current_bet_with_chips_behind():
    drawn = islice(Stream("low", Mix(without=frozenset({"format", "open"}))), 20_000)
    low = (case for case, _ in drawn if case.ruling.reason == "not_above_bet")
    raises = ((each.hand, request["hand"]["actions"]["entries"][each.entry]) for _, request, each in low)
    assert any(entry["amount"] < min(hand.current_bet, hand.all_in) for hand, entry in raises)


def test_the_forced_bets_put_everyone_all_in_for_more_than_one_pot():
    drawn = islice(Stream("forced", Mix(without=frozenset({"illegal", "open"}))), 20_000)
    settled = (case.ruling for case, _ in drawn if case.op == "settle")
    unplayed = (each for each in settled if not each.hand.moves and not any(each.hand.stacks.values()))
    assert any(each.hand.table.has_antes and len(each.settlement.pots) > 1 for each in unplayed)


def test_each_category_meets_the_next_with_and_without_the_board_playing(sent):
    met = set()
    for case in (case for case in sent if case.op == "settle" and case.ruling.status == "ok"):
        best, second, *_ = [*sorted(set(case.ruling.settlement.strengths.values()), reverse=True), None, None]
        if second:
            met.add((second[0], best[0], second == strength(case.ruling.hand.board)))
    lower = range(len(CATEGORIES) - 1)
    assert {(each, each + 1, False) for each in lower} <= met
    # A board of two pair allows no mere trips, a flush no full house, and quads no straight flush.
    assert {(each, each + 1, True) for each in lower if each not in (2, 5, 7)} | {(8, 8, True)} <= met


def test_each_bound_is_overstepped(sent):
    players = [
        each for hand in hands(sent) if isinstance(hand.get("players"), list) for each in hand["players"]
    ]
    assert any(isinstance(each, dict) and each.get("seat_no") == -1 for each in players)
    assert any(hand.get("ante") == -1 for hand in hands(sent))
    assert any(not isinstance(case.request, dict) for case in sent)


NUMBERS = (
    "big_blind",
    "ante",
    "dealer_seat",
    "sb_seat",
    "bb_seat",
    "straddle_seat",
    "seat_no",
    "stack",
    "amount",
)


def test_each_number_is_broken_in_each_way(sent):
    broken = {(case.ruling.reason, case.ruling.path.rpartition(".")[2]) for case in sent}
    wanted = {*product(("not_a_number", "fractional_number", "number_too_small", "missing_field"), NUMBERS)}
    assert wanted - broken == {("missing_field", "ante"), ("missing_field", "straddle_seat")}


@pytest.mark.parametrize(
    "mend",
    [
        lambda hand: {"players": hand["players"][:10]},
        lambda hand: {"sb_seat": hand["dealer_seat"]} if len(hand["players"]) == 2 else {},
        lambda hand: {"bb_seat": sum(each["seat_no"] for each in hand["players"]) - hand["sb_seat"]},
    ],
    ids=["any number of players", "heads-up sb_seat", "heads-up bb_seat"],
)
def test_a_parser_that_never_checks_a_field_accepts_some_illegal_request(sent, mend):
    parser = zoo.parser(rules={"oversize": "accept"})
    wrong = ("player_count", "wrong_small_blind", "wrong_big_blind")
    asked = ((op, request["hand"]) for op, request, ruling in sent if ruling.reason in wrong)
    assert any(parser(op, {"hand": hand | mend(hand)})["status"] == "ok" for op, hand in asked)


def test_the_big_blind_may_be_above_all_the_chips(sent):
    tables = (case.ruling.hand.table for case in sent if case.ruling.status == "ok" and case.op == "decide")
    assert any(sum(table.stacks.values()) < table.big_blind for table in tables)


def test_every_decision_and_its_branches_are_ruled_as_an_independent_parser_does():
    parser, late = zoo.parser(), Generated(seed=7, mix=Mix(), cases=None, thrifty=False)
    for op, request, ruling in (case for number in (20, 21) for case, _ in late.batch(number)):
        assert differences(ruling, parser(op, request)) == []


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        ("nlhe", "short_blind_overdraws"),
        ("nlhe", "short_call_overdraws"),
        ("nlhe", "blinds_posted_before_antes"),
        ("plo6", "plo6_duplicate_sixth_card_accepted"),
    ],
)
def test_the_first_batches_show_a_quiet_fault_from_accept_or_refuse_alone(game, fault):
    parser = zoo.parser([fault], status_only=True)
    run = Generated(7, Mix(games=(game,), without=frozenset({"settle"}), fields=frozenset()), cases=500)
    first = (case for number in range(2) for case, _ in run.batch(number))
    assert any(differences(ruling, parser(op, request)) for op, request, ruling in first)


def test_a_saved_case_that_is_broken_twice_can_still_be_ranked_for_a_capped_run():
    chance = random.Random(1)
    for case, _ in islice(Stream("twice", Mix(games=("nlhe", "plo4"), wrong_forms=6)), 1500):
        request = copy.deepcopy(case.request)
        if places := list(places_in(request)):
            holder, key = chance.choice(places)
            holder[key] = chance.choice([None, 7, "x", [], {}, 1.5, True])
        broken = ruled(Draft(case.op, request), case.ruling.rules)
        assert marks_of(broken, cells_of(broken), ())


def test_an_all_in_is_written_as_the_effective_stack():
    drawn = islice(Stream("effective", Mix(without=frozenset({"format", "open"}))), 10_000)
    wrong = ((request, each) for (_, request, each), _ in drawn if each.reason == "wrong_allin_amount")
    amounts = (
        (request["hand"]["actions"]["entries"][each.entry]["amount"], each.hand) for request, each in wrong
    )
    assert any(amount == deepest_opponent(hand) < hand.all_in - 1 for amount, hand in amounts)


def test_hands_are_check_raised_on_one_street_after_another(sent):
    lines = (lines_of(case.ruling.hand) for case in sent if case.ruling.status == "ok")
    assert any(
        sum(not line.isdisjoint(["check-raise", "raise-raise"]) for line in each) > 2 for each in lines
    )


def test_some_undersized_raise_is_a_round_amount():
    """Blinds of 50 and 100, so the minimum is 200."""
    spot = first_spot(plain_table(3, 100, 10_000), Rules())
    small = [
        after.entries[-1]["amount"] for name, after in illegal_neighbours(spot) if name == "below_minimum"
    ]
    assert small == [199, 101, 150]


@pytest.mark.parametrize("antes", [(2, 8), (1, 3), (10,)])
def test_the_plainest_bomb_pot_has_an_ante_that_is_served(antes):
    table = plainest_table(Scope(games=("bomb",), limits=Limits(antes_bb=antes)))
    assert table.ante / table.big_blind in antes
