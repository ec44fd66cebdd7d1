"""From a run's answers to one group for each mistake: name what can be named, and group the rest plainly."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from misdeal.checking.predicting import Names, gives_alone, unexplained
from misdeal.errors import surviving
from misdeal.model.judgement import Judgement
from misdeal.model.question import question_key
from misdeal.text.json_writing import to_bytes
from misdeal.triage.confirm import Namer
from misdeal.triage.examples import Examples, Member
from misdeal.triage.group import Group, group_of, plain_key
from misdeal.triage.retesting import Retests
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.writing import Draft

_MOST_KEPT, _MOST_OF_A_SYMPTOM = 2500, 20


class Triage:
    """Given the same answers in the same order, and no `seconds`, it always comes to the same groups."""

    def __init__(self, retests: Retests, namer: Namer | None = None) -> None:
        """Without a `namer`, everything is grouped plainly."""
        self._retests, self._rules, self._namer = retests, retests.examiner.rules, namer
        self._examples = Examples()
        self._names: Names = frozenset()
        self._failing: list[Judgement] = []
        self._kept: Counter[Symptom] = Counter()
        # A key is the name of a misreading, or else a plain key. The two never meet.
        self._members: defaultdict[str, list[Member]] = defaultdict(list)
        self._uncounted: Counter[str] = Counter()
        #: Each group, and how many members it had when it was made.
        self._shown: dict[str, tuple[Group | None, int]] = {}
        self._saved: dict[tuple[bytes, Symptom], Sequence[Draft]] = {}

    @property
    def groups(self) -> list[Group]:
        """Refusals that turn out to have a topic join its group."""
        joined: dict[str, Group] = {}
        for key in (key for key in self._members if key in self._shown):
            if (group := self._shown[key][0]) is not None:
                members = self._members[key]
                name = key if key in self._names else plain_key(group.symptom, group.diagnosis.topic)
                whole = joined.setdefault(name, replace(group, count=0, symptoms={group.symptom}))
                whole.count += len({id(judged) for judged, _ in members}) + self._uncounted[key]
                whole.symptoms.update(fault.symptom for _, fault in members)
        return list(joined.values())

    def adopt(self, saved: Mapping[tuple[bytes, Symptom], Sequence[Draft]]) -> None:
        """A request that was shrunk and saved for a symptom is shown as it is, and so keeps its id.

        Each comes with the requests that must be sent before it.
        """
        self._saved.update(saved)

    def receive(self, answers: Iterable[Judgement]) -> None:
        """Right answers count too, as evidence for and against a name."""
        for judged in answers:
            symptoms = [each.symptom for each in judged.faults] if judged.is_regression else []
            is_rare = any(self._kept[each] < _MOST_OF_A_SYMPTOM for each in symptoms)
            if self._namer:
                self._namer.receive(judged, is_rare=is_rare)
            if not symptoms:
                continue
            places = self._places(judged)
            if (
                len(self._failing) < _MOST_KEPT
                or is_rare
                or any(len(self._members.get(key, ())) < _MOST_OF_A_SYMPTOM for key, _ in places)
            ):
                self._failing.append(judged)
                self._kept.update(symptoms)
                self._file(places)
            else:
                self._uncounted.update({key for key, _ in places})

    def work(self, enough: Callable[[], bool] = lambda: False, *, last: bool = False) -> Iterator[None]:
        """Names, shrinks and confirms, and pauses after each group. `last` says that no more answers come."""
        with surviving():
            self._name(last=last)
        for key in sorted(self._members, key=lambda key: key not in self._names):
            group, size = self._shown.get(key, (None, 0))
            is_worth_another_try = (group is None or group.flaky) and len(self._members[key]) >= 2 * size
            if is_worth_another_try and not enough():
                self._shown[key] = self._group_for(key), len(self._members[key])
                yield

    def finish(self, *, keep_unexamined: bool) -> None:
        """Account for every wrong answer without asking the target again."""
        for key in [key for key in self._members if keep_unexamined and key not in self._shown]:
            group = self._cut_short(key, self._best_first(key)[0])
            self._shown[key] = None if group.shown.outcome.answer.unconfirmed else group, 0

    def _name(self, *, last: bool) -> None:
        if self._namer is None or not self._failing:
            return
        names = self._namer.names(last=last)
        if names != self._names:
            self._names = names
            self._members.clear()
            for judged in self._failing:
                self._file(self._places(judged))
            self._shown = {
                key: shown for key, shown in self._shown.items() if self._still_stands(key, shown[0])
            }

    def _still_stands(self, key: str, group: Group | None) -> bool:
        if key in MISREADINGS or group is None:
            return key in self._names
        left = unexplained(
            self._names, group.shown.outcome._replace(differences=[*group.shown.faults]), self._rules
        )
        return key in self._members and any(each.symptom == group.symptom for each in left)

    def _file(self, places: Sequence[tuple[str, Member]]) -> None:
        for key, member in places:
            self._members[key].append(member)

    def _places(self, judged: Judgement) -> list[tuple[str, Member]]:
        namer = self._namer if self._names else None
        owners, left = namer.account_for(judged.outcome, self._names) if namer else ([], None)
        return [
            (key, (judged, fault))
            for fault in judged.faults
            for key in (
                [plain_key(fault.symptom, fault.topic)] if left is None or fault.symptom in left else owners
            )
        ]

    def _best_first(self, key: str) -> list[Member]:
        topic = MISREADINGS[key].rule.topic if key in MISREADINGS else None

        def rank(member: Member) -> tuple[int, ...]:
            judged, fault = member
            is_aside = topic is not None and fault.topic != topic
            return (
                self._saved_after(member) is None,
                judged.outcome.answer.unconfirmed,
                is_aside,
                fault.what == "offer",
                len(to_bytes(judged.case.request)),
            )

        return sorted(self._members[key], key=rank)

    def _saved_after(self, member: Member) -> Sequence[Draft] | None:
        judged, fault = member
        return self._saved.get((question_key(*judged.case[:2]), fault.symptom)) if self._saved else None

    def _group_for(self, key: str) -> Group | None:
        """An error of our own leaves the case as small as it had got, and the run goes on."""
        members, errors = self._best_first(key), list[str]()
        alone = [each for each in members if key in self._names and gives_alone(key, each[0].outcome)]
        retests = replace(self._retests, explained=self._names - {key}, name=key if alone else None)
        with surviving(errors.append):
            if (after := self._saved_after(members[0])) is not None:
                saved = self._examples.as_saved(
                    members[0], after, replace(retests, name=None), diagnose=key not in MISREADINGS
                )
                return self._named(key, saved)
            if (
                self._namer
                and key in self._names
                and (shown := self._namer.example(key, (alone or members)[0]))
            ):
                return self._named(key, shown)
            remembers = next((group for group, _ in self._shown.values() if group and group.after), None)
            group = self._examples.group_for(alone or members, retests, remembers)
            return group and self._named(key, group)
        group = self._cut_short(key, members[0])
        group.diagnosis = group.diagnosis._replace(note=f"Shrinking was cut short by {errors[0]}.")
        self._examples.so_far = None
        return group

    def _cut_short(self, key: str, first: Member) -> Group:
        group, reached = group_of(*first), self._examples.so_far
        return self._named(
            key, replace(group, shown=reached[1]) if reached and reached[0] == group.symptom else group
        )

    def _named(self, key: str, group: Group) -> Group:
        if self._namer is None or key not in self._names:
            return group
        if not gives_alone(key, group.shown.outcome):
            return replace(group, suspected=key)
        return replace(group, misreading=key, diagnosis=self._namer.diagnosis(key))
