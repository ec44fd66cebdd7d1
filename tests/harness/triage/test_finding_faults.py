"""What grouping and shrinking must make of the zoo's faults."""

from itertools import islice

import pokerkit
import pytest

import zoo
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.runner import commands
from misdeal.shrinking.order import size_of
from misdeal.triage import Namer, Retests, Triage, diagnose_refusal
from misdeal_oracles import Rules, judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.misreadings import misread
from misdeal_oracles.names import OPS
from misdeal_strategies.features import features_of
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Mix, Stream
from misdeal_strategies.writing import Draft
from shorthand import DEEP, examiner_of, fuzz_function, fuzz_zoo, hand, miscounting_the_river, shrink_function


def shows(parser, op, request, ruling=None):
    try:
        return bool(differences(ruling or judge(op, request), parser(op, request)))
    except Exception:
        return True


def shrunk(parser, **settings):
    """The findings that come of the first generated request on which it is wrong."""
    cases = (case for case, _ in Stream("faults", Mix(without=settings.get("without", frozenset()))))
    op, request, _ = next(case for case in cases if shows(parser, *case))
    return shrink_function(parser, request, op=op, **settings).findings


def diagnosed(parser, op, request):
    examiner = examiner_of(lambda case: parser(case.op, case.request))
    return diagnose_refusal(examiner, ruled(Draft(op, request), Rules()))


def test_a_crash_is_shown_on_a_legal_hand_if_there_is_one():
    def parser(op, request):
        return 1 / 0 if min(each["stack"] for each in request["hand"]["players"]) < 100 else {"status": "ok"}

    legal, illegal = hand([DEEP, DEEP, 70], "", 0), hand([5, 5], "", 0)
    (finding,) = shrink_function(parser, illegal, legal, max_findings=1).findings
    assert (finding.topic, finding.expected["status"], finding.count) == ("crash", "ok", 2)


@pytest.mark.parametrize(
    ("fault", "players", "entries"),
    [
        ("allin_extra_left_out", 3, 1),
        ("half_raise_reopens", 3, 3),
        ("short_allins_never_add_up", 4, 4),
        ("side_pot_refunded", 3, 5),
        ("straddle_ignored_in_order", 4, 0),
        ("heads_up_postflop_order_swapped", 2, 3),
        ("overbet_accepted", 2, 1),
        ("unknown_field_refused", 2, 0),
    ],
)
def test_a_fault_comes_down_to_its_smallest_hand(fault, players, entries):
    (finding,) = shrunk(zoo.parser([fault]))
    fields = finding.request["hand"]
    assert finding.topic == zoo.FAULTS[fault].topic
    assert (len(fields["players"]), len(fields["actions"]["entries"])) == (players, entries)
    assert fields["big_blind"] == 10
    assert max(player["stack"] for player in fields["players"]) <= 100


def test_a_fault_with_no_name_comes_down_to_its_smallest_hand():
    moves = "fold call call check 2c7d9h check check check Js bet:200 call allin:250"
    request = hand([350, DEEP, DEEP, DEEP], moves, 1)
    (finding,) = shrink_function(zoo.parser(["any_allin_reopens_on_turn"]), request).findings
    fields = finding.request["hand"]
    # Eleven entries reach a short all-in on the turn, with a player to act who may not raise.
    assert (finding.topic, fields["big_blind"], len(fields["actions"]["entries"])) == ("reopening", 10, 11)
    assert sorted(player["stack"] for player in fields["players"]) == [15, 100, 100]


@pytest.mark.parametrize(
    "fault", ["exact_minimum_refused", "short_allins_never_add_up", "big_blind_option_lost"]
)
def test_a_parser_that_only_accepts_or_refuses_gets_the_right_topic(fault):
    findings = shrunk(zoo.parser([fault], status_only=True))
    assert {finding.topic for finding in findings} == {zoo.FAULTS[fault].topic}


@pytest.mark.parametrize(
    ("is_refused", "topic"),
    [(lambda move: move.all_in, "amounts"), (lambda move: move.total == 2 * move.bet_faced, "min_raise")],
)
def test_a_refused_all_in_for_the_minimum_is_put_down_to_the_stack_or_to_the_size(is_refused, topic):
    def parser(op, request):
        ruling = judge(op, request)
        raises = (move for move in ruling.hand.moves if move.kind == "raise") if ruling.status == "ok" else ()
        return {"status": "illegal" if any(map(is_refused, raises)) else ruling.verdict()["status"]}

    assert diagnosed(parser, "decide", hand([200, DEEP, DEEP], "raise:200", 1)).topic == topic


