import json
import pickle

import pytest

from misdeal_oracles.symptoms import Symptom


@pytest.mark.parametrize(
    ("name", "parts"),
    [
        ("refused", ("refused", "", "")),
        ("may_raise:offered:no_chips", ("may_raise", "offered:no_chips", "")),
        ("crash:KeyError at 0a1b2c3d", ("crash", "KeyError", "0a1b2c3d")),
        ("from a later release:high", ("unknown", "from a later release:high", "")),
    ],
)
def test_a_symptom_is_its_name_in_a_file_and_keeps_its_parts_between_processes(name, parts):
    symptom = pickle.loads(pickle.dumps(Symptom.named(name)))
    assert (symptom.what, symptom.how, symptom.place) == parts
    assert json.loads(json.dumps(symptom)) == Symptom(*parts) == name
