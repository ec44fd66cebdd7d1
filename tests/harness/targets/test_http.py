import subprocess
import sys
import time

import pytest

from harness.targets.asking import PLAIN, WITH_ANTE, asking, statuses
from misdeal import MisdealError
from shorthand import ROOT, accepting_or_refusing, findings_in, has_ante

KEY = "k3y/very+secret"
FEW = ("--no-replay", "--seed", 1, "--cases", 20, "--pokerkit-share", 0, "--report", "report.json")


def test_the_example_service_passes(command):
    argv = [sys.executable, ROOT / "examples" / "http_service.py", "--port", "0"]
    with subprocess.Popen(argv, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as service:
        try:
            done = command("fuzz", "--url", service.stdout.readline().strip(), *FEW)
        finally:
            service.terminate()
    assert (done.returncode, "min_raise_to" in done.stdout) == (0, True)


def test_a_service_that_only_accepts_or_refuses_gives_its_fault_away_on_one_connection(
    command, serve, tmp_path
):
    server = serve(accepting_or_refusing("no_minimum"))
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


def test_access_lost_in_the_middle_of_a_run_is_no_pass(command, serve):
    right = accepting_or_refusing()
    server = serve(lambda *asked: (401, {}) if len(server.seen) > 10 else right(*asked))
    assert command("fuzz", "--url", server.url, *FEW).returncode == 2


@pytest.mark.parametrize(
    ("trouble", "status"),
    [
        ((500, {}), "crash"),
        (None, "crash"),
        ("stall", "hang"),
        ((200, b"<html>", {"Content-Type": "application/json"}), "protocol"),
        ((200, b"x" * (2**20 + 1)), "protocol"),
        ((200, b"not gzip", {"Content-Encoding": "gzip"}), "protocol"),
    ],
    ids=["error", "drop", "stall", "not json", "too long", "garbled"],
)
def test_trouble_with_one_request_is_blamed_on_it(serve, trouble, status):
    def answer(request, handler):
        if not has_ante(request):
            return 200, {}
        return time.sleep(5) if trouble == "stall" else trouble

    with asking(url=serve(answer).url, timeout=1, is_up=True) as examiner:
        assert statuses(examiner.examine_all([PLAIN[1], WITH_ANTE, PLAIN[2]])) == ["ok", status, "ok"]


def echoing(request, handler):
    assert handler.headers["Authorization"] == f"Bearer {KEY}"
    echo = {"detail": "x" * 270 + KEY, "headers": dict(handler.headers), "path": handler.path}
    return (500, echo) if has_ante(request) else (200, {"street": f"flop {KEY}"})


@pytest.mark.parametrize("value", ["Bearer ${KEY}", f"Bearer {KEY}"])
def test_a_secret_reaches_the_service_and_no_outcome(serve, monkeypatch, value):
    monkeypatch.setenv("KEY", KEY)
    with asking(url=serve(echoing).url + "?token=in-the-query", headers={"Authorization": value}) as examiner:
        for outcome in examiner.examine_all([PLAIN[0], WITH_ANTE]):
            shown = str(outcome.answer)
            assert ("[hidden]" in shown, KEY[:6] in shown, "in-the-query" in shown) == (True, False, False)


def test_a_variable_that_is_not_set_is_named(serve):
    url, headers = serve(accepting_or_refusing()).url, {"X-Key": "${NOT_SET_ANYWHERE}"}
    with pytest.raises(MisdealError, match="NOT_SET_ANYWHERE"), asking(url=url, headers=headers):
        pass
