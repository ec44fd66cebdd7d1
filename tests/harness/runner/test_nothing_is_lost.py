"""Findings outlive a kill, an interrupt, a full disk, an outage and an error of our own."""

import html
import json
import shlex
import stat
import subprocess
import sys
from pathlib import Path
from urllib.parse import quote

import pytest

import misdeal
import zoo
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.explaining import explain
from misdeal.model.finding import Finding
from misdeal.model.judgement import Judgement
from misdeal.runner import commands
from misdeal.runner.events import Concluded
from misdeal.targets.secrets import Secrets
from misdeal.triage import Retests, Triage
from misdeal_oracles import Rules, judge
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft
from shorthand import (
    DEEP,
    ROOT,
    accepting_or_refusing,
    eventually,
    findings_in,
    fuzz_function,
    hand,
    off_by,
    report_in,
    shrink_function,
    survivors,
    zoo_command,
)

FAULT = "minimum_twice_the_bet"
FEW = ("--no-replay", "--seed", 1, "--cases", 60, "--pokerkit-share", 0, "--report", "report.json")
MISBEHAVING = shlex.join([sys.executable, str(ROOT / "tests/harness/targets/misbehaving.py")])


def saved():
    return sorted(Path("corpus/regressions").glob("*.json"))


def start(target, *flags, **options):
    argv = [sys.executable, "-m", "misdeal", "fuzz", "--cmd", target, *map(str, (*FEW, *flags))]
    return subprocess.Popen(argv, stderr=subprocess.PIPE, text=True, **options)


def test_a_finding_is_printed_saved_and_reported_before_it_is_shrunk_and_so_outlives_a_kill(tmp_path):
    with start(f"{MISBEHAVING} miscounts_then_stalls", "--timeout", 20, stdout=subprocess.PIPE) as run:
        news = next(line for line in run.stdout if line.startswith("found: "))
        run.kill()
    (path,) = saved()
    assert ("the pot is" in news, json.loads(path.read_text())["found"]["shrunk"]) == (True, False)
    assert [each["id"] for each in findings_in(tmp_path)] == [path.stem]
    assert report_in(tmp_path)["error"] == "the run did not finish"
    assert misdeal.replay(path, cmd=f"{MISBEHAVING} miscounts").exit_code == 1


def test_the_shrunk_case_takes_the_place_of_the_one_that_was_found(command):
    done = command("fuzz", "--cmd", zoo_command(FAULT), *FEW, "--max-findings", 1)
    news = [line.split()[:2] for line in done.stdout.splitlines() if line.startswith(("found:", "shrunk "))]
    (path,) = saved()
    assert (news[0][0], news[-1]) == ("found:", ["shrunk", f"{path.stem}:"])


def test_an_interrupt_at_the_last_moment_costs_neither_the_case_nor_the_report():
    interrupts = [KeyboardInterrupt]

    def listen(event):
        if isinstance(event, Concluded) and interrupts:
            raise interrupts.pop()

    target = TargetSpec(kind="py", value="parser", function=zoo.parser([FAULT]))
    settings = Settings(target=target, seed=1, cases=100, replay=False, max_findings=1, pokerkit_share=0)
    (finding,) = commands.fuzz(settings, listen).findings
    assert (interrupts, saved()) == ([], [Path(finding.file)])


def test_an_error_of_our_own_in_triage_keeps_the_finding():
    target = TargetSpec(kind="py", value="parser", function=off_by(1))
    examiner = open_examiner(Settings(target=target))
    case = ruled(Draft("decide", hand([DEEP] * 3, "call", 1)), Rules())
    triage = Triage(Retests(examiner=examiner, calls=100, judge=lambda outcome: 1 / 0))
    triage.receive([Judgement.without_a_gate(examiner.examine(case))])
    list(triage.work(last=True))
    (group,) = triage.groups
    assert (group.shown.case, group.symptom) == (case, "pot")
    assert "ZeroDivisionError" in group.diagnosis.note


def test_a_finding_that_cannot_be_put_in_words_is_still_shown():
    # Rules that are none stand in for an error of our own.
    broken = {"request": hand([DEEP] * 2, cards=0), "rules": None, "expected": {}, "actual": {"status": "ok"}}
    finding = Finding(id="ours", topic="amounts", symptom="pot", op="decide", **broken)
    text = "\n".join(explain(finding))
    assert '"big_blind": 100' in text and "could not be put in words" in text


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets us adopt what leaves its group")
@pytest.mark.parametrize("wrapper", ["sh -c '{} ; true'", "setsid --wait {}", "timeout 300 {}"])
def test_no_descendant_of_a_wrapper_outlives_a_kill(tmp_path, wrapper):
    with start(
        wrapper.format(f"{MISBEHAVING} hangs"), "--timeout", 100, "--cases", 20, stdout=subprocess.DEVNULL
    ) as run:
        assert eventually(Path("hanging").exists)
        run.kill()
    assert eventually(lambda: survivors(tmp_path) == [])


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("full", ["the log", "a report"])
def test_a_full_disk_is_one_line_and_costs_no_finding(full):
    flags = ("--shrink-calls", 0, *(("--junit", "/dev/full") if full == "a report" else ()))
    with (
        open("/dev/full" if full == "the log" else "log", "w") as log,
        start(zoo_command(FAULT), *flags, stdout=log) as run,
    ):
        (line,) = run.stderr.read().splitlines()
    assert (run.returncode, line.endswith("No space left on device")) == (2, True)
    # A log that takes not even the first line ends the run before it has asked anything.
    assert bool(saved()) == (full == "a report")


