"""What was written for the release 78c7eb7, or by it, keeps working. Its folder is never edited."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from misdeal.storage import report_file
from shorthand import ROOT, holds, report_in

RELEASED = Path(__file__).with_name("78c7eb7")


@pytest.fixture
def project(tmp_path, shell_env):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    shell_env["PYTHONPATH"] = str(ROOT / "benchmarks")
    return tmp_path


def test_a_program_still_runs(project, shell_env):
    done = subprocess.run([sys.executable, "program.py"], cwd=project, env=shell_env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


@pytest.mark.parametrize(("parser", "status"), [("parse", 0), ("worse", 1), ("named", 2)])
def test_a_format_2_baseline_gates_as_it_stands(project, command, parser, status):
    done = command("fuzz", "--py", f"faulty:{parser}", "--shrink-calls", 0, "--report", "report.json")
    report, record = report_in(project), report_in(project, "baseline.json")["record"]
    assert (done.returncode, report["recorded"], report["cases"]) == (status, len(record), 0)
    assert status or report["gate"]["known"] == sum("wrong" in line for line in record)


def test_its_names_of_misreadings_still_explain_new_hands(project, command):
    done = command(
        "fuzz", "--py", "faulty:named", "--baseline", "named.json", "--seed", 2, "--report", "r.json"
    )
    report = report_in(project, "r.json")
    assert (done.returncode, report["cases"], report["gate"]["new"] > 0) == (0, 120, True)


def test_an_update_keeps_all_of_a_format_2_baseline(project, command):
    before = report_in(project, "baseline.json")
    assert command("fuzz", "--update-baseline").returncode == 0
    after = report_in(project, "baseline.json")
    assert holds(after["known"], before["known"])
    asked, still = ([(line["op"], line["request"]) for line in each["record"]] for each in (before, after))
    assert [each for each in asked if each not in still] == []


def test_its_regressions_and_words_still_tell_the_parsers_apart(project, command):
    (project / "misdeal.toml").unlink()
    regressions = [path.stem for path in RELEASED.glob("corpus/regressions/*.json")]
    for names in (regressions, (project / "words.txt").read_text().split()):
        for parser, result in {"parse": "failed", "fixed": "passed"}.items():
            command("replay", "--py", f"faulty:{parser}", *names, "--report", "report.json")
            assert list(report_in(project)["saved"].values()) == [result] * 3


def test_shard_reports_open_whole_and_merge(project, command):
    shards = [report_in(project, f"shard-{place}.json") for place in (1, 2)]
    for shard in shards:
        assert holds(json.loads(report_file.render(report_file.report_from(shard, "shard"))), shard)
    done = command("merge", "shard-1.json", "shard-2.json", "--report", "report.json", "--html", "r.html")
    assert (done.returncode, report_in(project)["cases"]) == (1, 300)
