"""Requests a second, scaling, memory and replay speed: `python benchmarks/speed.py`, on an idle machine."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import plain_hypothesis
from misdeal.runner.generating import Generated
from misdeal.runner.plan import BATCH_SIZE
from misdeal.storage.cases import SavedCase
from misdeal.text.json_writing import pretty
from misdeal_oracles.reference import expectation
from misdeal_strategies.stream import Mix, Stream

SECONDS = "40"
PARSER = shlex.join([sys.executable, str(Path(__file__).parent.parent / "examples" / "python_parser.py")])
TRIVIAL = "def answer(op, request):\n    return {'status': 'unsupported'}\n"


class Measured(NamedTuple):
    cases: int
    seconds: float
    megabytes: float
    own_cpu: float
    target_cpu: float

    @property
    def rate(self) -> float:
        return self.cases / self.seconds


def timed(folder: Path, *arguments: str) -> Measured:
    """The whole command, start-up included. Memory is the peak of its largest process."""
    began = time.monotonic()
    command = [sys.executable, "-m", "misdeal", *arguments]
    process = subprocess.Popen(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    # Once it is reaped, its own CPU time and its children's come only as a sum.
    os.waitid(os.P_PID, process.pid, os.WEXITED | os.WNOWAIT)
    user, system, child_user, child_system = (
        int(ticks) / os.sysconf("SC_CLK_TCK")
        for ticks in Path(f"/proc/{process.pid}/stat").read_text().rpartition(")")[2].split()[11:15]
    )
    _, _, usage = os.wait4(process.pid, 0)
    seconds = time.monotonic() - began
    return Measured(0, seconds, usage.ru_maxrss / 1024, user + system, child_user + child_system)


def misdeal(folder: Path, *arguments: str) -> Measured:
    measured = timed(folder, *arguments, "--report", "report.json")
    return measured._replace(cases=json.loads((folder / "report.json").read_text())["cases"])


def large_inputs(folder: Path) -> Iterator[tuple[str, Measured]]:
    path = folder / "large.json"
    for raises in (900, 9000):
        players = [{"seat_no": 0, "stack": 10**7, "hole_cards": "AhKh"}, {"seat_no": 1, "stack": 10**7}]
        entries = [{"action": "raise", "amount": 100 * place} for place in range(2, raises + 2)]
        table = {"big_blind": 100, "dealer_seat": 0, "sb_seat": 0, "bb_seat": 1, "players": players}
        path.write_text(json.dumps({"hand": {**table, "actions": {"entries": entries}}}))
        yield f"a hand of {raises:,} raises", timed(folder, "check", path.name)
    with open(path, "w") as file:
        file.writelines(["[", *["{}," * 100_000] * 200, "{}]"])
    yield "a 60 MB array of `{}`, which it refuses", timed(folder, "check", path.name)


def distinct_share(cases: int) -> float:
    source = Generated(1, Mix(), cases, thrifty=False)
    texts = {
        json.dumps(case[:2]) for number in range(cases // BATCH_SIZE) for case, _ in source.batch(number)
    }
    return len(texts) / cases


def write_corpus(folder: Path, count: int) -> None:
    folder.mkdir(parents=True)
    for place, (case, _) in enumerate(islice(Stream("corpus", Mix(without=frozenset({"illegal"}))), count)):
        saved = SavedCase(
            title="", topic="", source="", op=case.op, request=case.request, expected=expectation(case.ruling)
        )
        (folder / f"{place}.json").write_text(pretty(saved.to_json()))


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / "trivial.py").write_text(TRIVIAL)

        def fuzz(*arguments: str) -> Measured:
            return misdeal(folder, "fuzz", "--seed", "1", "--no-replay", *arguments)

        # Memory goes first: a child's peak starts from that of this process, which is still small.
        short, long = (fuzz("--engine", "reference", "--cases", cases) for cases in ("20000", "200000"))
        checked = list(large_inputs(folder))
        examples = plain_hypothesis.examples(1, 1500)
        plain = len({json.dumps(example[:2]) for example in examples}) / examples[-1].seconds
        distinct = distinct_share(50_000)
        print(f"| What | Measured |\n|---|---|\n| Baseline | {plain:,.0f} distinct requests a second |")
        for title, target in (
            ("a trivial `--py` target", ("--py", "trivial:answer")),
            ("the example Python parser by `--cmd`", ("--cmd", PARSER)),
        ):
            run = fuzz(*target, "--time", SECONDS)
            own = distinct * run.cases / run.own_cpu
            print(
                f"| One worker into {title} | {distinct * run.rate:,.0f} a second; {own:,.0f} a second of its"
                f" own CPU, {own / plain:.0f} times the baseline; {run.target_cpu / run.seconds:.0%} busy |"
            )
        one, two = (fuzz("--engine", "reference", "--time", SECONDS, "--workers", n).rate for n in "12")
        print(f"| Two workers against one, in-process | {two:,.0f} to {one:,.0f}, {two / one:.2f} times |")
        print(f"| Memory at 20,000 and 200,000 cases | {short.megabytes:.0f}, {long.megabytes:.0f} MB |")
        write_corpus(folder / "large" / "golden", 10_000)
        replay = misdeal(folder, "replay", "--py", "trivial:answer", "--corpus", "large")
        print(f"| Replaying {replay.cases:,} saved cases into the trivial target | {replay.seconds:.1f} s |")
        for title, each in checked:
            print(f"| `check` on {title} | {each.seconds:.1f} s, {each.megabytes:.0f} MB |")
        print(f"\n{100 * distinct:.2f}% of the first 50,000 requests are distinct.")


if __name__ == "__main__":
    main()
