"""Naming and grouping where a second bug is in the way, on answers that are built by hand."""

from dataclasses import replace

import pytest

from harness.triage.answers import (
    acceptance,
    answered,
    case_of,
    group_for,
    mispaid,
    misread_by,
    namer_asking,
)
from misdeal.checking.traits import traits_bearing_on
from misdeal.model.judgement import Judgement
from misdeal.triage import Namer, Retests, Triage
from misdeal.triage.evidence import Evidence
from misdeal.triage.filing import Groups
from misdeal_oracles import Rules
from misdeal_oracles.misreadings import MISREADINGS, misread
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Mix
from misdeal_strategies.writing import Draft
from shorthand import DEEP, RUN_OUT, examiner_of, hand

SWAPPED, NO_OPTION = "heads_up_blinds_swapped", "big_blind_option_lost"
LOWERS, ASKS = "whole_stack_raise_lowers_bet", "last_player_is_always_asked"


def status_by(names):
    return lambda case: answered(case, {"status": misread_by(names, case).answer.status})


@pytest.mark.parametrize(("known", "is_belied"), [([], True), ([SWAPPED], False)])
def test_a_known_bug_may_have_moved_the_turn_before_a_refusal(known, is_belied):
    examine = status_by([SWAPPED, NO_OPTION])
    wrong = examine(case_of([DEEP] * 2, "call check 2c7d9h", 1))
    assert (
        namer_asking(examine).questioner.refuses_for_another_cause(NO_OPTION, wrong, frozenset(known))
        == is_belied
    )


def test_a_turn_that_is_accepted_as_the_misreading_has_it_shows_that_its_refusals_are_no_luck():
    namer = namer_asking(examine := status_by([SWAPPED]))
    refused = [examine(case_of([DEEP + n] * 2, "", 0)) for n in range(3)]
    for seen in (*refused, answered(case_of([DEEP] * 3, "", 0), {"status": "illegal"})):
        namer.receive(seen)
    assert not namer.evidence.standing(SWAPPED, frozenset()).is_credible
    assert not namer.questioner.refuses_for_another_cause(SWAPPED, refused[0])
    assert namer.evidence.standing(SWAPPED, frozenset()).is_credible


def test_a_hand_that_needs_a_known_bug_too_leads_to_the_name_of_the_new_one():
    """By the rules nobody is left to act once the short stack is in, so the name alone refuses the hand."""
    namer = namer_asking(examine := status_by([LOWERS, ASKS]), spare=100)
    namer.refuted.update(MISREADINGS.keys() - {LOWERS})
    for stack in range(60, 90, 5):
        namer.receive(examine(case_of([stack, DEEP, DEEP], f"raise:{stack}", 1)))
    mistake = group_for(examine(case_of([60, DEEP], "raise:60", 1))).mistake
    assert not mistake.is_explained_by(frozenset([LOWERS]))
    assert (namer.name_for(mistake, frozenset()), namer.name_for(mistake, frozenset([ASKS]))) == (
        None,
        LOWERS,
    )


@pytest.mark.parametrize(("more", "name"), [(" call 2c7d9h", "any_all_in_reopens"), ("", None)])
def test_a_parser_that_refuses_legal_hands_may_refuse_what_follows_an_illegal_move(more, name):
    namer, examine = namer_asking(None, spare=None), status_by(["any_all_in_reopens"])
    namer.refuted.update(MISREADINGS.keys() - {"any_all_in_reopens"})
    wrong = [examine(case_of([DEEP, n, DEEP], f"call allin:{n} call raise:900", 2)) for n in range(110, 118)]
    right = [examine(case_of([DEEP + n] * 3, "", 0)) for n in range(50)]
    moves = {n: f"raise:300 allin:{n} call raise:900{more}" for n in range(310, 360, 10)}
    refused = [case_of([DEEP] * 3, "fold", 1), *(case_of([DEEP, n, DEEP], moves[n], 2) for n in moves)]
    for seen in (*wrong, *right, *(answered(case, {"status": "illegal"}) for case in refused)):
        namer.receive(seen)
    assert namer.name_for(group_for(wrong[0]).mistake, frozenset()) == name


@pytest.mark.parametrize(("gain", "stands"), [(0, True), (7, False)])
def test_chips_that_vanish_do_not_speak_against_a_misjudged_showdown(gain, stands):
    name, evidence = "wheel_missed", Evidence()
    for place in range(6):
        request = hand([300 + place] * 2, f"allin:{300 + place} call 2c3d4h 9s Qc", {0: "Ah5d", 1: "KcKd"})
        case = ruled(Draft("settle", request), Rules())
        stacks = misread(frozenset([name])).judge("settle", request, Rules()).field("stacks")
        spoilt = {"0": stacks["0"] + gain, "1": stacks["1"] - 7}
        evidence.add(answered(case, {"status": "ok", "stacks": stacks if place < 3 else spoilt}))
    assert evidence.standing(name, frozenset()).is_credible == stands


