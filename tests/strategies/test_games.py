"""Generating the other games. The zoo's parser, which shares no code with the reference, is the witness."""

from functools import cache
from itertools import islice

import pytest
from hypothesis import Phase, find, given, settings
from hypothesis.errors import InvalidArgument

import zoo
from misdeal_oracles import Rules, judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.second_opinion import second_opinion
from misdeal_oracles.variants import GAMES
from misdeal_strategies import cases, decisions
from misdeal_strategies.hands import ruled
from misdeal_strategies.limits import Limits
from misdeal_strategies.stream import Mix, Stream
from misdeal_strategies.writing import Draft

OTHER_VALUES = {
    "bb_ante_order": "ante_first",
    "bomb_min_bet": "ante",
    "pot_limit_antes": "left_out",
    "short_deck_trips": "above_straight",
    "dead_button": "accept",
    "dead_small_blind": "accept",
}


def drawn(count, **mix):
    return [case for case, _ in islice(Stream("games", Mix(**mix)), count)]


@cache
def cases_of(name):
    return drawn(250, options=(name,)) if name == "bb_ante" else drawn(250, games=(name,))


def assert_sound(some, rules):
    parser = zoo.parser(rules=rules.changes())
    for op, request, ruling in some:
        assert ruled(Draft(op, request), rules).ruling.verdict() == ruling.verdict() or ruling.reason, request
        assert differences(ruling, parser(op, request)) == [], request


@pytest.mark.parametrize("name", ["bomb", "aof", "plo4", "shortdeck", "bb_ante"])
def test_the_witness_agrees_in_each_game(name):
    assert_sound(cases_of(name), Rules())


@pytest.mark.parametrize("every_decision", [False, True])
def test_the_witness_agrees_under_the_other_house_rules(every_decision):
    rules = Rules(**OTHER_VALUES)
    mix = {"games": tuple(GAMES), "options": ("bb_ante",), "every_decision": every_decision}
    assert_sound(drawn(250, rules=rules, **mix), rules)


@pytest.mark.parametrize("name", ["bomb", "aof", "plo4", "shortdeck", "bb_ante"])
def test_pokerkit_disputes_nothing(name):
    outcomes = [second_opinion(case.op, case.request).outcome for case in cases_of(name)[:30]]
    assert ("disputes" in outcomes, outcomes.count("agrees") > 5) == (False, True)


def test_a_move_over_the_pot_limit_is_wrong_in_that_way_only():
    lenient = zoo.parser(["plo_no_pot_limit"])
    over = [case for case in cases_of("plo4") if case.ruling.reason == "over_pot_limit"]
    assert len(over) > 3
    assert {lenient(case.op, case.request)["status"] for case in over} == {"ok"}


def test_other_wrong_moves_keep_within_the_pot_limit():
    drawn = (case for case, _ in islice(Stream("games", Mix(games=("plo4",), wrong_moves=5)), 20_000))
    wrong = list(islice((case for case in drawn if case.ruling.reason in ("not_reopened", "over_stack")), 10))
    assert wrong
    for _, request, ruling in wrong:
        assert request["hand"]["actions"]["entries"][ruling.entry]["amount"] <= ruling.hand.limit


def test_holdem_is_sent_nothing_of_another_game():
    hands = [case.request.get("hand") for case in drawn(400) if isinstance(case.request, dict)]
    for fields in (each for each in hands if isinstance(each, dict)):
        assert (fields.get("game_mode_code", "normal"), fields.keys() & {"game_type", "bb_ante"}) == (
            "normal",
            set(),
        )


def test_limits_that_leave_no_room_for_a_straddle_get_none():
    some = drawn(300, limits=Limits(stack_bb=(0, 3), ante_bb=(2, 2)), without=frozenset({"open"}))
    assert {judge(case.op, case.request).status for case in some} == {"ok", "illegal"}


@settings(max_examples=50)
@given(cases(game=list(GAMES), with_="bb_ante"))
def test_the_strategies_give_the_references_ruling(case):
    assert judge(case.op, case.request).verdict() == case.ruling.verdict()


def test_a_strategy_is_held_to_a_games_situation():
    case = find(
        decisions(game="plo4", situation="stack well over the pot limit"),
        lambda _: True,
        settings=settings(phases=[Phase.generate]),
    )
    verdict = case.ruling.verdict()
    actor = str(verdict["actor"])
    assert verdict["stacks"][actor] + verdict["bets"][actor] > verdict["max_raise_to"] + 1


@pytest.mark.parametrize(
    ("arguments", "message"),
    [({"game": "plo"}, "did you mean plo"), ({"game": "plo6", "players": 9}, "no number of players")],
)
def test_a_game_that_cannot_be_is_refused(arguments, message):
    with pytest.raises(InvalidArgument, match=message):
        decisions(**arguments)
