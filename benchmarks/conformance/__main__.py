"""`python -m conformance`, with benchmarks/ on PYTHONPATH."""

from __future__ import annotations

import argparse
import os
import sys
import tempfile
from pathlib import Path

from conformance.faults import FAULTS
from conformance.fuzzing import ROOT
from conformance.page import render
from conformance.survey import Survey, survey
from misdeal.errors import MisdealError
from misdeal.targets.engines import ENGINES


def _progress(done: Survey) -> str:
    missed = [fault.name for fault, findings in done.found.items() if not findings]
    seconds = sum(run.seconds for run in done.runs.values())
    line = (
        f"{done.engine}: {len(done.found) - len(missed)} of {len(done.found)} faults found, "
        f"{len(done.unattributed)} findings unattributed, {seconds:.0f} s of CPU"
    )
    return line + (f"; not found: {', '.join(missed)}" if missed else "")


def main() -> None:
    parser = argparse.ArgumentParser("conformance", description="Fuzz the engines, and write their page.")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--page", type=Path, default=ROOT / "docs" / "conformance.md")
    options = parser.parse_args()
    page = options.page.resolve()
    os.chdir(ROOT)
    try:
        for engine in ENGINES.values():
            engine.command()
    except MisdealError as missing:
        sys.exit(str(missing))

    with tempfile.TemporaryDirectory() as scratch:
        surveys = []
        for name in FAULTS:
            surveys.append(survey(name, options.seed, Path(scratch)))
            print(_progress(surveys[-1]), flush=True)
        page.write_text(render(surveys, options.seed))


if __name__ == "__main__":
    main()
