"""Making sure that the old build of `--against` is another build than the target, and runs its own code."""

import json
import os
import re
import shlex
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from misdeal import serve
from misdeal.config.settings import Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.targets import repository
from misdeal.targets.opening import words_of

_START_OF_A_PATH = re.compile(r"(?<![\w./~}-])/|(?<=^-\w)/")
_END_OF_A_FOLDER = re.compile(r"""[/\s'";:&|)]|$""")


@contextmanager
def old_build_ready(settings: Settings) -> Iterator[Settings]:
    """The settings with an old build that can be opened. A copy of the repository lasts until the exit."""
    target, old = settings.target, settings.against
    if target is None or old is None or old.revision:
        yield settings
    elif old.kind == "git":
        with tempfile.TemporaryDirectory(prefix="misdeal-old-", ignore_cleanup_errors=True) as scratch:
            yield replace(
                settings, against=_at_revision(target, old.value, settings, Path(scratch).resolve())
            )
    elif _identity(old) == _identity(target):
        raise MisdealError(
            "--against names the target itself, so nothing could get worse: name an older build"
        )
    else:
        is_imported = old.kind == "py" and not old.function
        yield replace(settings, against=_with_its_own_modules(old, target) if is_imported else old)


def _identity(spec: TargetSpec) -> object:
    """A key that is equal for two spellings of one build."""
    folder = (spec.folder or Path()).resolve()
    if spec.function:
        return spec.function
    if spec.kind == "py":
        return _module_path(spec), spec.value.partition(":")[2]
    if spec.kind == "cmd":
        words = words_of(spec.value)
        return folder, [
            os.path.normpath(folder / word) if os.path.exists(folder / word) else word for word in words
        ]
    return spec.kind, os.path.expandvars(spec.value).rstrip("/")


def _module_path(spec: TargetSpec) -> Path:
    """The path of a module, without `.py`."""
    folder, module = os.path.split(spec.value.partition(":")[0].removesuffix(".py"))
    return Path(spec.folder or "", folder, *module.split(".")).resolve()


def _with_its_own_modules(old: TargetSpec, target: TargetSpec) -> TargetSpec:
    """The old build, set to import its own modules: in `base.api`, `import rules` may mean `base.rules`."""
    here = (old.folder or Path()).resolve()
    shared = {here, *here.parents, *(_module_path(target).parents if target.kind == "py" else ())}
    own = [str(folder) for folder in reversed(_module_path(old).parents) if folder not in shared]
    return replace(old, variables={serve.OLD_BUILD: json.dumps([str(here), own, False])}) if own else old


def with_paths_moved(word: str, root: Path, copy: Path) -> str:
    """A word with its paths into `root` moved. It may be a whole script, and reach `root` by a link."""
    moved, done = "", 0
    for start in (each.start() for each in _START_OF_A_PATH.finditer(word)):
        for end in (each.start() for each in _END_OF_A_FOLDER.finditer(word, start + 1) if start >= done):
            if (real := Path(os.path.realpath(word[start:end]))).is_relative_to(root):
                moved, done = f"{moved}{word[done:start]}{copy / real.relative_to(root)}", end
    return moved + word[done:]


def _at_revision(target: TargetSpec, revision: str, settings: Settings, scratch: Path) -> TargetSpec:
    if target.kind not in ("cmd", "py") or target.function:
        raise MisdealError(
            "--against git: runs the target in a copy of the repository, so it needs a --cmd or a named --py "
            "target. For a service, start the old build and give --against url:"
        )
    here = (target.folder or Path()).resolve()
    root = repository.root_of(here)
    copy = scratch / root.name
    repository.export(root, revision, copy)

    def copied(path: Path) -> Path:
        return copy / path.relative_to(root)

    if not copied(here).is_dir():
        raise MisdealError(f"--against git:{revision} has no folder {here.relative_to(root)} to run in")
    if settings.build:
        home = settings.config_found.parent.resolve() if settings.config_found else here
        repository.build(settings.build, copied(home if home.is_relative_to(root) else here), revision)

    def in_the_copy(word: str) -> str:
        """A path into the repository leads into the copy, but for a virtual environment's Python."""
        is_python = Path(word).name.startswith("python") and os.path.isfile(here / word)
        if is_python and (here / word).parent.parent.joinpath("pyvenv.cfg").exists():
            return word if (copied(here) / word).exists() else str(here / word)
        return with_paths_moved(word, root, copy)

    if target.kind == "py":
        value, variables = (
            in_the_copy(target.value),
            {serve.OLD_BUILD: json.dumps([str(root), [str(copy)], True])},
        )
    else:
        # If the program is Python's, an editable install would lead it back to the new build.
        given = os.environ.get("PYTHONPATH", "").split(os.pathsep)
        places = [*(Path(each).resolve() for each in (*given, *sys.path) if each), here, here / "src"]
        first = [str(copied(each)) for each in places if each.is_relative_to(root) and copied(each).is_dir()]
        value = shlex.join(map(in_the_copy, words_of(target.value)))
        variables = {"PYTHONPATH": os.pathsep.join(filter(None, dict.fromkeys((*first, *given))))}
    return replace(target, value=value, folder=copied(here), variables=variables, revision=revision)
