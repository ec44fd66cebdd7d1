import json

import pytest

from misdeal.importing.request_log import split

from .histories import log, request

OPEN = {"action": "raise", "amount": 300}
FOLD = {"action": "fold"}


def test_a_logged_request_is_saved_with_the_references_ruling(imported):
    (case,) = imported(log(request(OPEN, shown=1))).cases
    assert (case["expected"]["to_call"], case["expected"]["min_raise_to"]) == (250, 500)
    assert "the reference's" in case["source"]


def test_ids_and_unknown_fields_are_left_behind(imported):
    named = request(OPEN | {"who": "Quentin"}, shown=1, gameuuid="Quentin") | {"request_id": "Quentin"}
    named["hand"]["players"][0]["name"] = "Quentin"
    assert imported(log(named)).cases == imported(log(request(OPEN, shown=1))).cases


def test_a_finished_hand_is_taken_for_settle(imported):
    assert imported(log(request(OPEN, FOLD, FOLD))).stacks == {"0": 1150, "1": 950, "2": 900}


def test_an_open_request_is_saved_with_its_rule(imported):
    (case,) = imported(log(request(OPEN | {"action": "bet"}, shown=1))).cases
    assert case["rules"] == {"loose_words": "accept"}


@pytest.mark.parametrize(
    ("fields", "cards", "entry"),
    [
        ({"game_type": "plo5"}, "AhKhQhJhTh", OPEN),
        ({"game_type": "shortdeck"}, "AhKh", OPEN),
        ({"game_mode_code": "bomb", "ante": 200}, "AhKh", {"action": "2c7d9s"}),
        ({"game_mode_code": "aof"}, "AhKh", {"action": "allin", "amount": 1000}),
        ({"bb_ante": 100, "dealer_seat": 7, "sb_seat": 0, "bb_seat": 1}, "AhKh", FOLD),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_logged_request_keeps_its_game(imported, fields, cards, entry):
    shown = 0 if "bb_ante" in fields else 1
    asked = request(entry, shown=shown, **fields)
    asked["hand"]["players"][shown]["hole_cards"] = cards
    assert imported(log(asked)).table.items() >= fields.items()


TWO = [request(), request(OPEN, shown=1)]


@pytest.mark.parametrize(
    "text",
    [
        log(*({"id": 1, "op": "decide", "request": each} for each in TWO)),
        json.dumps(TWO),
        json.dumps(TWO, indent=2),
        "[\n" + ",\n".join(map(json.dumps, TWO)) + "\n]\n",
        "// two requests\n\n" + "\n\n".join(json.dumps(each, indent=2) + " // one" for each in TWO),
    ],
    ids=["wrapped", "array", "indented", "array of lines", "comments"],
)
def test_other_layouts_read_alike(imported, text):
    result = imported(text)
    assert result.cases == imported(log(*TWO)).cases
    assert "0 skipped" in result.output


def test_a_logged_reply_is_evidence(imported):
    assert "1 agree" in imported(log({"request": request(), "response": {"min_raise_to": 200}})).output
    result = imported(log({"request": request(), "response": {"min_raise_to": 150}}))
    assert (result.code, result.cases) == (1, [])
    assert "min_raise_to: the reply has 150, the reference 200" in result.output


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        (log(request(OPEN | {"amount": 199}, shown=1)), "an illegal request (at hands:2: 199 is below"),
        (log(request()["hand"]), "an illegal request (at hands:2: hand is missing"),
        (log(request(game_type_code="plo")), "another game"),
        (log(request())[:50] + "\n", "unreadable (at hands:2: not JSON"),
        (log(request(*[FOLD] * 1001)), "unreadable"),
        ("7\n", "unreadable (at hands:2: not a JSON object)"),
    ],
    ids=range(6),
)
def test_a_bad_line_costs_no_other(imported, line, reason):
    result = imported(log(TWO[0]) + line + log(TWO[1]))
    assert (result.code, len(result.cases)) == (0, 2)
    assert f"1 skipped 1 {reason}" in result.output


def test_a_wrong_reply_is_caught_in_the_envelope_that_audit_reads(imported):
    reply = {"status": 200, "body": {"min_raise_to": 999}}
    done = imported(log({"request": request(OPEN, shown=1), "response": reply}))
    assert (done.code, "the reply has 999, the reference 500" in done.output) == (1, True)


def test_a_saved_case_of_another_house_rule_is_no_disagreement(imported):
    saved = {"format": 1, "op": "decide", "request": request(OPEN, shown=1), "rules": {"min_raise": "double"}}
    assert imported(log(saved | {"expected": {"status": "ok", "min_raise_to": 600}})).code == 0


@pytest.mark.parametrize(
    "form", ["// c\n[\n  {},\n  {}\n] // end\n", "[ // c\n  {}, // one\n  {},\n]\n", "[{},\n{}] /* c */"]
)
def test_a_comment_beside_an_arrays_bracket_is_no_broken_line(form):
    text = form.format(*[json.dumps(request(OPEN, shown=1))] * 2)
    assert [each.problem for each in split(enumerate(text.splitlines(), start=1))] == ["", ""]
