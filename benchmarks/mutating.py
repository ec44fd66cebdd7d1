"""Machine-made mutants of the reference, of the zoo's correct parser and of the example parser.

Each program's modules are joined into one, and a mutant compiles only the statement that it changes.
"""

from __future__ import annotations
import __future__

import ast
import copy
import pickle
import re
import sys
import tomllib
from collections import Counter
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

import zoo
from misdeal_oracles import Rules

Parser = Callable[[str, Any], dict[str, Any]]
Program = Callable[[Rules], Parser]
"""It refuses an open matter that the rules do not pin."""

_ROOT = Path(__file__).parent.parent
_FOLDERS = {"reference": "oracles/misdeal_oracles", "zoo": "benchmarks/zoo", "example": "examples"}
MODULES = {
    "reference": "cards fields variants table entries betting legality pots verdicts reference",
    "zoo": "config values games state table blinds sizing reopening order pots pot_limit moves "
    "all_in_or_fold play ranking showdown decide settle __init__",
    "example": "python_parser",
}
_FAULTS = set(zoo.FAULTS).union(*zoo.GAME_FAULTS.values())
_OTHER_OPERATORS: dict[type, tuple[type, ...]] = {
    ast.Lt: (ast.LtE, ast.GtE),
    ast.LtE: (ast.Lt, ast.Gt),
    ast.Gt: (ast.GtE, ast.LtE),
    ast.GtE: (ast.Gt, ast.Lt),
    ast.Eq: (ast.NotEq, ast.GtE, ast.LtE),
    ast.NotEq: (ast.Eq, ast.Gt, ast.Lt),
    ast.Add: (ast.Sub,),
    ast.Sub: (ast.Add,),
    ast.Mult: (ast.Add,),
    ast.FloorDiv: (ast.Mult,),
    ast.And: (ast.Or,),
    ast.Or: (ast.And,),
}


class Mutant(NamedTuple):
    name: str
    """Such as `table.read_table: a < b -> a <= b`. An edit elsewhere leaves it as it is."""
    source: str
    statement: int
    node: int
    change: int

    def program(self) -> Program | None:
        """None if it breaks on import, and so is no parser."""
        tree = pickle.loads(pickle.dumps(_statements(self.source)[self.statement][1]))
        old = list(ast.walk(tree))[self.node]
        new = list(_changes(old))[self.change]

        class Swap(ast.NodeTransformer):
            def visit(self, node: ast.AST) -> Any:
                return new if node is old else self.generic_visit(node)

        codes = list(_codes(self.source))
        codes[self.statement] = _compiled(Swap().visit(tree))
        try:
            return _loaded(self.source, codes)
        except Exception:
            return None

    def excuse(self, kind: str = "anywhere") -> str | None:
        """Why it cannot show, if `unshowable.toml` lists it under that kind."""
        return next((why for why, names in _excuses(self.source, kind) if names.fullmatch(self.name)), None)


def original(source: str) -> Program:
    return _loaded(source, _codes(source))


@cache
def mutants(source: str) -> list[Mutant]:
    found, seen = [], Counter[str]()
    for index, (module, statement) in enumerate(_statements(source)):
        if module in ("verdicts", "reference"):
            continue
        owners = {
            id(node): each.name
            for each in ast.walk(statement)
            if isinstance(each, ast.FunctionDef)
            for node in ast.walk(each)
        }
        parents = {id(child): node for node in ast.walk(statement) for child in ast.iter_child_nodes(node)}
        for place, node in enumerate(ast.walk(statement)):
            where = ".".join(filter(None, (module, owners.get(id(node)))))
            for change, new in enumerate(_changes(node)):
                seen[name := f"{where}: {_told(node, new, parents.get(id(node)))}"] += 1
                found.append(
                    Mutant(name + f" #{seen[name]}" * (seen[name] > 1), source, index, place, change)
                )
    return found


def _told(old: ast.AST, new: ast.AST, parent: ast.AST | None) -> str:
    if isinstance(old, ast.If | ast.IfExp) and isinstance(new, ast.If | ast.IfExp):
        return f"if {ast.unparse(old.test)} -> {ast.unparse(new.test)}"
    told = f"{ast.unparse(old)} -> {ast.unparse(new)}"
    return (
        f"{told} in {ast.unparse(parent).splitlines()[0]}"
        if isinstance(old, ast.Constant) and parent
        else told
    )


@cache
def _excuses(source: str, kind: str) -> list[tuple[str, re.Pattern[str]]]:
    listed = tomllib.loads(Path(__file__).with_name("unshowable.toml").read_text())[kind]
    return [
        (each["why"], re.compile("|".join(re.escape(name).replace(r"\.\.\.", ".*") for name in each[source])))
        for each in listed
        if source in each
    ]


