"""What grouping and shrinking must make of the zoo's faults."""

import copy
from itertools import islice

import pytest

import zoo
from misdeal.config.settings import Settings, TargetSpec
from misdeal.runner import commands
from misdeal.shrinking.order import size_of
from misdeal_oracles import Rules, judge
from misdeal_oracles.comparing import differences
from misdeal_strategies.features import features_of
from misdeal_strategies.hands import ruled
from misdeal_strategies.stream import Mix, Stream
from misdeal_strategies.writing import Draft
from shorthand import DEEP, fuzz_function, fuzz_zoo, hand, miscounting_the_river, off_by


def shows(parser, op, request, ruling=None):
    try:
        return bool(differences(ruling or judge(op, request), parser(op, request)))
    except Exception:
        return True


@pytest.mark.parametrize(
    ("fault", "players", "entries"),
    [
        ("allin_extra_left_out", 3, 1),
        ("straddle_ignored_in_order", 4, 0),
        ("half_raise_reopens", 3, 3),
        ("short_allins_never_add_up", 4, 4),
        ("heads_up_postflop_order_swapped", 2, 3),
        ("side_pot_refunded", 3, 5),
        ("overbet_accepted", 2, 1),
        ("unknown_field_refused", 2, 0),
    ],
)
def test_one_fault_is_one_finding_of_the_least_size(fault, players, entries):
    (finding,) = fuzz_zoo(fault, cases=500).findings
    fields = finding.request["hand"]
    assert finding.topic == zoo.FAULTS[fault].topic
    assert (len(fields["players"]), len(fields["actions"]["entries"])) == (players, entries)
    assert fields["big_blind"] == 10
    assert max(player["stack"] for player in fields["players"]) <= 100


def test_a_fault_with_no_name_is_of_the_least_size_for_the_way_that_it_showed():
    (finding,) = fuzz_zoo("any_allin_reopens_on_turn", cases=500).findings
    fields = finding.request["hand"]
    # Eleven entries reach a short all-in and its call on the turn. The raise is then offered, or accepted.
    entries = {"ok": 11, "illegal": 12}[finding.expected["status"]]
    assert (finding.topic, fields["big_blind"], len(fields["actions"]["entries"])) == (
        "reopening",
        10,
        entries,
    )
    assert sorted(player["stack"] for player in fields["players"]) == [15, 100, 100]


@pytest.mark.parametrize(
    "fault",
    [
        "exact_minimum_refused",
        "any_allin_reopens",
        "short_allins_never_add_up",
        "big_blind_option_lost",
        "straddle_ignored_in_order",
    ],
)
def test_a_parser_that_only_accepts_or_refuses_gets_the_right_topic(fault):
    findings = fuzz_zoo(fault, status_only=True, cases=500).findings
    assert {finding.topic for finding in findings} == {zoo.FAULTS[fault].topic}


@pytest.mark.parametrize(
    ("frequent", "rare"),
    [
        ("pot_omits_street_bets", "reopening_tracked_per_table"),
        ("allin_extra_left_out", "straddle_ignored_in_postflop_minimum"),
    ],
)
def test_a_frequent_fault_does_not_hide_a_rare_one(frequent, rare):
    findings = fuzz_zoo(frequent, rare, cases=1500).findings
    shown = {
        tuple(shows(zoo.parser([fault]), each.op, each.request) for fault in (frequent, rare))
        for each in findings
    }
    assert (True, False) in shown
    assert any(by_rare for _, by_rare in shown)
    assert len(findings) <= 5


@pytest.mark.parametrize(("fault", "ante_matters"), [("no_side_pots", False), ("short_ante_overdraws", True)])
def test_an_all_in_on_the_ante_is_kept_only_where_the_ante_matters(fault, ante_matters):
    target = TargetSpec(kind="py", value="parser", function=zoo.parser([fault]))
    report = commands.shrink(
        Settings(target=target), [Draft("decide", hand([DEEP, 4, DEEP], cards=0, ante=10))]
    )
    assert {bool(each.request["hand"]["ante"]) for each in report.findings} == {ante_matters}


def test_a_shrunk_request_that_breaks_the_format_does_so_once_on_a_plain_table():
    findings = fuzz_zoo("blind_seats_unchecked", "text_number_crashes", cases=2000).findings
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

    (finding,) = fuzz_function(parser, without=frozenset({feature}), max_findings=1).findings
    assert shows(faulty, finding.op, finding.request)
    assert feature not in features_of(finding.request, judge(finding.op, finding.request))


def test_a_request_handed_in_is_shrunk_though_it_has_a_feature_that_was_left_out(tmp_path):
    target = TargetSpec(kind="py", value="parser", function=zoo.parser(["ante_counts_as_live"]))
    settings = Settings(target=target, without=frozenset({"ante", "heads_up"}), corpus=tmp_path)
    request = hand([DEEP] * 6, "call call", 5, ante=7)
    findings = commands.shrink(settings, [Draft("decide", request)]).findings
    assert {len(finding.request["hand"]["players"]) for finding in findings} == {3}


def test_shrinking_keeps_its_best_when_the_calls_run_out():
    def size(calls):
        (finding,) = fuzz_function(miscounting_the_river, cases=100, shrink_calls=calls).findings
        assert shows(miscounting_the_river, finding.op, finding.request)
        return finding.shrunk, size_of(ruled(Draft(finding.op, finding.request), Rules()))

    none, few, enough = size(0), size(12), size(1000)
    assert [each[0] for each in (none, few, enough)] == [False, False, True]
    assert none[1] > few[1] >= enough[1]


def test_a_target_is_not_blamed_for_the_field_on_which_the_oracles_differ(monkeypatch):
    from misdeal_oracles import second_opinion

    honest = second_opinion.answer

    def miscounting(*arguments):
        verdict = copy.copy(honest(*arguments))
        return {**verdict, "pot": -1} if "pot" in verdict else verdict

    monkeypatch.setattr(second_opinion, "answer", miscounting)
    few = {"cases": 25, "without": frozenset({"illegal", "settle"}), "shrink_calls": 20}
    report = fuzz_function(off_by(1), **few)
    assert (report.exit_code, report.findings) == (0, [])
    assert {each.symptom for each in report.disputes} == {"dispute:pot"}
    report = fuzz_zoo("increment_big_minus_small", **few)
    assert (report.exit_code, {each.topic for each in report.findings}) == (1, {"min_raise"})
    assert commands.fuzz(Settings(oracles=True, seed=1, cases=10, replay=False), saves=False).exit_code == 1


@pytest.mark.parametrize(
    "rules", [Rules(), Rules(underraise="half_rule", allin_amount="chips_behind").permissive()]
)
def test_a_crash_on_any_kind_of_request_is_shrunk_and_stays_that_kind(rules):
    by_kind = {
        (case.op, case.ruling.reason): case for case, _ in islice(Stream("kinds", Mix(rules=rules)), 1500)
    }
    for (op, reason), case in by_kind.items():
        if reason == "omitted_fields":
            continue

        def parser(op, request, reason=reason):
            ruling = judge(op, request, rules)
            return 1 / 0 if ruling.reason == reason else ruling.verdict()

        target = TargetSpec(kind="py", value="parser", function=parser)
        settings = Settings(target=target, rules=rules, in_process=True, shrink_calls=15)
        (finding,) = commands.shrink(settings, [Draft(op, case.request)]).findings
        assert (finding.topic, judge(finding.op, finding.request, rules).reason) == ("crash", reason)
        assert size_of(ruled(Draft(finding.op, finding.request), rules))[:3] <= size_of(case)[:3]
