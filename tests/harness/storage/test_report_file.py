import pytest

from misdeal import MisdealError
from misdeal.storage.report_file import report_from

FINDING = {"id": "a", "topic": "order", "symptom": "refused", "op": "decide"}
FINDING |= {"request": None, "expected": {}, "actual": {}}


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"cases": 1.0}, "cases must be a whole number, at least 0, not 1.0"),
        ({"findings": [FINDING, {}]}, "findings[1] has no 'id'"),
        ({"findings": [FINDING | {"symptom": 1}]}, "findings[0].symptom must be a string, not 1"),
        ({"findings": [FINDING | {"rules": {"minraise": "double"}}]}, "did you mean min_raise?"),
        ({"rules": {"min_raise": "triple"}}, "rules.min_raise must be double or increment, not 'triple'"),
        ({"coverage": {"first to act": 3}}, "coverage must be an object"),
    ],
)
def test_a_damaged_report_gets_the_place_and_the_cause(change, message):
    with pytest.raises(MisdealError) as refusal:
        report_from({"format": 1, "command": "fuzz", "target": ""} | change, "shard.json")
    assert str(refusal.value).endswith(message)
