"""Whole runs on drawn pairs of builds end as a short restatement of the gate's rules says.

`MISDEAL_TRIALS=1000 pytest` on this file draws more of them.
"""

import json
import os
import random
import shlex
import sys
from collections import Counter
from dataclasses import replace
from itertools import combinations
from pathlib import Path

import pytest

import zoo
from builds import DROPS, SKIPS, Build
from misdeal.checking.predicting import misses
from misdeal.checking.prefixes import legal_part
from misdeal.config.settings import Settings, TargetSpec
from misdeal.model.answer import Answer
from misdeal.model.question import question_key
from misdeal.runner import commands, events
from misdeal.runner.merging import merge
from misdeal_oracles.comparing import differences
from misdeal_oracles.replies import normal
from misdeal_strategies.features import features_of
from misdeal_strategies.situations import situations_of
from shorthand import ROOT

TRIALS = int(os.environ.get("MISDEAL_TRIALS", 6))


def exit_status(cases, new, old, record, names, exact, is_capped):
    """`old` is the old build, or the one that made the `record`."""
    results, answered, skipped = Counter(), set(), []
    for case in cases:
        now = fared(new, case)
        has_precedent = old and (record is None or question_key(*case[:2]) in record)
        then = fared(old, case) if has_precedent else None
        is_opened = then and (case.ruling.status, then.status, now.status) == ("illegal", "illegal", "ok")
        if (
            is_opened
            and record is None
            and (part := legal_part(case))
            and fared(old, part).status == "illegal"
        ):
            results["changed"] += 1
        elif then is None or then.status == "unsupported":
            results["new"] += bool(now.wrong) and (exact or not is_named(names, case, now))
        elif now.wrong and not then.wrong:
            results["worse"] += 1
        elif now.status == "unsupported" or (now.status == then.status == "ok" and then.fields - now.fields):
            results["silenced"] += 1
        elif then.wrong:
            results["changed" if now.wrong - then.wrong else "known" if now.wrong else "fixed"] += 1
        features, situations = features_of(case.request, case.ruling), situations_of(case.ruling)
        skipped += [(features, situations)] if now.status == "unsupported" else []
        answered.update(situations if now.status != "unsupported" or then else ())
        if now.status != "unsupported":
            answered |= features if case.ruling.status == "ok" else features & {"format", "open"}
    if results["new"] or results["worse"] or results["silenced"]:
        return 1
    if results["changed"] and (exact or not results["fixed"]):
        return 1
    unheard = Counter(
        name for features, names in skipped if features <= answered | {"illegal"} for name in names
    )
    is_silent = any(count >= 10 and name not in answered for name, count in unheard.items())
    is_stale = results["fixed"] and record is not None
    return 2 if is_stale or is_silent or (is_capped and len(cases) - len(skipped) < 50) else 0


class Fared:
    def __init__(self, verdict, ruling):
        self.verdict, self.status = verdict, verdict["status"]
        self.fields = {name for name in verdict if name != "reason"}
        self.wrong = {self.status} if differences(ruling, {"status": self.status}) else set()
        for name in self.fields - {"status"} if self.status == ruling.status == "ok" else ():
            value, right = normal(name, verdict[name]), normal(name, ruling.field(name))
            if isinstance(value, dict):
                seats = (seat for seat in {*value, *right} if value.get(seat, 0) != right.get(seat, 0))
                self.wrong |= {(name, seat, str(value.get(seat, 0))) for seat in seats}
            for part in (
                [[each] for each in value] if name == "offers" else [value] * (not isinstance(value, dict))
            ):
                for each in differences(ruling, {"status": "ok", name: part}):
                    is_the_move = each.what == "offer"
                    self.wrong.add((name, str(part[0] | {"pot_size": 0} if is_the_move else part)))


def fared(parse, case):
    try:
        verdict = parse(case.op, json.loads(json.dumps(case.request)))
    except Exception as error:
        verdict = {"status": f"crash with {type(error).__name__}"}
    return Fared(json.loads(json.dumps(verdict)), case.ruling)


