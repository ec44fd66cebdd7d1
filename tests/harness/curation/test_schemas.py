import json
import tomllib
from dataclasses import MISSING, fields
from itertools import islice

import pytest
from jsonschema import Draft202012Validator

from misdeal.curation.schemas import NAMES, check_against, schema
from misdeal.model.finding import Finding
from misdeal.model.report import Report
from misdeal.storage.cases import SavedCase
from misdeal_oracles.names import TOPICS
from misdeal_oracles.reference import expectation
from misdeal_oracles.rules import CHOICES
from misdeal_oracles.verdicts import FIELDS
from misdeal_strategies.stream import Mix, Stream
from shorthand import ROOT, report_in

REPORT = {"format": 1, "command": "fuzz", "target": ""}


@pytest.mark.parametrize("name", NAMES)
def test_a_printed_schema_is_valid_and_needs_no_other_file(corpus, name):
    text = corpus("schema", name).output
    Draft202012Validator.check_schema(json.loads(text))
    assert text.count('"$ref"') == text.count('"$ref": "#/$defs/')


def test_generated_cases_and_the_references_verdicts_conform():
    for (op, request, ruling), _ in islice(Stream("schemas", Mix()), 100):
        case = SavedCase(
            title="", topic="order", source="", op=op, request=request, expected=expectation(ruling)
        )
        assert check_against("case", case.to_json()) is None
        assert check_against("verdict", ruling.verdict()) is None


def test_the_schemas_name_what_the_code_names():
    case = schema("case")
    assert case["properties"]["topic"]["enum"] == list(TOPICS)
    rules = case["$defs"]["rules"]["properties"]
    assert {name: tuple(rule["enum"]) for name, rule in rules.items()} == CHOICES
    assert {*FIELDS["decide"], *FIELDS["settle"]} <= set(schema("verdict")["properties"])


def test_the_report_schema_types_every_field_and_requires_those_without_a_default():
    report = schema("report")
    for kind, part in ((Report, report), (Finding, report["$defs"]["finding"])):
        assert {each.name for each in fields(kind)} <= set(part["properties"])
        needed = {each.name for each in fields(kind) if each.default is each.default_factory is MISSING}
        assert needed == set(part["required"]) - {"format"}


@pytest.mark.parametrize(
    ("name", "data", "problem"),
    [
        ("report", REPORT | {"unknown": []}, None),
        ("report", REPORT | {"cases": 1.0}, "cases: 1.0 is not of type 'integer'"),
        ("report", REPORT | {"findings": [{}]}, "findings[0]: 'id' is a required property"),
        ("request", {"hand": {"big_blind": 100}}, "hand: 'dealer_seat' is a required property"),
        ("verdict", list(range(999)), "[0, 1, 2, 3, 4, 5, ...] is not of type 'object'"),
    ],
)
def test_a_problem_is_one_short_line_that_names_the_place(name, data, problem):
    assert check_against(name, data) == problem


def test_released_files_conform_and_a_slip_in_a_config_does_not():
    released = ROOT / "tests" / "promises" / "cc839b3"
    config = tomllib.loads((released / "misdeal.toml").read_text())
    assert check_against("config", config) is None
    assert "'timout' was unexpected" in check_against("config", config | {"timout": 3})
    assert check_against("report", report_in(released, "shard-1.json")) is None
    upgraded = report_in(released, "baseline.json") | {"format": 2, "record": []}
    assert check_against("baseline", upgraded) is None
