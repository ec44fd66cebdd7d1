"""What the baseline's record, the old build and resemblance excuse, and what they do not."""

import json
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

import misdeal
import zoo
from misdeal.config.settings import TargetSpec
from misdeal.model.question import question_key
from misdeal.storage.baseline import read_baseline
from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from shorthand import fuzz_function, fuzz_zoo, miscounting_the_river, report_in, zoo_command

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


def old(function):
    return TargetSpec(kind="py", value="old", function=function)


def off_by(chips):
    def parser(op, request):
        verdict = zoo.parser()(op, request)
        return {**verdict, "pot": verdict["pot"] + chips} if "pot" in verdict else verdict

    return parser


@pytest.mark.parametrize(
    ("known", "new", "status_only"),
    [(HALF, ANY, False), (HALF, ANY, True), ("exact_minimum_refused", "short_allin_refused", True)],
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
    report = fuzz_zoo(HALF, ANY, baseline=recorded(HALF), seed=2, cases=1, shrink_calls=0)
    assert (report.exit_code, report.cases, report.recorded >= 250) == (1, 1, True)
    assert "this request was answered correctly" in report.new_findings[0].note


def test_a_parser_that_refuses_everything_does_not_hide_behind_a_known_refusal(recorded):
    baseline = recorded("exact_minimum_refused", status_only=True)
    assert fuzz_function(lambda *_: {"status": "illegal"}, baseline=baseline, **DECIDE).exit_code == 1


@pytest.mark.parametrize("excuse", [{"update_baseline": True, "baseline": Path("b.json")}, {"against": None}])
def test_no_excuse_passes_a_parser_that_accepts_nothing(excuse):
    def refuse(op, request):
        return {"status": "illegal"}

    report = fuzz_function(refuse, **DECIDE, **({"against": old(refuse)} if "against" in excuse else excuse))
    assert report.exit_code != 0
    assert "accepts no legal request" in report.problem
    assert not Path("b.json").exists()


@pytest.mark.parametrize(("chips", "status"), [(2, 0), (3, 1), (-2, 1), (0, 0)])
def test_an_answer_that_is_wrong_in_another_way_is_new(chips, status):
    few = {"cases": 20, "shrink_calls": 0}
    fuzz_function(off_by(2), **few, baseline=Path("b.json"), update_baseline=True)
    assert fuzz_function(off_by(chips), **few, baseline=Path("b.json")).exit_code == status
    assert fuzz_function(off_by(chips), **few, against=old(off_by(2))).exit_code == status


@pytest.fixture(scope="module")
def unnamed(tmp_path_factory):
    """The settings of a run on a fresh seed, against the baseline of a fault that has no name."""
    path = tmp_path_factory.mktemp("unnamed") / "baseline.json"
    (finding,) = fuzz_function(miscounting_the_river, cases=100, baseline=path, update_baseline=True).findings
    assert finding.misreading is None
    return {"baseline": path, "seed": 2, "cases": 100, "shrink_calls": 0}


def test_resemblance_is_counted_apart_and_exact_turns_it_off(unnamed):
    report = fuzz_function(miscounting_the_river, **unnamed)
    assert (report.exit_code, sorted(report.excused)) == (0, ["record", "resemblance"])
    exact = fuzz_function(miscounting_the_river, **unnamed, exact=True)
    assert (exact.exit_code, exact.excused) == (1, {"record": report.excused["record"]})
    assert "not in the record" in exact.new_findings[0].note


def test_an_old_build_takes_the_place_of_resemblance(unnamed):
    report = fuzz_function(miscounting_the_river, **unnamed, against=old(zoo.parser()))
    assert (report.exit_code, list(report.excused)) == (1, ["record"])


@pytest.mark.parametrize("status_only", [False, True])
@pytest.mark.parametrize("seed", [2, 3])
def test_a_named_bug_excuses_what_it_predicts_on_any_seed(recorded, seed, status_only):
    baseline = recorded(HALF, status_only=status_only)
    assert [entry.misreading for entry in read_baseline(baseline).entries] == ["half_a_raise_reopens"]
    report = fuzz_zoo(HALF, status_only=status_only, baseline=baseline, seed=seed, **DECIDE)
    assert (report.exit_code, sorted(report.excused)) == (0, ["misreading", "record"])


@pytest.mark.parametrize("status_only", [False, True])
@pytest.mark.parametrize(("faults", "status"), [((HALF,), 0), ((), 0), ((HALF, ANY), 1)])
def test_against_an_old_build_only_a_worse_one_is_red(faults, status, status_only):
    against = old(zoo.parser([HALF], status_only=status_only))
    assert fuzz_zoo(*faults, status_only=status_only, against=against, seed=7, **DECIDE).exit_code == status


def test_fixing_the_minimum_is_green_though_a_wrongly_reopened_raise_changes_its_size():
    def before_the_fix(op, request):
        verdict = zoo.parser([ANY])(op, request)
        return {**verdict, "min_raise_to": 1} if verdict.get("min_raise_to") else verdict

    assert fuzz_zoo(ANY, against=old(before_the_fix), **DECIDE).exit_code == 0


def test_a_new_bug_is_not_shrunk_into_the_old_builds():
    (finding,) = fuzz_zoo(HALF, ANY, against=old(zoo.parser([HALF])), cases=250, max_findings=1).new_findings
    by_the_old_build = zoo.parser([HALF])(finding.op, finding.request)
    assert differences(judge(finding.op, finding.request), by_the_old_build) == []
    assert (finding.shrunk, len(finding.request["hand"]["players"])) == (True, 3)


def test_the_api_takes_an_old_build_as_a_function_or_by_name():
    run = {"py": zoo.parser([HALF]), "seed": 1, "cases": 100, "replay": False, "max_findings": 1}
    assert misdeal.fuzz(**run, against=zoo.parser([HALF])).exit_code == 0
    report = misdeal.fuzz(**run, against="engine:reference")
    assert (report.exit_code, report.against) == (1, "engine:reference")
    assert misdeal.replay(report.findings[0].id, py=run["py"], against=run["py"]).exit_code == 0


@pytest.mark.parametrize("seed", [1, 2])
def test_no_recorded_request_is_asked_twice(seed):
    asked, parser = Counter(), zoo.parser([HALF])

    def counting(op, request):
        asked[question_key(op, request)] += 1
        return parser(op, request)

    gate = {"cases": 100, "baseline": Path("b.json"), "replay": True, "shrink_calls": 30}
    fuzz_function(parser, **gate, update_baseline=True)
    assert fuzz_function(counting, **gate, seed=seed).exit_code == 0
    assert {asked[key] for key in read_baseline(Path("b.json")).record} == {1}


def test_the_record_is_small_and_an_update_changes_only_the_lines_whose_answers_changed():
    def update(function):
        fuzz_function(function, cases=250, shrink_calls=0, baseline=Path("b.json"), update_baseline=True)
        return Path("b.json").read_text().partition('"record": [\n')[2].splitlines()

    first = update(zoo.parser([HALF]))
    assert update(zoo.parser([HALF])) == first
    changed = [pair for pair in zip(first, update(zoo.parser()), strict=True) if pair[0] != pair[1]]
    assert [before for before, _ in changed] == [line for line in first if '"wrong"' in line] != []
    assert all(before.endswith(after[1:]) for before, after in changed)
    update(off_by(1))
    assert Path("b.json").stat().st_size < 1000 * 250


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_baseline_saved_on_windows_reads_the_same(recorded, encoding):
    Path("b.json").write_text(recorded(HALF).read_text(), encoding=encoding, newline="\r\n")
    assert read_baseline(Path("b.json")) == read_baseline(recorded(HALF))


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"format": 3}, "format 3"),
        ({"record": None}, "record must be a list, not None"),
        ({"record": [{"op": "decide"}]}, r"record\[0\] has no 'request'"),
        ({"known": [{}]}, r"known\[0\] has no"),
    ],
)
def test_a_damaged_baseline_is_refused(recorded, change, cause):
    Path("b.json").write_text(json.dumps(json.loads(recorded(HALF).read_text()) | change))
    with pytest.raises(misdeal.MisdealError, match=cause):
        read_baseline(Path("b.json"))


