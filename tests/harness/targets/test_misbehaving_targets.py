import json
import shlex
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from harness.targets.asking import PLAIN, WITH_ANTE, asking, opened_to, statuses, symptoms
from misdeal import MisdealError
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


def program(how, *flags):
    return shlex.join([sys.executable, str(SCRIPT), how, *flags])


@pytest.mark.parametrize(
    ("kind", "how", "status", "said"),
    [
        ("cmd", "crashes", "crash", "the ante broke me"),
        ("cmd", "spawns", "crash", "exited with status 1"),
        ("cmd", "segfaults", "crash", "SIGSEGV"),
        ("cmd", "dies_after_replying", "crash", "exited with status 1"),
        ("cmd", "dies_after_replying", "crash", "LateError"),
        ("cmd", "hangs", "hang", "no reply within 0.6 s"),
        ("cmd", "babbles", "protocol", "not json"),
        ("cmd", "misnumbers", "protocol", "wrong id"),
        ("cmd", "rambles", "protocol", "over 1 MiB"),
        ("cmd", "floods", "ok", ""),
        ("py", "raising", "crash", "ZeroDivisionError"),
        ("py", "exiting", "crash", "SystemExit"),
        ("py", "looping", "hang", "no reply within 0.6 s"),
        ("py", "returning_none", "protocol", "NoneType"),
        ("py", "noisy", "ok", ""),
    ],
)
def test_misbehaviour_is_blamed_on_the_right_one_of_the_requests_in_flight(tmp_path, kind, how, status, said):
    target = {kind: program(how, "--accepting") if kind == "cmd" else f"{SCRIPT}:{how}"}
    cases = [*PLAIN[:10], WITH_ANTE, *PLAIN[10:]]
    with asking(**target, timeout=0.6 if status == "hang" else 30, is_up=True) as examiner:
        outcomes = list(examiner.examine_all(cases))
    assert [each.case for each in outcomes] == cases
    assert statuses(outcomes) == ["ok"] * 10 + [status] + ["ok"] * 10
    assert said in outcomes[10].answer.reason + outcomes[10].answer.stderr
    assert kind == "py" or survivors(tmp_path) == []


@pytest.mark.parametrize("how", ["crashes", "dies_after_replying"])
def test_crashes_close_together_are_each_blamed_rightly(tmp_path, how):
    cases = [case for place in range(4) for case in (*PLAIN[: 2 * place], opened_to(400 + place, ante=10))]
    with asking(cmd=program(how, "--accepting"), is_up=True) as examiner:
        outcomes = list(examiner.examine_all([*cases, PLAIN[0]]))
    assert statuses(outcomes) == ["ok" if case in PLAIN else "crash" for case in cases] + ["ok"]
    # The first start, and one more for each crash that comes before its reply.
    assert how != "crashes" or len((tmp_path / "pids").read_text().splitlines()) == 1 + 4


@pytest.mark.parametrize("place", [0, 31, 32, 59, 60])
def test_a_late_death_is_blamed_on_its_cause_wherever_that_stands_in_a_batch(place):
    cases = [opened_to(amount) for amount in range(300, 360)]
    cases.insert(place, WITH_ANTE)
    with asking(cmd=program("dies_after_its_turn", "--accepting"), is_up=True) as examiner:
        outcomes = list(examiner.examine_all(cases))
        assert [each.case for each in outcomes] == cases
        assert [each.case for each in outcomes if each.differences] == [WITH_ANTE]
        # Or shrinking another bug would slip into the hands that kill it.
        assert symptoms(examiner.examine(WITH_ANTE)) == symptoms(outcomes[place])


@pytest.mark.parametrize("cap", [{}, {"max_requests": 100}])
def test_a_crash_is_not_named_after_what_was_logged_for_other_requests(cap):
    """Or its grade would depend on the order of the requests, and an unchanged build could fail the gate."""
    cases = [*PLAIN, WITH_ANTE, *PLAIN[:2], opened_to(400, ante=10)]
    with asking(cmd=program("logs_then_crashes", "--accepting"), is_up=True, **cap) as examiner:
        for batch in (cases[:21], cases[21:]):
            assert symptoms(list(examiner.examine_all(batch))[-1]) == {"crash"}
        # The first request of a new process, whose start-up log is still on stderr.
        assert examiner.examine(WITH_ANTE, afresh=True).answer.stderr == "the ante broke me\n"


