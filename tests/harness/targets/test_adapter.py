"""A team's own request and reply, through an adapter, and the two that are bundled."""

import json
import re
import shlex
import subprocess
import sys
import textwrap
from decimal import Decimal

import pytest

import misdeal
import zoo
from misdeal.adapters import action_line
from misdeal.engine import CaseView
from misdeal_strategies import Case
from notations import parser_in
from shorthand import DEEP, ROOT, hand

OWN_REPLY = """
def to_verdict(reply, case):
    body = reply.get("body", reply)
    if body["error"]:
        return {"status": "illegal"}
    stacks = {each["seat"]: each["chips"] for each in body["players"]}
    return {"status": "ok", "street": body["round"].lower(), "stacks": stacks}
"""
ENVELOPE = "def to_request(case):\n    return {'payload': case.request}\n"


def own_shape(*faults):
    def answer(request):
        verdict = zoo.parser(faults)("decide", request)
        players = [{"seat": int(seat), "chips": chips} for seat, chips in verdict.get("stacks", {}).items()]
        return {
            "error": verdict.get("reason"),
            "round": verdict.get("street", "").upper(),
            "players": players,
        }

    return answer


@pytest.fixture
def fuzz(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def fuzz(adapter=None, config="", **arguments):
        (tmp_path / "misdeal.toml").write_text(f"pokerkit_share = 0\nshrink_calls = 0\n{config}")
        (tmp_path / "adapter.py").write_text(textwrap.dedent(adapter or ""))
        few = {"cases": 20, "seed": 1, "replay": False, "adapter": adapter and "adapter.py"}
        return misdeal.fuzz(**few | arguments)

    return fuzz


def test_each_entry_comes_with_its_actor_street_and_every_amount():
    request = hand([DEEP, 900, DEEP], "raise:300 call fold 2c7d9h bet:200 raise:500 allin:590", 0, ante=10)
    entries = CaseView(Case.of("decide", request), "raise_by").entries
    assert [tuple(each) for each in entries] == [
        ("raise", 0, "preflop", "", 200, 300, 200, 300, 300),
        ("call", 1, "preflop", "", 0, 300, 0, 250, 300),
        ("fold", 2, "preflop", "", None, None, None, None, None),
        ("board", None, "flop", "2c7d9h", None, None, None, None, None),
        ("bet", 1, "flop", "", 200, 200, 200, 200, 500),
        ("raise", 0, "flop", "", 300, 500, 300, 500, 800),
        ("allin", 1, "flop", "", 90, 590, 90, 390, 890),
    ]


@pytest.mark.parametrize("kind", ["py", "url", "cmd"])
def test_an_adapter_works_with_every_kind_of_target(fuzz, serve, tmp_path, kind):
    def strict(sent):
        assert sent.keys() == {"payload"}
        return own_shape()(sent["payload"])

    (tmp_path / "process.py").write_text(
        f"import json, sys; sys.path[:0] = [{str(ROOT / 'benchmarks')!r}]; import zoo\n"
        "for asked in map(json.loads, sys.stdin):\n"
        "    got = zoo.parser()('decide', asked['request']['payload'])\n"
        "    players = [{'seat': seat, 'chips': chips} for seat, chips in got.get('stacks', {}).items()]\n"
        "    reply = dict(error=got.get('reason'), round=got.get('street', ''), players=players)\n"
        "    print(json.dumps({'id': asked['id'], **reply}), flush=True)\n"
    )
    url = serve(lambda sent, _: (200, strict(sent))).url
    target = {"py": strict, "url": url, "cmd": shlex.join([sys.executable, "process.py"])}[kind]
    report = fuzz(ENVELOPE + OWN_REPLY, without=["settle"], **{kind: target})
    assert (report.exit_code, report.compared) == (0, ["decide.stacks", "decide.status", "decide.street"])
    assert "format" not in report.without


def test_a_finding_shows_what_was_sent_but_not_the_adapters_key(fuzz, monkeypatch):
    monkeypatch.setenv("SOLVER_KEY", "hunter2hunter2")
    adapter = "import os\ndef to_request(case):\n    return [os.environ['SOLVER_KEY'], case.request]\n"
    report = fuzz(adapter + OWN_REPLY, py=lambda sent: own_shape("no_minimum")(sent[1]), max_findings=1)
    (finding,) = report.findings
    assert (finding.sent[0], finding.sent[1]["hand"]) == ("[hidden]", finding.request["hand"])
    assert "--adapter adapter.py" in finding.replay


@pytest.mark.parametrize(
    ("adapter", "said"),
    [
        ("def to_request(case):\n    return case.request\n  oops", "adapter.py:3: .* IndentationError"),
        ("def to_verdict(reply, case):\n\n    return reply['nope']", "adapter.py:3: .*KeyError: 'nope'"),
        ("\ndef to_verdict(reply, case):\n    reply", "adapter.py:2: .*must return a dict"),
        ("def to_request(case):\n    return {1, 2}", "adapter.py:1: .*not JSON"),
        ("def to_request(case):\n    exit(3)", "adapter.py:2: .*SystemExit"),
        (OWN_REPLY.replace(".lower()", ""), "adapter.py:2: .*'PREFLOP' is none of"),
        (OWN_REPLY.replace(": stacks", ": body['players']"), "adapter.py:2: .*stacks: .* is not an object"),
        ("to_reply = print", "defines neither"),
    ],
    ids=range(8),
)
def test_a_mistake_in_an_adapter_names_its_line(fuzz, adapter, said):
    with pytest.raises(misdeal.MisdealError, match=said):
        fuzz(adapter, py=own_shape())


def test_a_late_mistake_is_no_result_whatever_was_found_before(fuzz):
    late = OWN_REPLY.replace("    stacks =", "    calls.append(1 / (20 - len(calls)))\n    stacks =")
    report = fuzz("calls = []" + late, py=own_shape("no_minimum"), cases=40)
    assert (report.exit_code, "adapter.py:6" in report.error) == (2, True)


@pytest.mark.parametrize(
    ("name", "path"), [("stacks", "players"), ("street", "round"), ("pot", "abs(round)")]
)
def test_a_mistake_in_a_mapping_names_its_key(fuzz, serve, name, path):
    url = serve(lambda request, _: (200, own_shape()(request))).url
    with pytest.raises(misdeal.MisdealError, match=re.escape(f"[reply.fields] {name} = {path!r}")):
        fuzz(config=f'[reply.fields]\n{name} = "{path}"', url=url)


def test_an_adapter_that_skips_everything_ends_even_under_a_cap_alone(fuzz):
    adapter = "from misdeal.engine import Unsupported\ndef to_request(case):\n    raise Unsupported('no')"
    report = fuzz(adapter, py=own_shape(), cases=None, max_requests=40)
    assert (report.exit_code, report.skipped) == (2, report.cases)


def test_init_writes_an_adapter_from_the_reply(command, serve, tmp_path):
    url = serve(lambda request, _: (200, own_shape()(request))).url
    assert command("init", "--url", url, "--yes", "--max-requests", 60).returncode == 0
    assert 'adapter = "misdeal_adapter.py"' in (tmp_path / "misdeal.toml").read_text()
    done = command("fuzz", "--seed", 1, "--cases", 20, "--no-replay", "--pokerkit-share", 0)
    assert (done.returncode, "Compared: decide stacks, status, street." in done.stdout) == (0, True)


def test_init_writes_none_for_a_verdict_that_merely_has_more_in_it(command, serve, tmp_path):
    url = serve(lambda request, _: (200, {**zoo.parser()("decide", request), "strategy": [1]})).url
    assert command("init", "--url", url, "--yes", "--max-requests", 20).returncode == 0
    assert [each.name for each in tmp_path.iterdir()] == ["misdeal.toml"]


@pytest.mark.parametrize("form", ["curl", "pytest"])
def test_an_export_is_in_the_targets_notation(command, tmp_path, form):
    (tmp_path / "case.json").write_text(json.dumps(hand([DEEP] * 3, "raise:375", 1)))
    (tmp_path / "mine.py").write_text("from notations import parser_in\nparse = parser_in('raise_by')\n")
    text = command("export", "case.json", "--as", form, "--notation", "raise_by", "--py", "mine:parse").stdout
    assert re.search("amount.: 275", text)
    if form == "pytest":
        exec(text, names := {})
        (test,) = (names[name] for name in names if name.startswith("test_case"))
        test(lambda: parser_in("raise_by")("decide", names["REQUEST"]))
        with pytest.raises(AssertionError):
            test(lambda: {"status": "ok", "min_raise_to": 650})


def test_the_driver_of_an_engine_needs_no_misdeal_under_another_python(command, tmp_path):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    (tmp_path / "mine.py").write_text(
        "import importlib.util\nfrom misdeal.engine import Game, Unsupported, drive\n"
        "assert not importlib.util.find_spec('click')\n"
        "def absent(table, deal):\n    raise Unsupported(f'{len(deal.board)} board cards')\n"
        "def answer(op, request):\n    return drive(absent, op, request)\n"
    )
    done = command("fuzz", "--py", "mine:answer", "--python", "bare/bin/python", "--cases", 20, "--no-replay")
    assert '"5 board cards"' in " ".join(done.stdout.split())


# The solver's other parsers, as mocks written from its documentation.


def without_cards(parser, request):
    """The zoo wants the actor's cards, so each seat is tried, with cards that the board leaves free."""
    try:
        players, text = request["hand"]["players"], json.dumps(request["hand"])
        assert "hole_cards" not in text
        free = [rank + suit for rank in "AKQ" for suit in "cdhs" if rank + suit not in text]
        tries = [
            [{**each, "hole_cards": free[0] + free[1]} if each is one else each for each in players]
            for one in players
        ]
    except (LookupError, TypeError):
        return False
    return any(
        parser("decide", {**request, "hand": {**request["hand"], "players": each}})["status"] == "ok"
        for each in tries
    )


def grid(*faults):
    def answer(request, handler):
        assert not isinstance(request, dict) or request["protocol_ver"] == "v2"
        is_legal = without_cards(parser_in("raise_by", faults, status_only=True), request)
        return 200, {"hands": [{"actions": [{"actionName": "F"}]}]} if is_legal else {"error_code": 3}

    return answer


def line_parser(*faults):
    """A token has no actor and `A` has no amount, so the mock tries each reading of it on the zoo."""
    parser = zoo.parser(faults, rules={"loose_words": "accept", "free_fold": "accept"})

    def answer(sent, handler):
        stacks = [int(Decimal(each) * 100) for each in sent["stack_sizes"].split(",")]
        blinds, ante = sent["game_format"].split("b-")
        button = len(stacks) - 1 if len(stacks) > 2 else 0
        table = {"dealer_seat": button, "sb_seat": 0, "bb_seat": 1, "ante": int(Decimal(ante) * 100)}
        request = hand(stacks, **table, straddle_seat=2 if blinds == "3" else -1)
        entries = request["hand"]["actions"]["entries"]
        for token in filter(None, sent["action_line"].split("-")):
            entries.append({"action": {"F": "fold", "C": "call", "X": "call"}.get(token, token)})
            if token[0] in "RB":
                entries[-1] = {"action": "raise", "amount": int(Decimal(token[1:]) * 100)}
            elif token == "A":
                entries.pop()
                try:
                    actor = zoo.replay(request, zoo.Config(faults, {"loose_words": "accept"})).actor
                except zoo.Refusal:
                    return 422, {}
                entries.append({"action": "allin", "amount": actor.all_in_total if actor else 0})
        return (200, {}) if without_cards(parser, request) else (422, {})

    return answer


def test_an_action_line_is_in_big_blinds_from_the_small_blind_on():
    request = hand([DEEP, 2550, 900], "raise:680 call fold 2c7d9h check bet:700 allin:1820", 0, ante=50)
    assert action_line.to_request(CaseView(Case.of("decide", request), "street_total")) == {
        "stack_sizes": "25.5,9,100",
        "game_format": "2b-0.5",
        "action_line": "R6.8-C-F-2c7d9h-X-B7-A",
    }


@pytest.mark.parametrize(("preset", "mock"), [("strategy_grid", grid), ("action_line", line_parser)])
def test_a_preset_passes_its_mock_and_finds_a_bug_in_it(fuzz, serve, preset, mock):
    config = f'[reply]\npreset = "{preset}"'
    assert fuzz(config=config, url=serve(mock()).url).exit_code == 0
    report = fuzz(config=config, url=serve(mock("no_minimum")).url, max_findings=1)
    assert [each.symptom for each in report.findings] == ["accepted:below_minimum"]


def test_the_solvers_bomb_pots_and_pushes_keep_to_its_documentation(fuzz, serve):
    server = serve(lambda request, _: (200, {}))
    fuzz(
        config='[reply]\npreset = "solver"',
        url=server.url,
        game="bomb,aof",
        cases=40,
        without=["format", "open"],
    )
    hands = [request["hand"] for *_, request in server.seen]
    bombs, pushes = ([each for each in hands if each["game_mode_code"] == mode] for mode in ("bomb", "aof"))
    assert {(each["game_type"], each["ante"] / each["big_blind"]) for each in bombs} <= {
        ("normal", ante) for ante in (5, 6, 8)
    }
    assert len({each["ante"] / each["big_blind"] for each in bombs}) > 1
    assert {player["stack"] / each["big_blind"] for each in pushes for player in each["players"]} == {8}
    assert max(len(each["players"]) for each in pushes) <= 4