def test_workers_and_shards_come_to_the_same_excuses(recorded, command, tmp_path):
    kept = json.loads(recorded(HALF).read_text())
    nameless = [{key: value for key, value in each.items() if key != "misreading"} for each in kept["known"]]
    Path("b.json").write_text(json.dumps(kept | {"known": nameless}))
    build = zoo_command(HALF)
    run = ("fuzz", "--cmd", build, "--baseline", "b.json", "--against", f"cmd:{build}", "--no-replay")
    run += ("--seed", 2, "--cases", 300, "--pokerkit-share", 0, "--shrink-calls", 0)
    for name, flags in {"two": ("--workers", 2), "a": ("--shard", "1/2"), "b": ("--shard", "2/2")}.items():
        assert command(*run, *flags, "--report", f"{name}.json").returncode == 0
    done = command("merge", "a.json", "b.json", "--report", "merged.json")
    assert (done.returncode, "by the old build" in " ".join(done.stdout.split())) == (0, True)
    two, merged = (report_in(tmp_path, f"{name}.json")["excused"] for name in ("two", "merged"))
    assert two["against"] == merged["against"] > 0
    assert merged["record"] >= two["record"] > 0


@pytest.mark.parametrize(
    ("against", "cause"), [("parser.js", "KIND:VALUE"), ("cmd:false", "--against cmd:false does not work")]
)
def test_an_old_build_that_cannot_be_used_is_exit_2(command, against, cause):
    done = command("fuzz", "--engine", "reference", "--against", against)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
