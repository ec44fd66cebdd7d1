import json
from itertools import count
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from misdeal.cli import misdeal
from misdeal.storage.corpus import load_case


@pytest.fixture(autouse=True)
def without_flushing(monkeypatch):
    # A flush to disk for each saved case would be most of these tests' time.
    monkeypatch.setattr("os.fsync", lambda descriptor: None)


@pytest.fixture
def run():
    def invoke(*words, **options):
        return CliRunner().invoke(misdeal, words, standalone_mode=False, catch_exceptions=False, **options)

    return invoke


@pytest.fixture
def imported(tmp_path, run):
    """Import a file's content into a fresh corpus, with `--all` unless other flags are given."""
    corpora = count()

    def run_import(content, *flags):
        (tmp_path / "hands").write_bytes(content if isinstance(content, bytes) else content.encode())
        corpus = tmp_path / f"corpus{next(corpora)}"
        result = run("import", "hands", "--corpus", str(corpus), *(flags or ["--all"]))
        paths = sorted(corpus.glob("golden/*.json"))
        for path in paths:
            load_case(path).checked_ruling()
        cases = [json.loads(path.read_text(encoding="utf-8")) for path in paths]
        cases.sort(key=lambda case: len(case["request"]["hand"]["actions"]["entries"]))
        settlement = next((case for case in cases if case["op"] == "settle"), None)
        return SimpleNamespace(
            code=result.return_value,
            output=" ".join(result.output.split()),
            corpus=corpus,
            cases=cases,
            decisions=[case for case in cases if case["op"] == "decide"],
            settlement=settlement,
            table=cases[0]["request"]["hand"] if cases else None,
            stacks=settlement and settlement["expected"].get("stacks"),
        )

    return run_import
