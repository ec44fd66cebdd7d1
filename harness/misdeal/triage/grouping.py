"""From a run's wrong answers to one group for each bug.

The smallest answer that no group holds yet is named, or else shrunk. Unless it then turns out to be a bug
that is known already, it starts a group, which takes all the answers that are like it.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from misdeal.checking.predicting import Names
from misdeal.errors import surviving
from misdeal.model.judgement import Judgement
from misdeal.triage.filing import MOST_KEPT, Groups
from misdeal.triage.groups import Group
from misdeal.triage.inquiry import Inquiry
from misdeal.triage.mistake import Mistake, Signature, plain_key, wording_of
from misdeal.triage.naming import Namer
from misdeal.triage.retesting import Retests
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.writing import Draft

# So many inquiries may lead to a bug that is known: for one kind of answer, and for one symptom.
_MOST_IN_VAIN, _MOST_IN_VAIN_FOR_A_SYMPTOM = 2, 6


class Triage:
    """Call `receive` and `work` as answers come in, and `finish` at the end.

    Given the same answers in the same order, and no limit on time, it always comes to the same groups.
    """

    def __init__(self, retests: Retests, namer: Namer | None = None) -> None:
        self._retests, self._namer, self._groups = retests, namer, Groups()
        self._inquiry = Inquiry(self._groups, retests, namer)
        #: The mistakes that no group holds yet.
        self._waiting: list[Mistake] = []
        self._holders: dict[int, Group] = {}
        self._in_vain = Counter[Signature | str]()
        #: Kinds that did not happen again: what there is to show, and how many were waiting then.
        self._unrepeated: dict[Signature, tuple[Group | None, int]] = {}

    @property
    def groups(self) -> list[Group]:
        waiting = {each.signature(self._groups.names).kind for each in self._waiting if self._unrepeated}
        flaky = (group for kind, (group, _) in self._unrepeated.items() if group and kind in waiting)
        return [*self._groups, *{plain_key(it.symptom, it.diagnosis.topic): it for it in flaky}.values()]

    def adopt(self, saved: Mapping[tuple[bytes, Symptom], Sequence[Draft]]) -> None:
        """Notes the requests that an earlier run shrank. They are shown as they are, and keep their ids."""
        self._inquiry.saved.update(saved)

    def receive(self, answers: Iterable[Judgement]) -> None:
        """Files the wrong answers that some group takes. Right ones are evidence for and against a name."""
        for judged in answers:
            if self._namer:
                self._namer.receive(judged.outcome)
            reason = judged.case.ruling.status == "illegal" and judged.outcome.answer.reason
            if reason and len(self._groups.wordings) < MOST_KEPT:
                self._groups.wordings.add(wording_of(reason))
            self._groups.ceilings.note(judged.outcome)
            if judged.is_regression:
                left = self._groups.place(self._retests.mistakes_in(judged))
                self._waiting += left if len(self._waiting) < MOST_KEPT else []

    def work(self, enough: Callable[[], bool] = lambda: False, *, last: bool = False) -> Iterator[None]:
        """Looks into the waiting mistakes, and pauses after each. `last` says that no more answers come."""
        yield from self._work_off(enough)
        # With all the evidence in, a name may be found, or give way if its rivals can still be asked about.
        for group in list(self._groups) if last and not enough() else ():
            if group in self._groups and (self._retests.has_room or not group.suspect):
                self._review(group)
            yield from self._work_off(lambda: False)

    def finish(self, *, keep_unexamined: bool) -> None:
        """Accounts for every wrong answer, without asking the target again."""
        for group in self._groups:
            # A saved case keeps its id, even if the name for it was found from another.
            saved = [it for it in (group.mistake, *group.members) if self._inquiry.saved_after(it) == ()]
            if saved and saved[0].is_explained_by(group.names):
                group.mistake = saved[0]
            if self._namer and group.suspect:
                standing = self._namer.evidence.standing(group.suspect, self._others(group), in_full=True)
                group.exceptions = standing.exceptions
                group.equals = self._namer.equals_of(group.suspect, self._others(group))
                group.lookalikes = sum(not self._groups.explaining(each) for each in group.members)
                if standing.exceptions and not standing.is_credible:
                    group.suspect = None
        self._groups.join_up()
        for group in (each for each in self._groups if each.shrunk and not each.suspect):
            group.add_note(self._groups.ceilings.in_words(group.mistake))
        while keep_unexamined and (members := self._next_due()):
            is_confirmed = not members[0].judged.outcome.answer.unconfirmed
            self._file(self._inquiry.cut_short(members[0]) if is_confirmed else None, members)
        self._holders = {id(each.judged): group for group in reversed(self._groups) for each in group.members}

    def group_holding(self, judged: Judgement) -> Group | None:
        """The group of a wrong answer, after `finish`. One that was not kept goes by its likeness."""
        if group := self._holders.get(id(judged)):
            return group
        mistakes = self._retests.mistakes_in(judged)
        alike = (group for each in mistakes for group in self.groups if each.fault.symptom in group.symptoms)
        return next(filter(None, (*map(self._groups.home_of, mistakes), *alike)), None)

    def _work_off(self, enough: Callable[[], bool]) -> Iterator[None]:
        while not enough() and (members := self._next_due()):
            symptom = members[0].fault.symptom
            is_spent = self._in_vain[symptom] >= _MOST_IN_VAIN_FOR_A_SYMPTOM
            alike = (each for each in self._groups if is_spent and symptom in each.symptoms)
            alike = (each for each in alike if each.mistake.oddities <= members[0].traits)
            self._file(next(alike, None) or self._inquiry.group_for(members), members)
            yield

    def _next_due(self) -> list[Mistake]:
        """The waiting mistakes of one kind, best first. A kind that did not repeat waits until it doubles."""
        kinds, names = defaultdict(list), self._groups.names
        for mistake in sorted(self._waiting, key=self._rank):
            kinds[mistake.signature(names).kind].append(mistake)
        due = [kind for kind in kinds if len(kinds[kind]) >= 2 * self._unrepeated.get(kind, (None, 0))[1]]
        return kinds[min(due, key=lambda kind: kind.is_altered)] if due else []

    def _file(self, group: Group | None, members: Sequence[Mistake]) -> None:
        """Files the group that an inquiry into `members` found, and hands it the waiting ones like them."""
        first, groups = members[0], self._groups
        self._unrepeated.pop(kind := first.signature(groups.names).kind, None)
        if group is None or group.flaky:
            self._unrepeated[kind] = group and replace(group, count=len(members)), len(members)
            return
        is_known, names = group in groups, groups.names | group.names
        home = group if is_known else groups.join(group)
        if self._namer:
            # A name that was merged into another group would only come up again.
            self._namer.refuted |= names - groups.names
        home.symptoms.add(first.fault.symptom)
        self._show_the_better(home, group)
        is_new = home is group and not is_known
        self._widen(home, first, group, is_new=is_new)
        self._waiting = groups.place(self._waiting)
        # A new name takes its answers from the groups that had them, and may leave one with nothing to show.
        for old in [each for each in groups if each is not group] if is_new and group.suspect else ():
            if groups.can_spare(old):
                self._show_the_better(group, old)
                self._dissolve(old)
            else:
                groups.place(old.give_up(group.names))

    def _widen(self, home: Group, start: Mistake, found: Group, *, is_new: bool) -> None:
        """Lets `home` take the mistakes that are like `start`, from which an inquiry came to `found`."""
        signature = start.signature(self._groups.names)
        self._in_vain.update(() if is_new else (signature.kind, start.fault.symptom))
        # Shrinking may have come upon another bug than the one that it started from.
        is_another = is_new and (found.suspect or "" != found.mistake.reason != start.reason)
        if found.after or not (found.shrunk or found.suspect):
            # A case that is neither shrunk nor named does not show what a hand needs.
            home.take_those_like(start, signature.kind)
        elif self._in_vain[signature.kind] >= _MOST_IN_VAIN:
            # Several such hands have led here, so only what they share can matter.
            alike = (each.traits for each in home.signatures if each.kind == signature.kind)
            home.take_those_like(start, signature._replace(traits=signature.traits.intersection(*alike)))
        elif not (is_another or self._groups.home_of(start)):
            home.signatures.append(signature)

    @surviving()
    def _review(self, group: Group) -> None:
        """Names a group again with all the evidence. If its name changes, it is looked into afresh.

        It stays as it is, but for the name, if a cap leaves too few requests, or the old name nearly fits.
        """
        if self._namer is None or group.after or not group.members:
            return
        others = self._others(group)
        own = (it for it in group.members if it.is_explained_by(group.names))
        own = (it for it in own if not it.is_explained_by(others))
        # Where its name does not give the smallest hand, a rival may.
        start = min(own if group.misreading else (), key=self._rank, default=group.mistake)
        name = self._namer.name_for(start, others)
        if name == group.suspect:
            return
        self._namer.refuted.update(() if name and group.misreading else group.names)
        if self._retests.can_shrink_afresh and (
            name or self._namer.evidence.standing(group.suspect or "", others, in_full=True).score <= 0
        ):
            self._dissolve(group)
            # The shrunk hand is none of the members, and they might not lead to the name that it has earned.
            if name and not (group.misreading or self._groups.explaining(start)):
                self._file(self._inquiry.group_for([start]), [start])
        else:
            group.suspect = name

    def _dissolve(self, group: Group) -> None:
        self._groups.remove(group)
        self._in_vain.clear()
        self._waiting += self._groups.place(group.members)

    def _others(self, group: Group) -> Names:
        return self._groups.names - group.names | self._retests.known

    def _rank(self, mistake: Mistake) -> tuple[int, ...]:
        return self._inquiry.saved_after(mistake) is None, *mistake.rank

    def _show_the_better(self, group: Group, other: Group) -> None:
        if self._inquiry.saved_after(group.mistake) is None:
            group.show_if_better(other)
