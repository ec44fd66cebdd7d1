"""What we give a target is never written down, and hiding it changes no verdict."""

import json
import shlex
import sys
from pathlib import Path

import pytest

import zoo
from harness.targets.asking import PLAIN, asking, symptoms
from misdeal.targets.secrets import Secrets
from shorthand import ROOT, findings_in

RIGHT = zoo.parser()
FEW = ("--no-replay", "--seed", 1, "--cases", 20, "--pokerkit-share", 0, "--shrink-calls", 3)
REPORTS = ("--report", "report.json", "--junit", "j.xml", "--markdown", "m.md", "--html", "h.html")


def written(*but):
    return "".join(
        path.read_text() for path in Path().rglob("*.*") if path.is_file() and path.name not in but
    )


def service(change):
    def answer(request, handler):
        verdict = RIGHT("decide", request)
        return change(verdict, request, handler) if verdict["status"] == "ok" else (422, {})

    return answer


@pytest.mark.parametrize(("query", "extra"), [("include=stacks", 1), ("start=preflop&v=2", 0)])
def test_a_value_in_the_url_changes_no_verdict(serve, query, extra):
    def miscount(verdict, *_):
        return 200, verdict | {"stacks": {seat: chips + extra for seat, chips in verdict["stacks"].items()}}

    with asking(url=f"{serve(service(miscount)).url}?{query}") as examiner:
        assert len(symptoms(examiner.examine(PLAIN[0]))) == extra


@pytest.mark.parametrize("form", ["refusal", "field", "crash", "skip"])
def test_no_file_holds_the_urls_path_or_query_or_an_echo_of_a_configured_value(
    command, serve, tmp_path, form
):
    def echo(verdict, request, handler):
        said = f"{handler.path} {handler.headers['X-Key']} {json.dumps(request['auth'])}"
        if "'call'" not in str(request):
            return 200, verdict
        return {
            "refusal": (422, {"detail": said}),
            "field": (
                200,
                verdict | {"street": said, "offers": [{"action": "fold", "echo": request["auth"]}]},
            ),
            "crash": (500, said),
            "skip": (200, {"status": "unsupported", "reason": said}),
        }[form]

    Path("misdeal.toml").write_text(
        '[headers]\nX-Key = "zq7"\n[request.add]\nauth = { key = "xj", pin = 90417 }'
    )
    url = f"{serve(service(echo)).url}/pathsecret?key=qw9"
    command("fuzz", "--url", url, *FEW, *REPORTS, "--baseline", "b.json", "--update-baseline")
    words = [each["replay"].split()[-1] for each in findings_in(tmp_path)]
    text = written("misdeal.toml")
    for word in words:
        text = text.replace(word, "")
    assert "[hidden]" in text or form == "skip"
    assert [key for key in ("pathsecret", "/lookup", "qw9", "zq7", '"xj', "90417") if key in text] == []


@pytest.mark.parametrize("works", [True, False])
def test_no_file_holds_a_command_line(command, tmp_path, works):
    Path("parser.py").write_text(
        f"import json, sys\nsys.path.append({str(ROOT / 'benchmarks')!r})\nimport zoo\n"
        f"print('started as', sys.argv, file=sys.stderr)\nassert {works}, sys.argv\n"
        "for line in sys.stdin:\n    asked = json.loads(line)\n"
        "    verdict = zoo.parser(sys.argv[2:])(asked['op'], asked['request'])\n"
        "    print(json.dumps({**verdict, 'id': asked['id'], 'debug': sys.argv}), flush=True)\n"
    )
    new, old = (
        shlex.join([sys.executable, "parser.py", f"--key={key}"]) for key in ("newsecret", "oldsecret")
    )
    done = command("fuzz", "--cmd", f"{new} no_minimum", "--against", f"cmd:{old}", *FEW, *REPORTS)
    assert done.returncode == (1 if works else 2)
    assert [part for part in ("secret", "parser.py --key", "debug") if part in written("parser.py")] == []


def test_the_configs_headers_go_only_to_its_own_origin(command, serve):
    def recording(seen):
        return serve(
            service(lambda verdict, _, handler: seen.add(handler.headers["X-Key"]) or (200, verdict))
        ).url

    seen = {"own": set(), "other": set()}
    own, other = map(recording, seen.values())
    Path("misdeal.toml").write_text(f'url = "{own}"\n[headers]\nX-Key = "ours"')
    for flags in (("--url", f"{own}/v2"), ("--url", other), ("--against", f"url:{other}")):
        assert command("fuzz", *flags, *FEW, "--cases", 5).returncode == 0
    assert seen == {"own": {"ours"}, "other": {None}}
    command("fuzz", "--url", other, "--header", "X-Key: theirs", *FEW, "--cases", 5)
    assert seen["other"] == {None, "theirs"}


def test_a_small_number_among_the_arguments_hides_no_seat_or_exit_status():
    secrets = Secrets()
    secrets.add_values({"threads": 1, "pin": 417})
    assert secrets.hide("seat 1 has 417, status 1") == "seat 1 has [hidden], status 1"
