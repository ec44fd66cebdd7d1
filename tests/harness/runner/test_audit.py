"""Blinds are 50 and 100, and seat 0 is the button."""

import gzip
import json
import shlex

import pytest

from notations import parser_in
from shorthand import DEEP, ROOT, accepting_or_refusing, hand, report_in, zoo_command

RIGHT = hand([DEEP] * 3, "raise:300", 1)
TOO_SMALL = hand([DEEP] * 3, "raise:150", 1)
FREE_FOLD = hand([DEEP] * 3, "call call fold 2c7d9h", 1)


def lines(*values):
    return "".join((each if isinstance(each, str) else json.dumps(each)) + "\n" for each in values)


def named(name, request):
    return {"request_id": name, **request}


@pytest.fixture
def audit(command, tmp_path):
    def audit(text, *flags):
        (tmp_path / "day.log").write_bytes(text if isinstance(text, bytes) else text.encode())
        done = command("audit", "day.log", "--json", *flags)
        done.rows = [json.loads(line) for line in done.stdout.splitlines()]
        done.results = [row["result"] for row in done.rows]
        return done

    return audit


def test_each_line_of_a_folder_is_accounted_for_and_nothing_of_it_is_saved(command, tmp_path):
    (logs := tmp_path / "logs").mkdir()
    private = named("r3", hand([DEEP, 7777, DEEP], "raise:300 raise:400", 2, gameuuid="Quentin"))
    (logs / "a.jsonl").write_text(lines(named("r1", RIGHT), '{"hand": {"big', private, "Traceback: oh no"))
    (logs / "b.gz").write_bytes(gzip.compress(lines(named("r5", FREE_FOLD), named("r6", TOO_SMALL)).encode()))
    (logs / "notes.txt").write_text("nothing here")
    target = zoo_command("no_minimum") + " --status-only"
    done = command("audit", "logs", "--cmd", target, "--json", "--report", "report.json")
    rows = [json.loads(line) for line in done.stdout.splitlines()]
    (finding,) = report_in(tmp_path)["findings"]
    assert [
        (row["file"], row["line"], row["request_id"], row["result"], row.get("finding")) for row in rows
    ] == [
        ("logs/a.jsonl", 1, "r1", "agrees", None),
        ("logs/a.jsonl", 2, None, "skipped", None),
        ("logs/a.jsonl", 3, "r3", "disagrees", finding["id"]),
        ("logs/a.jsonl", 4, None, "skipped", None),
        ("logs/b.gz", 1, "r5", "open", None),
        ("logs/b.gz", 2, "r6", "disagrees", finding["id"]),
    ]
    assert (done.returncode, finding["shrunk"], finding["count"]) == (1, True, 2)
    assert "2 of 4 requests (50.0%), first at logs/a.jsonl:3" in finding["note"]
    assert sorted(each.name for each in tmp_path.iterdir()) == ["logs", "report.json"]
    assert not any(word in (tmp_path / "report.json").read_text() for word in ("Quentin", "7777"))


def test_a_finding_is_saved_if_that_is_asked_for(audit, tmp_path):
    done = audit(lines(TOO_SMALL), "--cmd", zoo_command("no_minimum"), "--save", "--shrink-calls", 0)
    assert [each.stem for each in (tmp_path / "corpus/regressions").iterdir()] == [done.rows[0]["finding"]]


def test_a_finding_in_a_game_that_was_not_chosen_is_replayed_by_the_printed_command(audit, command, tmp_path):
    (tmp_path / "lax.py").write_text("def parse(op, request):\n    return {'status': 'ok'}\n")
    over_the_pot = hand([DEEP] * 3, "raise:351", {1: "AhKhQhJh"}, game_type="plo4")
    audit(lines(over_the_pot), "--py", "lax:parse", "--shrink-calls", 0, "--report", "report.json")
    (finding,) = report_in(tmp_path)["findings"]
    assert "--game plo4" in finding["replay"]
    assert command(*shlex.split(finding["replay"])[1:]).returncode == 1


def test_after_an_outage_no_request_is_quoted(audit, serve, tmp_path):
    seen_it = []

    def answer(request, handler):
        seen_it.extend([True] * ("7777" in str(request)))
        return (500, {}) if seen_it else accepting_or_refusing()(request, handler)

    private = hand([DEEP, 7777, DEEP], "raise:300", 1)
    done = audit(lines(RIGHT, private), "--url", serve(answer).url, "--report", "report.json")
    assert (done.returncode, "is down" in done.stderr) == (2, True)
    assert "7777" not in done.stderr + (tmp_path / "report.json").read_text()


