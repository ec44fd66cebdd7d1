"""`fuzz`, `replay`, `shrink` and `sweep`, run as a user runs them."""

import json
import shlex

import pytest

from shorthand import DEEP, hand, report_in, zoo_command

QUICK = ("--no-replay", "--seed", 1, "--cases", 300, "--pokerkit-share", 0)


def test_a_fault_is_found_shrunk_saved_once_and_replayed_by_the_printed_command(command, tmp_path):
    target = ("--cmd", zoo_command("allin_extra_left_out"))
    done = command("fuzz", *target, *QUICK, "--report", "report.json")
    assert done.returncode == 1
    assert done.stdout.startswith("seed 1")
    report = report_in(tmp_path)
    assert (report["format"], report["seed"], report["cases"], report["skipped"]) == (1, 1, 300, 0)
    (finding,) = report["findings"]
    assert finding["topic"] == "min_raise"
    assert finding["request"]["hand"]["actions"]["entries"] == [{"action": "allin", "amount": 15}]
    assert (finding["expected"]["min_raise_to"], finding["actual"]["min_raise_to"]) == (25, 20)
    assert "15 + 10 = 25" in " ".join(done.stdout.split())
    printed = finding["replay"].replace('"$MISDEAL_CMD"', shlex.quote(target[1]))
    assert printed in done.stdout
    assert command(*shlex.split(printed)[1:]).returncode == 1
    assert command("replay", "--cmd", zoo_command(), finding["id"][:13]).returncode == 0

    assert (
        command(
            "fuzz", *target, "--seed", 2, "--cases", 10, "--pokerkit-share", 0, "--report", "again.json"
        ).returncode
        == 1
    )
    assert [each["id"] for each in report_in(tmp_path, "again.json")["findings"]] == [finding["id"]]
    assert [path.stem for path in (tmp_path / "corpus" / "regressions").iterdir()] == [finding["id"]]


def test_the_oracles_are_compared_and_departures_do_not_fail(command, tmp_path):
    budget = ("--seed", 1, "--cases", 250, "--no-replay", "--without", "settle", "--shrink-calls", 0)
    done = command("fuzz", "--oracles", *budget, "--report", "report.json")
    report = report_in(tmp_path)
    assert (done.returncode, report["findings"], report["second_opinions"]) == (0, [], 250)
    assert "departure:first_short_all_in_reopens" in [each["symptom"] for each in report["departures"]]
    assert "KNOWN DEPARTURE" in done.stdout
    assert not (tmp_path / "corpus").exists()


def test_the_findings_do_not_depend_on_the_workers_and_shards_merge_without_duplicates(command, tmp_path):
    run = ("fuzz", "--cmd", zoo_command("allin_extra_left_out"), *QUICK, "--cases", 500)
    for name, flags in {
        "one": (),
        "two": ("--workers", 2),
        "a": ("--shard", "1/2"),
        "b": ("--shard", "2/2"),
    }.items():
        assert command(*run, *flags, "--report", f"{name}.json").returncode == 1
    assert command("merge", "a.json", "b.json", "--report", "merged.json", "--corpus", "kept").returncode == 1
    one, two, merged = (report_in(tmp_path, f"{name}.json") for name in ("one", "two", "merged"))
    assert {**one, "seconds": 0, "started": 0} == {**two, "seconds": 0, "started": 0}
    assert (merged["cases"], merged["coverage"]) == (500, one["coverage"])
    assert [each["topic"] for each in merged["findings"]] == ["min_raise"]
    assert len(list((tmp_path / "kept" / "regressions").iterdir())) == 1


def test_a_missing_shard_is_no_pass(command, tmp_path):
    shard = {"format": 1, "command": "fuzz", "target": "--engine reference", "cases": 250, "shard": "1/2"}
    (tmp_path / "a.json").write_text(json.dumps(shard))
    done = command("merge", "a.json")
    assert (done.returncode, done.stderr) == (2, "misdeal: no report for shard 2/2\n")


def test_a_run_stops_at_max_findings(command, tmp_path):
    target = zoo_command("any_allin_reopens", "uncalled_bet_kept", "no_minimum")
    command("fuzz", "--cmd", target, *QUICK, "--max-findings", 1, "--report", "report.json")
    assert len(report_in(tmp_path)["findings"]) == 1


