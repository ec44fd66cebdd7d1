"""The old build of `--against`, as a source of precedents."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from contextlib import closing

from misdeal.checking.examiner import Examiner
from misdeal.checking.grading import fields_given
from misdeal.checking.prefixes import legal_part
from misdeal.model.outcome import Outcome
from misdeal_oracles.names import Op
from misdeal_strategies import Case

# From then on it is asked only where its answer could fail the run, or it would hold up every batch.
_MOST_HANGS = 5


class OldBuild:
    def __init__(self, examiner: Examiner) -> None:
        self.examiner = examiner
        #: Its crashes, hangs and protocol errors, and the legal requests that it accepted, until counted.
        self.statuses: Counter[str] = Counter()
        self._hangs = 0
        self._fields: set[tuple[Op, str]] = set()
        #: By the identity of their cases.
        self._ahead: dict[int, Outcome] = {}

    def ask_ahead(self, cases: Sequence[Case]) -> None:
        """Many at once are much quicker than one by one."""
        self._ahead = {}
        with closing(self.examiner.examine_all(cases if self._hangs < _MOST_HANGS else ())) as outcomes:
            for outcome in outcomes:
                self._ahead[id(outcome.case)] = self._noted(outcome)
                if self._hangs >= _MOST_HANGS:
                    break

    def beside(self, new: Outcome) -> Outcome | None:
        """Its outcome on the same case. None if it keeps hanging, and the new answer cannot be worse."""
        case, keeps_hanging = new.case, self._hangs >= _MOST_HANGS
        if (old := self._ahead.get(id(case))) is None:
            if keeps_hanging and not (new.differences or new.skipped or self._gave_more(new)):
                return None
            symptom = new.differences[0].symptom if new.differences else None
            old = self._noted(self.examiner.examine(case, symptom))
        elif old.answer.unconfirmed and old.answer.status != new.answer.status and not keeps_hanging:
            old = self._ahead[id(case)] = self.examiner.examine(case, afresh=True)
        return old

    def refuses_the_legal_part(self, illegal: Case) -> bool:
        """If it does, its refusal of the whole request says nothing about the rule that is broken."""
        part = legal_part(illegal)
        return part is not None and self.examiner.examine(part).answer.status == "illegal"

    def _gave_more(self, new: Outcome) -> bool:
        given = fields_given(new)
        return new.answer.status == "ok" and any(
            op == new.case.op and name not in given for op, name in self._fields
        )

    def _noted(self, outcome: Outcome) -> Outcome:
        status = outcome.answer.status
        if outcome.answer.failed or status == outcome.case.ruling.status == "ok":
            self.statuses[status] += 1
        self._hangs += status == "hang"
        self._fields.update((outcome.case.op, name) for name in fields_given(outcome))
        return outcome
