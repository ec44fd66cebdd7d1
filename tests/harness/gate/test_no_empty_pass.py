"""A run that has not tested the parser is exit 2, and a pass claims only what was tested."""

import json
import shlex
import sys
from contextlib import nullcontext
from itertools import count
from pathlib import Path

import pytest

import misdeal
import zoo
from misdeal.errors import MisdealError
from misdeal.reports import terminal
from misdeal.storage.corpus_place import check_corpus
from shorthand import DEEP, ROOT, findings_in, fuzz_function, fuzz_zoo, hand, has_ante, report_in, zoo_command

RIGHT = zoo.parser()
FEW = ("--no-replay", "--seed", 1, "--cases", 40, "--pokerkit-share", 0, "--shrink-calls", 5)
CASE = {
    "format": 1,
    "title": "the minimum open",
    "topic": "min_raise",
    "source": "arithmetic",
    "op": "decide",
    "request": hand([DEEP] * 2, cards=0),
    "expected": {"status": "ok", "min_raise_to": 200},
}


def write(files):
    for name, content in files.items():
        Path(name).parent.mkdir(parents=True, exist_ok=True)
        Path(name).write_text(content if isinstance(content, str) else json.dumps(content))


def refused(done, cause):
    assert (done.returncode, cause in done.stderr, "PASSED" in done.stdout) == (2, True, False), done.stderr


def said(report):
    return " ".join(" ".join(terminal.lines(report)).split())


def skipping(status):
    def parser(op, request):
        verdict = RIGHT(op, request)
        return {"status": "unsupported", "reason": "no model"} if verdict["status"] == status else verdict

    return parser


def test_a_target_that_skips_every_illegal_request_is_told_the_way_out():
    report = fuzz_function(skipping("illegal"), cases=100)
    assert (report.exit_code, "--without illegal" in report.problem) == (2, True)
    report = fuzz_function(skipping("illegal"), cases=100, without=frozenset({"illegal"}))
    assert (report.exit_code, "Features that were left out: illegal" in said(report)) == (0, True)


@pytest.mark.parametrize("status", ["ok", "illegal"])
def test_replay_asks_as_much_of_a_target_as_fuzz_does(status):
    assert misdeal.replay(py=skipping(status)).exit_code == 2


def test_a_target_that_stops_answering_part_way_is_no_pass():
    asked = count()
    report = fuzz_function(lambda *it: RIGHT(*it) if next(asked) < 300 else {"status": "unsupported"})
    assert (report.exit_code, "has stopped testing" in report.problem) == (2, True)


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"pyproject.toml": '[tool.misdael]\ncmd = "a"'}, "did you mean [tool.misdeal]"),
        ({"pyproject.toml": '[tools.misdeal]\ncmd = "a"'}, "did you mean [tool.misdeal]"),
        ({"misdeal.toml": ""}, "names no target"),
        ({"misdeal.toml": '# cmd = "a"\ntimeout = 3'}, "names no target"),
        ({"misdael.toml": 'cmd = "a"'}, "name it misdeal.toml"),
        ({"misdeal.toml": "cases = 5", "pyproject.toml": '[tool.misdeal]\ncmd = "a"'}, "hides the settings"),
    ],
)
def test_a_config_that_loses_its_target_is_refused(command, files, cause):
    write(files)
    refused(command("fuzz", *FEW), cause)


def test_a_run_from_a_subfolder_is_the_run_from_the_top_but_only_in_a_repository(command, tmp_path):
    program = "import zoo\nparse = zoo.parser(['no_minimum'])"
    write({"misdeal.toml": 'py = "ours:parse"', "ours.py": program, "src/deep/pyproject.toml": "[project]"})
    refused(command("fuzz", *FEW, folder="src/deep"), "no config was found")
    write({".git/HEAD": ""})
    done = command("fuzz", *FEW, folder="src/deep", PYTHONPATH=str(Path(zoo.__file__).parents[1]))
    assert (done.returncode, done.stdout.splitlines()[0]) == (1, "config: ../../misdeal.toml")
    assert {path.parent for path in tmp_path.rglob("min_raise-*.json")} == {tmp_path / "corpus/regressions"}


