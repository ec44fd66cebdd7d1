"""The config, `misdeal init`, the baseline and the Python API."""

import os
import pty
import subprocess
import sys
import tomllib

import pytest

import misdeal
import zoo
from misdeal.config.loading import load_settings
from misdeal.config.writing import Learned, write_config
from misdeal.runner.house_rules import probe_house_rules
from misdeal_oracles.misreadings import misread
from misdeal_oracles.rules import HOUSE_RULES, OPEN_MATTERS, house_rules_in
from shorthand import examiner_of, zoo_command

QUICK = ("--cases", 25, "--no-replay", "--pokerkit-share", 0)


def config_in(folder, name="misdeal.toml"):
    return tomllib.loads((folder / name).read_text())


def test_flags_win_over_the_file(tmp_path):
    text = '[tool.misdeal]\ncmd = "a"\ntime = 9\ntimeout = 2\n'
    text += 'rules = { min_raise = "double", posts = "accept" }\n'
    (tmp_path / "pyproject.toml").write_text(text)
    settings = load_settings(None, {"py": "b:c", "cases": 5, "rules": {"posts": "reject"}})
    assert (settings.target.value, settings.time, settings.cases, settings.timeout) == ("b:c", None, 5, 2)
    assert settings.rules.changes() == {"min_raise": "double", "posts": "reject"}


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_config_saved_on_windows_reads_the_same(tmp_path, encoding):
    (tmp_path / "misdeal.toml").write_bytes('cmd = "café"\r\nseed = 3\r\n'.encode(encoding))
    assert load_settings(None, {}).target.value == "café"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("timout = 3", "did you mean timeout"),
        ("max-findings = 3", "did you mean max_findings"),
        ('min_raise = "double"', r"belongs under \[rules\]"),
        ('[rules]\nmin_raise = "twice"', "increment or double"),
        ('cases = "many"', "cases: must be a whole number"),
        ('[reply.fields]\nmin_raise = "x"', "did you mean min_raise_to"),
        ('headers = "X-Key: secret"', "headers: must be a table of strings$"),
        (
            "[reply]\nillegal_status = [400, 42]",
            r"illegal_status\[1\]: must be a whole number from 200 to 599",
        ),
        ("cmd = ", "line 1|end of document"),
    ],
)
def test_a_slip_in_the_config_is_named(tmp_path, text, message):
    (tmp_path / "misdeal.toml").write_text(text)
    with pytest.raises(misdeal.MisdealError, match=message):
        load_settings(None, {})


@pytest.mark.parametrize("status_only", [False, True])
def test_init_works_out_every_rule(command, tmp_path, status_only):
    played = {name: values[1] for name, values in house_rules_in(frozenset(["nlhe"])).items()}
    played |= {matter: ("accept", "reject")[place % 2] for place, matter in enumerate(OPEN_MATTERS)}
    if status_only:
        # The half rule accepts every raise, which would hide the other rules on its size.
        del played["underraise"]
    target = (
        zoo_command(rules=[f"{name}={value}" for name, value in played.items()])
        + " --status-only" * status_only
    )
    assert command("init", "--cmd", target, "--yes").returncode == 0
    if status_only:
        del played["odd_chips"]
    assert config_in(tmp_path) == {"cmd": target, "rules": played}
    assert command("fuzz", "--seed", 1, *QUICK).returncode == 0


def test_init_writes_down_nothing_that_was_not_confirmed(command, tmp_path):
    done = command("init", "--cmd", zoo_command("short_blind_lowers_call"))
    assert "short_blind = posted" in done.stdout
    assert config_in(tmp_path)["rules"] == {}
    assert '# short_blind = "posted"' in (tmp_path / "misdeal.toml").read_text()


@pytest.mark.parametrize(
    "before", ["", 'rules.posts = "accept"', 'rules = { posts = "accept" }', "[rules]\n[reply]"]
)
def test_what_is_not_confirmed_changes_no_setting_and_is_written_once(tmp_path, before):
    (path := tmp_path / "misdeal.toml").write_text(f'cmd = "a"\n{before}\n')
    settings = load_settings(None, {})
    for _ in range(2):
        write_config(
            path, settings, Learned(), Learned({"notation": "raise_by"}, {}, {"min_raise": "double"})
        )
    assert load_settings(None, {}) == settings
    assert [path.read_text().count(name) for name in ("raise_by", "double")] == [1, "{" not in before]


