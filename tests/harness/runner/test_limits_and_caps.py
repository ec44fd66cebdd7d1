"""A parser that serves only some tables, and one whose requests are dear."""

import re
import tomllib
from itertools import islice
from pathlib import Path

import pytest

import misdeal
import zoo
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.runner.limits import discover_limits
from misdeal_oracles import Rules
from misdeal_oracles.misreadings import misread
from misdeal_strategies.fitting import fitted
from misdeal_strategies.hands import ruled
from misdeal_strategies.limits import Limits
from misdeal_strategies.scope import Scope
from misdeal_strategies.situations.names import GROUPS
from misdeal_strategies.stream import Mix, Stream
from misdeal_strategies.writing import Draft
from shorthand import DEEP, fuzz_function, fuzz_zoo, hand, report_in

SERVED = {"players": [2, 6], "stack_bb": [1, 300]}
FEW = ("--seed", 1, "--pokerkit-share", 0, "--report", "report.json")


def is_served(hand):
    stacks = [player["stack"] for player in hand["players"]]
    return len(stacks) <= 6 and all(hand["big_blind"] <= each <= 300 * hand["big_blind"] for each in stacks)


def limited(*faults):
    """The parser, the requests that it was sent, and the legal ones among them that it does not serve."""
    parse, asked, outside = zoo.parser(faults, status_only=True), [], []

    def parser(op, request):
        asked.append(request)
        verdict = parse(op, request)
        if verdict["status"] == "ok" and not is_served(request["hand"]):
            outside.append(request)
            return {"status": "illegal"}
        return verdict

    return parser, asked, outside


def as_service(parser):
    def answer(request, handler):
        if request.get("api", {}).get("version") != 2:
            return 400, {}
        return {"ok": 200, "illegal": 422}[parser("decide", request)["status"]], {}

    return answer


@pytest.mark.parametrize(
    "limits",
    [
        Limits(**SERVED),
        Limits(players=(6, 6), stack_bb=(20, 100), big_blind=(100, 100)),
        Limits(ante_bb=(0.1, 0.25), big_blind=(2, 1000)),
    ],
    ids=repr,
)
def test_generation_keeps_within_the_limits_and_still_reaches_the_reopening_situations(limits):
    drawn = list(islice(Stream("limits", Mix(limits=limits)), 600))
    for case, _ in drawn:
        if case.ruling.status == "ok":
            table = case.ruling.hand.table
            depths = [stack / table.big_blind for stack in table.stacks.values()]
            assert limits.players[0] <= len(depths) <= limits.players[1]
            assert limits.stack_bb[0] <= min(depths) <= max(depths) <= limits.stack_bb[1]
            assert limits.ante_bb[0] <= table.ante / table.big_blind <= limits.ante_bb[1]
            assert limits.big_blind[0] <= table.big_blind <= limits.big_blind[1]
    reached = {situation for _, cells in drawn for situation in cells.situations}
    assert len(reached.intersection(GROUPS["reopening"])) > len(GROUPS["reopening"]) / 2


@pytest.mark.parametrize(
    ("stacks", "moves", "seat", "filled"),
    [
        ([DEEP, 425, DEEP], "raise:300 allin:425", 2, "fold fold fold raise allin"),
        (
            [DEEP, 425, DEEP, DEEP],
            "raise:300 call allin:425 call raise:900",
            0,
            "raise fold fold call allin call raise",
        ),
        ([DEEP] * 5, "call", 4, "call"),
        ([DEEP] * 2, "call", 1, None),
    ],
)
def test_a_saved_case_is_filled_up_with_players_who_fold(stacks, moves, seat, filled):
    """Heads-up play has other blinds and another order, so it cannot be had at a full table."""
    case = ruled(Draft("decide", hand(stacks, moves, seat)), Rules())
    other = fitted(case, Scope(limits=Limits(players=(6, 6))))
    assert (
        other and " ".join(each["action"] for each in other.request["hand"]["actions"]["entries"])
    ) == filled
    if other:
        assert (other.ruling.reason, len(other.request["hand"]["players"])) == (case.ruling.reason, 6)


def test_replay_and_shrinking_keep_within_the_limits_too():
    parser, _, outside = limited("any_allin_reopens")
    report = misdeal.fuzz(py=parser, limits=SERVED, seed=1, cases=20)
    assert ({each.topic for each in report.findings}, outside) == ({"reopening"}, [])


def test_a_limit_is_offered_as_a_possible_bug_and_written_only_once_confirmed(command, serve, tmp_path):
    url = serve(as_service(limited()[0])).url
    Path("misdeal.toml").write_text(f'url = "{url}"\n[request.add]\napi = {{ version = 2 }}\n')
    done = command("fuzz", "--no-replay", "--cases", 20, "--corpus", "scratch", *FEW)
    assert "players = [2, 6]\n    stack_bb = [1, 300]" in done.stdout
    assert done.stdout.index("This may be a bug") < done.stdout.index("[limits]")
    assert "served 6 players, but not 7" in command("init", "--max-requests", 80).stdout
    assert tomllib.loads(Path("misdeal.toml").read_text())["limits"] == {}
    assert "# players = [2, 6]" in Path("misdeal.toml").read_text()
    Path("misdeal.toml").write_text(re.sub("# (?=players|stack_bb)", "", Path("misdeal.toml").read_text()))
    assert tomllib.loads(Path("misdeal.toml").read_text())["limits"] == SERVED
    assert command("fuzz", "--no-replay", "--cases", 20, *FEW).returncode == 0
    assert report_in(tmp_path)["skipped"] == 0