def _changes(node: ast.AST) -> Iterator[ast.AST]:
    """Another comparison, operator or constant, or a statement or a condition dropped."""

    def changed(**parts: Any) -> ast.AST:
        other = copy.copy(node)
        vars(other).update(parts)
        return other

    if isinstance(node, ast.Compare):
        for place, operator in enumerate(node.ops):
            for other in _OTHER_OPERATORS.get(type(operator), ()):
                yield changed(ops=[*node.ops[:place], other(), *node.ops[place + 1 :]])
    if isinstance(node, ast.BinOp | ast.AugAssign | ast.BoolOp):
        yield from (changed(op=other()) for other in _OTHER_OPERATORS.get(type(node.op), ()))
    if isinstance(node, ast.BoolOp):
        for place in range(len(node.values)):
            rest = node.values[:place] + node.values[place + 1 :]
            yield changed(values=rest) if len(rest) > 1 else rest[0]
    if isinstance(node, ast.Constant) and type(node.value) is int:
        yield from (changed(value=node.value + step) for step in (1, -1))
    if isinstance(node, ast.If | ast.IfExp):
        yield from (changed(test=ast.Constant(value)) for value in (True, False))
    if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in ("min", "max"):
        yield from node.args if len(node.args) == 2 else ()
    is_call = isinstance(node, ast.Expr) and isinstance(node.value, ast.Call)
    is_change = isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Attribute)
    if is_call or is_change or isinstance(node, ast.AugAssign):
        yield ast.Pass()


class _Bare(ast.NodeTransformer):
    """Takes out imports of the joined modules, messages, and the branches that only a zoo fault reaches."""

    def __init__(self, source: str) -> None:
        self._joined = [f"misdeal_oracles.{name}" for name in MODULES[source].split()] + ["__future__"]

    def visit_ImportFrom(self, node: ast.ImportFrom) -> Any:
        return None if node.module in self._joined or str(node.module).startswith("zoo") else node

    def visit_JoinedStr(self, node: ast.JoinedStr) -> Any:
        return ast.Constant("")

    def visit_Compare(self, node: ast.Compare) -> Any:
        if isinstance(node.left, ast.Constant) and node.left.value in _FAULTS:
            return ast.Constant(isinstance(node.ops[0], ast.NotIn))
        return self.generic_visit(node)

    def visit_BoolOp(self, node: ast.BoolOp) -> Any:
        self.generic_visit(node)
        decisive = isinstance(node.op, ast.Or)
        fixed = [each for each in node.values if isinstance(each, ast.Constant) and type(each.value) is bool]
        node.values = [each for each in node.values if each not in fixed]
        if any(each.value is decisive for each in fixed):
            return ast.Constant(decisive)
        return node if len(node.values) > 1 else node.values[0] if node.values else ast.Constant(not decisive)

    def visit_If(self, node: ast.If | ast.IfExp) -> Any:
        self.generic_visit(node)
        if isinstance(node.test, ast.Constant):
            return (node.body if node.test.value else node.orelse) or ast.Pass()
        return node

    visit_IfExp = visit_If


@cache
def _statements(source: str) -> list[tuple[str, ast.stmt]]:
    """Those at the top level, each with its module."""
    texts = {name: (_ROOT / _FOLDERS[source] / f"{name}.py").read_text() for name in MODULES[source].split()}
    return [
        (name, statement)
        for name, text in texts.items()
        for statement in _Bare(source).visit(ast.parse(text.partition("def main(")[0])).body
    ]


def _compiled(statement: ast.stmt) -> CodeType:
    module = ast.fix_missing_locations(ast.Module([statement], []))
    code: CodeType = compile(module, "mutant", "exec", flags=__future__.annotations.compiler_flag)
    return code


@cache
def _codes(source: str) -> list[CodeType]:
    return [_compiled(statement) for _, statement in _statements(source)]


def _loaded(source: str, codes: list[CodeType]) -> Program:
    module = sys.modules["mutant"] = ModuleType("mutant")
    vars(module).update(FAULTS=zoo.FAULTS, GAME_FAULTS=zoo.GAME_FAULTS)
    for code in codes:
        exec(code, vars(module))

    def as_a_parser(rules: Rules, op: str, request: Any) -> dict[str, Any]:
        ruling = module.REFERENCE.judge(op, request, rules, for_target=True)
        verdict: dict[str, Any] = ruling.verdict()
        return {"status": "illegal"} if ruling.status == "open" else verdict

    if source == "reference":
        return lambda rules: partial(as_a_parser, rules)
    return cache(lambda rules: module.parser(rules=rules.changes()) if source == "zoo" else module.parse)
