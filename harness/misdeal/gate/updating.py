"""The baseline after `--update-baseline`."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from misdeal.checking.traits import safe_cause_of
from misdeal.gate.wrongs import wrongs_of
from misdeal.model.cause import Cause
from misdeal.model.outcome import Outcome
from misdeal.model.question import question_key, without_request_id
from misdeal.storage.baseline import FORMAT, MOST_RECORDED, Baseline, Entry, Recorded
from misdeal_oracles.symptoms import Symptom


@dataclass
class Recording:
    """The answers of a run, or of a part of one."""

    answers: dict[bytes, Recorded] = field(default_factory=dict)
    causes: set[Cause] = field(default_factory=set)
    left_out: int = 0

    def add(self, outcome: Outcome) -> None:
        op, request, _ = outcome.case
        wrong = frozenset(wrongs_of(outcome))
        recorded = Recorded(op, without_request_id(request), wrong, outcome.skipped)
        self.answers[question_key(op, request)] = recorded
        self.causes.update(safe_cause_of(outcome.case, each.symptom) for each in outcome.differences)

    def extend(self, later: Recording, old_record: Collection[bytes]) -> None:
        self.causes |= later.causes
        for key, recorded in later.answers.items():
            if len(self.answers) < MOST_RECORDED or key in self.answers or key in old_record:
                self.answers[key] = recorded
            else:
                self.left_out += 1


def updated(
    old: Baseline,
    recording: Recording,
    *,
    fixed: Collection[str],
    added: Sequence[Entry],
    traced: Mapping[str, Collection[Symptom]],
    names: Mapping[str, str],
    seed: int | None,
) -> Baseline:
    """Requests that this run did not ask stay as they were, and entries keep what a team added.

    `traced` gives, for the id of an added entry, the other symptoms that were traced to it. `names` gives
    the misreadings that have been found for old entries.
    """
    entries = {entry.id: entry for entry in old.entries if entry.id not in fixed}
    for id, name in names.items():
        entries[id] = replace(entries[id], misreading=name, also=())
    for entry in added:
        earlier = entries.get(entry.id, entry)
        also = tuple(form for form in earlier.forms if form != entry.cause)
        entries[entry.id] = replace(entry, also=also, extra={**entry.extra, **earlier.extra})
    for form in _forms_beyond(entries.values(), recording.causes):
        for entry in (each for each in entries.values() if not each.misreading):
            if form.symptom in {*(each.symptom for each in entry.forms), *traced.get(entry.id, ())}:
                # These cases were not shrunk, so a trait that the smallest case lacks is likely chance.
                needed = Cause(form.symptom, form.traits & entry.cause.traits)
                entries[entry.id] = replace(entry, also=(*entry.also, needed))
                break
    record = {**old.record, **recording.answers}
    return replace(old, entries=tuple(entries.values()), record=record, seed=seed, format=FORMAT)


def _forms_beyond(entries: Iterable[Entry], causes: Iterable[Cause]) -> list[Cause]:
    """For each symptom, the traits shared by the recorded mistakes that resemble no entry.

    Without them, another seed would show the same bugs in ways that nothing excuses.
    """
    forms = [form for entry in entries if not entry.misreading for form in entry.forms]
    beyond: defaultdict[Symptom, list[frozenset[str]]] = defaultdict(list)
    for cause in causes:
        if not any(form.explains(cause) for form in forms):
            beyond[cause.symptom].append(cause.traits)
    return [Cause(symptom, frozenset.intersection(*beyond[symptom])) for symptom in sorted(beyond)]
