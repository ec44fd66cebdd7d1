"""Fuzzes one engine, and sorts what is found by its confirmed faults."""

from __future__ import annotations

import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path

from conformance import notation
from conformance.fault import Fault, attribute
from conformance.faults import FAULTS
from conformance.finding import Finding
from conformance.fuzzing import Run, fuzz
from misdeal.targets.engines import ENGINES

CASES = 4_000


@dataclass(frozen=True)
class Survey:
    engine: str
    version: str
    runs: Mapping[str, Run]
    """By what each adds to a plain `--engine` run."""
    found: Mapping[Fault, Sequence[Finding]]
    """Every confirmed fault of the engine, with its findings, smallest first."""
    unattributed: Sequence[Finding]

    @property
    def named(self) -> dict[str, int]:
        """The misreadings of the plain run, each with the number of answers that it explains."""
        return {each.misreading: each.count for each in self.runs[""].findings if each.misreading}

    def of_a_plain_run(self) -> list[int]:
        """Faults with a finding of their own, findings, names, wrong names, and duplicates."""
        owners = [(each, attribute(each, self.found)) for each in self.runs[""].findings]
        own = len({fault for _, fault in owners if fault})
        wrong = sum(bool(each.misreading) and not (fault and fault.is_named(each)) for each, fault in owners)
        return [own, len(owners), len(self.named), wrong, len(owners) - own]


def survey(engine: str, seed: int, scratch: Path) -> Survey:
    version = metadata.version(engine) if engine == "pokerkit" else ENGINES[engine].version()
    runs = {
        label: fuzz(options, seed, cases, scratch / f"{engine}-{index}")
        for index, (label, options, cases) in enumerate(_plans(engine))
    }
    found: dict[Fault, list[Finding]] = {fault: [] for fault in FAULTS[engine]}
    unattributed: list[Finding] = []
    for finding in sorted((finding for run in runs.values() for finding in run.findings), key=notation.size):
        fault = attribute(finding, found)
        (found[fault] if fault else unattributed).append(finding)
    return Survey(engine, version, runs, found, unattributed)


def _plans(name: str) -> Iterator[tuple[str, list[str], int]]:
    yield "", ["--engine", name], CASES
    if name == "pokerkit":
        # Whatever it does with a post passes, unless that open matter is pinned.
        yield "posts accepted", ["--engine", name, "--rule", "posts=accept"], CASES
    if name == "open-spiel":
        # `--engine` leaves out what the engine declares. The run is small, as each crash costs a process.
        engine = ENGINES[name]
        without = ",".join(sorted(engine.without - {"short_blind"}))
        options = ["--cmd", shlex.join(engine.command()), "--without", without, "--shrink-calls", "100"]
        yield "short blinds", options, 100
