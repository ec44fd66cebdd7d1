import ast

import pytest

from shorthand import ROOT


def imports_of(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (
                    [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
                )
                yield from ((path.name, name) for name in names if name)


@pytest.mark.parametrize(
    ("folder", "barred"),
    [
        ("oracles", {"misdeal", "misdeal_strategies", "zoo"}),
        ("strategies", {"misdeal", "zoo", "pokerkit"}),
        ("harness", {"zoo"}),
        ("benchmarks/zoo", {"misdeal", "misdeal_oracles", "misdeal_strategies", "pokerkit"}),
    ],
)
def test_imports_go_one_way(folder, barred):
    assert [(file, name) for file, name in imports_of(folder) if name.partition(".")[0] in barred] == []


def test_the_gate_and_triage_know_nothing_of_each_other():
    assert [name for _, name in imports_of("harness/misdeal/gate") if name == "misdeal.triage"] == []
    assert [name for file, name in imports_of("harness") if file == "triage.py" and ".gate" in name] == []


def test_the_two_oracles_share_no_poker():
    imported = list(imports_of("oracles"))
    theirs = {"pokerkit_adapter.py", "departures.py"}
    assert {file for file, name in imported if name == "pokerkit"} == theirs
    ours = {f"misdeal_oracles.{name}" for name in ("betting", "legality", "pots", "reference", "verdicts")}
    assert {name for file, name in imported if file in theirs} & ours == set()