@pytest.mark.parametrize(
    "down", [(503, {}, {"Retry-After": 0}), (503, {}, {"Retry-After": 600}), (500, {}), None]
)
def test_an_outage_ends_the_run_with_the_findings_so_far_and_is_no_crash(command, serve, tmp_path, down):
    faulty = accepting_or_refusing("no_minimum")
    server = serve(lambda *asked: down if len(server.seen) > 80 else faulty(*asked))
    Path("misdeal.toml").write_text("retries = 1")
    done = command("fuzz", "--url", server.url, *FEW, "--cases", 99)
    assert (done.returncode, "a request that passed before now fails" in done.stderr) == (2, True)
    assert {path.stem.partition("-")[0] for path in saved()} == {"min_raise"}
    assert (report_in(tmp_path)["outage"], len(server.seen) < 100) == (True, True)


KEY = "s3cr+t/k&y=<x>"
ECHOES = [
    KEY.replace("+", "\\u002B"),
    KEY.replace("/", "%2f"),
    quote(quote(KEY, safe=""), safe=""),
    html.escape(KEY),
    html.escape(KEY).replace("+", "&#x2B;").replace("&", "\\u0026"),
    KEY.replace("+", " "),
]


@pytest.mark.parametrize("echo", ECHOES)
def test_each_escaping_of_a_secret_is_hidden(echo):
    (secrets := Secrets()).add(KEY)
    assert secrets.hide(f"bad key {echo}") == "bad key [hidden]"


@pytest.mark.parametrize("form", ['{{"detail": "bad key {}"}}', "<p>bad key {}</p>"], ids=["json", "text"])
def test_no_escaping_of_a_secret_is_written(command, serve, tmp_path, form):
    body = form.format(" or ".join(ECHOES)).encode()
    server = serve(lambda *_: (200, {}) if len(server.seen) != 6 else (422, body))
    flags = ("--cases", 8, "--without", "illegal,open,settle", "--junit", "j.xml", "--markdown", "m.md")
    done = command("fuzz", "--url", server.url, "--header", "X-Key: ${KEY}", *FEW, *flags, KEY=KEY)
    written = done.stdout + done.stderr + "".join(path.read_text() for path in tmp_path.rglob("*.*"))
    assert (done.returncode, "bad key [hidden]" in written, "s3cr" in written) == (1, True, False)


def test_rewriting_a_file_keeps_its_mode(command):
    Path("report.json").touch(0o600)
    assert command("fuzz", "--engine", "reference", *FEW).returncode == 0
    assert stat.S_IMODE(Path("report.json").stat().st_mode) == 0o600


def test_a_crash_that_is_only_met_while_shrinking_is_a_finding():
    def parser(op, request):
        verdict = off_by(1)(op, request)
        return 1 / 0 if verdict["status"] == "ok" and len(request["hand"]["players"]) == 2 else verdict

    report = shrink_function(parser, hand([DEEP] * 5, "call", 4), in_process=True)
    assert sorted((each.topic, each.count) for each in report.findings) == [("amounts", 1), ("crash", 1)]


@pytest.mark.parametrize(
    ("wrong", "symptom"),
    [
        (lambda: 1 / 0, "crash"),
        (lambda: {"status": "illegal"}, "refused"),
        (lambda: {"status": "ok", "pot": 1}, "pot"),
    ],
)
def test_a_wrong_answer_that_is_only_met_while_looking_for_limits_fails_the_run(wrong, symptom):
    def parser(op, request):
        ruling = judge(op, request)
        table = ruling.hand.table if ruling.status == "ok" else None
        if table and len(table.seats) > 4:
            # Only the search for the limit sends a plain table of five.
            return wrong() if [*table.stacks.values()] == [DEEP] * 5 else {"status": "unsupported"}
        return zoo.parser()(op, request)

    report = fuzz_function(parser, cases=60, shrink_calls=0)
    assert (report.exit_code, [each.symptom.what for each in report.findings]) == (1, [symptom])
