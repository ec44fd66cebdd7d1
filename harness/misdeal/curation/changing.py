"""The two changes that are made to saved cases, each only on request."""

from dataclasses import replace
from pathlib import Path

from misdeal.curation.listing import folder_of
from misdeal.curation.verifying import verify
from misdeal.errors import MisdealError
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus import GOLDEN, REGRESSIONS, load_case, write_case


def promote(root: Path, case: SavedCase, note: str) -> SavedCase:
    """Move a regression to `golden/`. It keeps its id, so whatever names it still finds it."""
    if case.path is None:
        raise MisdealError(f"{case.id} has no file: only a case in {root / REGRESSIONS} can be promoted")
    if (folder := folder_of(root, case)) != REGRESSIONS:
        where = "is golden already" if folder == GOLDEN else f"is not in {root / REGRESSIONS}"
        raise MisdealError(f"{case.id} {where}")
    if not note.strip():
        raise MisdealError("the note must say why the case is worth keeping")
    verify(case.path)
    golden = root / GOLDEN / case.path.name
    if golden.exists() and load_case(golden).digest != case.digest:
        raise MisdealError(f"{golden} holds another case: rename one of the two")
    base = load_case(golden) if golden.exists() else case
    # Written before the removal, so that a kill in between leaves two copies and not none.
    promoted = write_case(golden, replace(base, extra={**base.extra, "note": note.strip()}))
    remove(case)
    return promoted


def remove(case: SavedCase) -> None:
    assert case.path is not None
    try:
        case.path.unlink()
    except OSError as error:
        raise MisdealError(f"cannot remove {case.path}: {error.strerror}") from None
