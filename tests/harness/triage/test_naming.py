"""A finding names its misreading where the evidence bears one out, and only there."""

import copy
import os
import random
from dataclasses import replace

import pytest

import patched
import zoo
from misdeal.checking.predicting import misses
from misdeal.explaining import explain, headline
from misdeal.model.answer import Answer
from misdeal.reports import terminal
from misdeal_oracles import Rules, judge
from misdeal_oracles.betting import Hand
from misdeal_oracles.comparing import differences
from misdeal_oracles.misreadings import misread
from misdeal_oracles.objections import Illegal
from misdeal_oracles.reference import Reference
from shorthand import DEEP, RUN_OUT, fuzz_function, fuzz_zoo, hand, miscounting_the_river, shrink_function


def names(report):
    return sorted(finding.misreading or "unexplained" for finding in report.findings)


def playing_as(wrong_hand):
    reading = Reference()
    reading.hand = wrong_hand
    return lambda op, request: reading.judge(op, request, Rules().permissive()).verdict()


@pytest.mark.parametrize(
    ("fault", "name", "status_only"),
    [
        ("any_allin_reopens", "any_all_in_reopens", True),
        ("minimum_twice_the_bet", "minimum_is_twice_the_bet", False),
    ],
)
def test_one_fault_is_named_for_a_fifth_more_requests_at_most(fault, name, status_only):
    report = fuzz_zoo(fault, status_only=status_only, cases=250)
    assert names(report) == [name]
    assert report.requests["naming"] <= 250 / 5


def test_a_finding_leads_with_the_mistake_and_counts_its_evidence():
    (finding,) = fuzz_zoo("any_allin_reopens", cases=250).findings
    assert headline(finding) == "answers as if it reopens the betting after any all-in"
    assert " ".join(explain(finding)).startswith(
        f"That mistake would cause {finding.count} wrong answers of the run. No answer that was checked "
        "speaks against it."
    )


def test_a_finding_says_that_its_mistake_breaks_another_rule_too():
    """Once a short all-in sets the size of a full raise, it is one, and reopens the betting."""
    (finding,) = fuzz_zoo("short_allin_shrinks_increment", status_only=True, cases=50, replay=True).findings
    (other,) = {"min_raise", "reopening"} - {finding.topic}
    assert 0 < finding.other_topics[other] < finding.count
    assert f"include {finding.other_topics[other]} about " in " ".join(explain(finding))


def test_a_line_that_is_printed_during_the_run_gives_no_name():
    (finding,) = shrink_function(zoo.parser(["no_minimum"]), hand([DEEP] * 2, "raise:101", 1)).findings
    (line,) = terminal.news_lines(replace(finding, misreading="no_minimum"))
    assert line == f"shrunk {finding.id}: says the minimum raise is 11, not 20"
    assert terminal.news_lines(replace(finding, shrunk=False))[0].startswith("found: says")


@pytest.mark.parametrize(
    ("bug", "name", "moves", "seat"),
    [
        ("overbet_accepted", "overbet_accepted", f"raise:{DEEP + 1}", 1),
        ("blinds_option_lost", "big_blind_option_lost", "call call", 2),
    ],
)
def test_of_two_names_that_no_request_tells_apart_the_one_that_claims_less_is_given(bug, name, moves, seat):
    def parser(op, request):
        return {"status": misread(frozenset([bug])).judge(op, request, Rules().permissive()).status}

    without = frozenset({"straddle", "settle"})
    (finding,) = shrink_function(parser, hand([DEEP] * 3, moves, seat), without=without).findings
    assert finding.misreading == name


def test_an_engine_that_plays_another_move_where_the_misreading_refuses_one_is_named():
    twice = misread(frozenset(["minimum_is_twice_the_bet"]))

    def parser(op, request):
        request = copy.deepcopy(request)
        while (ruling := twice.judge(op, request, Rules().permissive())).reason == "below_minimum":
            request["hand"]["actions"]["entries"][ruling.entry] = {"action": "fold"}
        return ruling.verdict() if ruling.reason != "wrong_player_shown" else {"status": "ok"}

    report = fuzz_function(parser, cases=100, shrink_calls=30, without=frozenset({"format", "open"}))
    assert "minimum_is_twice_the_bet" in names(report)


