import json
import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from shorthand import eventually, findings_in, survivors

SCRIPT = Path(__file__).with_name("misbehaving.py")
SHORT = ("--no-replay", "--seed", "1", "--pokerkit-share", "0", "--report", "report.json")
FEW = (
    *SHORT,
    "--cases",
    "14",
    "--without",
    "illegal,open,settle,straddle,seat_gaps,listing_order,big_chips",
)


def program(how):
    return "--cmd", shlex.join([sys.executable, str(SCRIPT), how])


@pytest.mark.parametrize(
    ("target", "topic", "said"),
    [
        (program("crashes"), "crash", "the ante broke me"),
        (program("spawns"), "crash", "exited with status 1"),
        (program("segfaults"), "crash", "SIGSEGV"),
        (program("dies_after_replying"), "crash", "exited with status 1"),
        (program("hangs"), "hang", "no reply within 0.6 s"),
        (program("babbles"), "protocol", "not json"),
        (program("misnumbers"), "protocol", "wrong id"),
        (program("rambles"), "protocol", "over 1 MiB"),
        (("--py", f"{SCRIPT}:raising"), "crash", "ZeroDivisionError"),
        (("--py", f"{SCRIPT}:exiting"), "crash", "SystemExit"),
        (("--py", f"{SCRIPT}:looping"), "hang", "no reply within 0.6 s"),
        (("--py", f"{SCRIPT}:returning_none"), "protocol", "NoneType"),
    ],
    ids=lambda value: value[1].split()[-1].split(":")[-1] if isinstance(value, tuple) else "",
)
def test_misbehaviour_is_blamed_on_the_right_request_and_shrunk(command, tmp_path, target, topic, said):
    done = command("fuzz", *target, *FEW, "--max-findings", 1, "--timeout", 0.6 if topic == "hang" else 5)
    (finding,) = findings_in(tmp_path)
    fields = finding["request"]["hand"]
    assert (done.returncode, finding["topic"], finding["flaky"]) == (1, topic, False)
    assert (fields["ante"] > 0, len(fields["players"]), fields["actions"]["entries"]) == (True, 2, [])
    assert said in " ".join(done.stdout.split())
    assert "Cases: 14 " in done.stdout
    if target[0] == "--cmd":
        assert survivors(tmp_path) == []


@pytest.mark.parametrize("target", [program("floods"), ("--py", f"{SCRIPT}:noisy")], ids=["floods", "noisy"])
def test_noise_beside_right_answers_is_no_finding(command, target):
    assert command("fuzz", *target, *SHORT, "--cases", 200).returncode == 0


@pytest.mark.parametrize(("how", "topic"), [("slips_once", "amounts"), ("wears_out", "crash")])
def test_a_failure_that_does_not_repeat_is_flaky_and_still_fails(command, tmp_path, how, topic):
    done = command("fuzz", *program(how), *SHORT, "--cases", 250)
    assert done.returncode == 1
    assert [(each["topic"], each["flaky"]) for each in findings_in(tmp_path)] == [(topic, True)]


@pytest.mark.parametrize("how", ["skips", "skips_the_legal"])
def test_a_run_that_tested_nothing_is_no_pass(command, how):
    done = command("fuzz", *program(how), *SHORT, "--cases", 250)
    assert (done.returncode, "tested nothing" in done.stderr) == (2, True)


@pytest.mark.parametrize("program_text", ["echo hello", "head -n 1"])
def test_a_program_that_never_works_is_exit_2(command, program_text):
    done = command("fuzz", "--cmd", program_text)
    assert (done.returncode, "does not work" in done.stderr) == (2, True)


def start(tmp_path, how, *flags):
    argv = [sys.executable, "-m", "misdeal", "fuzz", *program(how), *SHORT, *flags]
    return subprocess.Popen(argv, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_keeps_the_findings_so_far(tmp_path, stop):
    with start(tmp_path, "miscounts", "--time", "120", "--workers", "2") as run:
        assert eventually((tmp_path / "miscounted").exists)
        time.sleep(1.5)
        run.send_signal(stop)
        assert run.communicate(timeout=60)[1] == ""
    assert run.returncode == 1
    assert all((tmp_path / finding["file"]).is_file() for finding in findings_in(tmp_path))
    assert survivors(tmp_path) == []


def test_an_interrupted_run_without_findings_is_no_pass(tmp_path):
    with start(tmp_path, "behaves", "--time", "120") as run:
        assert eventually((tmp_path / "pids").exists)
        time.sleep(1)
        run.terminate()
        assert run.communicate(timeout=60)[1] == "misdeal: interrupted\n"
    assert run.returncode == 2


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux tells a child that its parent was killed")
def test_no_child_outlives_a_kill(tmp_path):
    with start(tmp_path, "hangs", "--time", "120", "--timeout", "100", "--workers", "2") as run:
        assert eventually(
            lambda: (tmp_path / "pids").exists() and len((tmp_path / "pids").read_text().split()) == 2
        )
        run.kill()
    assert eventually(lambda: survivors(tmp_path) == [])


def test_runs_may_share_a_corpus(tmp_path):
    for run in [start(tmp_path, "miscounts", "--cases", "30", "--max-findings", "1") for _ in range(2)]:
        assert (run.communicate(timeout=100)[1], run.returncode) == ("", 1)
    (saved,) = (tmp_path / "corpus" / "regressions").iterdir()
    assert json.loads(saved.read_text())["topic"] == "amounts"


def test_a_whole_number_of_any_size_in_a_reply_stays_exact(command, tmp_path):
    (tmp_path / "huge.py").write_text(
        "def parse(op, request):\n    return {'status': 'ok', 'pot': 2**70 + 1}"
    )
    few = ("--no-replay", "--seed", 1, "--cases", 5, "--without", "illegal,settle", "--shrink-calls", 0)
    command("fuzz", "--py", "huge:parse", *few, "--report", "report.json")
    assert {each["actual"]["pot"] for each in findings_in(tmp_path)} == {2**70 + 1}