def test_with_no_target_the_logged_replies_are_judged_in_each_form(audit, tmp_path):
    echo = json.loads(json.dumps(RIGHT))
    for player in echo["hand"]["players"]:
        player.setdefault("hole_cards", None)
    echo["hand"] |= {"live_ante": None, "gameuuid": "Quentin"}

    def solvers(amount):
        offer = {"action": "raise", "amount": amount, "pot_size": None, "seat_no": 1}
        return {"request": echo, "strategy": {"actions": [{"action": offer}]}}

    done = audit(
        lines(
            {"request": RIGHT, "response": {"min_raise_to": 500}},
            {"request": RIGHT, "verdict": {"status": "ok", "pot": 400}},
            {"request": TOO_SMALL, "status": 422, "response": {"detail": "no"}},
            {"request": TOO_SMALL, "response": {"status": 200, "body": "{}"}},
            solvers(500),
            solvers(499),
            {"request": RIGHT, "status": 500},
            {"request": RIGHT, "status": 429},
            {"request": RIGHT, "response": {"detail": "?"}},
            RIGHT,
        ),
        "--report=report.json",
    )
    assert done.results == ["agrees", "disagrees"] * 3 + ["disagrees"] + ["skipped"] * 3
    findings = {each["id"]: each for each in report_in(tmp_path)["findings"]}
    topics = [findings[row["finding"]]["topic"] for row in done.rows if "finding" in row]
    assert (done.returncode, topics) == (1, ["amounts", "min_raise", "min_raise", "crash"])
    assert "Quentin" not in json.dumps(findings)
    assert "The target skipped" not in done.stderr


def test_a_log_is_in_the_targets_notation(audit, serve):
    parser = parser_in("raise_by")
    server = serve(lambda request, _: (200, parser("decide", request)))
    by_150 = lines(TOO_SMALL)
    assert audit(by_150, "--url", server.url, "--notation", "raise_by").results == ["agrees"]
    assert server.seen[-1][2]["hand"] == TOO_SMALL["hand"]
    audit(by_150, "--url", server.url, "--notation", "raise_by", "--log-notation", "street_total")
    assert server.seen[-1][2]["hand"]["actions"]["entries"][0]["amount"] == 50


def test_the_cap_holds_and_what_it_leaves_out_is_no_pass(audit, serve):
    server = serve(accepting_or_refusing())
    done = audit(lines(*[RIGHT] * 60), "--url", server.url, "--max-requests", 30, "--concurrency", 4)
    assert (done.returncode, len(done.rows), len(server.seen) <= 30) == (2, 60, True)
    assert done.results.count("agrees") == len(server.seen) - 1 > 20


@pytest.mark.parametrize(
    "text",
    [
        json.dumps([RIGHT] * 3),
        json.dumps([RIGHT] * 3, indent=2),
        "[" + ",\n".join([json.dumps(RIGHT)] * 3) + "]",
        "// three\n" + "\n".join([json.dumps({"op": "decide", "request": RIGHT}, indent=1)] * 3),
        lines(*[RIGHT] * 3).replace("\n", "\r\n").encode("utf-16"),
    ],
    ids=range(5),
)
def test_every_layout_that_check_reads(audit, text):
    assert audit(text, "--engine", "reference").results == ["agrees"] * 3


def test_other_games_finished_hands_histories_and_left_out_fields_are_asked(audit):
    terse = {"hand": {key: value for key, value in RIGHT["hand"].items() if key != "ante"}}
    omaha = hand([DEEP] * 3, "raise:300", {1: "AhKhQhJh"}, game_type="plo4")
    text = lines(terse, omaha, hand([DEEP] * 3, "fold fold"), hand([DEEP] * 3, game_type="razz"))
    assert audit(text, "--cmd", zoo_command()).results == ["agrees"] * 3 + ["skipped"]
    history = audit((ROOT / "examples/hands.txt").read_text(), "--engine", "reference")
    assert (history.results[0], history.results.count("skipped"), history.returncode) == ("agrees", 1, 0)


def test_what_cannot_be_read_or_judged_is_no_pass(audit):
    cut = gzip.compress(lines(*(named(str(n), RIGHT) for n in range(900))).encode())[:-20]
    done = audit(cut, "--engine", "reference")
    assert (done.returncode, "cannot read day.log" in done.stderr, len(done.rows) > 500) == (2, True, True)
    assert audit(lines(RIGHT)).returncode == 2