@pytest.mark.parametrize(
    ("fault", "name"),
    [
        ("no_minimum", "no_minimum"),
        ("heads_up_blinds_swapped", "heads_up_blinds_swapped"),
        ("blinds_posted_before_antes", "blinds_posted_before_antes"),
        ("allin_extra_left_out", "all_in_extra_left_out"),
    ],
)
def test_a_bug_is_named_though_another_spoils_a_field_that_it_does_not_govern(fault, name):
    faulty = zoo.parser([fault])

    def parser(op, request):
        verdict = faulty(op, request)
        return {**verdict, "pot": verdict["pot"] + 7} if verdict.get("street") == "flop" else verdict

    # The bundled suite has a case for each, so this needs no lucky seed.
    assert names(fuzz_function(parser, cases=50, shrink_calls=60, replay=True)) == [name, "unexplained"]


def test_a_post_that_is_not_charged_is_one_finding_that_says_so():
    rules = Rules(posts="accept")

    def parser(op, request):
        is_legal = judge(op, request, rules).status == "ok"
        free = {"hand": {**request["hand"], "post_seats": []}} if is_legal else request
        return judge(op, free, rules.permissive()).verdict()

    (finding,) = fuzz_function(parser, cases=250, rules=rules, without=frozenset({"open"})).findings
    assert "posts" in headline(finding)


def test_refusals_for_different_reasons_are_different_findings():
    def parser(op, request):
        ruling = judge(op, request)
        hand = ruling.hand if ruling.status == "ok" else None
        if hand and len(hand.table.seats) > 6:
            return {"status": "illegal", "reason": f"{len(hand.table.seats)} players are too many"}
        if hand and hand.street == 3:
            return {"status": "illegal", "reason": f"card {hand.board[-1]} is one too many"}
        return zoo.parser()(op, request)

    river = hand([DEEP] * 2, "call check 2c7d9h check check Js check check 3d", 1)
    reasons = [
        each.actual["reason"] for each in shrink_function(parser, hand([DEEP] * 8, "", 3), river).findings
    ]
    assert sorted(reason.split()[-3] for reason in reasons) == ["are", "one"]


@pytest.mark.parametrize("other", ["all_in_call_refused", "exact_minimum_refused"])
def test_a_bug_of_heads_up_play_does_not_hide_one_that_shows_at_every_table(other):
    swapped, stricter = (misread(frozenset([name])) for name in ("heads_up_blinds_swapped", other))

    def parser(op, request):
        """The second bug has no name, as it shows only once the flop is dealt."""
        ruling = swapped.judge(op, request, Rules().permissive())
        is_after_the_flop = ruling.status == "ok" and ruling.hand.street
        if is_after_the_flop and stricter.judge(op, request, Rules()).status == "illegal":
            return {"status": "illegal", "reason": "too little"}
        return ruling.verdict()

    report = fuzz_function(parser, cases=100, replay=True, without=frozenset({"format", "open"}))
    assert names(report) == ["heads_up_blinds_swapped", "unexplained"]
    (unnamed,) = (each for each in report.findings if not each.misreading)
    assert (unnamed.actual["reason"], len(unnamed.request["hand"]["players"])) == ("too little", 3)


def test_two_bugs_in_one_rule_come_apart():
    report = fuzz_zoo("half_raise_reopens", "big_blind_counts_as_acting", cases=250, replay=True)
    found = {finding.symptom.partition(":")[2]: finding.misreading for finding in report.findings}
    assert (len(report.findings), found.pop("offered")) == (2, "half_a_raise_reopens")
    assert found["denied"] in (None, "big_blind_counts_as_acting")


