"""A folder of saved cases: `golden/` rulings with a source, and `regressions/` found by fuzzing."""

import json
import os
import re
from collections.abc import Collection, Iterable, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path

import orjson

from misdeal.errors import MisdealError
from misdeal.storage import carried
from misdeal.storage.cases import SavedCase
from misdeal.text.files import write_text
from misdeal.text.json_reading import one_value, read_json
from misdeal.text.json_writing import pretty
from misdeal_oracles.variants import HOLDEM

GOLDEN, REGRESSIONS = "golden", "regressions"
DISPUTES = "disputes"
"""Cases on which the two oracles differ. Nobody knows their answer, so they are never replayed."""
SUITE = "suite"
"""Only in the project's own corpus: machine-made cases, as a file of JSON Lines for each game."""


def bundled_root() -> Path:
    """The project's own corpus: inside the package, or in the checkout for an editable install."""
    package = Path(__file__).resolve().parents[1]
    packed = package / "bundled_corpus"
    return packed if packed.is_dir() else package.parent.parent / "corpus"


def case_files(root: Path) -> list[Path]:
    if root.exists() and not root.is_dir():
        raise MisdealError(f"the corpus {root} is not a folder")
    return [
        path
        for folder in (REGRESSIONS, GOLDEN)
        for path in sorted((root / folder).rglob("*.json"))
        if not path.name.startswith(".")
    ]


def load_case(path: Path) -> SavedCase:
    return SavedCase.from_json(read_json(path, of_requests=True), str(path), path)


@cache
def suite_cases() -> tuple[SavedCase, ...]:
    """The bundled suite, hold'em first. Every run reads it, and it is our own, so it is not checked."""
    paths = sorted(
        (bundled_root() / SUITE).glob("*.jsonl"), key=lambda path: (path.stem != HOLDEM.name, path)
    )
    return tuple(
        SavedCase.from_fields(orjson.loads(line), str(path), path)
        for path in paths
        for line in path.read_bytes().splitlines()
    )


@cache
def bundled_files() -> tuple[SavedCase, ...]:
    """The project's own cases that have a file each. Like the suite, they are not checked."""
    paths = case_files(bundled_root())
    return tuple(SavedCase.from_fields(json.loads(path.read_bytes()), str(path), path) for path in paths)


def bundled_cases() -> list[SavedCase]:
    """The suite, and then the bundled files that it does not repeat."""
    in_suite = {each.id for each in suite_cases()}
    return [*(each for each in bundled_files() if each.id not in in_suite), *suite_cases()]


def load_all(root: Path) -> list[SavedCase]:
    """The cases under `root`, then those of the project's own corpus that it lacks."""
    own = case_files(root)
    cases = []
    for path in own:
        try:
            cases.append(load_case(path))
        except MisdealError:
            # A run that shares the corpus may just have replaced it with a smaller case.
            if os.path.lexists(path):
                raise
    own_ids = {path.stem for path in own}
    return [*cases, *(each for each in bundled_cases() if each.id not in own_ids)]


def select(root: Path, names: Sequence[str]) -> list[SavedCase]:
    """The cases that `names` mean. Each is a carried case, a file, an id, or a start of an id or hash."""
    known: dict[str, Path] = {}
    for path in (*case_files(root), *sorted((root / DISPUTES).glob("*.json")), *case_files(bundled_root())):
        known.setdefault(path.stem, path)
    suite = {case.id: case for case in suite_cases()}

    def case_named(name: str) -> SavedCase:
        if carried.is_word(name):
            return carried.from_word(name)
        if os.path.isfile(name):
            return load_case(Path(name))
        # A start of an id that fits one of the user's cases means that, whatever the suite has.
        id = name if name in suite else _find(name, known) or _find(name, suite)
        if id is None:
            raise MisdealError(f"no such file, and no case in {root} has the id {name!r}")
        return load_case(known[id]) if id in known else suite[id]

    return list(map(case_named, names))


def _find(name: str, known: Collection[str]) -> str | None:
    # A second finding on one request has a number after the id.
    name = name if name in known else re.sub(r"(?<=-[0-9a-f]{10})-\d$", "", name)
    if name in known:
        return name
    matches = [id for id in known if id.startswith(name) or id.rpartition("-")[2].startswith(name)]
    if len(matches) > 1:
        listed = ", ".join(matches[:3]) + (", ..." if len(matches) > 3 else "")
        raise MisdealError(f"{name!r} fits {len(matches)} cases ({listed}): give more of the id")
    # One request that fails under two topics has one file, named after the first.
    matches = matches or [id for id in known if id.endswith("-" + name.rpartition("-")[2]) and len(name) > 10]
    return matches[0] if matches else None


def files_of(root: Path, folder: str, case: SavedCase) -> list[Path]:
    """The files that ask what `case` asks, and so make it needless to save it in `folder`."""
    folders: Iterable[str] = (DISPUTES,) if folder == DISPUTES else (GOLDEN, REGRESSIONS)
    return [path for each in folders for path in sorted((root / each).glob(f"*-{case.digest}.json"))]


def path_for(root: Path, folder: str, case: SavedCase) -> Path:
    return root / folder / f"{case.topic}-{case.digest}.json"


def save(root: Path, folder: str, case: SavedCase) -> SavedCase:
    """Write `case` under its id, unless the corpus has it already. The result knows its file."""
    for existing in files_of(root, folder, case):
        return replace(case, path=existing)
    return write_case(path_for(root, folder, case), case)


def write_case(path: Path, case: SavedCase) -> SavedCase:
    text = pretty(case.to_json()) + "\n"
    # A file that cannot be read would stop every later run.
    one_value(text, f"cannot save {path}")
    write_text(path, text)
    return replace(case, path=path)