@pytest.mark.parametrize(
    ("stack", "moves"),
    [(600, "raise:300 allin:600 call raise:900"), (425, "raise:300 allin:425 raise:625")],
    ids=["full", "short"],
)
def test_a_raise_that_is_refused_at_any_size_after_an_all_in_is_put_down_to_reopening(stack, moves):
    def parser(op, request):
        barring = frozenset(["all_ins_never_reopen", "short_all_in_bars_everyone"])
        return misread(barring).judge(op, request).verdict()

    request = hand([DEEP, stack, DEEP], moves, 2 if "call" in moves else 0)
    assert diagnosed(parser, "decide", request).topic == "reopening"


@pytest.mark.parametrize(
    ("stack", "moves", "note"),
    [
        (DEEP, "raise:200", "a raise to 600 in its place."),
        (500, "raise:200", "a raise to 600 in its place, with deeper stacks."),
        (DEEP, "call call check 2c7d9h bet:100", "a bet of 300 in its place."),
    ],
)
def test_a_diagnosis_says_all_that_differs_in_the_hand_that_was_accepted(stack, moves, note):
    def parser(op, request):
        return misread(frozenset(["exact_minimum_refused"])).judge(op, request).verdict()

    request = hand([stack, DEEP, DEEP], moves, 2 if "bet" in moves else 1)
    assert diagnosed(parser, "decide", request).note == f"The parser accepts {note}"


def test_a_refused_run_out_is_put_down_to_the_move_that_the_parser_waits_for():
    """Seat 0 is all-in, so seat 1 has nobody to bet against. The parser wants its check on the flop."""
    request = hand([100, DEEP], "call 2c7d9h Js 3d", {0: "AhKh", 1: "AcKc"})
    assert diagnosed(zoo.parser(["run_out_stalls"], status_only=True), "settle", request) == (
        "order",
        "The parser waits for seat 1 to act where the turn should be dealt.",
        False,
        2,
        "waits for seat 1 to act",
    )


def test_a_refusal_is_put_down_to_a_folded_seat_that_the_parser_waits_for():
    def parser(op, request):
        return misread(frozenset(["folds_forgotten"])).judge(op, request).verdict()

    request = hand([DEEP] * 3, "fold call check 2c7d9h check check Js", 1)
    note = "The parser waits for folded seat 0 to act where the turn should be dealt."
    assert diagnosed(parser, "decide", request) == ("order", note, False, 6, "waits for folded seat 0 to act")


@pytest.mark.parametrize(
    ("ops", "moves"),
    [
        (OPS, "allin:300"),
        (["decide"], "allin:300"),
        (OPS, "call check 2c7d9h check check Js check check 3d check allin:200"),
    ],
    ids=["the board is run out", "the last player is asked on the flop", "on the river"],
)
def test_betting_that_closes_before_an_all_in_is_answered_is_not_blamed_on_the_all_in(ops, moves):
    def parser(op, request):
        verdict = misread(frozenset(["one_player_left_closes_the_betting"])).judge(op, request).verdict()
        if "settle" not in ops and len(request["hand"]["actions"]["entries"]) == 2:
            return {"status": "ok"}
        return verdict if op in ops else {"status": "unsupported"}

    assert diagnosed(parser, "decide", hand([300, DEEP], moves, 1)).closes_early


def test_a_refusal_with_no_other_sign_says_how_far_the_hand_is_accepted():
    """The big blind may not check."""

    def parser(op, request):
        has_check = {"action": "check"} in request["hand"]["actions"]["entries"]
        return {"status": "illegal"} if has_check else judge(op, request).verdict()

    note = diagnosed(parser, "decide", hand([DEEP] * 3, "call call check 2c7d9h", 1)).note
    assert note == "The parser accepts the hand as it stands before entry 2."


@pytest.mark.parametrize(("moves", "entry"), [("call fold", 1), ("fold fold", 0), ("raise:300 fold", 1)])
def test_the_refused_entry_is_the_first_after_which_nothing_is_accepted(moves, entry):
    """Nobody may fold."""

    def parser(op, request):
        has_fold = {"action": "fold"} in request["hand"]["actions"]["entries"]
        return {"status": "illegal"} if has_fold else judge(op, request).verdict()

    assert diagnosed(parser, "decide", hand([DEEP] * 4, moves, 1)).entry == entry


