"""A baseline as the precedent: its record, its names, and its updates."""

import json
import threading
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import misdeal
import zoo
from harness.triage.answers import case_of
from misdeal.config.settings import Settings
from misdeal.gate.precedents import Gate
from misdeal.model.question import question_key
from misdeal.storage.baseline import read_baseline
from shorthand import DEEP, examiner_of, fuzz_function, fuzz_zoo, miscounting_the_river, off_by

HALF, ANY = "half_raise_reopens", "any_allin_reopens"
# Enough to decide the outcome, which no shrinking has a say in.
DECIDE = {"cases": 250, "shrink_calls": 0}


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    """The baseline that a short run on seed 1 give for these faults."""

    @cache
    def record(*faults, status_only=False):
        path = tmp_path_factory.mktemp("recorded") / "baseline.json"
        report = fuzz_zoo(
            *faults,
            status_only=status_only,
            cases=250 + 250 * status_only,
            baseline=path,
            update_baseline=True,
        )
        assert (report.exit_code, bool(report.findings)) == (0, True)
        return path

    return record


@pytest.mark.parametrize(
    ("known", "new", "status_only"),
    [(HALF, ANY, False), ("exact_minimum_refused", "short_allin_refused", True)],
)
def test_a_new_bug_does_not_hide_behind_a_known_one_with_its_symptom(recorded, known, new, status_only):
    gate = {"status_only": status_only, "baseline": recorded(known, status_only=status_only), "seed": 2}
    assert fuzz_zoo(known, **gate | {"seed": 1}, **DECIDE, exact=True).exit_code == 0
    report = fuzz_zoo(known, new, **gate, cases=250, max_findings=1)
    (finding,) = report.new_findings
    assert report.exit_code == 1
    by_the_known_bug = zoo.parser([known], status_only=status_only)(finding.op, finding.request)
    assert by_the_known_bug != finding.actual


def test_the_record_is_asked_whatever_the_budget(recorded):
    report = fuzz_zoo(HALF, "no_minimum", baseline=recorded(HALF), seed=2, cases=1, shrink_calls=0)
    assert (report.exit_code, report.cases, report.recorded >= 250) == (1, 1, True)
    assert report.gate["worse"] > 0


def test_a_parser_that_refuses_everything_does_not_hide_behind_a_known_refusal(recorded):
    baseline = recorded("exact_minimum_refused", status_only=True)
    report = fuzz_function(lambda *_: {"status": "illegal"}, baseline=baseline, max_findings=1, **DECIDE)
    assert report.exit_code == 1


def test_a_parser_that_accepts_nothing_gets_no_baseline():
    update = {"update_baseline": True, "baseline": Path("b.json")}
    report = fuzz_function(lambda *_: {"status": "illegal"}, cases=10, shrink_calls=0, **update)
    assert (report.exit_code != 0, "accepts no legal request" in report.problem) == (True, True)
    assert not Path("b.json").exists()


def test_with_a_bug_that_has_no_name_the_record_is_the_run():
    gate = {"baseline": Path("b.json"), "cases": 100, "shrink_calls": 30}
    (finding,) = fuzz_function(miscounting_the_river, **gate, update_baseline=True).findings
    assert finding.misreading is None
    for seed in (None, 1):
        report = fuzz_function(miscounting_the_river, **gate, seed=seed, replay=True)
        assert (report.exit_code, report.cases, report.gate["new"]) == (0, 0, 0)
        # Of the bundled cases, only those that the record happens to hold are asked.
        assert len(report.saved) < report.recorded
    assert misdeal.replay(py=miscounting_the_river, baseline="b.json").exit_code == 0
    report = fuzz_function(miscounting_the_river, **gate, games=("nlhe", "plo4"))
    assert "tested nothing of plo4" in report.problem
    report = fuzz_function(miscounting_the_river, **gate, seed=2)
    assert (report.exit_code, report.cases, report.gate["new"] > 0) == (1, 100, True)
    assert any("--seed is not its own" in note for note in report.notes)


