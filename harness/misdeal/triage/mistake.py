"""One thing that is wrong with one answer, and the features by which it is compared with others."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from misdeal.checking.predicting import OF_THE_STATE, Names, effect_of
from misdeal.checking.traits import (
    NO_FULL_RAISE,
    ODDITIES,
    OF_POTS,
    PARTICULAR_CARDS,
    rare_facts,
    traits_bearing_on,
    whole_hand_facts,
)
from misdeal.model.finding import TopicSeen
from misdeal.model.judgement import Judgement
from misdeal_oracles.comparing import Difference
from misdeal_oracles.entries import WORDS
from misdeal_oracles.names import STREETS, Topic
from misdeal_oracles.symptoms import Symptom

_PARTICULARS = re.compile(rf"[\w.-]*\d[\w.-]*|\b(?:(?:[TJQKA][cdhs])+|{'|'.join((*WORDS, *STREETS))})\b")
_LONGEST_REASON = 120
HEADS_UP = frozenset(["heads-up"])
_SETTING_APART = (ODDITIES | HEADS_UP | {"short_blind", "side pot", "tie", "odd chip"}) - {"2 short all-ins"}
# A wrong field comes before the wrong offers, refusals and acceptances that may follow from it.
_ORDER = {"may_raise": 1, "offer": 2, "refused": 3, "accepted": 4}


class Signature(NamedTuple):
    """What the mistakes of an unnamed bug share, such as "the minimum is too low, with a straddle"."""

    key: str
    """The symptom. For a crash or a malformed request it is the `plain_key`."""
    reason: str
    """The target's own words for a refusal, without their numbers and cards."""
    is_altered: bool
    """Whether a misreading that was found has a part in it."""
    traits: frozenset[str] = frozenset()

    @property
    def kind(self) -> Signature:
        """What goes wrong, in whatever hand."""
        return self._replace(traits=frozenset())

    def covers(self, other: Signature) -> bool:
        """Whether the other goes wrong in the same way, in a hand that has all of these traits."""
        return self.traits <= other.traits and self.kind == other.kind


class Mistake:
    """One difference in a judged answer. An answer with a wrong pot and a wrong minimum has two."""

    def __init__(self, judged: Judgement, fault: Difference, beside: Iterable[Symptom] = ()) -> None:
        """`beside` are the answer's symptoms that the baseline's misreadings explain."""
        self.judged, self.fault, self.symptoms = judged, fault, (fault.symptom, *beside)

    @property
    def topic(self) -> TopicSeen:
        return "refused" if self.fault.what == "refused" else self.fault.topic

    @property
    def is_of_play(self) -> bool:
        """Whether it breaks a rule of poker, unlike a crash, or a malformed request that is accepted."""
        fault = self.fault
        return fault.what == "refused" or plain_key(fault.symptom, fault.topic) == fault.topic != "hang"

    @property
    def is_of_a_field(self) -> bool:
        return self.fault.what not in ("accepted", "refused")

    @property
    def is_of_pots(self) -> bool:
        return self.fault.what in OF_POTS

    @property
    def is_of_chips(self) -> bool:
        return self.fault.what in (*OF_POTS, "stacks", "bets", "pot", "to_call")

    @property
    def is_of_state(self) -> bool:
        """Whether from here on the target plays another hand than the one that was sent."""
        return self.fault.what in (*OF_THE_STATE, "refused")

    @property
    def stage(self) -> int:
        """How far the hand has got: its street, or one more for the payout."""
        op, _, ruling = self.judged.case
        return len(STREETS) if op == "settle" else ruling.hand.street if ruling.hand else 0

    @cached_property
    def reason(self) -> str:
        return wording_of(self.judged.outcome.answer.reason) if self.fault.what == "refused" else ""

    @cached_property
    def facts(self) -> frozenset[str]:
        """The complications of its whole hand. They can be compared between any two mistakes."""
        return whole_hand_facts(self.judged.case)

    @cached_property
    def traits(self) -> frozenset[str]:
        """The complications that could bear on its symptom: a side pot for a payout, but not for a raise."""
        if not self.is_of_play:
            return frozenset()
        hand, traits = self.judged.case.ruling.hand, traits_bearing_on(self.judged.case, self.fault.symptom)
        return traits | HEADS_UP if hand and len(hand.table.seats) == 2 else traits

    @property
    def needs(self) -> frozenset[str]:
        """What the bug needs, if this hand is shrunk. Most are heads-up, so that counts only by itself."""
        besides = self.traits - HEADS_UP - {NO_FULL_RAISE, self.judged.case.ruling.reason}
        return besides or self.traits & HEADS_UP

    @property
    def oddities(self) -> frozenset[str]:
        """The needs that set a bug apart, such as an ante. One bug shows after many kinds of betting."""
        return self.needs & _SETTING_APART

    @property
    def needs_cards(self) -> bool:
        return not self.traits.isdisjoint(PARTICULAR_CARDS)

    @property
    def forced_bets(self) -> frozenset[str]:
        return self.traits & {"ante", "straddle", "posts", "bb_ante"} or self.traits & {"short_blind"}

    @cached_property
    def rarities(self) -> frozenset[str]:
        """What so few bugs need that two shrunk hands with it have one cause, whatever is wrong in them."""
        return self.forced_bets or rare_facts(self.judged.case, self.traits)

    @cached_property
    def rank(self) -> tuple[int, ...]:
        """A key to sort by. The least is the best to shrink from."""
        seen, (op, request, ruling) = self.judged.outcome, self.judged.case
        # A crash on a legal hand matters more, and no broken rule distracts from it.
        order = _ORDER.get(self.fault.what, self.fault.symptom.is_failure and ruling.status != "ok")
        return seen.answer.unconfirmed, op == "settle", order, len(seen.differences), len(str(request))

    def signature(self, found: Names, *, is_smallest: bool = False) -> Signature:
        symptom = self.fault.symptom
        key = symptom if self.is_of_play else plain_key(symptom, self.fault.topic)
        traits = self.traits - (HEADS_UP - self.needs) if is_smallest else self.traits
        return Signature(key, self.reason, self.is_of_play and self.is_altered_by(found), traits)

    def is_explained_by(self, names: Names) -> bool:
        """Whether a parser with these misreadings would give this very value."""
        return self.fault.what in effect_of(names, self.judged.outcome).explains

    def is_altered_by(self, names: Names) -> bool:
        """Whether such a parser would be wrong here too, but with another value."""
        return self.fault.what in effect_of(names, self.judged.outcome).alters


def wording_of(reason: str) -> str:
    """A target's reason without its numbers, cards, moves and streets."""
    return _PARTICULARS.sub("", reason[:1000])[:_LONGEST_REASON]


def plain_key(symptom: Symptom, topic: Topic) -> str:
    """A rough grouping that needs no requests: a broken rule by its topic, anything else by its symptom."""
    if symptom.what == "refused" and topic == "format":
        return "refused"
    if symptom.how in ("wrong_small_blind", "wrong_big_blind", "wrong_straddle"):
        return "blinds out of place"
    is_of_oracles = symptom.what in ("departure", "dispute")
    return symptom if is_of_oracles or topic in ("format", "invariant", "crash", "protocol") else topic
