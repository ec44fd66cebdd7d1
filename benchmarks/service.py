"""What a slow service gets for its requests, and what concurrency gains: `python benchmarks/service.py`."""

from __future__ import annotations

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from dataclasses import replace
from pathlib import Path

import zoo
from faults import faults_for, settings_for
from misdeal.runner import commands

CAPS = (100, 200, 400)
_BETTING = ("min_raise", "reopening", "order")
_CONFIG = """
url = "{url}"
headers.Authorization = "Bearer token"
request.add.api_version = 2
limits = {{ players = [2, 6], stack_bb = [1, 300] }}
"""


def is_caught(fault: str, cap: int, seed: int) -> bool:
    """A whole run, with the bundled saved cases, against a parser that only accepts or refuses."""
    run = {"seed": seed, "max_requests": cap, "max_findings": 1, "shrink_calls": 0, "pokerkit_share": 0}
    settings = settings_for([fault], True, without=frozenset({"settle"}), **run)
    with tempfile.TemporaryDirectory() as folder:
        return commands.fuzz(replace(settings, replay=True, corpus=Path(folder)), saves=False).exit_code == 1


def shares(seeds: range) -> None:
    every = faults_for(status_only=True)
    common = [name for name in every if zoo.FAULTS[name].topic in _BETTING and not zoo.FAULTS[name].narrow]
    with ProcessPoolExecutor() as pool:
        for cap in CAPS:
            trials = [(fault, cap, seed) for fault in every for seed in seeds]
            missed = [
                each[0]
                for each, caught in zip(trials, pool.map(is_caught, *zip(*trials, strict=True)), strict=True)
                if not caught
            ]
            of_all, of_common = (
                1 - sum(name in kind for name in missed) / len(kind) / len(seeds) for kind in (every, common)
            )
            print(f"{cap}: {of_all:.1%} of {len(every)} faults, {of_common:.1%} of {len(common)} common ones")
    print("Missed with the last:", ", ".join(missed))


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