def test_with_no_target_only_a_check_of_the_oracles_passes_and_it_says_that_no_parser_was_tested(command):
    write({"misdeal.toml": 'cmd = "false"', ".git/HEAD": "", "another/.git/HEAD": ""})
    for run in (("fuzz", *FEW), ("sweep",)):
        refused(command(*run, folder="another"), "give --oracles")
    done = command("fuzz", "--oracles", *FEW, "--cases", 5)
    assert (done.returncode, "No parser was tested" in done.stdout.splitlines()[-1]) == (0, True)
    refused(command("fuzz", "--oracles", "--engine", "reference"), "does not go with --engine")
    assert misdeal.fuzz(oracles=True, cases=5, replay=False).exit_code == 0
    Path("misdeal.toml").write_text("cases = 5")
    with pytest.raises(misdeal.MisdealError, match="names no target"):
        misdeal.fuzz()


@pytest.mark.parametrize("hides", [{"status": "unsupported"}, {"status": "ok", "pot": 150}])
def test_silence_on_the_users_own_regression_is_no_pass(hides):
    write({"corpus/regressions/ours.json": CASE | {"found": {"symptom": "min_raise_to:low"}}})

    def parser(op, request):
        is_ours = str(CASE["request"]["hand"]["players"]) in str(request)
        return hides if is_ours else RIGHT(op, request)

    for report in (misdeal.replay(py=parser), misdeal.fuzz(py=parser, seed=1, cases=20)):
        assert (report.exit_code, "your regression ours" in report.problem) == (2, True)


@pytest.mark.parametrize(
    "flags", [("--cases", 750), ("--baseline", "other.json")], ids=["budgets", "baselines"]
)
def test_merge_refuses_shards_with_different_budgets_or_baselines(command, request, flags):
    run = ("fuzz", "--engine", "reference", *FEW, "--baseline", "b.json")
    command(*run, "--cases", 5, "--update-baseline")
    command(*run, "--cases", 6, "--update-baseline", "--baseline", "other.json")
    command(*run, "--cases", 260, "--shard", "1/2", "--report", "1.json")
    command(*run, "--cases", 260, "--shard", "2/2", "--report", "2.json", *flags)
    refused(command("merge", "1.json", "2.json"), f"different {request.node.callspec.id}")


@pytest.mark.parametrize("run", [("fuzz", "--cases", 10), ("replay",)], ids=["fuzz", "replay"])
@pytest.mark.parametrize(
    ("corpus", "cause"),
    [("corpsu", "did you mean corpus?"), ("corpus/regressions", "give corpus"), ("cases", "does not exist")],
)
def test_a_corpus_path_that_leaves_the_users_cases_out_is_refused(command, run, corpus, cause):
    write({"corpus/regressions/ours.json": CASE})
    refused(command(*run, "--cmd", zoo_command(), "--corpus", corpus), cause)


@pytest.mark.parametrize(
    ("typed", "is_slip"),
    [("corpus.solver.full", False), ("corpus.prasr.full", True), ("corpus.parser.ful", True)],
)
def test_a_new_corpus_beside_one_with_a_like_name_is_a_slip_only_by_a_letter_or_two(typed, is_slip):
    write({"corpus.parser.full/regressions/ours.json": CASE})
    with pytest.raises(MisdealError, match="did you mean") if is_slip else nullcontext():
        assert check_corpus(Path(typed)) == []


def mapped(serve, answer, fields='actor = "state.actor"'):
    write({"misdeal.toml": f'url = "{serve(answer).url}"\n[reply.fields]\n{fields}'})


def nested(request, handler):
    verdict = RIGHT("decide", request)
    return (200, {"state": verdict}) if verdict["status"] == "ok" else (422, {})


@pytest.mark.parametrize("field", ["pot", "min_raise_to"])
def test_a_mapped_path_that_never_matches_is_named(command, serve, field):
    mapped(serve, nested, f'actor = "state.actor"\n{field} = "stat.{field}"')
    refused(command("fuzz", *FEW), f"'stat.{field}' matched nothing")