def test_a_name_about_short_blinds_takes_in_no_hand_that_it_does_not_give():
    groups = Groups()
    groups.join(replace(acceptance([50, 50], "", 0), suspect="all_in_seat_opens_preflop"))
    groups.join(acceptance([DEEP, DEEP, 50], "call call", 0))
    assert len(groups) == 2


def test_a_name_that_would_refuse_a_hand_does_not_take_in_its_wrong_payout():
    groups = Groups()
    groups.join(mispaid([10, 50], "", {0: "AhAs", 1: "KcKd"}, {"0": 5, "1": -5}))
    groups.join(replace(acceptance([50, 50], "", 0), suspect="forced_all_in_goes_unnoticed"))
    assert len(groups) == 2


@pytest.mark.parametrize(
    ("moves", "goes_on"),
    [
        (f"allin:300 call fold {RUN_OUT}", False),
        ("allin:300 call call 2c7d9h check check 8s check check Qc check check", True),
    ],
)
def test_play_after_an_all_in_sets_a_wrong_payout_apart(moves, goes_on):
    case = ruled(Draft("settle", hand([300, DEEP, DEEP], moves, {0: "AhAs", 1: "KcKd", 2: "3h4h"})), Rules())
    assert ("play after an all-in" in traits_bearing_on(case, Symptom("payout", "shares"))) == goes_on


def test_with_no_requests_left_a_name_does_not_give_way_to_a_rival_that_was_never_tried():
    bug = "any_all_in_reopens"
    examiner = examiner_of(lambda case: status_by([bug])(case).answer.verdict, cap=100)
    retests = Retests(examiner=examiner, calls=20)
    triage = Triage(retests, namer := Namer(retests, Mix(), 20))
    cases = [case_of([DEEP, n, DEEP], f"call allin:{n} call raise:900", 2) for n in range(110, 190, 10)]
    triage.receive(Judgement.without_a_gate(status_by([bug])(case)) for case in cases)
    list(triage.work())
    examiner.meter.spend(int(examiner.meter.left) - 4)
    # Raises below the minimum, which a shrunken increment would let pass as well.
    for total in range(200, 230):
        namer.receive(answered(case_of([150, DEEP, DEEP], f"allin:150 raise:{total}", 2), {"status": "ok"}))
    list(triage.work(last=True))
    triage.finish(keep_unexamined=False)
    assert triage.groups[0].misreading == bug


def test_a_rival_does_not_lose_by_another_bugs_refusals_of_what_follows_the_move():
    """The parser refuses every flop. Had it lowered the bet, it would refuse this one too."""
    bug = "whole_stack_raise_may_be_a_call"
    namer, examine = namer_asking(None, spare=None), status_by([bug])
    namer.refuted.update(MISREADINGS.keys() - {bug, LOWERS})
    wrong = [examine(case_of([n, DEEP, DEEP], f"raise:{n}", 1)) for n in range(60, 90, 5)]
    right = [examine(case_of([DEEP + n] * 3, "", 0)) for n in range(20)]
    table = [60, DEEP, DEEP, DEEP]
    flops = [case_of(table, f"call {move} call check 2c7d9h", 1) for move in ("call", "raise:60")]
    for seen in (*wrong, *right, *(answered(case, {"status": "illegal"}) for case in flops)):
        namer.receive(seen)
    assert namer.name_for(group_for(wrong[0]).mistake, frozenset()) in (bug, None)


@pytest.mark.parametrize(
    ("has_wrong_pots", "winner_gains", "findings"),
    [(True, 300, ["pots"]), (True, 0, ["payout"]), (False, 300, ["payout"])],
)
def test_a_payout_follows_from_wrong_pots_unless_it_loses_chips(has_wrong_pots, winner_gains, findings):
    """The button's aces are all-in for 100 and win 300. The parser gives that to the kings, or to nobody."""

    def verdict_on(case):
        verdict = case.ruling.verdict()
        if case.op == "settle" and verdict.get("stacks", {}).get("0") == 300:
            stacks = verdict["stacks"]
            return {"status": "ok", "stacks": {**stacks, "0": 0, "1": stacks["1"] + winner_gains}}
        if has_wrong_pots and case.op == "decide" and verdict.get("pots") and not verdict["stacks"]["0"]:
            verdict["pots"] = [{**pot, "seats": sorted({*pot["seats"]} - {0})} for pot in verdict["pots"]]
        return verdict

    moves = "call call check 2c7d9h check check Js check check 3d check check"
    request = hand([100, DEEP, DEEP], moves, {0: "AcAd", 1: "KcKd", 2: "QcQd"})
    case = ruled(Draft("settle", request), Rules())
    triage = Triage(Retests(examiner=examiner_of(verdict_on), calls=200))
    triage.receive([Judgement.without_a_gate(answered(case, verdict_on(case)))])
    list(triage.work(last=True))
    assert [group.symptom.what for group in triage.groups] == findings
