"""Parsers that keep something from one request to the next."""

import shlex
import sys
from itertools import count
from pathlib import Path

import pytest

import misdeal
from misdeal.checking.examiner import open_examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.explaining import explain
from misdeal.model.judgement import Judgement
from misdeal.runner import commands
from misdeal.triage import Retests
from misdeal.triage.order_dependence import OrderDependence
from misdeal_oracles import Rules, judge
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft
from remembering_parsers import parser, right
from shorthand import DEEP, ROOT, fuzz_function, hand, zoo_command

RUN = {"seed": 1, "cases": 250, "replay": False}
QUICKLY = ("--seed", 1, "--pokerkit-share", 0, "--shrink-calls", 10, "--max-findings", 1)


def program(kind):
    return shlex.join([sys.executable, str(ROOT / "tests/remembering_parsers.py"), kind])


@pytest.mark.parametrize("kind", ["stacks", "ante", "amount", "leftover"])
def test_a_memory_is_one_finding_with_the_request_before_it(kind):
    (finding,) = misdeal.fuzz(py=parser(kind), **RUN).findings
    assert (finding.topic, finding.flaky, finding.shrunk, len(finding.after)) == ("state", False, True, 1)
    assert len(finding.request["hand"]["players"]) <= 3
    assert misdeal.replay(finding.file, py=parser(kind)).exit_code == 1
    assert misdeal.replay(finding.file, py=right).exit_code == 0


def test_a_cache_is_traced_to_a_request_that_came_long_before():
    def asked(ante):
        # With an ante of 37 the call is all-in and seat 1 has no move on the flop. No twin guesses that.
        asked = hand([DEEP, 500, DEEP], "raise:463 call call 2c3d7h", 2, ante=ante)
        return ruled(Draft("decide", asked), Rules())

    others = [
        ruled(Draft("decide", hand([DEEP] * 3, f"raise:{300 + more}", 1)), Rules()) for more in range(20)
    ]
    examiner = open_examiner(Settings(target=TargetSpec(kind="py", value="cache", function=parser("ante"))))
    *earlier, last = [examiner.examine(case) for case in (asked(37), *others, asked(0))]
    history = [Draft(each.case.op, each.case.request) for each in earlier]
    wrong = Judgement.without_a_gate(last)._replace(earlier=history)
    group = OrderDependence().recalled(
        Retests(examiner=examiner, calls=300), wrong, wrong.faults[0].symptom, None
    )
    assert (group.diagnosis.topic, len(group.after)) == ("state", 1)


def test_the_printed_replay_of_a_process_fails_until_it_is_fixed(command):
    done = command("fuzz", "--cmd", program("leftover"), "--no-replay", "--cases", 60, *QUICKLY)
    assert (done.returncode, "The second request" in done.stdout) == (1, True)
    (line,) = (line for line in done.stdout.splitlines() if line.startswith("  replay: "))
    token = line.split()[-1]
    assert command("replay", "--cmd", program("leftover"), token).returncode == 1
    assert command("replay", "--cmd", program("none"), token).returncode == 0
    (saved,) = (line.split()[-1] for line in done.stdout.splitlines() if line.startswith("  saved: "))
    for alone in (("shrink", saved), ("export", token, "--as", "pytest")):
        done = command(*alone, "--cmd", program("leftover"))
        assert (done.returncode, "only after other requests" in done.stderr) == (2, True)


def test_a_service_that_cannot_be_restarted(serve):
    def service(parse):
        def answer(request, handler):
            verdict = parse("decide", request)
            return (200, verdict) if verdict["status"] == "ok" else (422, {})

        return serve(answer).url

    Path("misdeal.toml").write_text('[reply.fields]\npot = "pot"\nmin_raise_to = "min_raise_to"\n')
    url = service(parser("leftover"))
    (finding,) = misdeal.fuzz(url=url, config="misdeal.toml", **RUN | {"cases": 60}).findings
    assert (finding.topic, finding.flaky, len(finding.after)) == ("state", False, 1)
    for same_or_new, status in ((url, 1), (service(parser("leftover")), 1), (service(right), 0)):
        assert misdeal.replay(finding.file, url=same_or_new, config="misdeal.toml").exit_code == status


def test_a_slip_that_no_earlier_request_brings_back_is_flaky():
    legal = count()

    def slipping(op, request):
        verdict = right(op, request)
        slips = op == "decide" and judge(op, request).status == "ok" and next(legal) == 10
        return {**verdict, "pot": 1} if slips else verdict

    (finding,) = fuzz_function(slipping, cases=200).findings
    assert (finding.flaky, bool(finding.after)) == (True, False)
    assert finding.actual["pot"] == 1 != finding.second_answer["pot"]
    told = "\n".join(explain(finding))
    assert '"pot": 1}' in told and f'"pot": {finding.second_answer["pot"]}}}' in told


def test_a_process_that_remembers_nothing_is_started_again_only_to_confirm_a_finding():
    """A real parser may take seconds to start. No misreading has this bug, so it is shrunk by asking."""
    counting = shlex.join(["sh", "-c", f"echo >> starts; exec {zoo_command('any_allin_reopens_on_turn')}"])
    moves = "call call check 2c7d9h check check check Js check allin:50 call"
    settings = Settings(target=TargetSpec(kind="cmd", value=counting), shrink_calls=9)
    (finding,) = commands.shrink(settings, [Draft("decide", hand([DEEP, DEEP, 150], moves, 1))]).findings
    assert (finding.flaky, Path("starts").read_text()) == (False, "\n" * 2)