def test_a_house_rule_that_explains_the_findings_is_suggested(command):
    target = ("--cmd", zoo_command(rules=["min_raise=double"]))
    assert "run with --rule min_raise=double." in " ".join(command("fuzz", *target, *QUICK).stdout.split())
    done = command("fuzz", *target, *QUICK, "--rule", "min_raise=double", "--cases", 30)
    assert (done.returncode, done.stdout.splitlines()[-1]) == (0, "PASSED: no findings.")


def test_a_request_from_production_is_shrunk_and_saved(command, tmp_path):
    moves = "fold call raise:6400 fold allin:9100 fold call"
    request = hand([81_000, 9100, 57_300, 44_000, 61_500, 70_250], moves, 5, big_blind=2000, gameuuid="t-17")
    (tmp_path / "live.json").write_text(json.dumps(request))
    done = command(
        "shrink", "live.json", "--cmd", zoo_command("any_allin_reopens"), "--report", "report.json"
    )
    (finding,) = report_in(tmp_path)["findings"]
    fields = finding["request"]["hand"]
    assert (done.returncode, len(fields["players"]), len(fields["actions"]["entries"])) == (1, 3, 3)
    assert (tmp_path / finding["file"]).is_file()
    assert "nothing to shrink" in command("shrink", "live.json", "--cmd", zoo_command()).stdout


def test_a_debugger_stops_inside_a_parser_that_is_replayed_in_process(command, tmp_path):
    (tmp_path / "parser.py").write_text(
        "def parse(op, request):\n    breakpoint()\n    return {'status': 'ok'}\n"
    )
    (tmp_path / "debugger.py").write_text("def stop():\n    print('stopped in the parser')\n")
    case = "minimum-open-over-a-straddle"
    done = command("replay", "--py", "parser:parse", "--in-process", case, PYTHONBREAKPOINT="debugger.stop")
    assert (done.returncode, done.stdout.count("stopped in the parser")) == (0, 1)


def test_a_clean_sweep_says_what_it_has_shown_and_a_faulty_parser_fails_it(command):
    bounds = ("--players", 2, "--chips", 4, "--pokerkit-share", 0)
    clean = command("sweep", "--cmd", zoo_command(), *bounds, "--workers", 2)
    said = " ".join(clean.stdout.split())
    assert clean.returncode == 0
    assert "Every betting state with up to 2 players and 4 chips each" in said
    assert "with no mismatch." in said
    faulty = command("sweep", "--cmd", zoo_command("no_minimum"), *bounds)
    assert (faulty.returncode, "no mismatch" in faulty.stdout) == (1, False)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("fuzz", "--rule", "minraise=double"), "did you mean min_raise?"),
        (("fuzz", "--rule", "min_raise"), "NAME=VALUE"),
        (("fuzz", "--without", "antes"), "did you mean ante?"),
        (("fuzz", "--cases", "0"), "at least 1"),
        (("fuzz", "--time", "soon"), "--time"),
        (("fuzz", "--cmd", "./nowhere"), "cannot start ./nowhere"),
        (("fuzz", "--cmd", "false"), "exited with status 1"),
        (("fuzz", "--py", "nowhere:parse"), "No module named 'nowhere'"),
        (("fuzz", "--engine", "nothing"), "unknown engine"),
        (("fuzz", "--cmd", "a", "--py", "b:c"), "give one target"),
        (("fuzz", "--engine", "reference", "--corpus", "request.json"), "not a folder"),
        (("fuzz", "--engine", "reference", "--corpus", "broken"), "bad.json:1:2"),
        (("fuzz", "--engine", "reference", "--baseline", "none.json"), "does not exist"),
        (("replay",), "needs a target"),
        (("replay", "--engine", "reference", "missing.json"), "no such file"),
        (("replay", "--engine", "reference", "the-"), "give more of the id"),
        (("replay", "--engine", "reference", "request.json"), "not a saved case"),
        (("replay", "--engine", "reference", "less-than-half-a-raise"), "tested nothing"),
    ],
)
def test_bad_input_gets_one_line_and_exit_2(command, tmp_path, arguments, cause):
    (tmp_path / "request.json").write_text(json.dumps(hand([DEEP] * 2, cards=0)))
    (tmp_path / "broken" / "golden").mkdir(parents=True)
    (tmp_path / "broken" / "golden" / "bad.json").write_text("{")
    done = command(*arguments)
    (line,) = done.stderr.splitlines()
    assert (done.returncode, cause in line) == (2, True), line
