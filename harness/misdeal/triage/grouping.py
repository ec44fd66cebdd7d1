"""From a run's wrong answers to one group for each bug.

The smallest answer that no group holds yet is named, or else shrunk. Unless it then turns out to be a bug
that is known already, it starts a group, which takes all the answers that are like it.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from misdeal.checking.predicting import Names, gives_alone
from misdeal.checking.traits import NO_FULL_RAISE
from misdeal.errors import surviving
from misdeal.model.judgement import Judgement
from misdeal.model.question import question_key
from misdeal.text.json_writing import to_bytes
from misdeal.triage.examples import Examples
from misdeal.triage.group import Group, group_of
from misdeal.triage.likeness import are_alike, earlier_mistakes, is_special_case
from misdeal.triage.mistake import Cause, Mistake, plain_key
from misdeal.triage.naming import Namer
from misdeal.triage.retesting import Retests
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.writing import Draft

_MOST_KEPT = 2500
# So many shrinks may lead to a bug that is known: for one kind of answer, and for one symptom.
_MOST_IN_VAIN, _MOST_IN_VAIN_FOR_A_SYMPTOM = 2, 6


class Triage:
    """Given the same answers in the same order, and no `seconds`, it always comes to the same groups."""

    def __init__(self, retests: Retests, namer: Namer | None = None) -> None:
        self._retests, self._namer, self._examples = retests, namer, Examples()
        self._groups: list[Group] = []
        self._waiting: list[Mistake] = []
        self._in_vain = Counter[Cause | str]()
        #: Kinds that did not happen again: what there is to show, and how many were waiting then.
        self._unrepeated: dict[Cause, tuple[Group | None, int]] = {}
        self._saved: dict[tuple[bytes, Symptom], Sequence[Draft]] = {}

    @property
    def groups(self) -> list[Group]:
        flaky: dict[str, Group] = {}
        for kind, members in self._by_kind().items() if self._unrepeated else ():
            if group := self._unrepeated.get(kind, (None, 0))[0]:
                first = replace(group, count=0, symptoms=set())
                whole = flaky.setdefault(plain_key(group.symptom, group.diagnosis.topic), first)
                whole.count, whole.symptoms = whole.count + len(members), whole.symptoms | group.symptoms
        return [*self._groups, *flaky.values()]

    def adopt(self, saved: Mapping[tuple[bytes, Symptom], Sequence[Draft]]) -> None:
        """A request that was shrunk and saved for a symptom is shown as it is, and so keeps its id.

        Each comes with the requests that must be sent before it.
        """
        self._saved.update(saved)

    def receive(self, answers: Iterable[Judgement]) -> None:
        """Right answers count too, as evidence for and against a name."""
        for judged in answers:
            if self._namer:
                self._namer.receive(judged.outcome)
            if judged.is_regression:
                left = self._unplaced(self._retests.mistakes_in(judged))
                self._waiting += left if len(self._waiting) < _MOST_KEPT else []

    def group_holding(self, judged: Judgement) -> Group | None:
        mistakes = self._retests.mistakes_in(judged)
        alike = (group for each in mistakes for group in self.groups if each.fault.symptom in group.symptoms)
        return next(filter(None, (*map(self._home, mistakes), *alike)), None)

    def work(self, enough: Callable[[], bool] = lambda: False, *, last: bool = False) -> Iterator[None]:
        """Names, shrinks and confirms, and pauses after each group. `last` says that no more answers come."""
        yield from self._work_off(enough)
        # With all the evidence in, a name may be found or give way, and a later name may cover a group.
        for group in list(self._groups) if last and self._namer and not enough() else ():
            with surviving():
                if self._is_outdated(group):
                    self._groups = [each for each in self._groups if each is not group]
                    self._in_vain.clear()
                    self._waiting += self._unplaced(group.members)
            yield from self._work_off(lambda: False)

    def finish(self, *, keep_unexamined: bool) -> None:
        """Account for every wrong answer without asking the target again."""
        for group in self._groups:
            if self._namer and group.fitting:
                standing = self._namer.evidence.standing(group.fitting, self._others(group), in_full=True)
                group.exceptions = standing.exceptions
                group.lookalikes = sum(not self._giving(each) for each in group.members)
                if standing.exceptions and not standing.stands:
                    self._unname(group)
        while keep_unexamined and (due := self._next_due()):
            kind, (first, *others) = due
            if first.judged.outcome.answer.unconfirmed:
                self._unrepeated[kind] = None, 1 + len(others)
            else:
                self._settle(self._cut_short(first), first)

    @property
    def _names(self) -> Names:
        return frozenset(group.gathers for group in self._groups if group.gathers)

    def _others(self, group: Group) -> Names:
        return self._names - {group.gathers} | self._retests.known

    def _work_off(self, enough: Callable[[], bool]) -> Iterator[None]:
        while not enough() and (due := self._next_due()):
            kind, members = due
            alike = (each for each in self._groups if members[0].fault.symptom in each.symptoms)
            is_spent = self._in_vain[kind.key] >= _MOST_IN_VAIN_FOR_A_SYMPTOM
            group = (next(alike, None) if is_spent else None) or self._looked_into(members)
            if group is None or group.flaky:
                self._unrepeated[kind] = group, len(members)
            else:
                self._settle(group, members[0])
            yield

    def _is_outdated(self, group: Group) -> bool:
        if self._namer is None or group.after or (group.gathers and not group.fitting):
            return False
        if not group.gathers and self._giving(group.mistake):
            return True
        return self._namer.name_for(group.mistake, self._others(group)) != group.fitting

    def _home(self, mistake: Mistake) -> Group | None:
        if group := self._giving(mistake):
            return group
        cause = mistake.cause(self._names)
        return next(
            (group for group in self._groups if any(each.covers(cause) for each in group.causes)), None
        )

    def _giving(self, mistake: Mistake) -> Group | None:
        """The group whose misreading gives it: alone, or else as a needed part of them all."""
        names = self._names
        named = [(group, frozenset([group.gathers])) for group in self._groups if group.gathers]
        named.sort(key=lambda each: mistake.fault.symptom not in each[0].symptoms)
        alone = (group for group, name in named if mistake.is_given_by(name))
        needed = (
            group
            for group, name in named
            if mistake.is_given_by(names) and not mistake.is_given_by(names - name)
        )
        return next(alone, None) or next(needed, None)

    def _unplaced(self, mistakes: Iterable[Mistake]) -> list[Mistake]:
        """The others are counted in their groups."""
        left, counted = [], set()
        for mistake in mistakes:
            if (group := self._home(mistake)) is None:
                left.append(mistake)
                continue
            group.symptoms.add(mistake.fault.symptom)
            if self._retests.known:
                group.symptoms.update(each.symptom for each in mistake.judged.faults)
            if (id(group), id(mistake.judged)) not in counted:
                counted.add((id(group), id(mistake.judged)))
                group.count += 1
            group.members += [mistake] if len(group.members) < _MOST_KEPT else []
        return left

    def _by_kind(self) -> dict[Cause, list[Mistake]]:
        kinds, names = defaultdict(list), self._names
        for mistake in self._waiting:
            kinds[mistake.cause(names).kind].append(mistake)
        return kinds

    def _next_due(self) -> tuple[Cause, list[Mistake]] | None:
        """What did not happen again gets another try once it has been seen twice as often."""
        due = [
            (kind, sorted(members, key=self._rank))
            for kind, members in self._by_kind().items()
            if len(members) >= 2 * self._unrepeated.get(kind, (None, 0))[1]
        ]
        return min(due, key=lambda each: (each[0].is_altered, self._rank(each[1][0])), default=None)

    def _rank(self, mistake: Mistake) -> tuple[int, ...]:
        """A wrong field comes before the wrong acceptances, refusals and payouts that may follow from it."""
        (op, request, _), answer, found = mistake.judged.outcome
        stage = {"may_raise": 1, "offer": 1, "refused": 2, "accepted": 3}.get(mistake.fault.what, 0)
        is_new = self._saved_after(mistake) is None
        return is_new, answer.unconfirmed, op == "settle", stage, len(found), len(to_bytes(request))

    def _saved_after(self, mistake: Mistake) -> Sequence[Draft] | None:
        op, request, _ = mistake.judged.case
        return self._saved.get((question_key(op, request), mistake.fault.symptom)) if self._saved else None

    def _looked_into(self, members: Sequence[Mistake], *, may_go_back: bool = True) -> Group | None:
        """A new group, or one that is there. An error of our own leaves the case as small as it had got."""
        first, errors = members[0], list[str]()
        with surviving(errors.append):
            group = self._smallest(members)
            return (may_go_back and group and self._origin_of(group)) or group
        group = self._cut_short(first)
        group.diagnosis = group.diagnosis._replace(note=f"Shrinking was cut short by {errors[0]}.")
        self._examples.so_far = None
        return group

    def _smallest(self, members: Sequence[Mistake]) -> Group | None:
        first = members[0]
        if (after := self._saved_after(first)) is not None:
            group: Group | None = self._examples.as_saved(first, after, self._retests)
        elif named := self._named(first):
            return named
        else:
            group = self._shrunk(members, self._is_like(first))
        if group is None or group.flaky or group.after:
            return group
        return self._named(group.mistake, group, may_move=after is None) or group

    def _origin_of(self, group: Group) -> Group | None:
        """The group of an earlier mistake in the same hand, of which this one is a consequence."""
        if (
            group.flaky
            or group.after
            or not (self._retests.calls and group.shrunk and group.mistake.is_of_play)
        ):
            return None
        own = frozenset(filter(None, [group.gathers]))
        for earlier in earlier_mistakes(group.mistake, self._retests):
            # A bug that shows in every hand is no reason to doubt a name.
            if not (own and (earlier.is_given_by(own) or not earlier.traits - {NO_FULL_RAISE})):
                origin = self._home(earlier) or self._looked_into([earlier], may_go_back=False)
                if origin and not origin.flaky:
                    origin.causes.append(group.mistake.cause(self._names))
                    return origin
        return None

    def _is_like(self, first: Mistake) -> Callable[[Mistake], bool]:
        """So that a bug is not shrunk into one that has been found."""
        names = self._names
        reasons = {cause.reason for group in self._groups for cause in group.causes} - {"", first.reason}
        may_be_altered = first.is_altered_by(names)
        return lambda each: (
            not (
                each.reason in reasons
                or self._giving(each)
                or (each.is_altered_by(names) and not may_be_altered)
            )
        )

    def _shrunk(self, members: Sequence[Mistake], counts: Callable[[Mistake], bool]) -> Group | None:
        remembers = next((group for group in self._groups if group.after), None)
        return self._examples.group_for(members, replace(self._retests, counts=counts), remembers)

    def _named(self, mistake: Mistake, shrunk: Group | None = None, *, may_move: bool = True) -> Group | None:
        """A group for the misreading behind it, with a case that this alone gives if one can be found."""
        namer, names = self._namer, self._names
        if namer is None or (name := namer.name_for(mistake, names | self._retests.known)) is None:
            return None
        group = namer.smallest(name, names) if may_move and self._retests.may_shrink(mistake.judged) else None
        if group is None and (group := shrunk) is None:
            own, is_exact = frozenset([name]), gives_alone(name, mistake.judged.outcome)
            group = self._shrunk(
                [mistake],
                lambda each: gives_alone(name, each.judged.outcome) if is_exact else each.is_given_by(own),
            )
        if group and not (group.flaky or group.after):
            group.gathers = group.fitting = name
            group.diagnosis = namer.diagnosis(name) if group.misreading else group.diagnosis
        return group

    def _settle(self, group: Group, first: Mistake) -> None:
        """Makes it one of the groups or a part of one, and hands it the waiting answers that are like it."""
        is_new = not any(group is each for each in self._groups)
        home = self._joined(group) if is_new else group
        home.symptoms.add(first.fault.symptom)
        # Shrinking may have come upon another refusal than the one that it started from.
        is_other = is_new and home is group and group.shrunk and "" != group.mistake.reason != first.reason
        cause = first.cause(self._names)
        self._in_vain.update(() if is_new and home is group else (cause.kind, cause.key))
        # A case that is neither shrunk nor named does not show what a hand needs.
        if group.after or not (group.shrunk or group.gathers) or self._in_vain[cause.kind] >= _MOST_IN_VAIN:
            home.causes.append(cause.kind)
        elif not (self._home(first) or is_other):
            home.causes.append(cause)
        self._waiting = self._unplaced(self._waiting)

    def _joined(self, new: Group) -> Group:
        new.count, names = 0, self._names
        if not new.gathers:
            new.causes.append(new.mistake.cause(names))
        if home := next((group for group in self._groups if self._is_same_bug(group, new)), None):
            if (
                home.fitting
                and not new.gathers
                and is_special_case(home, new)
                and not new.mistake.is_altered_by(names)
            ):
                self._unname(home)
            home.causes += new.causes
            return home
        self._groups.append(new)
        return new

    def _is_same_bug(self, old: Group, new: Group) -> bool:
        if old.after or new.after or new.gathers:
            return bool(new.gathers) and old.gathers == new.gathers
        if old.gathers:
            return new.mistake.is_altered_by(frozenset([old.gathers])) or is_special_case(old, new)
        return are_alike(old, new)

    def _unname(self, group: Group) -> None:
        group.fitting, group.diagnosis = None, group.diagnosis._replace(note="")

    def _cut_short(self, first: Mistake) -> Group:
        group, reached = group_of(first.judged, first.fault), self._examples.so_far
        return replace(group, shown=reached[1]) if reached and reached[0] == group.symptom else group
