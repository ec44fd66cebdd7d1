"""What was written for the release cc839b3, or by it, keeps working. Its folder is never edited."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from misdeal.storage import report_file
from shorthand import ROOT, holds, report_in

RELEASED = Path(__file__).with_name("cc839b3")


@pytest.fixture
def project(tmp_path, shell_env):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    shell_env["PYTHONPATH"] = str(ROOT / "benchmarks")
    return tmp_path


def test_a_program_still_runs_after_the_upgrade_step(project, command, shell_env):
    assert command("fuzz", "--seed", 1, "--cases", 250, "--no-replay", "--update-baseline").returncode == 0
    done = subprocess.run([sys.executable, "program.py"], cwd=project, env=shell_env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_a_format_1_baseline_is_no_pass_until_it_is_updated(project, command):
    done = command("fuzz", "--seed", 1, "--cases", 250)
    assert (done.returncode, "--update-baseline" in done.stderr) == (2, True)
    assert (project / "baseline.json").read_bytes() == (RELEASED / "baseline.json").read_bytes()


def test_an_update_takes_a_format_1_baseline_over_whole(project, command):
    before = report_in(project, "baseline.json")
    before["known"][0]["ticket"] = "SOLVER-12"
    (project / "baseline.json").write_text(json.dumps(before))
    run = ("fuzz", "--cases", 250, "--no-replay")
    assert command(*run, "--seed", 1, "--update-baseline").returncode == 0
    after = report_in(project, "baseline.json")
    assert after["record"]
    assert all(old.items() <= new.items() for old, new in zip(before["known"], after["known"], strict=True))
    done = command(*run, "--seed", 1, "--exact")
    assert (done.returncode, "format 1" in done.stdout) == (0, False)
    assert command(*run, "--py", "faulty:worse", "--max-findings", 1, "--shrink-calls", 0).returncode == 1
    assert command(*run, "--py", "faulty:fixed", "--report", "report.json").returncode == 2
    assert report_in(project)["fixed"] == [entry["id"] for entry in before["known"]]


def test_the_corpus_opens_whole_and_still_tells_the_parsers_apart(project, command):
    files = {path.stem: json.loads(path.read_text()) for path in RELEASED.glob("corpus/*/*.json")}
    listed = [json.loads(line) for line in command("corpus", "list", "--json").stdout.splitlines()]
    assert all(files[case["id"]].items() <= case.items() for case in listed)
    assert (len(listed), command("corpus", "verify").returncode) == (len(files), 0)
    (project / "misdeal.toml").write_text('[rules]\nodd_chips = "first_winner"')
    regressions = [path.stem for path in RELEASED.glob("corpus/regressions/*.json")]
    for parser, result in {"parse": "failed", "fixed": "passed"}.items():
        command("replay", "--py", f"faulty:{parser}", *regressions, "--report", "report.json")
        assert report_in(project)["saved"] == dict.fromkeys(regressions, result)


def test_shard_reports_open_whole_and_merge(project, command):
    shards = [report_in(project, f"shard-{place}.json") for place in (1, 2)]
    for shard in shards:
        assert holds(json.loads(report_file.render(report_file.report_from(shard, "shard"))), shard)
    done = command("merge", "shard-1.json", "shard-2.json", "--report", "report.json", "--html", "r.html")
    merged = report_in(project)
    assert (done.returncode, merged["cases"]) == (1, sum(shard["cases"] for shard in shards))
    topics = {finding["topic"] for shard in shards for finding in shard["findings"]}
    assert {finding["topic"] for finding in merged["findings"]} == topics
