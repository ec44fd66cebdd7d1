"""What a slow service gets for its requests, and what concurrency gains: `python benchmarks/service.py`."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from itertools import product
from pathlib import Path

import front_end
import zoo
from faults import faults_for
from misdeal.config.settings import Settings, TargetSpec
from misdeal.runner import commands
from mutating import Parser

CAPS = (100, 200, 400)
_BETTING = ("min_raise", "reopening", "order")
_CONFIG = """
url = "{url}"
headers.Authorization = "Bearer token"
request.add.api_version = 2
limits = {{ players = [2, 6], stack_bb = [1, 300] }}
"""


def is_caught(make: Callable[[list[str]], Parser], fault: str, cap: int, seed: int) -> bool:
    """A whole run, with the bundled saved cases, against a parser that only accepts or refuses."""
    parse = make([fault])
    target = TargetSpec(kind="py", value=fault, function=lambda *asked: {"status": parse(*asked)["status"]})
    with tempfile.TemporaryDirectory() as folder:
        settings = Settings(
            target=target,
            seed=seed,
            max_requests=cap,
            max_findings=1,
            shrink_calls=0,
            pokerkit_share=0,
            without=frozenset({"settle"}),
            corpus=Path(folder),
        )
        return commands.fuzz(settings, saves=False).exit_code == 1


def shares(seeds: range) -> None:
    every = faults_for(status_only=True)
    common = [name for name in every if zoo.FAULTS[name].topic in _BETTING and not zoo.FAULTS[name].narrow]
    kinds: dict[str, tuple[Callable[[list[str]], Parser], list[str]]] = {
        "faults of the zoo": (zoo.parser, every),
        "common ones": (zoo.parser, common),
        "faults of the front end": (front_end.parser, sorted(front_end.SHOWN_BY_STATUS)),
    }
    with ProcessPoolExecutor() as pool:
        for cap, (title, (make, faults)) in product(CAPS, kinds.items()):
            trials = [(make, fault, cap, seed) for seed in seeds for fault in faults]
            caught = sum(pool.map(is_caught, *zip(*trials, strict=True)))
            print(f"{cap}: {caught / len(trials):.1%} of {len(faults)} {title}", flush=True)


def rate(folder: str, concurrency: int, cases: int) -> float:
    """Requests a second, over the whole command."""
    began = time.monotonic()
    flags = ["--cases", str(cases), "--concurrency", str(concurrency), "--report", "report.json"]
    flags += ["--no-replay"] * (concurrency == 1)
    subprocess.run(
        [sys.executable, "-m", "misdeal", "fuzz", *flags], cwd=folder, capture_output=True, check=True
    )
    sent: int = sum(json.loads(Path(folder, "report.json").read_text())["requests"].values())
    return sent / (time.monotonic() - began)


def latency() -> None:
    argv = [sys.executable, str(Path(__file__).parent.parent / "examples" / "slow_solver.py"), "--port", "0"]
    with (
        subprocess.Popen(
            argv,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
            env={**os.environ, "SOLVER_TOKEN": "token"},
        ) as server,
        tempfile.TemporaryDirectory() as folder,
    ):
        try:
            assert server.stdout
            Path(folder, "misdeal.toml").write_text(_CONFIG.format(url=server.stdout.readline().strip()))
            one, many = rate(folder, 1, 100), rate(folder, 32, 2000)
        finally:
            server.terminate()
    print(
        f"At 0.2 s a request: {one:.1f} a second alone, {many:.1f} with 32 in flight, {many / one:.1f} times"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=3, help="from 101; 0 measures only the latency")
    seeds = parser.parse_args().seeds
    latency()
    if seeds:
        shares(range(101, 101 + seeds))
