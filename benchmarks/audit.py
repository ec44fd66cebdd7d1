"""How fast `misdeal audit` is beside `fuzz` on the same target, and how its memory grows with the log.

Run `python benchmarks/audit.py`. It prints Markdown.
"""

from __future__ import annotations

import argparse
import gzip
import json
import os
import shlex
import subprocess
import sys
import tempfile
from itertools import islice
from pathlib import Path

from faults import head, row
from misdeal_strategies.stream import Mix, Stream

_DISTINCT = 20_000


def write_log(path: Path, count: int) -> None:
    """Legal decisions, as a service's traffic is. They repeat with other ids, and each is asked again."""
    mix = Mix(without=frozenset({"illegal", "open", "settle"}))
    requests = [case.request for case, _ in islice(Stream("traffic", mix), min(count, _DISTINCT))]
    with gzip.open(path, "wt", compresslevel=1) as log:
        for number in range(count):
            print(json.dumps({"request_id": f"r{number}", **requests[number % _DISTINCT]}), file=log)


def measure(folder: Path, *arguments: str) -> list[str]:
    """The run's requests, its rate, the peak memory of misdeal's process, and its findings."""
    argv = [sys.executable, "-m", "misdeal", *arguments, "--report", "report.json"]
    env = os.environ | {"PYTHONPATH": str(Path(__file__).parent.resolve())}
    child = subprocess.Popen(argv, cwd=folder, env=env, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    usage = os.wait4(child.pid, 0)[2]
    report = json.loads((folder / "report.json").read_text())
    figures = report["cases"], report["cases"] / report["seconds"], usage.ru_maxrss / 1024
    return [f"{figure:,.0f}" for figure in (*figures, len(report["findings"]))]


def main() -> None:
    cli = argparse.ArgumentParser(description=__doc__)
    cli.add_argument("--sizes", type=int, nargs="+", default=[20_000, 200_000])
    cli.add_argument("--fault", action="append", default=[], help="of the zoo")
    cli.add_argument("--write", type=Path, help="only write a log of the first size")
    arguments = cli.parse_args()
    if arguments.write:
        return write_log(arguments.write, arguments.sizes[0])
    target = shlex.join([sys.executable, "-m", "zoo", *(f"--fault={each}" for each in arguments.fault)])
    with tempfile.TemporaryDirectory() as scratch:
        folder, log = Path(scratch), f"{scratch}/log.gz"
        head("", "requests", "a second", "peak MiB", "findings")
        row("fuzz", *measure(folder, "fuzz", "--cmd", target, "--no-replay", "--seed=1", "--cases=50000"))
        for size in arguments.sizes:
            # In a process of its own, since a child starts with its parent's peak.
            subprocess.run([sys.executable, __file__, "--write", log, "--sizes", str(size)], check=True)
            row("audit", *measure(folder, "audit", log, "--cmd", target, "--json"))
    return None


if __name__ == "__main__":
    main()
