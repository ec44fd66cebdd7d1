"""Whatever a file holds, each hand is imported, skipped or reported, and what is imported is sound."""

import re
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from misdeal.errors import MisdealError
from misdeal.importing.formats import UnknownKind, hands_in
from misdeal.importing.records import Disagreement, Skip
from misdeal_oracles import Rules, judge
from misdeal_oracles.comparing import differences

from .histories import GG_OMAHA, SIDE_POT, STEAL, log, phh, phhs, request

SHOWDOWN = "d dh p2 KsKd, p3 cbr 1000, p1 f, p2 cc, d db 2c7d9s, d db 3h, d db Jc, p3 sm AsAd"
SAMPLES = {
    "pokerstars": SIDE_POT + "\n" + STEAL.replace("*** HOLE", "Ada: posts the ante 0\n*** HOLE"),
    "ggpoker": GG_OMAHA,
    "phh bomb pot": phh(
        "p1 cc, p2 cc, p3 cc, d db 2c7d9s, p1 cbr 100, p2 f, p3 f",
        antes=[50, 150, 50],
        blinds_or_straddles=[0, 0, 0],
        finishing_stacks=[1200, 850, 950],
        seats=[4, 5, 1],
        _dealer_seat=2,
        _big_blind=100,
        _bb_ante=100,
    ),
    "phh": phhs(phh(SHOWDOWN, finishing_stacks=[950, 0, 2050], seats=[4, 5, 1]), phh(winnings=[0, 0, 250])),
    "log": log({"op": "decide", "request": request({"action": "call"}, shown=1), "reply": {"pot": 250}}),
}
NUMBERS = ["0", "1", "2", "3", "10", "-100", "50", "100", "0.5", "1,", "1e400", "9" * 30, "inf", "nan", "٣"]
OTHERS = [
    "",
    "\n",
    "[]",
    "{}",
    "null",
    "true",
    '"',
    "'",
    "[",
    "]",
    ":",
    "??",
    "Ah",
    "\0",
    "\udc80",
    "Bo",
    "p1",
]

seeded = settings(
    max_examples=50, derandomize=True, database=None, deadline=None, suppress_health_check=list(HealthCheck)
)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 3))):
        how = draw(st.sampled_from(["number", "token", "line", "cut"]))
        parts = text.splitlines(keepends=True) if how == "line" else re.findall(r"[\w.]+|\W", text) or [""]
        places = [at for at, part in enumerate(parts) if how != "number" or part[:1].isdigit()] or [0]
        at = draw(st.sampled_from(places))
        if how == "cut":
            del parts[at + 1 :]
        else:
            choices = {"number": NUMBERS, "token": NUMBERS + OTHERS, "line": ["\n", *parts]}[how]
            parts[at : at + 1] = [draw(st.sampled_from(choices))]
        text = "".join(parts)
    return text


def check_every_hand(text):
    with suppress(UnknownKind):
        for found in hands_in(enumerate(text.split("\n"), start=1), "hands"):
            with suppress(Skip, Disagreement):
                for question in found.check(Rules()).questions:
                    written, expected, _ = question.write()
                    ruling = judge(question.ruling.op, written, question.rules)
                    assert (ruling.status, differences(ruling, expected)) == ("ok", [])


@pytest.mark.parametrize("kind", SAMPLES)
@seeded
@given(data=st.data())
def test_a_damaged_file_gives_no_traceback_and_no_unsound_case(kind, data):
    check_every_hand(data.draw(damaged(SAMPLES[kind])))


@settings(seeded, max_examples=30)
@given(
    start=st.sampled_from(["", *(sample[:120] for sample in SAMPLES.values())]),
    encoding=st.sampled_from(["utf-8", "utf-16", "utf-16-be", "utf-32"]),
    rest=st.binary(),
)
def test_any_bytes_give_no_traceback(run, start, encoding, rest):
    with suppress(MisdealError):
        assert run("import", "-", "--dry-run", input=start.encode(encoding) + rest).return_value in (0, 1)
