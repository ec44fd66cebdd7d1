"""Requests written in a line, and the faulty parsers as targets."""

import json
import shlex
import subprocess
import sys
import time
from pathlib import Path

import zoo
from misdeal.checking.examiner import Examiner
from misdeal.config.settings import Settings, TargetSpec
from misdeal.model.answer import Answer
from misdeal.runner import commands
from misdeal.targets.base import Target, Wire
from misdeal.targets.meter import Meter
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Draft

ROOT = Path(__file__).parent.parent
DEEP = 10_000
RUN_OUT = "2c7d9h Js 3d"
#: For each misreading, a case on which it differs from the reference.
TELLING = json.loads((ROOT / "tests" / "oracles" / "telling_cases.json").read_text())


def hand(stacks, moves="", cards=None, big_blind=100, **fields):
    """Seat 0 is the button. A move is a word, `word:amount` or cards. `cards` is a seat or a map."""
    entries = [
        {"action": word, **({"amount": int(amount)} if amount else {})}
        for word, _, amount in (move.partition(":") for move in moves.split())
    ]
    held = {cards: "AhKh"} if isinstance(cards, int) else cards or {}
    players = [
        {"seat_no": seat, "stack": stack, **({"hole_cards": held[seat]} if seat in held else {})}
        for seat, stack in enumerate(stacks)
    ]
    small = int(len(stacks) > 2)
    table = {"big_blind": big_blind, "dealer_seat": 0, "sb_seat": small, "bb_seat": small + 1}
    table |= {"ante": 0, "straddle_seat": -1}
    return {"hand": {**table, "players": players, "actions": {"entries": entries}, **fields}}


def zoo_command(*faults, rules=()):
    flags = [f"--fault={fault}" for fault in faults] + [f"--rule={rule}" for rule in rules]
    return shlex.join(["env", f"PYTHONPATH={ROOT / 'benchmarks'}", sys.executable, "-m", "zoo", *flags])


def examiner_of(verdict_on, cap=None):
    """Of a target that is handed each case with its ruling."""

    class Answering(Target):
        def answer(self, case, care=None):
            self.wire.send(case.request)
            return Answer.of(verdict_on(case))

    return Examiner(Answering(Wire(Meter(cap))), Scope())


def fuzz_function(function, *, cases=500, seed=1, **settings):
    target = TargetSpec(kind="py", value="parser", function=function)
    chosen = {"replay": False, "pokerkit_share": 0, **settings}
    return commands.fuzz(Settings(target=target, seed=seed, cases=cases, **chosen), saves=False)


def fuzz_zoo(*faults, status_only=False, **settings):
    return fuzz_function(zoo.parser(faults, status_only=status_only), **settings)


def shrink_function(function, *requests, op="decide", **settings):
    target = TargetSpec(kind="py", value="parser", function=function)
    return commands.shrink(Settings(target=target, **settings), [Draft(op, each) for each in requests])


def miscounting_the_river(op, request):
    """A fault that no misreading explains."""
    verdict = zoo.parser()(op, request)
    return {**verdict, "pot": verdict["pot"] + 7} if verdict.get("street") == "river" else verdict


def off_by(chips, faults=()):
    parse = zoo.parser(faults)

    def parser(op, request):
        verdict = parse(op, request)
        return {**verdict, "pot": verdict["pot"] + chips} if "pot" in verdict else verdict

    return parser


def accepting_or_refusing(*faults):
    parser = zoo.parser(faults)
    return lambda request, handler: (200, {}) if parser("decide", request)["status"] == "ok" else (422, {})


def has_ante(request):
    hand = request.get("hand") if isinstance(request, dict) else None
    return isinstance(hand, dict) and hand.get("ante") not in (0, None)


def report_in(folder, name="report.json"):
    return json.loads((folder / name).read_text())


def findings_in(folder):
    return report_in(folder)["findings"]


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.05)
    return condition()


def survivors(folder):
    states = subprocess.run(
        ["ps", "-o", "stat=", "-p", ",".join((folder / "pids").read_text().split())], capture_output=True
    )
    return [state for state in states.stdout.split() if not state.startswith(b"Z")]


def holds(new, old):
    """Whether `new` has all that `old` has. It may have more keys."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    return len(new) == len(old) and all(map(holds, new, old)) if isinstance(old, list) else new == old
