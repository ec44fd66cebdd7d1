"""The published JSON Schemas. But for the request's, each follows from the type that declares its format."""

from __future__ import annotations

import ast
import inspect
import json
from collections.abc import Mapping
from functools import cache
from importlib import resources
from itertools import pairwise
from reprlib import repr as brief
from typing import TYPE_CHECKING, Any

import msgspec

from misdeal.config.keys import ConfigFile, LimitKeys, ReplyKeys, RequestKeys
from misdeal.curation import verdict_format
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.storage import baseline, cases, report_file
from misdeal_oracles import Rules
from misdeal_oracles.names import JUDGED, STREETS, TOPICS
from misdeal_oracles.rules import ABOUT, CHOICES
from misdeal_oracles.symptoms import Symptom

if TYPE_CHECKING:
    from jsonschema.protocols import Validator

Schema = dict[str, Any]

NAMES = ("request", "verdict", "case", "report", "baseline", "config")
_DECLARED: Mapping[str, type] = {
    "verdict": verdict_format.Verdict,
    "case": cases.CaseFile,
    "report": Report,
    "baseline": baseline.BaselineFile,
    "config": ConfigFile,
}
_ALSO: Mapping[str, list[type]] = {"case": [verdict_format.Verdict], "config": [Rules]}
_PARTS = (
    Finding,
    cases.Found,
    ReplyKeys,
    RequestKeys,
    LimitKeys,
    verdict_format.Offer,
    baseline.Known,
    baseline.Line,
)
_FORMATS = {"case": [cases.FORMAT], "report": [report_file.FORMAT], "baseline": [2, baseline.FORMAT]}
# msgspec sorts a choice of values. Here the first is the default, or the order says something.
_ORDERS = {frozenset(values): list(values) for values in (JUDGED, STREETS, TOPICS, *CHOICES.values())}
_DIALECT = "https://json-schema.org/draft/2020-12/schema"


def schema(name: str) -> Schema:
    """One schema, complete in itself."""
    if name == "request":
        return _request("#")
    parts = _derived(_DECLARED[name], *_ALSO.get(name, ()))
    whole = parts.pop(_DECLARED[name].__name__.lower())
    keys = whole["properties"]
    if name in _FORMATS:
        whole["properties"] = keys = {"format": {"enum": _FORMATS[name]}, **keys}
        whole["required"].insert(0, "format")
    if name == "report":
        keys["exit_code"] = {"enum": [0, 1, 2]}
        keys["not_tested"] = msgspec.json.schema(dict[str, list[str]])
    elif name == "config":
        keys["rules"] = {"$ref": "#/$defs/rules"}
        for table in (whole, parts["replykeys"], parts["requestkeys"], parts["limitkeys"]):
            table["additionalProperties"] = False
    elif name == "case":
        keys["expected"]["allOf"] = [{"$ref": "#/$defs/verdict"}]
        parts["request"] = {
            key: part for key, part in _request("#/$defs/request").items() if key != "$schema"
        }
        whole["if"] = {
            "description": "A request that is ok, with no open matter accepted, has the plain form.",
            "properties": {
                "expected": {"properties": {"status": {"const": "ok"}}},
                "rules": {"additionalProperties": {"not": {"const": "accept"}}},
            },
        }
        whole["then"] = {"properties": {"request": {"$ref": "#/$defs/request"}}}
    return {"$schema": _DIALECT, **whole, "title": f"misdeal {name}", "$defs": parts}


def _request(place: str) -> Schema:
    """The reference reads a request by hand, as what it refuses is the thing under test."""
    text = resources.files(__package__).joinpath("request.schema.json").read_text(encoding="utf-8")
    loaded: Schema = json.loads(text.replace('"$ref": "#', f'"$ref": "{place}'))
    return loaded


def _derived(*kinds: type) -> dict[str, Schema]:
    def ours(kind: type) -> Schema:
        return {"type": "string"} if kind is Symptom else msgspec.json.schema(report_file.CoverageOnFile)

    def tidied(node: Schema) -> Schema:
        if "$ref" in node:
            node["$ref"] = node["$ref"].lower()
            node.pop("default", None)
        if isinstance(node.get("enum"), list):
            node["enum"] = _ORDERS.get(frozenset(node["enum"]), node["enum"])
        return node

    _, components = msgspec.json.schema_components(kinds, schema_hook=ours)
    parts = {
        name.lower(): json.loads(json.dumps(part), object_hook=tidied) for name, part in components.items()
    }
    for kind in (*kinds, *_PARTS):
        for key, text in _field_docstrings(kind).items() if kind.__name__ in components else ():
            parts[kind.__name__.lower()]["properties"][key]["description"] = text
    if rules := parts.get("rules"):
        rules["additionalProperties"] = False
        for name, about in ABOUT.items():
            rules["properties"][name]["description"] = about.sentence(CHOICES[name])
    return parts


def _field_docstrings(kind: type) -> dict[str, str]:
    (declaration,) = ast.parse(inspect.getsource(kind)).body
    assert isinstance(declaration, ast.ClassDef)
    return {
        ast.unparse(field.target): " ".join(ast.literal_eval(after.value).split())
        for field, after in pairwise(declaration.body)
        if isinstance(field, ast.AnnAssign) and isinstance(after, ast.Expr)
    }


def check_against(name: str, data: Any) -> str | None:
    """The first way in which `data` breaks the schema `name`, in one line. None if it conforms."""
    from jsonschema.exceptions import best_match

    if (first := next(_validator(name).iter_errors(data), None)) is None:
        return None
    error = best_match([first])
    # The message quotes the whole value, which can be a whole report.
    message = error.message.replace(repr(error.instance), brief(error.instance))
    place = error.json_path.removeprefix("$").removeprefix(".")
    return " ".join((f"{place}: {message}" if place else message).split())


@cache
def _validator(name: str) -> Validator:
    # jsonschema is slow to import, and most commands never need it.
    from jsonschema import Draft202012Validator, validators

    # JSON Schema counts 1.0 as an integer. Our readers do not.
    types = Draft202012Validator.TYPE_CHECKER.redefine("integer", lambda _, value: type(value) is int)
    strict = validators.extend(Draft202012Validator, type_checker=types)  # type: ignore[no-untyped-call]
    validator: Validator = strict(schema(name))
    return validator
