"""Runs `misdeal fuzz` as a user would, and reads its report."""

from __future__ import annotations

import json
import os
import subprocess
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from conformance.finding import Finding

ROOT = Path(__file__).resolve().parents[2]
# poker-ts can hang, and every step of shrinking a hang waits this long.
TIMEOUT = 1


@dataclass(frozen=True)
class Run:
    cases: int
    skipped: int
    seconds: float
    """Of CPU, in misdeal and the engine together."""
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
    """Fuzz with the bundled saved cases and no others. The findings' files are left under `scratch`."""
    scratch.mkdir(parents=True)
    started = _children_seconds()
    budget = "--seed", str(seed), "--cases", str(cases), "--workers", "1", "--max-findings", "1000"
    report = _report_of(["fuzz", *options, *budget], scratch)
    return Run(report["cases"], report["skipped"], _children_seconds() - started, _findings(report))


def _report_of(command: Sequence[str], scratch: Path) -> Any:
    file, corpus = scratch / "report.json", scratch / "corpus"
    misdeal(*command, "--timeout", str(TIMEOUT), "--corpus", str(corpus), "--report", str(file))
    return json.loads(file.read_text())


def _children_seconds() -> float:
    return os.times().children_user + os.times().children_system


def _findings(report: Any) -> tuple[Finding, ...]:
    return tuple(map(Finding.from_report, report["findings"]))
