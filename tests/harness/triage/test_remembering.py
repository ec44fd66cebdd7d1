"""Parsers that keep something from one request to the next."""

import shlex
import sys
from itertools import count
from pathlib import Path

import pytest

import misdeal
from misdeal_oracles import judge
from remembering_parsers import parser, right
from shorthand import ROOT, fuzz_function

RUN = {"seed": 1, "cases": 250, "replay": False}


def program(kind):
    return shlex.join([sys.executable, str(ROOT / "tests/remembering_parsers.py"), kind])


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("kind", ["stacks", "ante", "amount", "leftover"])
def test_a_memory_is_one_finding_with_the_request_before_it(kind):
    (finding,) = misdeal.fuzz(py=parser(kind), **RUN).findings
    assert (finding.topic, finding.flaky, finding.shrunk, len(finding.after)) == ("state", False, True, 1)
    assert len(finding.request["hand"]["players"]) <= 3
    assert misdeal.replay(finding.file, py=parser(kind)).exit_code == 1
    assert misdeal.replay(finding.file, py=right).exit_code == 0


def test_the_printed_replay_of_a_process_fails_until_it_is_fixed(command):
    done = command("fuzz", "--cmd", program("leftover"), "--no-replay", "--seed", 1, "--cases", 60)
    assert (done.returncode, "only after this request" in done.stdout) == (1, True)
    (line,) = (line for line in done.stdout.splitlines() if line.startswith("  replay: "))
    token = line.split()[-1]
    assert command("replay", "--cmd", program("leftover"), token).returncode == 1
    assert command("replay", "--cmd", program("none"), token).returncode == 0


@pytest.mark.parametrize("kind", ["amount", "leftover"])
def test_a_service_that_cannot_be_restarted(serve, kind):
    def service(parse):
        def answer(request, handler):
            verdict = parse("decide", request)
            return (200, verdict) if verdict["status"] == "ok" else (422, {})

        return serve(answer).url

    Path("misdeal.toml").write_text('[reply.fields]\npot = "pot"\nmin_raise_to = "min_raise_to"\n')
    url = service(parser(kind))
    (finding,) = misdeal.fuzz(url=url, config="misdeal.toml", **RUN).findings
    assert (finding.topic, finding.flaky, len(finding.after)) == ("state", False, 1)
    for same_or_new, status in ((url, 1), (service(parser(kind)), 1), (service(right), 0)):
        assert misdeal.replay(finding.file, url=same_or_new, config="misdeal.toml").exit_code == status


def test_a_slip_that_no_earlier_request_brings_back_is_flaky():
    legal = count()

    def slipping(op, request):
        verdict = right(op, request)
        slips = op == "decide" and judge(op, request).status == "ok" and next(legal) == 10
        return {**verdict, "pot": 1} if slips else verdict

    (finding,) = fuzz_function(slipping, cases=200).findings
    assert (finding.flaky, bool(finding.after)) == (True, False)
