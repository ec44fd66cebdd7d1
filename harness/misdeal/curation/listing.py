"""Finding saved cases by what they are about."""

from dataclasses import dataclass
from pathlib import Path

from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus import DISPUTES, case_files, load_all, load_case
from misdeal_oracles import judge
from misdeal_strategies.situations import contexts_of, situations_of

BUNDLED = "bundled"


def cases_in(root: Path, *, bundled: bool = False) -> list[SavedCase]:
    return load_all(root) if bundled else [load_case(path) for path in case_files(root)]


def folder_of(root: Path, case: SavedCase) -> str:
    """`golden`, `regressions` or `disputes` for a case under `root`, and `bundled` for any other."""
    assert case.path is not None
    path, root = case.path.parent.resolve(), root.resolve()
    return path.relative_to(root).parts[0] if root in path.parents else BUNDLED


def situations_in(case: SavedCase) -> list[str]:
    ruling = judge(case.op, case.request, case.rules)
    return situations_of(ruling) + contexts_of(ruling)


@dataclass(frozen=True, kw_only=True)
class Filter:
    """The filters of `corpus list`. A case must pass every one that is set."""

    folder: str | None = None
    topic: str | None = None
    op: str | None = None
    status: str | None = None
    situation: str | None = None
    text: str | None = None

    def passes(self, root: Path, case: SavedCase) -> bool:
        words = " ".join([case.id, case.title, case.source, str(case.extra.get("note", ""))])
        return (
            self.topic in (None, case.topic)
            and self.op in (None, case.op)
            and self.status in (None, case.expected["status"])
            and (self.text is None or self.text.casefold() in words.casefold())
            and (self.folder is None or self.folder == folder_of(root, case))
            and (self.situation is None or self.situation.lower() in "\n".join(situations_in(case)).lower())
        )


def list_cases(root: Path, wanted: Filter, *, bundled: bool) -> list[SavedCase]:
    cases = cases_in(root, bundled=bundled)
    cases += [load_case(path) for path in sorted((root / DISPUTES).glob("[!.]*.json"))]
    return [case for case in cases if wanted.passes(root, case)]
