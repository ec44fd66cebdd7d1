"""The groups so far, and which of them a wrong answer or a new group belongs to."""

from __future__ import annotations

from collections.abc import Iterable

from misdeal.checking.predicting import Names
from misdeal.triage.group import Group
from misdeal.triage.likeness import are_alike, is_special_case
from misdeal.triage.mistake import Mistake

MOST_KEPT = 2500


class Groups(list[Group]):
    def __init__(self) -> None:
        #: How the target words its refusals, right or wrong. With only a few wordings, they tell nothing.
        self.wordings: set[str] = set()

    @property
    def names(self) -> Names:
        return frozenset(group.gathers for group in self if group.gathers)

    def home_of(self, mistake: Mistake) -> Group | None:
        if group := self.giving(mistake):
            return group
        cause = mistake.cause(self.names)
        return next((group for group in self if any(each.covers(cause) for each in group.causes)), None)

    def giving(self, mistake: Mistake) -> Group | None:
        """The group whose misreading gives it: alone, or else as a needed part of them all."""
        named = [(group, frozenset([group.gathers])) for group in self if group.gathers]
        named.sort(key=lambda each: mistake.fault.symptom not in each[0].symptoms)
        found = next((group for group, name in named if mistake.is_given_by(name)), None)
        if found or not mistake.is_given_by(names := self.names):
            return found
        return next((group for group, name in named if not mistake.is_given_by(names - name)), None)

    def place(self, mistakes: Iterable[Mistake]) -> list[Mistake]:
        """Gives back those that belong to none."""
        left = []
        for mistake in mistakes:
            if (group := self.home_of(mistake)) is None:
                left.append(mistake)
                continue
            group.symptoms.update(mistake.symptoms)
            group.count += not (group.members and group.members[-1].judged is mistake.judged)
            group.members += [mistake] if len(group.members) < MOST_KEPT else []
        return left

    def join(self, new: Group) -> Group:
        """It becomes one of them, or a part of one that is about the same bug."""
        new.count, mistake = 0, new.mistake
        new.causes += [] if new.gathers else [mistake.cause(self.names)]
        for old in self:
            if old.after or new.after or new.gathers:
                is_same = bool(new.gathers) and old.gathers == new.gathers
            elif old.gathers:
                is_same = mistake.is_altered_by(frozenset([old.gathers]))
                if not is_same and (is_same := is_special_case(old, new)):
                    old.withdraw_name()
            else:
                is_same = are_alike(old, new, reasons_tell=len(self.wordings) > 3)
            if is_same:
                old.causes += new.causes
                return old
        self.append(new)
        return new
