"""The groups of a run, and which of them a mistake or a new group belongs to."""

from collections.abc import Iterable
from itertools import combinations

from misdeal.checking.predicting import Names, effect_of
from misdeal.triage.ceilings import Ceilings
from misdeal.triage.groups import Group
from misdeal.triage.likeness import are_alike, is_special_case
from misdeal.triage.mistake import Mistake

MOST_KEPT = 2500


class Groups(list[Group]):
    def __init__(self, groups: Iterable[Group] = ()) -> None:
        super().__init__(groups)
        #: How the target words the refusals that are right.
        self.wordings: set[str] = set()
        self.ceilings = Ceilings()

    @property
    def names(self) -> Names:
        return frozenset(group.suspect for group in self if group.suspect)

    def home_of(self, mistake: Mistake) -> Group | None:
        """The group that a mistake belongs to: by a name, or else by a signature, or else by a ceiling."""
        if group := self.explaining(mistake):
            return group
        signature = mistake.signature(self.names)
        alike = (group for group in self if group.covers(signature))
        return next(alike, None) or next((group for group in self if self._caps(group, mistake)), None)

    def explaining(self, mistake: Mistake) -> Group | None:
        """The group whose misreading explains a mistake: alone, or else as a needed part of them all."""
        named = [group for group in self if group.suspect]
        named.sort(key=lambda group: mistake.fault.symptom not in group.symptoms)
        found = next((group for group in named if mistake.is_explained_by(group.names)), None)
        if found or not mistake.is_explained_by(names := self.names):
            return found
        return next((group for group in named if not mistake.is_explained_by(names - group.names)), None)

    def can_spare(self, group: Group) -> bool:
        """Whether the other names explain its smallest hand, and every answer that its own name explains."""
        rest = Groups(each for each in self if each is not group)
        own = (each for each in group.members if each.is_explained_by(group.names))
        return bool(rest.explaining(group.mistake)) and all(map(rest.explaining, own))

    def place(self, mistakes: Iterable[Mistake]) -> list[Mistake]:
        """Adds each mistake to its group, and gives back those that belong to none."""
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
        """Adds a group, merged with any that are about the same bug. Gives the one that now holds it."""
        new.signatures += [] if new.suspect else [new.mistake.signature(self.names, is_smallest=True)]
        # One whose hand the new name explains is looked into afresh, as it may hold another bug's answers.
        for old in [each for each in self if each.suspect or not each.mistake.is_explained_by(new.names)]:
            if (main := self._main_of(new, old) if new.suspect else self._main_of(old, new)) is old:
                old.take_in(new)
                return old
            if main:
                new.take_in(old)
                self.remove(old)
        self.append(new)
        return new

    def join_up(self) -> None:
        """Merges unnamed groups that have come to look alike, as a name fell or a smaller hand was found."""
        for old, new in combinations([each for each in self if not each.suspect], 2):
            if old in self and new in self and self._main_of(old, new):
                old.take_in(new)
                old.show_if_better(new)
                self.remove(new)

    def _main_of(self, one: Group, other: Group) -> Group | None:
        """Which stands for both, if they are about one bug. If only one has a name, that must be `one`."""
        if one.after or other.after or other.suspect:
            return other if one.names & other.names else None
        # A name that would refuse the hand says nothing of its payout.
        is_beside = other.mistake.is_of_pots and effect_of(one.names, other.shown.outcome).refusal
        if other.mistake.is_altered_by(one.names) and not is_beside:
            return one
        if self._caps(other, one.mistake) or (one.suspect and is_special_case(one, other)):
            return other
        return one if self._caps(one, other.mistake) or are_alike(one, other, self.wordings) else None

    def _caps(self, group: Group, mistake: Mistake) -> bool:
        """Whether the group is about a ceiling on a hand's length, and the mistake is over that too."""
        return not group.suspect and self.ceilings.account_for(group.mistake, mistake)
