import subprocess
import sys
import time
from itertools import pairwise

import pytest

from shorthand import ROOT, accepting_or_refusing, findings_in, has_ante

KEY = "k3y/very+secret"
FEW = ("--no-replay", "--seed", 1, "--cases", 60, "--pokerkit-share", 0, "--report", "report.json")


def test_the_example_service_passes(command):
    argv = [sys.executable, ROOT / "examples" / "http_service.py", "--port", "0"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as service:
        try:
            done = command("fuzz", "--url", service.stdout.readline().strip(), "--cases", 400, "--seed", 1)
        finally:
            service.terminate()
    assert (done.returncode, "min_raise_to" in done.stdout) == (0, True)


def test_a_service_that_only_accepts_or_refuses_gives_its_fault_away_on_one_connection(
    command, serve, tmp_path
):
    server = serve(accepting_or_refusing("minimum_twice_the_bet"))
    done = command("fuzz", "--url", server.url, *FEW)
    assert {finding["topic"] for finding in findings_in(tmp_path)} == {"min_raise"}
    assert "Compared: decide status." in done.stdout
    assert "Side pots were not tested" in done.stdout
    assert len({address for _, address, _ in server.seen}) == 1
    objects = [request for *_, request in server.seen if isinstance(request, dict)]
    assert len({request["request_id"] for request in objects}) == len(objects)


@pytest.mark.parametrize("status", [401, 403, 404, 302, 405, 500])
def test_a_service_that_cannot_be_used_is_exit_2(command, serve, tmp_path, status):
    done = command("fuzz", "--url", serve(lambda *_: (status, {}, {"Location": "/login"})).url, *FEW)
    assert (done.returncode, f"HTTP {status}" in done.stderr) == (2, True)
    assert not (tmp_path / "corpus").exists()


def test_a_refused_connection_is_exit_2(command, serve):
    server = serve(accepting_or_refusing())
    server.shutdown()
    server.server_close()
    done = command("fuzz", "--url", server.url, *FEW)
    assert (done.returncode, "cannot connect" in done.stderr) == (2, True)


def test_access_lost_in_the_middle_of_a_run_is_no_pass(command, serve):
    right = accepting_or_refusing()
    server = serve(lambda *asked: (401, {}) if len(server.seen) > 30 else right(*asked))
    assert command("fuzz", "--url", server.url, *FEW).returncode == 2


@pytest.mark.parametrize(("trouble", "topic"), [("error", "crash"), ("drop", "crash"), ("stall", "hang")])
def test_trouble_with_some_requests_is_a_finding(command, serve, tmp_path, trouble, topic):
    right = accepting_or_refusing()

    def answer(request, handler):
        if not has_ante(request):
            return right(request, handler)
        time.sleep(2 if trouble == "stall" else 0)
        return (500, {}) if trouble == "error" else None

    flags = ("--cases", 20, "--timeout", 1, "--max-findings", 1, "--shrink-calls", 10)
    assert command("fuzz", "--url", serve(answer).url, *FEW, *flags).returncode == 1
    assert [(each["topic"], has_ante(each["request"])) for each in findings_in(tmp_path)] == [(topic, True)]


def test_retry_after_is_honoured_and_retries_are_bounded(command, serve):
    right = accepting_or_refusing()
    server = serve(lambda *asked: (429, {}, {"Retry-After": 1}) if len(server.seen) == 5 else right(*asked))
    assert command("fuzz", "--url", server.url, *FEW).returncode == 0
    (refused_at, _, refused), (retried_at, _, retried) = server.seen[4:6]
    assert (retried, retried_at - refused_at >= 1) == (refused, True)

    busy = serve(lambda *_: (429, {}, {"Retry-After": 0}))
    assert (command("fuzz", "--url", busy.url, *FEW).returncode, len(busy.seen)) == (2, 4)


def test_the_rate_limit_holds(command, serve):
    server = serve(accepting_or_refusing())
    command("fuzz", "--url", server.url, *FEW, "--cases", 20, "--rate", 20)
    assert sum(later[0] - earlier[0] for earlier, later in pairwise(server.seen[1:])) >= 0.8 * 20 / 20


@pytest.mark.parametrize("header", ["Authorization: Bearer ${KEY}", f"Authorization: Bearer {KEY}"])
def test_a_secret_reaches_the_service_and_nothing_that_is_written(command, serve, tmp_path, header):
    def answer(request, handler):
        assert handler.headers["Authorization"] == f"Bearer {KEY}"
        echo = {"detail": "x" * 270 + KEY, "headers": dict(handler.headers), "path": handler.path}
        return (500, echo) if has_ante(request) else (200, {"street": f"flop {KEY}"})

    files = ("--junit", "junit.xml", "--markdown", "summary.md", "--html", "report.html")
    url = serve(answer).url + "?token=in-the-query"
    done = command("fuzz", "--url", url, "--header", header, *FEW, "--without", "illegal", *files, KEY=KEY)
    written = done.stdout + done.stderr + "".join(path.read_text() for path in tmp_path.rglob("*.*"))
    assert (done.returncode, "[hidden]" in written) == (1, True)
    assert KEY[:6] not in written
    assert "in-the-query" not in written


def test_a_variable_that_is_not_set_is_named(command, serve):
    done = command(
        "fuzz", "--url", serve(accepting_or_refusing()).url, "--header", "X-Key: ${NOT_SET_ANYWHERE}"
    )
    assert (done.returncode, "NOT_SET_ANYWHERE" in done.stderr) == (2, True)