@pytest.mark.parametrize("faults", [(), ("exact_minimum_refused",)])
def test_a_limit_that_the_target_owns_up_to_is_not_called_a_bug(faults):
    parser, _, outside = limited(*faults)

    def skipping(op, request):
        verdict = parser(op, request)
        return {"status": "unsupported"} if outside and outside[-1] is request else verdict

    notes = fuzz_function(skipping, cases=50, shrink_calls=0).notes
    (note,) = (each for each in notes if "\n[limits]" in each)
    assert note.startswith("The target skips some legal tables (it served 6 players, but not 7")


def test_with_outside_reject_a_table_one_step_beyond_must_not_be_served():
    strict = {"limits": {**SERVED, "outside": "reject"}, "seed": 1, "cases": 20, "replay": False}
    assert misdeal.fuzz(py=limited()[0], **strict).exit_code == 0
    findings = misdeal.fuzz(py=zoo.parser(), **strict).findings
    assert {each.symptom for each in findings} == {"outside:players", "outside:stack_bb"}


@pytest.mark.parametrize("faults", [(), ("no_minimum",), ("short_blind_crashes", "big_blind_option_lost")])
def test_the_cap_covers_everything_and_is_used(faults):
    cap = 90
    parser, asked, _ = limited(*faults)
    report = misdeal.fuzz(py=parser, limits=SERVED, seed=1, max_requests=cap)
    assert 0.9 * cap <= len(asked) == sum(report.requests.values()) <= cap
    assert report.exit_code == bool(faults)


def test_naming_one_bug_under_a_cap_leaves_requests_to_name_another():
    faults = "any_allin_reopens", "minimum_twice_the_bet", "heads_up_blinds_swapped"
    report = fuzz_zoo(*faults, status_only=True, max_requests=200, cases=99)
    named = [each for each in report.findings if each.misreading]
    assert len(named) >= 2
    for each in named:
        # Swapped blinds do have the big blind's seat act first, and a short run may see no more than that.
        if each.misreading == "heads_up_preflop_order_swapped":
            assert "a parser that has the button post the big blind" in each.note
        else:
            assert each.misreading in (
                "any_all_in_reopens",
                "minimum_is_twice_the_bet",
                "heads_up_blinds_swapped",
            )


def test_the_old_build_counts_toward_the_cap():
    (new, asked, _), (old, asked_old, _) = limited("no_minimum"), limited("no_minimum")
    against = TargetSpec(kind="py", value="old", function=old)
    report = fuzz_function(new, cases=20, against=against, limits=Limits(**SERVED), max_requests=30)
    assert len(asked) + len(asked_old) == sum(report.requests.values()) <= 30
    assert len(asked_old) == report.requests["old build"] > 5


def test_a_record_that_the_cap_cannot_hold_is_no_pass():
    gate = {"baseline": Path("b.json"), "cases": 20}
    fuzz_function(zoo.parser(), **gate, update_baseline=True)
    report = fuzz_function(zoo.parser(), **gate, max_requests=10)
    assert (report.exit_code, "the baseline's record" in report.problem) == (2, True)


@pytest.mark.parametrize(
    ("cases", "cap", "status"), [(2000, 6, 2), (None, 45, 2), (2000, 70, 0), (20, 45, 0)]
)
def test_a_cap_that_leaves_a_longer_run_under_50_answers_is_no_pass(cases, cap, status):
    report = fuzz_function(limited()[0], cases=cases, limits=Limits(**SERVED), max_requests=cap)
    assert report.exit_code == status


def limits_of(parser, **settings):
    examiner = open_examiner(
        Settings(target=TargetSpec(kind="py", value="parser", function=parser), **settings)
    )
    return {edge.name: edge.span for edge in discover_limits(examiner)}


def test_swapped_heads_up_play_is_not_offered_as_a_limit():
    """A limit of three players would hide that very bug."""
    assert limits_of(zoo.parser(["heads_up_blinds_swapped"], status_only=True)) == {}


@pytest.mark.parametrize("also", [[], ["preflop_opens_one_seat_late"]])
def test_a_wrong_order_of_play_is_not_offered_as_a_limit(also):
    """With both, only heads-up hands start rightly."""
    wrong = misread(frozenset(["heads_up_blinds_swapped", *also]))
    assert limits_of(lambda op, request: {"status": wrong.judge(op, request).status}) == {}


@pytest.mark.parametrize("without", [(), ("heads_up",)])
@pytest.mark.parametrize("status", ["illegal", "unsupported"])
def test_the_only_size_that_is_served_is_found(without, status):
    def six_max(op, request):
        return zoo.parser()(op, request) if len(request["hand"]["players"]) == 6 else {"status": status}

    assert limits_of(six_max, without=frozenset(without)) == {"players": (6, 6)}
