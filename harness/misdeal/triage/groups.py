"""The wrong answers that make one finding, and which group an answer or a new group belongs to."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import combinations

from misdeal.checking.predicting import Names, effect_of, gives_alone
from misdeal.model.finding import Diagnosis, TopicSeen
from misdeal.model.judgement import Judgement
from misdeal.shrinking.order import Size, size_of
from misdeal.triage.ceilings import Ceilings
from misdeal.triage.diagnosis import OF_CARDS
from misdeal.triage.mistake import HEADS_UP, Cause, Mistake, plain_key
from misdeal_oracles.comparing import Difference
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.misreadings.rulebook import ADDING_UP, REOPENING
from misdeal_oracles.names import Topic
from misdeal_oracles.symptoms import Symptom
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies.writing import Draft

MOST_KEPT = 2500


@dataclass(kw_only=True, eq=False)
class Group:
    mistake: Mistake
    """The one that is shown: the smallest so far."""
    diagnosis: Diagnosis
    count: int = 0
    members: list[Mistake] = field(default_factory=list)
    """The first of them."""
    lookalikes: int = 0
    """Those that its misreading does not give."""
    symptoms: set[Symptom] = field(default_factory=set)
    """Of all its wrong answers."""
    causes: list[Cause] = field(default_factory=list)
    """Of the smallest cases that were found to belong here."""
    fitting: str | None = None
    """The misreading that the evidence bears out. The group takes every answer that this gives."""
    exceptions: int = 0
    after: Sequence[Draft] = ()
    second_answer: Verdict | None = None
    """To the same request, if it differs from the one that is shown."""
    shrunk: bool = False

    @property
    def shown(self) -> Judgement:
        return self.mistake.judged

    @property
    def symptom(self) -> Symptom:
        return self.mistake.fault.symptom

    @property
    def flaky(self) -> bool:
        return self.second_answer is not None

    @property
    def names(self) -> Names:
        return frozenset([self.fitting] if self.fitting else [])

    @property
    def misreading(self) -> str | None:
        """Its name. This misreading alone must give the answer shown, and as many as speak against it."""
        if not self.fitting or 2 * self.lookalikes + self.exceptions > len(self.members):
            return None
        return self.fitting if gives_alone(self.fitting, self.shown.outcome) else None

    @property
    def topic(self) -> Topic:
        return MISREADINGS[self.misreading].rule.topic if self.misreading else self.diagnosis.topic

    @property
    def other_topics(self) -> dict[TopicSeen, int]:
        """How many of its answers have nothing wrong in the topic that it shows, by what they do have."""
        topics = defaultdict[int, list[TopicSeen]](list)
        for each in self.members:
            topics[id(each.judged)].append(each.topic)
        own = {self.mistake.topic, self.topic}
        # A misreading accounts for its refusals, and a misjudged hand for a wrong payout.
        if self.misreading:
            own.add("refused")
        if self.topic == "showdown":
            own.add("side_pots")
        return dict(Counter(each[0] for each in topics.values() if own.isdisjoint(each)).most_common())

    @property
    def closes_early(self) -> bool | None:
        """Whether the target ends a round of betting too soon. None if that is not known."""
        if self.symptom.what == "accepted":
            hand = self.shown.case.ruling.hand
            return bool(hand and hand.waiting) and self.symptom.how in ("board_too_early", "hand_unfinished")
        return self.diagnosis.closes_early

    def covers(self, cause: Cause) -> bool:
        return any(each.covers(cause) for each in self.causes)

    def take_those_like(self, mistake: Mistake, cause: Cause) -> None:
        """A bug that needs two players, or an ante, is not taken for the cause of a hand that lacks them."""
        self.causes.append(cause._replace(traits=cause.traits | self.mistake.oddities & mistake.traits))

    def take_in(self, other: Group) -> None:
        for cause in other.causes:
            self.take_those_like(other.mistake, cause)
        self.count, self.members = self.count + other.count, self.members + other.members
        self.symptoms.update(symptom for each in other.members for symptom in each.symptoms)

    def give_up(self, names: Names) -> list[Mistake]:
        """The answers that these misreadings give, and that were here only for their likeness."""
        given, kept = list[Mistake](), list[Mistake]()
        for each in self.members:
            (given if each.is_given_by(names) and not each.is_given_by(self.names) else kept).append(each)
        self.members, self.count = kept, self.count - len(given)
        return given

    def show_if_better(self, other: Group) -> None:
        """Shrinking stops early where the target errs by chance, and another start may get further."""
        if self.fitting:
            fits = other.shrunk and gives_alone(self.fitting, other.shown.outcome)
        else:
            fits = not other.fitting and len({(it.symptom, it.mistake.topic) for it in (self, other)}) == 1
        # A hand that the name gives by itself is worth more than a smaller one that it does not.
        is_better = _size_shown(other) < _size_shown(self) or (
            self.fitting and not gives_alone(self.fitting, self.shown.outcome)
        )
        if fits and is_better and not (self.after or other.after):
            self.mistake, self.diagnosis, self.shrunk = other.mistake, other.diagnosis, other.shrunk

    def add_note(self, sentence: str) -> None:
        self.diagnosis = self.diagnosis._replace(note=f"{self.diagnosis.note} {sentence}".strip())


def _size_shown(group: Group) -> tuple[bool, Size]:
    """A finished hand may get by with fewer players only as nobody need be left to act."""
    return group.shown.case.op == "settle", size_of(group.shown.case)


def group_of(judged: Judgement, fault: Difference) -> Group:
    """A wrong answer as it was seen, with nothing more asked."""
    return Group(mistake=Mistake(judged, fault), diagnosis=Diagnosis(fault.topic), symptoms={fault.symptom})


class Groups(list[Group]):
    def __init__(self, groups: Iterable[Group] = ()) -> None:
        super().__init__(groups)
        #: How the target words the refusals that are right.
        self.wordings: set[str] = set()
        self.ceilings = Ceilings()

    @property
    def names(self) -> Names:
        return frozenset(group.fitting for group in self if group.fitting)

    def home_of(self, mistake: Mistake) -> Group | None:
        if group := self.giving(mistake):
            return group
        cause = mistake.cause(self.names)
        alike = (group for group in self if group.covers(cause))
        return next(alike, None) or next((group for group in self if self._caps(group, mistake)), None)

    def giving(self, mistake: Mistake) -> Group | None:
        """The group whose misreading gives it: alone, or else as a needed part of them all."""
        named = [group for group in self if group.fitting]
        named.sort(key=lambda group: mistake.fault.symptom not in group.symptoms)
        found = next((group for group in named if mistake.is_given_by(group.names)), None)
        if found or not mistake.is_given_by(names := self.names):
            return found
        return next((group for group in named if not mistake.is_given_by(names - group.names)), None)

    def can_spare(self, group: Group) -> bool:
        """Whether the other names give its smallest hand, and every answer that its own name gives."""
        rest = Groups(each for each in self if each is not group)
        own = (each for each in group.members if each.is_given_by(group.names))
        return bool(rest.giving(group.mistake)) and all(map(rest.giving, own))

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
        """It takes in those that it stands for, and then becomes one of them or part of one."""
        new.causes += [] if new.fitting else [new.mistake.cause(self.names, is_smallest=True)]
        # One whose hand the new name gives is looked into afresh, as it may hold another bug's answers.
        for old in [each for each in self if each.fitting or not each.mistake.is_given_by(new.names)]:
            if (main := self._main_of(new, old) if new.fitting else self._main_of(old, new)) is old:
                old.take_in(new)
                return old
            if main:
                new.take_in(old)
                self.remove(old)
        self.append(new)
        return new

    def join_up(self) -> None:
        """A name that has fallen, or a smaller hand, may show that two with no name are about one bug."""
        for old, new in combinations([each for each in self if not each.fitting], 2):
            if old in self and new in self and self._main_of(old, new):
                old.take_in(new)
                old.show_if_better(new)
                self.remove(new)

    def _main_of(self, one: Group, other: Group) -> Group | None:
        """Which stands for both, if they are about one bug. If only one has a name, that is `one`."""
        if one.after or other.after or other.fitting:
            return other if one.names & other.names else None
        # A name that would refuse the hand says nothing of its payout.
        is_beside = other.mistake.is_of_pots and effect_of(one.names, other.shown.outcome).refusal
        if other.mistake.is_altered_by(one.names) and not is_beside:
            return one
        if self._caps(other, one.mistake) or (one.fitting and _is_special_case(one, other)):
            return other
        return one if self._caps(one, other.mistake) or _are_alike(one, other, self.wordings) else None

    def _caps(self, group: Group, mistake: Mistake) -> bool:
        return not group.fitting and self.ceilings.account_for(group.mistake, mistake)


def _are_alike(old: Group, new: Group, usual_wordings: set[str]) -> bool:
    """By their smallest hands. A named group can be like one with no name, which errs almost as it does."""
    first, second = old.mistake, new.mistake
    # Engines often have several bugs about short blinds, and a wrong price shows in every way.
    if old.fitting and "short_blind" in first.facts:
        return False
    is_open = new.symptom in old.symptoms or not old.misreading
    if not (first.is_of_play and second.is_of_play and old.shrunk and new.shrunk):
        is_opposite = {old.symptom.what, new.symptom.what} == {"accepted", "refused"}
        return (
            is_open and not is_opposite and len({plain_key(it.symptom, it.topic) for it in (old, new)}) == 1
        )
    # An ante is often only a way to make a pot odd, which has nothing to do with the betting.
    is_one_matter = first.is_of_pots == second.is_of_pots or (first.is_of_chips and second.is_of_chips)
    if is_open and is_one_matter and first.rarities == second.rarities != set():
        return True
    reasons, closings = {first.reason, second.reason}, {old.closes_early, new.closes_early}
    # With only a few wordings they tell nothing. One that right refusals have too may stand for many bugs.
    reasons_tell = all(reasons) and len(reasons | usual_wordings) > 3 and not old.misreading
    if reasons_tell and (len(reasons) > 1 or reasons.isdisjoint(usual_wordings)):
        return len(reasons) == 1
    if OF_CARDS in (old.diagnosis, new.diagnosis):
        return old.diagnosis == new.diagnosis
    if first.needs_cards != second.needs_cards:
        return False
    # Had the new hand come up by chance, and not by shrinking, it would have been placed in the old group.
    if any(map(old.covers, new.causes[:1])) and old.topic == new.topic and len(closings) == 1:
        return True
    if "all-in" in first.facts ^ second.facts or closings == {True, False}:
        return False
    is_related = _are_nested(first.facts, second.facts) and old.topic == new.topic
    if old.misreading:
        return is_open and is_related and first.needs == second.needs
    # Once a parser has lost track of who is all-in, any move, board or turn may be taken or refused.
    if "all-in" in first.facts and (closings == {True} or (is_related and new.topic == "order")):
        return True
    if old.symptom == new.symptom:
        return (
            is_related
            and len(closings) == 1
            and (not first.is_of_pots or _are_nested(first.needs, second.needs))
        )
    # An all-in is what most bugs need, whichever rule they break.
    return first.facts == second.facts != set() and (is_related or "all-in" not in first.facts)


def _are_nested(one: frozenset[str], other: frozenset[str]) -> bool:
    return one <= other or other <= one


def _is_special_case(named: Group, unnamed: Group) -> bool:
    """The target errs in the same way on a hand that the misreading does not account for.

    That hand is a plainer one. For a wrong yes or no, which fits by chance, as plain a one is enough.
    """
    narrow, broad = named.mistake, unnamed.mistake
    errs_alike = len({(each.fault.symptom, each.topic, each.reason) for each in (narrow, broad)}) == 1
    # A bug that has shown only heads-up says nothing about a larger table.
    errs_alike &= any(each.traits & HEADS_UP <= narrow.traits for each in unnamed.causes)
    if not errs_alike or broad.is_given_by(named.names) or "short_blind" in broad.facts - narrow.facts:
        return False
    # There are many narrow ways to reopen or close the betting, and a wider one includes some of them.
    is_of_reopening = any(MISREADINGS[name].rule in (REOPENING, ADDING_UP) for name in named.names)
    if is_of_reopening and unnamed.topic == "reopening":
        return True
    if not unnamed.shrunk or size_of(broad.judged.case).entries > size_of(narrow.judged.case).entries:
        return False
    less, more = broad.needs - HEADS_UP, narrow.needs - HEADS_UP
    is_yes_or_no = named.symptom.what in ("accepted", "refused", "may_raise", "offer")
    return less <= more if is_yes_or_no else less < more
