"""Findings outlive a kill, an interrupt, a full disk, an outage and an error of our own."""

import html
import json
import shlex
import signal
import stat
import subprocess
import sys
from functools import partial
from itertools import count
from pathlib import Path
from urllib.parse import quote

import pytest

import misdeal
import zoo
from misdeal.reports import terminal
from misdeal.storage import corpus
from shorthand import (
    ROOT,
    accepting_or_refusing,
    eventually,
    findings_in,
    miscounting_the_river,
    report_in,
    survivors,
    zoo_command,
)

FAULT = "allin_extra_left_out"
FEW = ("--no-replay", "--seed", 1, "--cases", 100, "--pokerkit-share", 0, "--report", "report.json")
MISBEHAVING = shlex.join([sys.executable, str(ROOT / "tests/harness/targets/misbehaving.py")])


def fuzz():
    return misdeal.fuzz(py=zoo.parser([FAULT]), seed=1, cases=100, replay=False, max_findings=1)


def saved():
    return sorted(Path("corpus/regressions").glob("*.json"))


def start(target, *flags, **options):
    argv = [sys.executable, "-m", "misdeal", "fuzz", "--cmd", target, *map(str, (*FEW, *flags))]
    return subprocess.Popen(argv, stderr=subprocess.PIPE, text=True, **options)


def test_a_finding_is_printed_saved_and_reported_before_it_is_shrunk_and_so_outlives_a_kill(tmp_path):
    with start(f"{MISBEHAVING} miscounts_then_stalls", "--timeout", 20, stdout=subprocess.PIPE) as run:
        news = next(line for line in run.stdout if line.startswith("found "))
        run.kill()
    (path,) = saved()
    assert (path.stem in news, json.loads(path.read_text())["found"]["shrunk"]) == (True, False)
    assert [each["id"] for each in findings_in(tmp_path)] == [path.stem]
    assert report_in(tmp_path)["error"] == "the run did not finish"
    assert misdeal.replay(path, cmd=f"{MISBEHAVING} miscounts").exit_code == 1


def test_the_shrunk_case_takes_the_place_of_the_one_that_was_found(command):
    done = command("fuzz", "--cmd", zoo_command(FAULT), *FEW, "--max-findings", 1)
    news = [line.split()[:2] for line in done.stdout.splitlines() if line.startswith(("found ", "shrunk "))]
    (path,) = saved()
    assert (news[0][0], news[-1]) == ("found", ["shrunk", f"{path.stem}:"])


def test_an_interrupt_during_the_last_save_costs_neither_the_case_nor_the_report(monkeypatch, request):
    # A job in the background starts with interrupts ignored.
    request.addfinalizer(
        partial(signal.signal, signal.SIGINT, signal.signal(signal.SIGINT, signal.default_int_handler))
    )
    write, tries = corpus.write_case, count()

    def interrupted(*arguments):
        return write(*arguments) if next(tries) else signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr("misdeal.runner.findings.Findings.so_far", lambda findings: [])
    monkeypatch.setattr(corpus, "write_case", interrupted)
    (finding,) = fuzz().findings
    assert (next(tries), saved()) == (2, [Path(finding.file)])


@pytest.mark.parametrize(
    ("step", "parser"),
    [
        ("triage.examples.shrink", miscounting_the_river),
        ("triage.trials.shrink", zoo.parser([FAULT])),
        ("triage.evidence.effect_of", zoo.parser([FAULT])),
    ],
)
def test_an_error_of_our_own_in_triage_keeps_the_finding_and_the_run(monkeypatch, step, parser):
    monkeypatch.setattr(f"misdeal.{step}", lambda *_: 1 / 0)
    report = misdeal.fuzz(py=parser, seed=1, cases=100, replay=False, max_findings=1)
    assert (report.exit_code, report.error, report.cases) == (1, None, 100)
    assert misdeal.replay(report.findings[0].file, py=parser).exit_code == 1
    assert parser is not miscounting_the_river or "ZeroDivisionError" in report.findings[0].note


def test_an_error_of_our_own_while_explaining_keeps_the_finding(monkeypatch):
    monkeypatch.setattr("misdeal.explaining.findings.Account.__init__", lambda *_: 1 / 0)
    report = fuzz()
    assert (report.exit_code, saved()) == (1, [Path(report.findings[0].file)])
    assert report.findings[0].replay in "\n".join(terminal.lines(report))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux lets us adopt what leaves its group")
@pytest.mark.parametrize("wrapper", ["sh -c '{} ; true'", "setsid --wait {}", "timeout 300 {}"])
def test_no_descendant_of_a_wrapper_outlives_a_kill(tmp_path, wrapper):
    with start(wrapper.format(f"{MISBEHAVING} hangs"), "--timeout", 100, stdout=subprocess.DEVNULL) as run:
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


@pytest.mark.parametrize(
    "echo",
    [
        KEY.replace("+", "\\u002B"),
        KEY.replace("/", "%2f"),
        quote(quote(KEY, safe=""), safe=""),
        html.escape(KEY),
        html.escape(KEY).replace("+", "&#x2B;").replace("&", "\\u0026"),
        KEY.replace("+", " "),
    ],
)
@pytest.mark.parametrize("form", ['{{"detail": "bad key {}"}}', "<p>bad key {}</p>"], ids=["json", "text"])
def test_no_escaping_of_a_secret_is_written(command, serve, tmp_path, echo, form):
    server = serve(lambda *_: (200, {}) if len(server.seen) != 6 else (422, form.format(echo).encode()))
    flags = ("--cases", 8, "--without", "illegal,open,settle", "--junit", "j.xml", "--markdown", "m.md")
    done = command("fuzz", "--url", server.url, "--header", "X-Key: ${KEY}", *FEW, *flags, KEY=KEY)
    written = done.stdout + done.stderr + "".join(path.read_text() for path in tmp_path.rglob("*.*"))
    assert (done.returncode, "bad key [hidden]" in written, "s3cr" in written) == (1, True, False)


def test_rewriting_a_file_keeps_its_mode(command):
    Path("report.json").touch(0o600)
    assert command("fuzz", "--engine", "reference", *FEW).returncode == 0
    assert stat.S_IMODE(Path("report.json").stat().st_mode) == 0o600
