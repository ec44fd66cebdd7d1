"""Runs `misdeal fuzz` as a user would, and reads its report."""

from __future__ import annotations

import json
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from conformance.finding import Finding

ROOT = Path(__file__).resolve().parents[2]


@dataclass(frozen=True)
class Run:
    cases: int
    skipped: int
    seconds: float
    """On the wall clock, with starting up and shrinking."""
    findings: tuple[Finding, ...]


def misdeal(*arguments: str) -> bool:
    """Whether the command found nothing. Exits if it could not run."""
    # From the project's root, because that is where poker-ts is installed.
    ran = subprocess.run(
        [sys.executable, "-m", "misdeal", *arguments], capture_output=True, text=True, cwd=ROOT
    )
    if ran.returncode not in (0, 1):
        sys.exit(f"misdeal {' '.join(arguments)} exited with {ran.returncode}:\n{ran.stdout}{ran.stderr}")
    return ran.returncode == 0


def fuzz(options: Sequence[str], seed: int, cases: int, scratch: Path) -> Run:
    """Fuzz with no help from saved cases. The findings' files are left under `scratch`."""
    scratch.mkdir(parents=True)
    report_file = scratch / "report.json"
    started = time.monotonic()
    misdeal(
        *("fuzz", *options, "--no-replay", "--seed", str(seed), "--cases", str(cases), "--workers", "1"),
        *("--max-findings", "1000", "--corpus", str(scratch / "corpus"), "--report", str(report_file)),
    )
    seconds = time.monotonic() - started
    report = json.loads(report_file.read_text())
    return Run(
        report["cases"], report["skipped"], seconds, tuple(map(Finding.from_report, report["findings"]))
    )
