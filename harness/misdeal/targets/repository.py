"""A clean copy of a git revision, made without writing to the user's repository."""

import os
import subprocess
from pathlib import Path

from misdeal.errors import MisdealError
from misdeal.targets.children import Supervised

_SUBMODULE = "160000"


def root_of(folder: Path) -> Path:
    problem = "--against git: needs a git repository, and the target's folder is in none"
    return Path(_git(folder, problem, "rev-parse", "--show-toplevel").rstrip("\n")).resolve()


def export(root: Path, revision: str, copy: Path) -> None:
    """Copies out every tracked file, and those of the submodules that are checked out."""
    problem = (
        f"--against git:{revision} is no commit that {root.name} has. In a shallow clone, fetch it first"
    )
    commit = _git(
        root, problem, "rev-parse", "--verify", "--end-of-options", f"{revision}^{{commit}}"
    ).strip()
    copy.mkdir(parents=True, exist_ok=True)
    # `git archive` would leave out what is marked export-ignore, and `git worktree` leaves records behind.
    index, problem = copy.with_name(f"{copy.name}.index"), f"git:{revision} cannot be checked out"
    apart = ("-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", f"--work-tree={copy}")
    _git(root, problem, *apart, "read-tree", "--reset", "-u", "--no-recurse-submodules", commit, index=index)
    index.unlink(missing_ok=True)
    for line in _git(root, problem, "ls-tree", "-rz", commit).split("\0"):
        about, _, path = line.partition("\t")
        if about.startswith(_SUBMODULE) and (root / path / ".git").exists():
            export(root / path, about.split()[2], copy / path)


def build(command: str, folder: Path, revision: str) -> None:
    log = subprocess.PIPE
    child = Supervised(
        ["sh", "-c", command], cwd=folder, stdin=subprocess.DEVNULL, stdout=log, stderr=subprocess.STDOUT
    )
    try:
        said = child.process.communicate()[0].decode("utf-8", "replace").strip()
    finally:
        child.stop()
    if status := child.process.returncode:
        last = said.rpartition("\n")[2][:200] or "it said nothing"
        raise MisdealError(f"the build of git:{revision} exited with status {status}: {last}")


def _git(folder: Path, problem: str, *arguments: str, index: Path | None = None) -> str:
    env = {**os.environ, "GIT_INDEX_FILE": str(index)} if index else None
    try:
        done = subprocess.run(["git", *arguments], cwd=folder, env=env, capture_output=True)
    except OSError as error:
        raise MisdealError(f"--against git: cannot run git: {error.strerror}") from None
    if done.returncode:
        raise MisdealError(f"{problem} ({os.fsdecode(done.stderr).strip().rpartition(chr(10))[2][:200]})")
    return os.fsdecode(done.stdout)
