"""On hands that touch none of an engine's faults, its adapter must agree with the reference."""

import json
import os
import subprocess
import sys
from dataclasses import replace
from itertools import islice
from pathlib import Path

import pytest

from misdeal.errors import MisdealError
from misdeal.targets.engines import ENGINES
from misdeal_oracles import judge
from misdeal_oracles.comparing import differences
from misdeal_strategies.stream import Mix, Stream

every_engine = pytest.mark.parametrize("name", ENGINES)


def request(moves, cards, stacks=(9000, 4000, 7000), **changes):
    """Seat 8 is the button, and seats 1 and 4 are the blinds. They are listed out of order."""
    entries = []
    for move in moves.split():
        word, _, amount = move.partition(":")
        entries.append({"action": word, "amount": int(amount)} if amount else {"action": word})
    players = [
        {"seat_no": seat, "stack": chips, **({"hole_cards": cards[seat]} if seat in cards else {})}
        for seat, chips in zip((4, 8, 1), stacks, strict=True)
    ]
    hand = {"big_blind": 100, "dealer_seat": 8, "sb_seat": 1, "bb_seat": 4, "players": players}
    return {"hand": {**hand, "actions": {"entries": entries}, **changes}}


def ask(argv, cases, **options):
    lines = [json.dumps({"id": index, "op": op, "request": body}) for index, (op, body) in enumerate(cases)]
    ran = subprocess.run(argv, input="\n".join(lines) + "\n", capture_output=True, text=True, **options)
    verdicts = [json.loads(line) for line in ran.stdout.splitlines()]
    assert [verdict["id"] for verdict in verdicts] == list(range(len(cases))), ran.stderr
    return verdicts


FLOP = "raise:300 call call 8dAs2c"
SHOWDOWN = {1: "KhKd", 4: "9c9h", 8: "AcAd"}
LEGAL = [
    ("decide", request("raise:300", {1: "TsJs"})),
    ("decide", request(FLOP, {1: "TsJs"})),
    ("decide", request(f"{FLOP} bet:200 raise:500 fold", {1: "TsJs"})),
    ("decide", request(f"{FLOP} check check check 7h bet:100 call call 3d check", {4: "TsJs"})),
    ("decide", request(f"{FLOP} bet:5000 call allin:3700 7h", {1: "TsJs"})),
    ("settle", request("raise:300 fold fold", {})),
    ("settle", request(f"{FLOP} bet:200 fold fold", {})),
    ("settle", request("allin:4000 allin:7000 call 8dAs2c 7h 3d", SHOWDOWN)),
    ("settle", request(f"{FLOP} check check check 7h check check check 3d bet:900 call fold", SHOWDOWN)),
]
ILLEGAL = [
    ("decide", request("raise:300", {4: "TsJs"})),
    ("decide", request("raise:300", {1: "TsJs", 4: "2c2d"})),
    ("decide", request("raise:300", {})),
    ("decide", request("raise:300 raise:499", {4: "TsJs"})),
    ("decide", request("raise:4001", {1: "TsJs"})),
    ("decide", request("allin:3999", {1: "TsJs"})),
    ("decide", request("raise:300 call call", {1: "TsJs"})),
    ("decide", request("raise:300 call call check", {4: "TsJs"})),
    ("decide", request("raise:300 call 8dAs2c", {1: "TsJs"})),
    ("decide", request("raise:300 fold fold", {8: "TsJs"})),
    ("settle", request("raise:300 fold fold 8dAs2c", {})),
    ("settle", request("raise:300 fold fold call", {})),
    ("settle", request(FLOP, SHOWDOWN)),
    ("settle", request("allin:4000 allin:7000 call 8dAs2c 7h", SHOWDOWN)),
    ("settle", request("allin:4000 allin:7000 call 8dAs2c 7h 3d", {1: "KhKd", 4: "9c9h"})),
]
MALFORMED = [
    None,
    {"hand": []},
    request("", {8: "TsJs"}, big_blind="many"),
    request("", {8: "TsJs"}, sb_seat=4),
    request("", {8: "TsJs"}, game_type_code="plo"),
    request("", {8: "TsJs"}, post_seats=[8]),
    request("", {8: "TsTs"}),
    request("", {8: "TsJs"}, stacks=(9000, 4000.5, 7000)),
    request("shove", {1: "TsJs"}),
    request("raise", {1: "TsJs"}),
    request("raise:300 call call 8dAs", {1: "TsJs"}),
    request("raise:300 call call 8dAsTs", {1: "TsJs"}),
]


