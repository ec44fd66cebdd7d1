"""The weakest excuse: a mismatch has the symptom and the traits of a known bug."""

from __future__ import annotations

from collections.abc import Iterable

from misdeal.checking.traits import safe_cause_of
from misdeal.model.cause import Cause
from misdeal.model.outcome import Outcome
from misdeal.storage.baseline import Entry
from misdeal_oracles.names import FAILURES
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case


class Likenesses:
    """The baseline's entries that have no name. One whose own case passes now excuses nothing."""

    def __init__(self, rechecked: Iterable[tuple[Entry, Outcome]] = ()) -> None:
        self._forms: list[tuple[Cause, str]] = []
        self._symptoms: dict[Symptom, str] = {}
        for entry, outcome in rechecked:
            if still_fails(entry, outcome) and not entry.misreading:
                for form in (*entry.forms, safe_cause_of(outcome.case, entry.cause.symptom)):
                    self.add(form, entry.id)

    def add(self, form: Cause, name: str) -> None:
        self._forms.append((form, name))
        self._forms.sort(key=lambda pair: -len(pair[0].traits))
        self._symptoms.setdefault(form.symptom, name)

    def resembled(self, symptom: Symptom, case: Case) -> str | None:
        """The id of the entry that the mismatch resembles most."""
        return self.resembled_by(safe_cause_of(case, symptom)) if symptom in self._symptoms else None

    def resembled_by(self, cause: Cause) -> str | None:
        return next((name for form, name in self._forms if form.explains(cause)), None)

    def nearest(self, cause: Cause) -> str | None:
        """The entry under which to show a mismatch that is already excused."""
        return self.resembled_by(cause) or self._symptoms.get(cause.symptom)

    def has(self, symptom: Symptom) -> bool:
        return symptom in self._symptoms


def still_fails(entry: Entry, outcome: Outcome) -> bool:
    return outcome.difference(entry.cause.symptom, however_deep=True) is not None


def is_fixed(entry: Entry, outcome: Outcome) -> bool:
    """An entry whose case now crashes, or is refused, has not been fixed: it cannot be seen."""
    is_hidden = outcome.skipped or any(each.what in ("refused", *FAILURES) for each in outcome.differences)
    return not (is_hidden or still_fails(entry, outcome))
