"""Saving the questions of imported hands that the corpus lacks."""

from collections.abc import Sequence
from pathlib import Path

from misdeal.curation.coverage import IMPORTED, Coverage, traits_of
from misdeal.importing.records import Question
from misdeal.model.question import digest
from misdeal.storage.cases import SavedCase
from misdeal.storage.corpus import GOLDEN, case_files, load_case, write_case
from misdeal_strategies.situations import contexts_of, situations_of
from misdeal_strategies.situations.names import GROUPS

_TOPICS = {
    name: topic
    for topic in ("min_raise", "reopening", "order", "amounts", "side_pots")
    for name in GROUPS[topic]
}


class Keeper:
    def __init__(self, root: Path, *, keep_all: bool, dry_run: bool) -> None:
        self._root, self._keep_all, self._dry_run = root, keep_all, dry_run
        self._coverage = Coverage()
        self._digests: set[str] = set()
        for case in map(load_case, case_files(root)):
            self._digests.add(case.digest)
            self._coverage.add(traits_of(case.checked_ruling(), case.rules), case.rules)

    def keep(self, questions: Sequence[Question]) -> int:
        """Save what is new in one hand, and say how many cases that made."""
        saved = 0
        for question in questions:
            new = self._coverage.lacking(traits_of(question.ruling, question.rules), question.rules)
            if not new and not self._keep_all:
                continue
            case = _case(question, new)
            self._coverage.add(new, question.rules)
            if case.digest not in self._digests:
                self._digests.add(case.digest)
                saved += 1
                if not self._dry_run:
                    write_case(self._root / GOLDEN / f"{case.id}.json", case)
        return saved


def _case(question: Question, new: Sequence[str]) -> SavedCase:
    ruling = question.ruling
    request, expected, source = question.write()
    situations = situations_of(ruling)
    shown = [name for name in situations if name in new] or situations
    topic = next((_TOPICS[name] for name in shown if name in _TOPICS), "order")
    return SavedCase(
        title=f"{', '.join(shown[:3])} ({', '.join(contexts_of(ruling))})",
        topic="side_pots" if ruling.op == "settle" else topic,
        source=source,
        op=ruling.op,
        request={"request_id": digest(ruling.op, request, question.rules), **request},
        expected=expected,
        rules=question.rules,
        extra={"origin": IMPORTED},
    )