def test_a_record_of_another_game_is_no_pass_for_the_malformed_requests_that_belong_to_none():
    gate = {"baseline": Path("b.json"), "cases": 100, "shrink_calls": 0}
    # An update goes on past --max-findings.
    assert not fuzz_function(miscounting_the_river, **gate, update_baseline=True, max_findings=1).problem
    file = json.loads(Path("b.json").read_text())
    file["record"].append({"op": "decide", "request": {}})
    Path("b.json").write_text(json.dumps(file))
    report = fuzz_function(lambda *_: {"status": "illegal"}, **gate, games=("plo4",))
    assert (report.recorded > 0, report.exit_code, "tested nothing of plo4" in report.problem) == (
        True,
        2,
        True,
    )


def test_a_misreading_that_was_only_suspected_excuses_answers_and_is_not_given_as_the_name(recorded):
    file = json.loads(recorded(HALF).read_text())
    file["known"][0]["misreading_suspected"] = True
    (baseline := Path("b.json")).write_text(json.dumps(file))
    report = fuzz_zoo(HALF, baseline=baseline, seed=2, **DECIDE)
    assert (report.exit_code, [each.misreading for each in report.findings]) == (0, [None])
    fuzz_zoo(HALF, baseline=baseline, cases=250, update_baseline=True)
    assert [(each.misreading, each.suspected) for each in read_baseline(baseline).entries] == [
        ("half_a_raise_reopens", False)
    ]


def test_a_red_run_saves_nothing_that_makes_the_recorded_build_red():
    run = {"baseline": "b.json", "cases": 250}
    fuzz_function(off_by(1), baseline=Path("b.json"), cases=250, shrink_calls=0, update_baseline=True)
    assert misdeal.fuzz(py=off_by(1, ["no_minimum"]), **run).exit_code == 1
    assert (any(Path("corpus/regressions").iterdir()), misdeal.fuzz(py=off_by(1), **run).exit_code) == (
        True,
        0,
    )


def test_a_fix_must_be_locked_in_and_then_the_bug_cannot_return(recorded):
    kept = json.loads(recorded(HALF).read_text())
    for known in ([], kept["known"]):
        Path("b.json").write_text(json.dumps(kept | {"known": known}))
        report = fuzz_zoo(baseline=Path("b.json"), **DECIDE)
        assert (report.exit_code, "--update-baseline" in report.problem) == (2, True)
    assert report.fixed == [entry["id"] for entry in kept["known"]]
    assert fuzz_zoo(baseline=Path("b.json"), **DECIDE, update_baseline=True).exit_code == 0
    assert fuzz_zoo(baseline=Path("b.json"), **DECIDE).exit_code == 0
    assert fuzz_zoo(HALF, baseline=Path("b.json"), **DECIDE).exit_code == 1


def test_the_skips_of_recorded_requests_are_counted(recorded):
    parse = zoo.parser([HALF])

    def parser(op, request):
        return parse(op, request) if "'entries': []" in str(request) else {"status": "unsupported"}

    report = fuzz_function(parser, baseline=recorded(HALF), **DECIDE)
    assert (report.exit_code, report.skipped >= report.gate["silenced"] > 150) == (1, True)


def test_a_replayed_case_that_has_fallen_silent_has_failed():
    def without_the_pot(op, request):
        return {name: value for name, value in zoo.parser()(op, request).items() if name != "pot"}

    name = "two-short-all-ins-add-up-to-a-full-raise"
    report = misdeal.replay(name, py=without_the_pot, against=zoo.parser())
    assert (report.exit_code, report.saved) == (1, {name: "failed"})


@pytest.mark.parametrize(("keeps_the_rivals", "faults"), [(True, 0), (False, 1)])
def test_a_bug_is_known_on_a_hand_that_first_tells_it_from_its_name(recorded, keeps_the_rivals, faults):
    """The button bets 1,001 of 1,000. Cut to the stack, that may be raised to 1,900. Left, it takes 1,902."""
    data = json.loads(recorded("overbet_cut_to_stack", status_only=True).read_text())
    (entry,) = data["known"]
    assert "overbet_cut_to_stack" in (entry["misreading"], *entry.get("fits_as_well", ()))
    entry |= {"misreading": "overbet_accepted", "fits_as_well": ["overbet_cut_to_stack"] * keeps_the_rivals}
    Path("b.json").write_text(json.dumps(data))
    parser = zoo.parser(["overbet_cut_to_stack"], status_only=True)
    examiner = examiner_of(lambda case: parser(case.op, case.request))
    gate = Gate(examiner, Settings(), read_baseline(Path("b.json")), None)
    judged = gate.judge(examiner.examine(case_of([1000, DEEP, DEEP], "raise:1001 raise:1900", 2)))
    assert len(judged.faults) == faults


