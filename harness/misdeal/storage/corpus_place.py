"""Noticing a corpus path that would leave the user's cases out, while the bundled ones pass."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from difflib import SequenceMatcher
from itertools import islice
from pathlib import Path

from misdeal.errors import MisdealError
from misdeal.storage.corpus import DISPUTES, GOLDEN, REGRESSIONS, bundled_root, case_files
from misdeal.text.json_reading import read_json

_FOLDERS = (GOLDEN, REGRESSIONS, DISPUTES)
_MOST_FILES_OPENED, _LARGEST_CASE = 200, 2**20
# As in corpus2 or corpus-b, which are meant to be other folders than corpus1 or corpus-a.
_SERIAL = re.compile(r"\d+|[-_.][a-zA-Z]$|(?<=[a-z])[A-Z]$")


def check_corpus(root: Path) -> list[str]:
    """Raises if `root` is plainly not the folder that was meant. Lesser doubts are returned as notes."""
    whole = Path(os.path.abspath(root))
    if whole.name in _FOLDERS and any(any((whole.parent / name).glob("*.json")) for name in _FOLDERS):
        parent = root.parent if root.name == whole.name else whole.parent
        raise MisdealError(f"{root} is a part of a corpus, and none of its cases would run: give {parent}")
    if not root.exists():
        if meant := _near_corpus(root):
            raise MisdealError(f"the corpus {root} does not exist: did you mean {meant}? If not, create it")
        return []
    has_cases = bool(case_files(root))
    stray = next(_strays(root, deeper=not has_cases), None)
    if stray is None:
        return []
    if stray.parent.name in _FOLDERS:
        way_out = f"give {stray.parent.parent} as the corpus"
    else:
        way_out = f"move it into {root / GOLDEN} or {root / REGRESSIONS}"
    if has_cases:
        return [f"The saved case {stray} is not replayed: {way_out}."]
    raise MisdealError(f"the corpus {root} has no cases, and {stray} would not be replayed: {way_out}")


def holds_own_cases(root: Path) -> bool:
    return root.is_dir() and root.resolve() != bundled_root().resolve() and bool(case_files(root))


def _strays(root: Path, *, deeper: bool) -> Iterator[Path]:
    """Saved cases near `root` that are in none of its folders."""
    folders = [path for path in sorted(root.glob("[!.]*")) if path.name not in _FOLDERS and path.is_dir()]
    places = [root, *folders, *(each / name for each in folders if deeper for name in (GOLDEN, REGRESSIONS))]
    files = (path for place in places for path in place.glob("[!.]*.json"))
    for path in islice(files, _MOST_FILES_OPENED):
        with suppress(MisdealError, OSError):
            data = read_json(path) if path.is_file() and path.stat().st_size < _LARGEST_CASE else None
            if isinstance(data, dict) and data.keys() >= {"format", "op", "request", "expected"}:
                yield path


def _near_corpus(root: Path) -> Path | None:
    """A corpus whose path differs from `root` by a slip in the first part that does not exist."""
    missing = next(path for path in (*reversed(root.parents), root) if not path.exists())
    for other in sorted(missing.parent.glob("*")):
        meant = other / root.relative_to(missing)
        if _is_slip(missing.name, other.name) and os.path.isdir(meant) and holds_own_cases(meant):
            return meant
    return None


def _is_slip(typed: str, name: str) -> bool:
    same_series = _SERIAL.sub("", typed) == _SERIAL.sub("", name)
    # Two letters in a long name may be wrong, and one in a short one.
    alike = SequenceMatcher(None, typed.lower(), name.lower()).ratio() >= max(0.8, 1 - 2.5 / len(name))
    return alike and abs(len(typed) - len(name)) < 2 and not same_series
