"""From a run's answers to one group for each mistake: name what can be named, and group the rest plainly."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace

from misdeal.checking.examiner import Examiner
from misdeal.checking.predicting import Names, unexplained
from misdeal.errors import surviving
from misdeal.model.outcome import Observed, Outcome
from misdeal.model.question import question_key
from misdeal.triage.examples import Examples, Known, Member
from misdeal.triage.group import Group, group_of, plain_key
from misdeal.triage.namer import Namer
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.symptoms import Symptom

_MOST_KEPT, _MOST_OF_A_SYMPTOM = 2500, 20


class Triage:
    """Given the same answers in the same order, and no `seconds`, it always comes to the same groups."""

    def __init__(
        self,
        examiner: Examiner,
        known: Known,
        *,
        calls: int,
        seconds: float | None,
        on_change: Callable[[], None] = lambda: None,
    ) -> None:
        self._rules, self._on_change = examiner.rules, on_change
        #: Without one, everything is grouped plainly.
        self.namer: Namer | None = None
        self._examples = Examples(examiner, known, calls, seconds)
        self._names: Names = frozenset()
        self._failing: list[Observed] = []
        self._kept: Counter[Symptom] = Counter()
        # A key is the name of a misreading, or else a plain key. The two never meet.
        self._members: defaultdict[str, list[Member]] = defaultdict(list)
        self._uncounted: Counter[str] = Counter()
        #: Each group, and how many members it had when it was made.
        self._shown: dict[str, tuple[Group | None, int]] = {}
        self._saved: set[tuple[bytes, Symptom]] = set()

    @property
    def groups(self) -> list[Group]:
        """Refusals that turn out to have a topic join its group."""
        joined: dict[str, Group] = {}
        for key in (key for key in self._members if key in self._shown):
            if (group := self._shown[key][0]) is not None:
                members = self._members[key]
                name = group.misreading or plain_key(group.symptom, group.diagnosis.topic)
                whole = joined.setdefault(name, replace(group, count=0, symptoms={group.symptom}))
                whole.count += len({id(each.seen) for each in members}) + self._uncounted[key]
                whole.symptoms.update(each.mismatch.symptom for each in members)
        return list(joined.values())

    def adopt(self, outcome: Outcome, symptom: Symptom) -> None:
        """A regression that was shrunk for this symptom is shown as it is, and so keeps its id."""
        self._saved.add((question_key(outcome.case.op, outcome.case.request), symptom))

    def receive(self, answers: Iterable[Observed]) -> None:
        for seen in answers:
            is_rare = any(self._kept[each.symptom] < _MOST_OF_A_SYMPTOM for each in seen.unexcused)
            if self.namer:
                self.namer.receive(seen, is_rare=is_rare)
            if not seen.unexcused:
                continue
            places = self._places(seen)
            if (
                len(self._failing) < _MOST_KEPT
                or is_rare
                or any(len(self._members.get(key, ())) < _MOST_OF_A_SYMPTOM for key, _ in places)
            ):
                self._failing.append(seen)
                self._kept.update(each.symptom for each in seen.unexcused)
                self._file(places)
            else:
                self._uncounted.update({key for key, _ in places})

    def work(self, enough: Callable[[], bool] = lambda: False, *, last: bool = False) -> None:
        """`last` says that no more answers will come."""
        with surviving():
            self._name(last=last)
        for key in sorted(self._members, key=lambda key: key not in self._names):
            group, size = self._shown.get(key, (None, 0))
            is_worth_another_try = (group is None or group.flaky) and len(self._members[key]) >= 2 * size
            if is_worth_another_try and not enough():
                self._shown[key] = self._group_for(key), len(self._members[key])
                self._on_change()

    def finish(self, *, keep_unexamined: bool) -> None:
        """Account for every mismatch without asking the target again."""
        search = self._examples.search
        for key in [key for key in self._members if keep_unexamined and key not in self._shown]:
            first = self._best_first(key)[0].mismatch
            group = self._named(key, group_of(first, self._rules))
            if search and search.symptom == first.symptom:
                group.outcome = search.best
            self._shown[key] = None if first.answer.hasty else group, 0

    def _name(self, *, last: bool) -> None:
        if self.namer is None or not (self._failing or self.namer.is_updating):
            return
        names = self.namer.names(last=last)
        if names != self._names:
            self._names = names
            self._members.clear()
            for seen in self._failing:
                self._file(self._places(seen))
            self._shown = {
                key: shown for key, shown in self._shown.items() if self._still_stands(key, shown[0])
            }

    def _still_stands(self, key: str, group: Group | None) -> bool:
        if key in MISREADINGS or group is None:
            return key in self._names
        return key in self._members and any(
            each.symptom == group.symptom for each in unexplained(self._names, group.outcome, self._rules)
        )

    def _file(self, places: Sequence[tuple[str, Member]]) -> None:
        for key, member in places:
            self._members[key].append(member)

    def _places(self, seen: Observed) -> list[tuple[str, Member]]:
        owners, left = self.namer.account_for(seen, self._names) if self.namer and self._names else ([], None)
        return [
            (key, Member(each, seen))
            for each in seen.unexcused
            for key in (
                [plain_key(each.symptom, each.difference.topic)]
                if left is None or each.symptom in left
                else owners
            )
        ]

    def _best_first(self, key: str) -> list[Member]:
        topic = MISREADINGS[key].rule.topic if key in MISREADINGS else None

        def rank(member: Member) -> tuple[bool, ...] | tuple[int, ...]:
            mismatch = member.mismatch
            is_aside = topic is not None and mismatch.difference.topic != topic
            return (
                not self._is_saved(member),
                mismatch.answer.hasty,
                is_aside,
                mismatch.symptom.what == "offer",
                mismatch.length,
            )

        return sorted(self._members[key], key=rank)

    def _is_saved(self, member: Member) -> bool:
        return (
            bool(self._saved)
            and (question_key(*member.mismatch.draft), member.mismatch.symptom) in self._saved
        )

    def _group_for(self, key: str) -> Group | None:
        """An error of our own leaves the case as small as it had got, and the run goes on."""
        members, errors = self._best_first(key), list[str]()
        first = members[0].mismatch
        with surviving(errors.append):
            if self._is_saved(members[0]):
                return self._named(
                    key,
                    self._examples.as_saved(members[0], self._names - {key}, diagnose=key not in MISREADINGS),
                )
            if (
                self.namer
                and key in self._names
                and (shown := self.namer.example(key, [each.mismatch for each in members]))
            ):
                return self._named(key, shown)
            remembers = next((group for group, _ in self._shown.values() if group and group.after), None)
            group = self._examples.group_for(members, self._names - {key}, remembers=remembers)
            return group and self._named(key, group)
        search, self._examples.search = self._examples.search, None
        group = self._named(key, group_of(first, self._rules))
        group.outcome = search.best if search and search.symptom == first.symptom else group.outcome
        group.diagnosis = group.diagnosis._replace(note=f"Shrinking was cut short by {errors[0]}.")
        return group

    def _named(self, key: str, group: Group) -> Group:
        if self.namer is None or key not in self._names:
            return group
        return replace(group, misreading=key, diagnosis=self.namer.diagnosis(key))