def test_two_updates_at_once_keep_both_records():
    both_began, parse = threading.Barrier(2), zoo.parser()

    def update(seed, path, wait):
        waits = [wait]

        def parser(op, request):
            if waits:
                waits.pop()()
            return parse(op, request)

        fuzz_function(parser, seed=seed, cases=30, baseline=Path(path), update_baseline=True)

    threads = [threading.Thread(target=update, args=(seed, "b.json", both_began.wait)) for seed in (1, 2)]
    for step in (threading.Thread.start, threading.Thread.join):
        list(map(step, threads))
    for seed in (1, 2):
        update(seed, "in-turn.json", int)
    assert read_baseline(Path("b.json")).record == read_baseline(Path("in-turn.json")).record


@pytest.mark.parametrize("config", ['baseline = "b.json"', 'baseline = "b.json'], ids=["sound", "broken"])
@pytest.mark.parametrize("aim", ["b.json", "misdeal.toml"])
def test_a_report_is_never_written_over_the_baseline_or_the_config(recorded, command, config, aim):
    Path("b.json").write_text(recorded(HALF).read_text())
    Path("misdeal.toml").write_text(config)
    before = Path(aim).read_text()
    for slip in ((), ("--no-such-flag",)):
        assert command("fuzz", "--engine", "reference", "--cases", 5, "--report", aim, *slip).returncode == 2
    assert Path(aim).read_text() == before


@pytest.mark.parametrize("status_only", [False, True])
def test_a_named_bug_excuses_what_it_predicts_on_any_seed(recorded, status_only):
    baseline = recorded(HALF, status_only=status_only)
    assert [entry.misreading for entry in read_baseline(baseline).entries] == ["half_a_raise_reopens"]
    report = fuzz_zoo(HALF, status_only=status_only, baseline=baseline, seed=2, **DECIDE)
    assert (report.exit_code, sorted(report.excused)) == (0, ["misreading", "record"])


def test_no_recorded_request_is_asked_twice():
    asked, parser = Counter(), zoo.parser(["no_minimum"])

    def counting(op, request):
        asked[question_key(op, request)] += 1
        return parser(op, request)

    gate = {"cases": 20, "baseline": Path("b.json"), "replay": True, "shrink_calls": 30}
    fuzz_function(parser, **gate, update_baseline=True)
    for seed in (1, 2):
        asked.clear()
        assert fuzz_function(counting, **gate, seed=seed).exit_code == 0
        assert {asked[key] for key in read_baseline(Path("b.json")).record} == {1}


def test_the_record_is_small_and_an_update_changes_only_the_lines_whose_answers_changed():
    def update(function):
        fuzz_function(function, cases=60, shrink_calls=0, baseline=Path("b.json"), update_baseline=True)
        return Path("b.json").read_text().partition('"record": [\n')[2].splitlines()

    first = update(zoo.parser(["pot_omits_street_bets"]))
    assert update(zoo.parser(["pot_omits_street_bets"])) == first
    changed = [pair for pair in zip(first, update(zoo.parser()), strict=True) if pair[0] != pair[1]]
    assert [before for before, _ in changed] == [line for line in first if '"wrong"' in line] != []
    assert all(before.partition('"op"')[2] == after.partition('"op"')[2] for before, after in changed)
    update(off_by(1))
    assert Path("b.json").stat().st_size < 1000 * 60


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_saved_on_windows_reads_the_same(recorded, encoding):
    Path("b.json").write_text(recorded(HALF).read_text(), encoding=encoding, newline="\r\n")
    assert read_baseline(Path("b.json")) == read_baseline(recorded(HALF))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 4}, "format 4"),
        ({"record": None}, "record must be a list, not None"),
        ({"record": [{"op": "decide"}]}, r"record\[0\] has no 'request'"),
        ({"known": [{}]}, r"known\[0\] has no"),
    ],
)
def test_a_damaged_baseline_is_refused(recorded, change, cause):
    Path("b.json").write_text(json.dumps(json.loads(recorded(HALF).read_text()) | change))
    with pytest.raises(misdeal.MisdealError, match=cause):
        read_baseline(Path("b.json"))