@pytest.mark.parametrize("body", [b"<html>Sign in</html>", b"", {"error": "no engine"}])
def test_a_200_that_is_no_answer_is_exit_2_if_all_are_and_a_finding_if_some_are(
    command, serve, tmp_path, body
):
    mapped(serve, lambda *_: (200, body))
    refused(command("fuzz", *FEW), "does not work")
    mapped(serve, lambda request, handler: (200, body) if has_ante(request) else nested(request, handler))
    assert command("fuzz", *FEW, "--report", "report.json").returncode == 1
    assert {finding["topic"] for finding in findings_in(tmp_path)} == {"protocol"}


@pytest.mark.parametrize("status", ["illegal", "unsupported", "ok"])
def test_init_writes_nothing_for_a_target_that_says_the_same_to_everything(command, status):
    write({"same.py": f"def parse(op, request):\n    return {{'status': '{status}'}}"})
    assert command("init", "--py", "same:parse", "--yes").returncode == 2
    assert not Path("misdeal.toml").exists()


def test_verify_refuses_an_expectation_that_is_never_compared(command):
    write({"corpus/golden/ours.json": CASE | {"expected": {"status": "ok", "min_raise": 999}}})
    done = command("corpus", "verify")
    assert (done.returncode, "did you mean min_raise_to?" in done.stdout + done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"target": "--engine pokerkit"}, "different targets"),
        ({"seed": 2}, "different seeds"),
        ({"without": ["ante"]}, "different --without"),
        ({"against": "cmd:old"}, "different --against"),
        ({"shard": "2/3"}, "different totals"),
        ({"shard": "1/2"}, "the same shard"),
    ],
)
def test_merge_refuses_reports_that_are_not_shards_of_one_run(command, change, cause):
    first = report_in(ROOT / "tests" / "promises" / "cc839b3", "shard-1.json")
    write({"a.json": first, "b.json": first | {"shard": "2/2"} | change})
    refused(command("merge", "a.json", "b.json"), cause)


def test_a_field_that_looks_like_ours_and_a_large_skipped_share_are_pointed_out():
    def parser(op, request):
        if has_ante(request) or op == "settle":
            return {"status": "unsupported", "reason": "no antes here"}
        verdict = RIGHT(op, request)
        return {"status": verdict["status"], "minRaiseTo": verdict.get("min_raise_to"), "spot": 1}

    text = said(fuzz_function(parser, cases=250))
    assert "gives 'minRaiseTo', which is not compared. Did you mean min_raise_to?" in text
    assert "'spot'" not in text
    assert 'of the generated cases (its reasons: "no antes here"' in text


def test_what_a_targets_fields_cannot_show_is_neither_passed_nor_covered():
    write({"corpus/golden/ours.json": CASE})
    full, bare = (fuzz_zoo(status_only=only, cases=250, replay=True) for only in (False, True))
    assert (full.saved["ours"], bare.saved["ours"], "ours" in bare.unchecked) == ("passed", "skipped", True)
    assert [name for name in bare.unseen if full.coverage[name, ""]] != []
    assert [name for name in bare.unseen if bare.coverage[name, ""]] == full.unseen == []
    assert misdeal.replay("ours", py=zoo.parser(status_only=True)).exit_code == 2


@pytest.mark.parametrize(
    "slip",
    [("--cmd", shlex.join([sys.executable, "-c", "1/0"])), ("--rule", "no=such"), ("--no-such-flag",)],
    ids=["target", "rule", "flag"],
)
def test_a_run_that_fails_at_the_start_overwrites_an_earlier_pass(command, slip):
    files = {"--report": "r.json", "--junit": "r.xml", "--markdown": "r.md", "--html": "r.html"}
    write(dict.fromkeys(files.values(), "Passed yesterday"))
    assert command("fuzz", *(word for pair in files.items() for word in pair), *slip).returncode == 2
    texts = {name: Path(name).read_text() for name in files.values()}
    assert [name for name, text in texts.items() if "Passed" in text] == []
    assert (json.loads(texts["r.json"])["error"] is not None, "<error" in texts["r.xml"]) == (True, True)
    assert "No result" in texts["r.md"] and "No result" in texts["r.html"]