def test_a_refused_decision_is_not_shrunk_into_a_refused_payout():
    """The parser has the wrong seat open the flop after a fold. It also refuses to pay any hand."""

    def parser(op, request):
        ruling = judge(op, request)
        is_astray = (
            ruling.status == "ok" and ruling.hand.street and len(ruling.hand.live) < len(ruling.hand.bets)
        )
        return {"status": "illegal"} if op == "settle" or is_astray else ruling.verdict()

    (finding,) = shrink_function(parser, hand([DEEP] * 4, "fold call call check 2c7d9h", 1)).findings
    assert (finding.op, len(finding.request["hand"]["actions"]["entries"])) == ("decide", 4)


def test_a_refusal_before_the_flop_is_not_shrunk_into_one_after_it():
    """The parser refuses a fourth raise. It also refuses every flop, which takes fewer entries to show."""

    def parser(op, request):
        ruling = judge(op, request)
        is_refused = ruling.status == "ok" and (ruling.hand.street or str(request).count("raise") > 3)
        return {"status": "illegal"} if is_refused else ruling.verdict()

    request = hand([DEEP] * 3, "raise:300 raise:500 call raise:700 call raise:900", 0)
    (finding,) = shrink_function(parser, request, without=frozenset({"settle"})).findings
    assert finding.case().ruling.hand.street == 0


def test_a_frequent_fault_does_not_hide_a_rare_one():
    frequent, rare = "pot_omits_street_bets", "reopening_tracked_per_table"
    # The bundled suite has a case for each, so this needs no lucky seed.
    findings = fuzz_zoo(frequent, rare, cases=50, replay=True).findings
    shown = {
        tuple(shows(zoo.parser([fault]), each.op, each.request) for fault in (frequent, rare))
        for each in findings
    }
    assert (True, False) in shown
    assert any(by_rare for _, by_rare in shown)
    assert len(findings) <= 5


@pytest.mark.parametrize(("fault", "ante_matters"), [("no_side_pots", False), ("short_ante_overdraws", True)])
def test_an_all_in_on_the_ante_is_kept_only_where_the_ante_matters(fault, ante_matters):
    report = shrink_function(zoo.parser([fault]), hand([DEEP, 4, DEEP], cards=0, ante=10))
    assert {bool(each.request["hand"]["ante"]) for each in report.findings} == {ante_matters}


def test_a_shrunk_request_that_breaks_the_format_does_so_once_on_a_plain_table():
    findings = fuzz_zoo("blind_seats_unchecked", "text_number_crashes").findings
    assert {"crash", "format"} == {finding.topic for finding in findings}
    for finding in findings:
        fields = finding.request["hand"]
        # The text that crashes it may be an amount, which needs an entry to stand in.
        assert len(fields["actions"]["entries"]) <= (finding.topic == "crash")
        assert all(player.keys() >= {"seat_no", "stack"} for player in fields["players"])
        seats = [player["seat_no"] for player in fields["players"]]
        assert all(seat < len(seats) for seat in seats if type(seat) is int)


@pytest.mark.parametrize(
    ("feature", "fault"),
    [
        ("heads_up", "exact_minimum_refused"),
        ("settle", "exact_allin_call_refused"),
        ("seat_gaps", "straddle_on_seat_zero_ignored"),
    ],
)
def test_shrinking_stays_clear_of_a_feature_that_was_left_out(feature, fault):
    faulty = zoo.parser([fault])

    def parser(op, request):
        beyond = feature in features_of(request, judge(op, request))
        return {"status": "illegal"} if beyond else faulty(op, request)

    (finding,) = shrunk(parser, without=frozenset({feature}))
    assert shows(faulty, finding.op, finding.request)
    assert feature not in features_of(finding.request, judge(finding.op, finding.request))


def test_a_request_handed_in_is_shrunk_though_it_has_a_feature_that_was_left_out():
    request, without = hand([DEEP] * 6, "call call", 5, ante=7), frozenset({"ante", "heads_up"})
    findings = shrink_function(zoo.parser(["ante_counts_as_live"]), request, without=without).findings
    assert {len(finding.request["hand"]["players"]) for finding in findings} == {3}


