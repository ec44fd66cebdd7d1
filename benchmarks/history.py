"""Would misdeal have caught pokerkit's past bugs? Fuzzes old releases, and prints a Markdown table.

Run it as `python benchmarks/history.py`. It installs the releases into temporary virtual environments,
and exits 1 unless every fault is found in time and its shrunk case passes on the release that fixed it.
"""

from __future__ import annotations

import argparse
import os
import shlex
import subprocess
import sys
import tempfile
import venv
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from conformance import machine, notation, situations
from conformance.finding import Finding
from conformance.fuzzing import ROOT, Run, fuzz, misdeal

SECONDS_ALLOWED = 60


@dataclass(frozen=True)
class PastFault:
    summary: str
    last_release: str
    fixed_in: str
    explains: Callable[[Finding], bool]


@dataclass(frozen=True)
class Catch:
    run: Run
    finding: Finding | None
    passes_when_fixed: bool = False


def _follows_full_raise(finding: Finding, *, all_in: bool | None = None) -> bool:
    """Without a full raise, it would be the fault that the current release still has."""
    full = [move for move in situations.raises(finding.hand) if not move.short]
    return bool(full and situations.short_all_ins(finding.hand)) and all_in in (None, full[-1].all_in)


def _any_short_all_in_reopens(finding: Finding) -> bool:
    return situations.reopens(finding) and _follows_full_raise(finding)


def _betting_stays_closed(finding: Finding) -> bool:
    if not finding.shows("may_raise:denied"):
        return False
    return _follows_full_raise(finding) and len(situations.short_all_ins(finding.hand)) == 1


def _minimum_is_capped(finding: Finding) -> bool:
    hand = finding.hand
    return situations.minimum_is_low(finding) and all(
        hand.reach(seat) < hand.minimum for seat in hand.live if seat != hand.actor
    )


def _full_all_in_is_summed(finding: Finding) -> bool:
    return situations.reopens(finding) and _follows_full_raise(finding, all_in=True)


def _summed_for_the_table(finding: Finding) -> bool:
    several = len(situations.short_all_ins(finding.hand)) > 1
    return situations.reopens(finding) and several and _follows_full_raise(finding)


PAST_FAULTS = (
    PastFault("Any short all-in reopens", "0.6.0", "0.6.1", _any_short_all_in_reopens),
    PastFault(
        "A full raise and then a short all-in leaves the betting closed",
        "0.6.2",
        "0.6.3",
        _betting_stays_closed,
    ),
    PastFault("The minimum is capped by the opponent's stack", "0.7.3", "0.7.4", _minimum_is_capped),
    PastFault("A full all-in and then a short one reopens", "0.7.5", "0.7.6", _full_all_in_is_summed),
    PastFault(
        "Short all-ins are added up for the table, not per player", "0.7.6", "0.7.7", _summed_for_the_table
    ),
)


def target(release: str, scratch: Path) -> list[str]:
    """misdeal's options for the pokerkit adapter under an interpreter that has `release` and nothing else."""
    python = scratch / f"pokerkit-{release}" / "bin" / "python"
    if not python.exists():
        venv.create(python.parent.parent, symlinks=True)
        pip = [sys.executable, "-m", "pip", "--python", str(python), "install", f"pokerkit=={release}"]
        installed = subprocess.run(pip, capture_output=True, text=True)
        if installed.returncode:
            sys.exit(f"could not install pokerkit {release}:\n{installed.stderr}")
    sources = os.pathsep.join(str(ROOT / name) for name in ("harness", "oracles"))
    serve = [str(python), "-m", "misdeal.serve", "misdeal_oracles.pokerkit_adapter:answer"]
    return ["--cmd", shlex.join(["env", f"PYTHONPATH={sources}", *serve])]


def catch(fault: PastFault, seed: int, cases: int, scratch: Path) -> Catch:
    run = fuzz(target(fault.last_release, scratch), seed, cases, scratch / f"run-{fault.last_release}")
    fitting = [finding for finding in run.findings if finding.hands and fault.explains(finding)]
    if not fitting:
        return Catch(run, None)
    finding = min(fitting, key=notation.size)
    return Catch(run, finding, misdeal("replay", *target(fault.fixed_in, scratch), finding.file))


def row(fault: PastFault, caught: Catch) -> list[str]:
    effort = [fault.summary, fault.last_release, f"{caught.run.cases:,}", f"{caught.run.seconds:.0f}"]
    if caught.finding is None:
        return [*effort, "**not found**", "", "", ""]
    verdict = "passes" if caught.passes_when_fixed else "**fails**"
    return [
        *effort,
        notation.hand(caught.finding),
        *notation.outcome(caught.finding),
        f"{verdict} on {fault.fixed_in}",
    ]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--cases", type=int, default=3_000, help="for each release")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        catches = {fault: catch(fault, options.seed, options.cases, Path(scratch)) for fault in PAST_FAULTS}
    header = ["Fault", "Release", "Cases", "Seconds", "Shrunk hand", "The rules", "pokerkit", "After the fix"]
    print(notation.table(header, [row(fault, caught) for fault, caught in catches.items()]))
    print(f"\nSeed {options.seed}, one worker, on: {machine.describe()}.")
    in_time = all(caught.run.seconds <= SECONDS_ALLOWED for caught in catches.values())
    sys.exit(0 if in_time and all(caught.passes_when_fixed for caught in catches.values()) else 1)


if __name__ == "__main__":
    main()
