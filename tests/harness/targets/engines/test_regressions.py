"""The conformance page's faults: each has a direct test, and its saved finding still shows it."""

import json
import re
import shlex
from pathlib import Path

import pytest

from conformance.fault import attribute
from conformance.faults import FAULTS
from conformance.finding import Finding
from conformance.regressions import saved_for
from misdeal.targets.engines import ENGINES

HERE = Path(__file__).parent
CORPUS = HERE.parents[3] / "corpus"


@pytest.mark.parametrize("name", FAULTS)
def test_every_fault_is_confirmed_directly(name):
    source = (HERE / f"test_{name.replace('-', '_')}_faults.py").read_text()
    assert set(re.findall(r"^def test_(\w+)", source, re.MULTILINE)) == {fault.name for fault in FAULTS[name]}


@pytest.mark.parametrize("name", ENGINES)
def test_saved_findings_still_fail(name, command, misdeal, tmp_path):
    # Not --engine, which may skip the short blind that open-spiel dies of.
    target = ["--cmd", shlex.join(command(name)), "--timeout", "0.5"]
    saved = {str(case.path): case for case in saved_for(name, CORPUS)}
    assert saved
    report_file = tmp_path / "report.json"
    assert misdeal("replay", *target, "--report", report_file, *saved).code == 1

    report = json.loads(report_file.read_text())
    assert report["saved"] == {case.id: "failed" for case in saved.values()}
    shown = {attribute(Finding.from_report(entry), FAULTS[name]) for entry in report["findings"]}
    assert {fault.name for fault in shown if fault} == {case.extra["faults"][name] for case in saved.values()}
