"""Each page's `sh` blocks run in order in a scratch project, and its other blocks work too."""

import inspect
import json
import re
import shutil
import socket
import subprocess
import sys

import pytest

from misdeal.config.keys import KEYS
from misdeal.config.loading import load_settings
from misdeal.runner.run import run as run_function
from misdeal_oracles import judge
from misdeal_oracles.rules import ABOUT, CHOICES, HOUSE_RULES
from misdeal_strategies.features import FEATURES
from shorthand import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text(), re.MULTILINE | re.DOTALL)


def pages_with(language):
    return pytest.mark.parametrize(
        "page", [page for page in PAGES if blocks(page, language)], ids=lambda p: p.name
    )


@pytest.fixture
def run(tmp_path, shell_env):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")

    def run(*argv, **more):
        env = shell_env | {"PYTHONPATH": "examples", "PYTHONDONTWRITEBYTECODE": "1"} | more
        done = subprocess.run(
            argv, cwd=tmp_path, env=env, stdin=subprocess.DEVNULL, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stdout[-3000:] + done.stderr

    return run


@pages_with("sh")
def test_the_commands_work(page, run, warm):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        free_port = probe.getsockname()[1]
    # Something else may be listening on the port that the service guide names.
    script = "".join(blocks(page, "sh")).replace("8407", str(free_port))
    if "node " in script and not shutil.which("node"):
        pytest.skip("needs Node.js")
    # The README's are run by the installed command, from cold.
    run("bash", "-eux", "-c", script, **({} if page.name == "README.md" else warm))


@pages_with("python")
def test_the_snippets_work(page, run):
    call_tests = "\nfor name, test in list(globals().items()):\n    name.startswith('test_') and test()\n"
    run(sys.executable, "-c", "".join(blocks(page, "python")) + call_tests)


@pages_with("toml")
def test_the_configs_load(page, tmp_path):
    for block in blocks(page, "toml"):
        (tmp_path / "misdeal.toml").write_text(block)
        assert load_settings(tmp_path / "misdeal.toml", {}).target


def test_the_readmes_verdict_is_right():
    request, verdict = map(json.loads, blocks(ROOT / "README.md", "json"))
    assert verdict.items() <= judge("decide", request).verdict().items()


def test_the_architecture_page_shows_the_run_as_it_is():
    (block,) = blocks(ROOT / "docs" / "architecture.md", "py")
    assert block == inspect.getsource(run_function)


def test_the_example_request_is_legal():
    (block,) = blocks(ROOT / "docs" / "rules.md", "json")
    assert judge("decide", json.loads(block)).verdict()["actor"] == 1


@pytest.mark.parametrize(
    ("page", "names"), [("rules.md", CHOICES), ("strategies.md", FEATURES), ("ci.md", KEYS)]
)
def test_every_name_is_documented(page, names):
    text = (ROOT / "docs" / page).read_text()
    assert [name for name in names if f"`{name}`" not in text] == []


def test_the_tables_of_rules_are_what_the_code_declares():
    lines = (ROOT / "docs" / "rules.md").read_text().splitlines()
    for name, about in ABOUT.items():
        values = CHOICES[name]
        cells = (f"`{values[0]}`", about.sentence(values), about.source) if name in HOUSE_RULES else about
        assert " ".join(f"| `{name}` | {' | '.join(cells)} |".split()) in lines


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        path = page.parent / target if target else page
        assert path.exists(), target
        if anchor:
            headings = re.findall(r"^#+ (.*)", path.read_text(), re.MULTILINE)
            assert anchor in [re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings]
