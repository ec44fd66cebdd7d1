import copy
import json
import os
import shlex
import shutil
import subprocess
import sys
import threading
import warnings
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pokerkit
import pytest

import zoo
from harness.explaining.hands import HOSTILE, ODD_CHIP, SHORT_ALL_IN, generated, request
from misdeal.config.settings import Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.explaining import Story
from misdeal.exporting import phh, pytest_test
from misdeal.exporting.subject import Subject
from misdeal_oracles import Rules
from misdeal_oracles.comparing import differences
from misdeal_oracles.second_opinion import second_opinion

EXAMPLE = Path(__file__).parents[3] / "examples" / "python_parser.py"
AWKWARD = {**SHORT_ALL_IN, "request_id": HOSTILE + "${HOME} ''' \"\"\" !!"}


@pytest.fixture
def export(misdeal):
    def export(asked, *flags):
        ran = misdeal("export", "-", *flags, stdin=json.dumps(asked))
        assert (ran.code, ran.err) == (0, "")
        assert ran.out.replace("\n", "").isprintable()
        assert "##[" not in ran.out
        return ran.out

    return export


@pytest.fixture
def service():
    """Answers as the solver does, offering a raise to the amount that the path starts with."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            server.seen.append((self.path, self.headers, body))
            offer = {"seat_no": 2, "action": "raise", "amount": int(self.path[1:4])}
            self.send_response(200)
            self.end_headers()
            self.wfile.write(json.dumps({"strategy": {"actions": [{"action": offer}]}}).encode())

        def log_message(self, *arguments):
            pass

    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        server.seen, server.place = [], f"127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


def test_the_bare_request_is_unchanged(export):
    assert json.loads(export({"op": "decide", "request": AWKWARD})) == AWKWARD


@pytest.mark.skipif(not shutil.which("curl"), reason="curl is not installed")
def test_the_curl_command_sends_the_request_and_runs_nothing_else(export, service):
    url, header = f"http://{service.place}/625?key=$KEY", "X-Key: `touch${EMPTY}owned` '$(true)' ${KEY}"
    command = export(AWKWARD, "--as", "curl", "--url", url, "--header", header)
    variables = {"PATH": os.environ["PATH"], "KEY": "sesame", "EMPTY": " "}
    subprocess.run(["sh", "-c", command], env=variables, check=True, capture_output=True)
    ((path, headers, body),) = service.seen
    assert (path, headers["X-Key"], body) == ("/625?key=sesame", "`touch owned` '$(true)' sesame", AWKWARD)
    assert not os.listdir()


@pytest.mark.parametrize("form", ["curl", "pytest"])
def test_no_secret_is_written_out(export, monkeypatch, form):
    monkeypatch.setenv("TOKEN", "sesame")
    target = ["--url", "http://me:sesame@localhost/?key=sesame", "--header", "X-Key: sesame"]
    text = export(SHORT_ALL_IN, "--as", form, *target, "--header", "Authorization: Bearer $TOKEN")
    assert "sesame" not in text
    assert all(
        f"${{{name}}}" in text for name in ("TOKEN", "MISDEAL_PASSWORD", "MISDEAL_KEY", "MISDEAL_X_KEY")
    )


def test_exported_tests_pass_and_fail_with_each_kind_of_target(export, service):
    shutil.copy(EXAMPLE, "good.py")
    Path("bad.py").write_text(
        "import time\nwrong = lambda *_: {'status': 'ok', 'pot': 1}\nslow = lambda *_: time.sleep(9)\n"
        "mute, bare, no = lambda *_: None, lambda *_: {}, lambda request: False\n"
        "optional = lambda op, request=None: {'status': 'ok' if request else 'unsupported', 'pot': 1}\n"
        "flag = lambda *_: {'status': 'ok', 'stacks': {'0': 4700, '1': False, '2': 4900}}\n"
        'once = lambda: print(\'{"id": 1, "status": "ok"}\')'
    )
    Path("lib").mkdir()
    Path("lib/chips.py").write_text("STACKS = {0: 4700, 1: 0, 2: 4900}")
    Path("lib/api.py").write_text("import chips\nparse = lambda *_: {'status': 'ok', 'stacks': chips.STACKS}")
    Path("solver.toml").write_text('[reply]\npreset = "solver"\n[headers]\nX-Key = "${KEY}"\n')
    Path("unconfirmed.toml").write_text('timeout = 0.05\npy = "bad:slow"\n')
    python = shlex.quote(sys.executable)
    targets = {
        "passed_py": ["--py", "good:parse"],
        "failed_py": ["--py", "bad:wrong"],
        "passed_file": ["--py", "lib/api.py:parse"],
        **{f"failed_{name}": ["--py", f"bad:{name}"] for name in ("mute", "bare", "no", "flag", "optional")},
        "failed_late": ["--cmd", f"{python} -c 'import bad; input(); bad.once()'"],
        "failed_hang": ["--config", "unconfirmed.toml"],
        "passed_cmd": ["--cmd", f"{python} good.py"],
        "failed_cmd": ["--cmd", f"{python} -c 'input()'"],
        "passed_url": ["--config", "solver.toml", "--url", f"http://me:$KEY@{service.place}/625"],
        "failed_url": ["--config", "solver.toml", "--url", f"http://{service.place}/624"],
    }
    for name, flags in targets.items():
        text = export(AWKWARD, "--as", "pytest", *flags)
        assert "import misdeal" not in text
        assert "from misdeal" not in text
        Path(f"test_{name}.py").write_text(text, encoding="utf-8")
    variables = os.environ | {"KEY": "sesame", "MISDEAL_USER": "me", "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    out = subprocess.run(
        [sys.executable, "-m", "pytest", "-rA"], env=variables, capture_output=True, text=True
    ).stdout
    for name in targets:
        assert f"{name[:6].upper()} test_{name}.py" in out
    assert [headers["X-Key"] for _, headers, _ in service.seen] == ["sesame"] * 2
    assert "sesame" not in out


def test_an_exported_test_fails_exactly_the_verdicts_that_misdeal_does():
    parsers = [zoo.parser(faults) for faults in ([], *([name] for name in zoo.FAULTS))]
    settings = Settings(target=TargetSpec(kind="py", value="any:parser"))
    outcomes = set()
    for case in generated()[:200:12]:
        names, story = {}, Story(case.op, case.request, Rules())
        exec(pytest_test.render(Subject(story), settings), names)
        (test,) = (value for name, value in names.items() if name.startswith("test_"))
        for parse in parsers:
            try:
                verdict = parse(case.op, copy.deepcopy(case.request))
            except (LookupError, ValueError, ArithmeticError, TypeError):
                continue
            try:
                test(verdict.copy)
                passed = True
            except AssertionError:
                passed = False
            assert passed == (not differences(story.ruling, verdict)), (case.request, verdict)
            outcomes.add(passed)
    assert outcomes == {True, False}


@pytest.mark.parametrize(
    ("saved", "sends_ante", "statuses"),
    [
        ({}, True, ["ok"]),
        ({"expected": {"status": "ok"}}, True, ["ok"]),
        ({"expected": {"status": "open", "reason": "omitted_fields"}}, False, ["ok", "illegal"]),
        ({"expected": {"status": "ok"}, "found": {"symptom": "crash:KeyError"}}, False, ["ok", "illegal"]),
    ],
)
def test_an_exported_test_never_demands_that_omitted_fields_be_accepted(export, saved, sends_ante, statuses):
    names = {}
    exec(export({"op": "decide", "request": SHORT_ALL_IN, **saved}, "--as", "pytest", "--py", "a:b"), names)
    assert ("ante" in names["REQUEST"]["hand"], names["STATUSES"]) == (sends_ante, statuses)


def replayed(text):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return list(pokerkit.HandHistory.loads(text))[-1]


def test_phh_replays_in_pokerkit_to_the_same_stacks(export):
    # PHH lists the players from the button's left.
    assert replayed(export(ODD_CHIP, "--as", "phh", "--settle")).stacks == [152, 1249, 0]
    state = replayed(export(request([900, 700], "raise 300", cards=1, ante=10), "--as", "phh"))
    assert (state.stacks, state.actor_index) == ([590, 590], 0)


def test_phh_differs_or_is_refused_only_where_pokerkit_leaves_the_rules():
    for case in [case for case in generated() if case.ruling.status == "ok"][::8]:
        try:
            text = phh.render(Subject(Story(case.op, case.request, Rules())))
        except MisdealError:
            text = "pokerkit ends otherwise"
        table = case.ruling.hand.table
        if "pokerkit ends otherwise" in text:
            short_blind = table.stacks[table.largest_blind_seat] < table.ante + table.largest_blind
            assert short_blind or second_opinion(case.op, case.request).outcome == "departs"
        else:
            assert replayed(text).stacks == [case.ruling.field("stacks")[str(seat)] for seat in table.seats]


@pytest.mark.parametrize(
    ("asked", "flags", "message"),
    [
        (request([900, 900], "raise 150", cards=1), ["phh"], "PHH holds only legal hands"),
        (request([900, 900], "call, call", cards=1), ["phh"], "--rule loose_words=accept"),
        (request([10**19] * 2, cards=0, big_blind=10**18), ["phh"], "64 bits"),
        (ODD_CHIP, ["curl", "--settle"], "only to decide"),
        (SHORT_ALL_IN, ["curl", "--header", "@file: x"], "HTTP does not allow"),
        (SHORT_ALL_IN, ["curl", "--url", "--output=x"], "must start with http"),
        (SHORT_ALL_IN, ["pytest"], "give --py, --cmd or --url"),
        (SHORT_ALL_IN, ["pytest", "--py", "parser"], "not MODULE:FUNCTION"),
        ([SHORT_ALL_IN] * 2, ["request"], "holds 2 requests"),
    ],
)
def test_what_a_form_cannot_express_is_refused_in_one_line(misdeal, asked, flags, message):
    ran = misdeal("export", "-", "--as", *flags, stdin=json.dumps(asked))
    assert (ran.code, ran.out) == (2, "")
    assert message in ran.err