@pytest.mark.parametrize(("before", "cap"), [("", 200), ("max_requests = 400", 400)])
def test_the_cap_on_init_becomes_the_configs_only_if_that_has_none(tmp_path, before, cap):
    (path := tmp_path / "misdeal.toml").write_text(f'cmd = "parser"\n{before}')
    write_config(path, load_settings(path, {"max_requests": 200}), Learned(), Learned())
    assert config_in(tmp_path)["max_requests"] == cap


@pytest.mark.parametrize(
    ("given", "written"), [("python3", "python3"), ("env/bin/python", "../env/bin/python")]
)
def test_the_interpreter_of_a_function_goes_into_the_config(tmp_path, given, written):
    (tmp_path / "ci").mkdir()
    settings = load_settings(None, {"py": "mine:parse", "python": given})
    write_config(tmp_path / "ci" / "misdeal.toml", settings, Learned(), Learned())
    assert config_in(tmp_path / "ci")["python"] == written


def test_init_does_not_take_a_similar_bug_for_a_house_rule(command, tmp_path):
    done = command("init", "--cmd", zoo_command("minimum_twice_the_bet"), "--yes")
    assert "min_raise" not in config_in(tmp_path)["rules"]
    assert "that is a bug, so no house rule is assumed" in " ".join(done.stdout.split())


def house_rules_seen_in(parser):
    found = probe_house_rules(examiner_of(lambda case: parser(case.op, case.request)))
    return {each.name: each.value for each in found if each.value not in (None, HOUSE_RULES[each.name][0])}


def test_a_house_rule_is_not_played_by_a_parser_that_keeps_to_only_half_of_it():
    """The half rule makes a call of under half a raise, as this parser does of any that is too small."""
    reading = misread(frozenset(["underraise_is_a_call"]))
    assert house_rules_seen_in(lambda op, request: reading.judge(op, request).verdict()) == {}


def test_a_wrong_minimum_passes_only_for_the_house_rule_that_it_is():
    faults = [name for name, fault in zoo.FAULTS.items() if fault.topic == "min_raise"]
    seen = {name: house_rules_seen_in(zoo.parser([name], status_only=True)) for name in faults}
    assert {name: rules for name, rules in seen.items() if rules} == {
        "underraise_silently_corrected": {"underraise": "lifted"},
        "straddle_ignored_in_preflop_minimum": {"straddle_open": "plus_big_blind"},
        "straddle_ignored_in_postflop_minimum": {"postflop_min_bet": "big_blind"},
    }


@pytest.mark.parametrize("word", ["hand", "raise"])
def test_a_parser_that_refuses_too_much_is_not_taken_to_play_a_stricter_rule(word):
    def parser(op, request):
        return {"status": "illegal"} if f"'{word}'" in str(request) else zoo.parser()(op, request)

    assert house_rules_seen_in(parser) == {}


def test_init_asks_at_a_terminal_and_keeps_the_rest_of_pyproject(tmp_path):
    (tmp_path / "pyproject.toml").write_text('# ours\n[project]\nname = "solver"\n')
    ours, theirs = pty.openpty()
    os.write(ours, b"y\nn\n")
    argv = [
        sys.executable,
        "-m",
        "misdeal",
        "init",
        "--pyproject",
        "--cmd",
        zoo_command(rules=["min_raise=double"]),
    ]
    subprocess.run(argv, stdin=theirs, capture_output=True, check=True, timeout=60)
    os.close(ours)
    os.close(theirs)
    assert (tmp_path / "pyproject.toml").read_text().startswith('# ours\n[project]\nname = "solver"\n')
    assert config_in(tmp_path, "pyproject.toml")["tool"]["misdeal"]["rules"] == {"min_raise": "double"}


def test_the_python_api_finds_and_replays(tmp_path):
    faulty = zoo.parser(["no_minimum"])
    report = misdeal.fuzz(py=faulty, seed=1, cases=25, replay=False, corpus=tmp_path / "cases")
    (finding,) = report.findings
    assert (report.exit_code, finding.topic) == (1, "min_raise")
    assert misdeal.replay(finding.file, py=faulty).exit_code == 1
    assert misdeal.replay(finding.id, py=zoo.parser(), corpus="cases").exit_code == 0
    with pytest.raises(misdeal.MisdealError, match="unknown rule"):
        misdeal.fuzz(py=faulty, rules={"nonsense": "x"})