def is_named(names, case, now):
    sizes = {1, len(names) - 1, len(names)} - {0, -1}
    choices = (frozenset(some) for size in sizes for some in combinations(names, size))
    return any(not misses(some, case, Answer.of(now.verdict), case.ruling.rules) for some in choices)


def drawn_builds(draw):
    """The new one is the old with a few things changed, as a pull request would have it."""
    pool, status_only = sorted(zoo.FAULTS), draw.random() < 0.25
    changes = [
        lambda build: {"faults": (*build.faults, draw.choice(pool))},
        lambda build: {"faults": build.faults[1:]},
        lambda build: {"faults": build.faults[1:]},
        lambda build: {"skips": draw.choice(["", *SKIPS])},
        lambda build: {"drops": draw.choice(["", *DROPS])},
        lambda build: {"nulls": not build.nulls},
    ]

    def changed(build):
        for change in draw.sample(changes, draw.choice([0, 0, 1, 1, 2])):
            build = build._replace(**change(build))
        return build

    old = changed(Build(tuple(draw.sample(pool, draw.choice([0, 1, 2, 4]))), status_only=status_only))
    return old, changed(old)


def spec_of(build, name, *, as_process):
    if not as_process:
        return TargetSpec(kind="py", value=name, function=build.parser())
    words = ["env", f"PYTHONPATH={ROOT / 'benchmarks'}", sys.executable, str(ROOT / "tests/builds.py")]
    return TargetSpec(kind="cmd", value=shlex.join([*words, json.dumps(build), name]))


def run(settings, asked):
    def listen(event):
        if isinstance(event, events.Tallied):
            asked.extend(each.case for each in event.tally.answers)

    return commands.fuzz(settings, listen, saves=False)


@pytest.mark.parametrize("trial", range(TRIALS))
def test_the_exit_status_follows_from_the_results_alone(trial):
    draw = random.Random(trial)
    old, new = drawn_builds(draw)
    precedent = ("none", "old build", "record")[trial % 3]
    way = draw.choice(["plain", "plain", "shards", "cap", "workers"])
    settings = Settings(
        target=spec_of(new, "new", as_process=way == "workers"),
        seed=draw.choice([1, 1, 2]),
        cases=260 if way in ("shards", "workers") else draw.choice([60, 150]),
        workers=1 + (way == "workers"),
        max_requests=draw.choice([30, 200]) if way == "cap" and precedent != "record" else None,
        exact=draw.random() < 0.2,
        max_findings=draw.choice([None, 1]),
        shrink_calls=draw.choice([0, 0, 10]),
        replay=False,
        pokerkit_share=0,
    )
    record, names = None, set()
    if precedent == "old build":
        settings = replace(settings, against=spec_of(old, "old", as_process=way == "workers"))
    elif precedent == "record":
        settings = replace(settings, baseline=Path("baseline.json"))
        first = {"seed": 1, "cases": 100, "workers": 1, "shrink_calls": 10, "max_findings": None}
        run(
            replace(settings, target=spec_of(old, "old", as_process=False), update_baseline=True, **first), []
        )
        file = json.loads(settings.baseline.read_text())
        record = {question_key(line["op"], line["request"]) for line in file["record"]}
        names = {entry["misreading"] for entry in file["known"] if "misreading" in entry}

    asked = []
    shards = [(1, 2), (2, 2)] if way == "shards" else [(1, 1)]
    reports = [run(replace(settings, shard=shard), asked) for shard in shards]
    report = merge(reports) if way == "shards" else reports[0]

    before = None if precedent == "none" else old.parser()
    is_capped = bool(settings.max_requests) and report.cases < settings.cases
    expected = exit_status(asked, new.parser(), before, record, names, settings.exact, is_capped)
    assert report.exit_code == expected, (old, new, report.gate, report.error)
    if expected == 0:
        assert (record or set()) <= {question_key(*case[:2]) for case in asked}
        assert is_capped or report.cases == settings.cases or (record and not report.cases)