def test_shrinking_keeps_its_best_when_the_calls_run_out():
    def size(calls):
        (finding,) = shrunk(miscounting_the_river, shrink_calls=calls)
        assert shows(miscounting_the_river, finding.op, finding.request)
        return finding.shrunk, size_of(ruled(Draft(finding.op, finding.request), Rules()))

    none, few, enough = size(0), size(12), size(1000)
    assert [each[0] for each in (none, few, enough)] == [False, False, True]
    assert none[1] > few[1] >= enough[1]


def test_a_name_that_comes_once_the_cap_has_run_out_does_not_cost_the_small_hand():
    wrong = misread(frozenset(["minimum_one_chip_high"]))
    target = TargetSpec(kind="py", value="parser", function=lambda *asked: wrong.judge(*asked).verdict())
    examiner = open_examiner(Settings(target=target, max_requests=100))
    retests = Retests(examiner=examiner, calls=80)
    triage = Triage(retests, Namer(retests, Mix(), spare=None))
    first, *later = (
        ruled(Draft("decide", hand([DEEP] * size, "raise:300", 4)), Rules()) for size in range(5, 9)
    )

    triage.receive([retests.ask(first)])
    list(triage.work())
    (group,) = triage.groups
    assert (group.misreading, len(group.shown.case.ruling.hand.table.seats)) == (None, 2)

    triage.receive([retests.ask(case) for case in later])
    examiner.meter.spend(examiner.meter.left)
    list(triage.work(last=True))
    assert (triage.groups, group.misreading, group.shrunk) == ([group], "minimum_one_chip_high", True)


def test_a_target_is_not_blamed_for_the_field_on_which_the_oracles_differ(monkeypatch):
    name, right = "max_completion_betting_or_raising_to_amount", zoo.parser()
    most = getattr(pokerkit.State, name).fget
    monkeypatch.setattr(pokerkit.State, name, property(lambda state: most(state) and most(state) + 1))

    def overstating(op, request):
        verdict = right(op, request)
        return {**verdict, "max_raise_to": 10**20} if verdict.get("max_raise_to") else verdict

    few = {"cases": 25, "without": frozenset({"illegal", "settle"}), "shrink_calls": 20}
    report = fuzz_function(overstating, **few)
    assert (report.exit_code, report.findings) == (0, [])
    assert {each.symptom for each in report.disputes} == {"dispute:max_raise_to"}
    report = shrink_function(
        zoo.parser(["increment_big_minus_small"]), hand([DEEP] * 3, "", 0), shrink_calls=20
    )
    assert (report.exit_code, {each.topic for each in report.findings}) == (1, {"min_raise"})
    assert commands.fuzz(Settings(oracles=True, seed=1, cases=10, replay=False), saves=False).exit_code == 1


def test_a_crash_on_any_kind_of_request_is_shrunk_and_stays_that_kind():
    rules = Rules(underraise="half_rule", allin_amount="chips_behind", posts="accept")
    by_kind = {
        (case.op, case.ruling.reason): case for case, _ in islice(Stream("kinds", Mix(rules=rules)), 300)
    }
    for (op, reason), case in by_kind.items():
        if reason == "omitted_fields":
            continue

        def parser(op, request, reason=reason):
            ruling = judge(op, request, rules)
            return 1 / 0 if ruling.reason == reason else ruling.verdict()

        few = {"rules": rules, "in_process": True, "shrink_calls": 8}
        (finding,) = shrink_function(parser, case.request, op=op, **few).findings
        assert (finding.topic, judge(finding.op, finding.request, rules).reason) == ("crash", reason)
        assert size_of(ruled(Draft(finding.op, finding.request), rules))[:3] <= size_of(case)[:3]


@pytest.mark.parametrize(("chips", "explained"), [(0, "every finding"), (7, "{}")])
def test_a_house_rule_is_said_to_explain_only_the_findings_that_it_does(chips, explained):
    def parser(op, request):
        verdict = judge(op, request, Rules(min_raise="double")).verdict()
        return {**verdict, "pot": verdict["pot"] + chips} if verdict.get("street") == "river" else verdict

    river = "call check 2c7d9h check check Js check check 3d"
    drafts = [Draft("decide", hand([DEEP] * 3, "raise:300", 1)), Draft("decide", hand([DEEP] * 2, river, 1))]
    target = TargetSpec(kind="py", value="parser", function=parser)
    report = commands.shrink(Settings(target=target, shrink_calls=0), drafts)
    (note,), (its_own,) = report.notes, (each.id for each in report.findings if each.topic == "min_raise")
    assert f"min_raise=double would explain {explained.format(its_own)}." in note