def test_a_request_is_not_blamed_for_a_death_that_the_one_before_it_caused():
    with asking(cmd=program("dies_after_replying", "--accepting"), is_up=True) as examiner:
        assert statuses(map(examiner.examine, (WITH_ANTE, PLAIN[1]))) == ["ok", "ok"]


def test_a_process_that_dies_after_its_reply_has_its_case_shrunk(command, tmp_path):
    done = command("fuzz", "--cmd", program("dies_after_replying", "--accepting"), *FEW, "--max-findings", 1)
    (finding,) = findings_in(tmp_path)
    fields = finding["request"]["hand"]
    assert (done.returncode, finding["topic"], finding["flaky"]) == (1, "crash", False)
    assert (fields["ante"] > 0, len(fields["players"]), fields["actions"]["entries"]) == (True, 2, [])
    assert "exited with status 1" in " ".join(done.stdout.split())


@pytest.mark.parametrize(("how", "topic"), [("slips_once", "amounts"), ("wears_out", "crash")])
def test_a_failure_that_does_not_repeat_is_flaky_and_still_fails(command, tmp_path, how, topic):
    done = command("fuzz", "--cmd", program(how), *SHORT, "--cases", 25)
    assert done.returncode == 1
    assert [(each["topic"], each["flaky"]) for each in findings_in(tmp_path)] == [(topic, True)]


def test_replay_does_not_call_a_crash_flaky_that_differs_only_on_stderr(command, tmp_path):
    saved = "an-all-in-on-the-ante-wins-only-its-share-of-the-antes"
    target = program("crashes_in_new_words", "--accepting")
    assert command("replay", saved, "--cmd", target, "--report", "report.json").returncode == 1
    assert [(each["topic"], each["flaky"]) for each in findings_in(tmp_path)] == [("crash", False)]


@pytest.mark.parametrize("how", ["skips", "skips_the_legal"])
def test_a_run_that_tested_nothing_is_no_pass(command, how):
    done = command("fuzz", "--cmd", program(how), *SHORT, "--cases", 25)
    assert (done.returncode, "tested nothing" in done.stderr) == (2, True)


@pytest.mark.parametrize("program_text", ["echo hello", "head -n 1"])
def test_a_program_that_never_works_is_exit_2(command, program_text):
    done = command("fuzz", "--cmd", program_text, "--no-replay")
    assert (done.returncode, "does not work" in done.stderr) == (2, True)


def start(tmp_path, how, *flags):
    argv = [sys.executable, "-m", "misdeal", "fuzz", "--cmd", program(how), *SHORT, *flags]
    return subprocess.Popen(argv, cwd=tmp_path, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True)


@pytest.mark.parametrize(
    ("stop", "budget"),
    [(signal.SIGINT, ("--time", "120", "--workers", "2")), (signal.SIGTERM, ("--cases", "60"))],
    ids=["workers", "alone"],
)
def test_a_signal_keeps_the_findings_so_far(tmp_path, stop, budget):
    with start(tmp_path, "miscounts_then_stalls", "--timeout", "100", *budget) as run:
        assert eventually(lambda: any(tmp_path.glob("corpus/regressions/*.json")))
        run.send_signal(stop)
        assert run.communicate(timeout=60)[1] == ""
    assert run.returncode == 1
    assert all((tmp_path / finding["file"]).is_file() for finding in findings_in(tmp_path))
    assert survivors(tmp_path) == []


def test_an_interrupted_run_without_findings_is_no_pass(tmp_path):
    with start(tmp_path, "hangs", *FEW, "--timeout", "100") as run:
        assert eventually((tmp_path / "hanging").exists)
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
    for run in [start(tmp_path, "miscounts", *FEW, "--max-findings", "1") for _ in range(2)]:
        assert (run.communicate(timeout=100)[1], run.returncode) == ("", 1)
    (saved,) = (tmp_path / "corpus" / "regressions").iterdir()
    assert json.loads(saved.read_text())["topic"] == "amounts"


def test_a_whole_number_of_any_size_in_a_reply_stays_exact():
    Path("huge.py").write_text("def parse(op, request):\n    return {'status': 'ok', 'pot': 2**70 + 1}")
    with asking(py="huge:parse") as examiner:
        assert examiner.examine(PLAIN[0]).answer.verdict["pot"] == 2**70 + 1


def test_a_program_that_does_not_exist_is_named():
    with (
        asking(cmd="./absent") as examiner,
        pytest.raises(MisdealError, match=r"cannot start \./absent: No such"),
    ):
        examiner.examine(PLAIN[0])
