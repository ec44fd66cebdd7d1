"""The direction of imports is guarded by import-linter, in pyproject.toml."""

import ast

from shorthand import ROOT


def imports_of(folder):
    for path in (ROOT / folder).rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import | ast.ImportFrom):
                names = (
                    [node.module] if isinstance(node, ast.ImportFrom) else [each.name for each in node.names]
                )
                yield from ((path.name, name) for name in names if name)


def test_the_two_oracles_share_no_poker():
    imported = list(imports_of("oracles"))
    theirs = {"pokerkit_adapter.py", "departures.py"}
    assert {file for file, name in imported if name == "pokerkit"} == theirs
    ours = {f"misdeal_oracles.{name}" for name in ("betting", "legality", "pots", "reference", "verdicts")}
    assert {name for file, name in imported if file in theirs} & ours == set()