def test_a_name_that_fits_only_the_odder_hands_of_a_bug_is_not_given():
    def parser(op, request):
        """After the flop the least bet is half the largest blind. With a straddle that is the big blind."""
        verdict, played = zoo.parser()(op, request), judge(op, request).hand
        if verdict.get("min_raise_to") and played and played.street and not played.current_bet:
            return {**verdict, "min_raise_to": min(played.table.largest_blind // 2, verdict["max_raise_to"])}
        return verdict

    (finding,) = fuzz_function(parser, cases=50, replay=True, without=frozenset({"open"})).findings
    assert (finding.misreading, finding.request["hand"]["straddle_seat"]) == (None, -1)


@pytest.mark.parametrize("fields", [("status",), ("status", "actor", "to_call", "min_raise_to")])
def test_a_name_that_gives_only_the_heads_up_part_of_a_bug_is_not_given(fields):
    class SkipsThreeSeats(Hand):
        def deal(self, cards):
            super().deal(cards)
            self._ask(self.table.after(self.table.seats[2 % len(self.table.seats)]))

    def parser(op, request):
        verdict = playing_as(SkipsThreeSeats)(op, request)
        return {key: verdict[key] for key in fields if key in verdict}

    assert names(fuzz_function(parser, cases=150, without=frozenset({"open"}))) == ["unexplained"]


def test_a_wrong_price_is_not_taken_for_the_cause_of_an_accepted_amount():
    bugs = ["to_call_not_capped_at_the_stack", "allin_amount_may_exceed_the_stack"]
    report = fuzz_function(patched.PARSERS["queue"].parser(bugs), cases=50, replay=True, shrink_calls=60)
    assert sorted(each.symptom for each in report.findings) == ["accepted:wrong_allin_amount", "to_call"]


def test_a_minimum_that_is_too_low_is_not_the_cause_of_all_that_follows_a_full_raise():
    too_low = misread(frozenset(["increment_is_big_minus_small"]))

    def parser(op, request):
        ruling = too_low.judge(op, request, Rules())
        is_raised = ruling.status == "ok" and any(move.kind == "raise" for move in ruling.hand.moves)
        return {"status": "illegal"} if is_raised and ruling.hand.street else ruling.verdict()

    (finding,) = shrink_function(parser, hand([DEEP, DEEP], "raise:200 call 2c7d9h", 1)).findings
    assert finding.symptom == "refused"


@pytest.mark.parametrize(
    "bug",
    [
        "level_follows_the_last_wager",
        "lone_player_must_match_a_short_blind",
        "short_stack_pays_the_full_ante",
        "third_pair_taken_as_the_kicker",
    ],
)
def test_a_bug_that_has_no_name_and_shows_in_several_ways_is_one_finding(bug):
    assert len(fuzz_function(patched.PARSERS["history"].parser([bug]), cases=50, replay=True).findings) == 1


def test_a_named_bug_is_not_traced_back_to_another_whose_name_does_not_give_it():
    """With no minimum, any all-in might pass for a full raise. The name for that does not say so."""
    both = ["any_all_in_reopens", "no_minimum"]

    def parser(op, request):
        return misread(frozenset(both)).judge(op, request, Rules().permissive()).verdict()

    requests = hand([DEEP] * 3, "", 0), hand([DEEP, 150, DEEP], "call allin:150 call raise:900", 2)
    report = shrink_function(parser, *requests)
    assert sorted(each.topic for each in report.findings) == ["min_raise", "reopening"]


def test_a_refused_all_in_belongs_to_the_decision_at_which_no_raise_was_allowed():
    class NeedsTwoBlinds(Hand):
        @property
        def open_to_actor(self):
            return super().open_to_actor and self.stacks[self.actor] > 3 * self.table.big_blind // 2

    report = shrink_function(playing_as(NeedsTwoBlinds), hand([150, DEEP], "allin:150", 1))
    assert [each.symptom for each in report.findings] == ["may_raise:denied"]


def test_a_refused_all_in_belongs_to_a_miscount_of_the_chips_in_the_same_line_of_play():
    class ChargesAFee(Hand):
        def raise_to(self, total):
            if total >= self.all_in:
                raise Illegal("over_stack", "too few chips")
            self.stacks[self.actor] -= 1
            super().raise_to(total)

    requests = hand([DEEP, DEEP], "raise:200", 1), hand([300, DEEP], "allin:300", 1)
    (finding,) = shrink_function(playing_as(ChargesAFee), *requests).findings
    assert (finding.symptom, finding.count) == ("stacks:total", 2)


def test_a_bet_of_nothing_belongs_to_a_minimum_that_is_missing():
    def parser(op, request):
        ruling = judge(op, request)
        is_small_bet = ruling.reason in ("below_minimum", "not_above_bet") and not ruling.hand.current_bet
        return {"status": "ok" if is_small_bet else ruling.status}

    (finding,) = shrink_function(parser, hand([DEEP] * 2, "call check 2c3d7h bet:0", 0)).findings
    assert finding.symptom == "accepted:below_minimum"


def test_a_refused_run_out_is_not_blamed_on_the_all_in_before_it():
    def parser(op, request):
        ruling = judge(op, request)
        is_run_out = op == "settle" and ruling.status == "ok" and ruling.hand.moves
        return {"status": "illegal" if is_run_out and ruling.hand.last_move.all_in else ruling.status}

    called = hand([300, 300], f"allin:300 call {RUN_OUT}", {0: "AhKh", 1: "AcKc"})
    (finding,) = shrink_function(parser, called, op="settle").findings
    assert (finding.topic, headline(finding)) == ("order", "refuses a legal hand that is ready to be paid")


def test_a_fault_that_has_no_name_gets_none():
    report = fuzz_function(miscounting_the_river, cases=100)
    assert names(report) == ["unexplained"]
    assert "No known mistake" in "\n".join(terminal.lines(report))


@pytest.mark.parametrize("most_players", [0, 2])
def test_a_parser_that_refuses_much_for_its_own_reasons_is_given_no_name(most_players):
    right = zoo.parser(status_only=True)

    def parser(op, request):
        verdict = right(op, request)
        is_beyond = verdict["status"] == "ok" and len(request["hand"]["players"]) > most_players
        return {"status": "illegal"} if is_beyond else verdict

    assert set(names(fuzz_function(parser, cases=60, shrink_calls=20))) == {"unexplained"}


def test_a_crash_is_titled_by_its_exception_and_place():
    def parse_turn(op, request):
        verdict = zoo.parser()(op, request)
        return {}["turn"] if verdict.get("street") == "turn" else verdict

    (finding,) = fuzz_function(parse_turn, cases=100, shrink_calls=0).findings
    assert all(part in headline(finding) for part in ("KeyError", "test_naming.py"))


def test_what_misplaces_chips_comes_first_and_laxness_last():
    report = fuzz_zoo("blind_seats_unchecked", "no_minimum", "uncalled_bet_kept", cases=250)
    assert [*dict.fromkeys(each.topic for each in report.findings)] == ["side_pots", "min_raise", "format"]


@pytest.mark.parametrize("trial", range(int(os.environ.get("MISDEAL_TRIALS", 2))))
def test_in_a_crowd_of_faults_each_name_fits_its_own_case_and_nothing_is_called_flaky(trial):
    draw = random.Random(trial)
    crowd = draw.sample(sorted(zoo.FAULTS), (4, 6, 12)[trial % 3])
    for finding in fuzz_zoo(*crowd, status_only=trial % 4 == 3, cases=100, shrink_calls=30).findings:
        assert not finding.flaky, (crowd, finding.symptom)
        if finding.misreading:
            alone = frozenset([finding.misreading])
            assert misses(alone, finding.case(), Answer.of(finding.actual), finding.rules) == []
            assert differences(finding.case().ruling, finding.actual) != []


def test_stacks_that_are_miscounted_in_every_hand_do_not_hide_bugs_that_need_no_short_stack():
    parse = zoo.parser(["no_minimum", "big_blind_option_lost"])

    def never_charging(op, request):
        verdict = parse(op, request)
        if verdict["status"] != "ok" or op != "decide":
            return verdict
        stacks = {seat: chips + verdict["bets"].get(seat, 0) for seat, chips in verdict["stacks"].items()}
        return {"status": "ok", "stacks": stacks}

    requests = (hand([DEEP] * 3, *each) for each in (("", 0), ("raise:150", 1), ("call call", 2)))
    found = shrink_function(never_charging, *requests).findings
    assert sorted(each.symptom for each in found) == ["accepted:below_minimum", "refused", "stacks:total"]
