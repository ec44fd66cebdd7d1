"""What was written for a release, or by one, keeps working. A release's folder is never edited."""

import json
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from misdeal.storage import report_file
from shorthand import ROOT, report_in

RELEASED = Path(__file__).with_name("cc839b3")


@pytest.fixture
def project(tmp_path, shell_env):
    shutil.copytree(RELEASED, tmp_path, dirs_exist_ok=True)
    shell_env["PYTHONPATH"] = str(ROOT / "benchmarks")
    return tmp_path


def test_a_program_still_runs(project, shell_env):
    done = subprocess.run([sys.executable, "program.py"], cwd=project, env=shell_env, capture_output=True)
    assert done.returncode == 0, done.stderr.decode()


def test_the_config_and_a_format_1_baseline_gate_as_they_did(project, command):
    run = ("fuzz", "--seed", 1, "--cases", 250, "--report", "report.json")
    done = command(*run)
    assert (done.returncode, "--update-baseline" in done.stdout) == (0, True)
    known = [entry["id"] for entry in report_in(project, "baseline.json")["known"]]
    assert [finding["id"] for finding in report_in(project)["findings"]] == known
    assert (project / "baseline.json").read_bytes() == (RELEASED / "baseline.json").read_bytes()
    assert command(*run, "--py", "faulty:worse", "--max-findings", 1, "--shrink-calls", 0).returncode == 1
    assert command(*run, "--py", "faulty:fixed").returncode == 0
    assert report_in(project)["fixed"] == known


def test_an_update_takes_a_format_1_baseline_over_whole(project, command):
    before = report_in(project, "baseline.json")
    before["known"][0]["ticket"] = "SOLVER-12"
    (project / "baseline.json").write_text(json.dumps(before))
    run = ("fuzz", "--cases", 250, "--no-replay")
    assert command(*run, "--seed", 1, "--update-baseline").returncode == 0
    after = report_in(project, "baseline.json")
    assert after["format"] == 2
    assert all(old.items() <= new.items() for old, new in zip(before["known"], after["known"], strict=True))
    done = command(*run, "--seed", 1, "--exact")
    assert (done.returncode, "format 1" in done.stdout) == (0, False)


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


def holds(new, old):
    """Whether `new` has all that `old` has. It may have more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old


def test_shard_reports_open_whole_and_merge(project, command):
    shards = [report_in(project, f"shard-{place}.json") for place in (1, 2)]
    for shard in shards:
        assert holds(json.loads(report_file.render(report_file.report_from(shard, "shard"))), shard)
    done = command("merge", "shard-1.json", "shard-2.json", "--report", "report.json", "--html", "r.html")
    merged = report_in(project)
    assert (done.returncode, merged["cases"]) == (1, sum(shard["cases"] for shard in shards))
    topics = {finding["topic"] for shard in shards for finding in shard["findings"]}
    assert {finding["topic"] for finding in merged["findings"]} == topics
