"""A group: the wrong answers that make one finding, with the one that is shown for them."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field

from misdeal.checking.predicting import Names, gives_alone
from misdeal.model.finding import Diagnosis, TopicSeen
from misdeal.model.judgement import Judgement
from misdeal.shrinking.order import Size, size_of
from misdeal.triage.mistake import Mistake, Signature
from misdeal_oracles.comparing import Difference
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.names import Topic
from misdeal_oracles.symptoms import Symptom
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies.writing import Draft


@dataclass(kw_only=True, eq=False)
class Group:
    mistake: Mistake
    """The one that is shown: the smallest so far."""
    diagnosis: Diagnosis
    count: int = 0
    members: list[Mistake] = field(default_factory=list)
    """Its mistakes. A long run keeps only the first, and counts the others."""
    symptoms: set[Symptom] = field(default_factory=set)
    signatures: list[Signature] = field(default_factory=list)
    """The group takes every mistake that one of these covers."""
    suspect: str | None = None
    """The misreading that the evidence bears out. The group takes every mistake that this explains."""
    lookalikes: int = 0
    """How many members no misreading explains."""
    exceptions: int = 0
    """How many answers were right where the suspect would be wrong."""
    equals: Sequence[str] = ()
    """The misreadings that fit as well as the suspect."""
    after: Sequence[Draft] = ()
    """The requests that must come first, for a target that remembers."""
    second_answer: Verdict | None = None
    """Another answer that the target gave to the request that is shown."""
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
        return frozenset([self.suspect] if self.suspect else [])

    @property
    def misreading(self) -> str | None:
        """The name to print: the suspect, if it alone gives the answer shown, and explains most others."""
        if not self.suspect or 2 * self.lookalikes + self.exceptions > len(self.members):
            return None
        return self.suspect if gives_alone(self.suspect, self.shown.outcome) else None

    @property
    def topic(self) -> Topic:
        return MISREADINGS[self.misreading].rule.topic if self.misreading else self.diagnosis.topic

    @property
    def other_topics(self) -> dict[TopicSeen, int]:
        """Counts, by topic, the answers that have nothing wrong in the topic that is shown."""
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

    def covers(self, signature: Signature) -> bool:
        return any(each.covers(signature) for each in self.signatures)

    def take_those_like(self, mistake: Mistake, signature: Signature) -> None:
        """Adds a mistake's signature. If both hands have an ante, say, it covers only hands with one."""
        shared = self.mistake.oddities & mistake.traits
        self.signatures.append(signature._replace(traits=signature.traits | shared))

    def take_in(self, other: Group) -> None:
        for signature in other.signatures:
            self.take_those_like(other.mistake, signature)
        self.count, self.members = self.count + other.count, self.members + other.members
        self.symptoms.update(symptom for each in other.members for symptom in each.symptoms)

    def give_up(self, names: Names) -> list[Mistake]:
        """Takes out the members that these misreadings explain, and its own suspect does not."""
        given, kept = list[Mistake](), list[Mistake]()
        for each in self.members:
            is_theirs = each.is_explained_by(names) and not each.is_explained_by(self.names)
            (given if is_theirs else kept).append(each)
        self.members, self.count = kept, self.count - len(given)
        return given

    def show_if_better(self, other: Group) -> None:
        """Shows the other's hand if that is a better example. A shrink from another start may get further."""
        if self.suspect:
            fits = other.shrunk and gives_alone(self.suspect, other.shown.outcome)
        else:
            fits = not other.suspect and len({(it.symptom, it.mistake.topic) for it in (self, other)}) == 1
        # A hand that the name gives by itself is worth more than a smaller one that it does not.
        is_better = _size_shown(other) < _size_shown(self) or (
            self.suspect and not gives_alone(self.suspect, self.shown.outcome)
        )
        if fits and is_better and not (self.after or other.after):
            self.mistake, self.diagnosis, self.shrunk = other.mistake, other.diagnosis, other.shrunk

    def add_note(self, sentence: str) -> None:
        self.diagnosis = self.diagnosis._replace(note=f"{self.diagnosis.note} {sentence}".strip())


def _size_shown(group: Group) -> tuple[bool, Size]:
    # A decision comes first: a finished hand gets by with fewer players only as nobody need be left to act.
    return group.shown.case.op == "settle", size_of(group.shown.case)


def group_of(judged: Judgement, fault: Difference) -> Group:
    """A group that shows a wrong answer as it was seen, with nothing more asked."""
    return Group(mistake=Mistake(judged, fault), diagnosis=Diagnosis(fault.topic), symptoms={fault.symptom})