@every_engine
def test_plain_hands_get_the_references_verdict(name, command):
    cases = [*LEGAL, *ILLEGAL, *(("decide", body) for body in MALFORMED)]
    verdicts = ask(command(name), cases)
    statuses = ["ok"] * len(LEGAL) + ["illegal"] * len(ILLEGAL) + ["unsupported"] * len(MALFORMED)
    assert [verdict["status"] for verdict in verdicts] == statuses
    for (op, body), verdict in zip(cases, verdicts, strict=True):
        assert not differences(judge(op, body), verdict), body


@every_engine
def test_forced_bets_are_played_unless_declared(name, command):
    straddled = request("raise:600", {1: "TsJs"}, straddle_seat=6)
    straddled["hand"]["players"].append({"seat_no": 6, "stack": 5000})
    cases = {"ante": request("raise:300", {1: "TsJs"}, ante=10), "straddle": straddled}
    verdicts = ask(command(name), [("decide", body) for body in cases.values()])
    for (feature, body), verdict in zip(cases.items(), verdicts, strict=True):
        assert verdict["status"] == ("unsupported" if feature in ENGINES[name].without else "ok")
        assert not differences(judge("decide", body), verdict)


@every_engine
def test_what_an_engine_declares_keeps_a_run_from_wasting_cases(name, command):
    drawn = [case[:2] for case, _ in islice(Stream("waste", Mix(without=ENGINES[name].without)), 40)]
    # A finished hand can hang poker-ts.
    verdicts = ask(command(name), [(op, body) for op, body in drawn if op == "decide"])
    assert [verdict["status"] for verdict in verdicts].count("unsupported") <= 1


@pytest.mark.parametrize("name", ["texasholdem", "pypokerengine", "open-spiel"])
def test_modules_in_the_working_directory_are_not_imported(name, command, tmp_path):
    for module in ("misdeal", "misdeal_oracles", "texasholdem", "pypokerengine", "pyspiel", "json", "random"):
        (tmp_path / f"{module}.py").write_text("raise SystemExit('shadowed')")
    assert ask(command(name), LEGAL[:1], cwd=tmp_path)[0]["status"] == "ok"


def test_poker_ts_is_found_on_node_path(command, tmp_path):
    argv = command("poker-ts")
    path = os.pathsep.join([str(Path("node_modules").resolve()), os.environ.get("NODE_PATH", "")])
    assert ask(argv, LEGAL[:1], cwd=tmp_path, env={**os.environ, "NODE_PATH": path})[0]["status"] == "ok"


def test_a_missing_python_engine_names_the_install_command():
    with pytest.raises(MisdealError, match=r"^[^\n]*pip install absent-engine==0\.11\.0$"):
        replace(ENGINES["texasholdem"], package="absent-engine").command()


@pytest.mark.parametrize("hidden", ["NODE_PATH", "PATH"])
def test_missing_poker_ts_or_node_names_the_install_command(hidden, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv(hidden, str(tmp_path))
    with pytest.raises(MisdealError, match=r"^[^\n]*npm install poker-ts@1\.5\.0$"):
        ENGINES["poker-ts"].command()


def test_listing_the_engines_imports_none():
    code = "import sys, misdeal.targets.engines; print(*sys.modules)"
    imported = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True)
    assert not {"texasholdem", "pypokerengine", "pyspiel"} & set(imported.stdout.split())
