"""One thing that is wrong with one answer, and what it can be told from others by."""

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


class Cause(NamedTuple):
    """How a mistake with no name is known: by what goes wrong, and what a hand needs for that."""

    key: str
    reason: str
    """The target's own words for a refusal, without their numbers and cards."""
    is_altered: bool
    """Whether a misreading that was found has a part in it."""
    traits: frozenset[str] = frozenset()

    @property
    def kind(self) -> Cause:
        return self._replace(traits=frozenset())

    def covers(self, other: Cause) -> bool:
        return self.traits <= other.traits and self.kind == other.kind


class Mistake:
    def __init__(self, judged: Judgement, fault: Difference, beside: Iterable[Symptom] = ()) -> None:
        """It also stands for the symptoms `beside` it that the baseline's misreadings account for."""
        self.judged, self.fault, self.symptoms = judged, fault, (fault.symptom, *beside)

    @property
    def topic(self) -> TopicSeen:
        return "refused" if self.fault.what == "refused" else self.fault.topic

    @property
    def is_of_play(self) -> bool:
        """As against a crash, or a malformed request that is accepted. Those go by their symptoms alone."""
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
        """From here on the target plays another hand than the one that was sent."""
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
    def traits(self) -> frozenset[str]:
        if not self.is_of_play:
            return frozenset()
        hand, traits = self.judged.case.ruling.hand, traits_bearing_on(self.judged.case, self.fault.symptom)
        return traits | HEADS_UP if hand and len(hand.table.seats) == 2 else traits

    @property
    def needs(self) -> frozenset[str]:
        """Of a smallest hand. Most are heads-up, so that is taken to matter only if nothing else does."""
        besides = self.traits - HEADS_UP - {NO_FULL_RAISE, self.judged.case.ruling.reason}
        return besides or self.traits & HEADS_UP

    @cached_property
    def facts(self) -> frozenset[str]:
        """Unlike its traits, these do not depend on its symptom, so any two hands can be compared."""
        return whole_hand_facts(self.judged.case)

    @property
    def oddities(self) -> frozenset[str]:
        """Those of its needs that set a bug apart. One bug shows after many kinds of betting."""
        return self.needs & _SETTING_APART

    @property
    def needs_cards(self) -> bool:
        return not self.traits.isdisjoint(PARTICULAR_CARDS)

    @property
    def forced_bets(self) -> frozenset[str]:
        return self.traits & {"ante", "straddle", "posts", "bb_ante"} or self.traits & {"short_blind"}

    @cached_property
    def rarities(self) -> frozenset[str]:
        """What so few bugs need that two smallest hands with it have one cause, whatever is wrong in them."""
        large = self.traits & {"large numbers"}
        return self.forced_bets or large or rare_facts(self.judged.case, self.traits)

    @cached_property
    def rank(self) -> tuple[int, ...]:
        """The least is the best to start from."""
        seen, (op, request, ruling) = self.judged.outcome, self.judged.case
        # A crash on a legal hand matters more, and no broken rule distracts from it.
        order = _ORDER.get(self.fault.what, self.fault.symptom.is_failure and ruling.status != "ok")
        return seen.answer.unconfirmed, op == "settle", order, len(seen.differences), len(str(request))

    def cause(self, names: Names, *, is_smallest: bool = False) -> Cause:
        """Beside the misreadings that have been found."""
        symptom = self.fault.symptom
        key = symptom if self.is_of_play else plain_key(symptom, self.fault.topic)
        traits = self.traits - (HEADS_UP - self.needs) if is_smallest else self.traits
        return Cause(key, self.reason, self.is_of_play and self.is_altered_by(names), traits)

    def is_given_by(self, names: Names) -> bool:
        return self.fault.what in effect_of(names, self.judged.outcome).mends

    def is_altered_by(self, names: Names) -> bool:
        return self.fault.what in effect_of(names, self.judged.outcome).alters


def wording_of(reason: str) -> str:
    return _PARTICULARS.sub("", reason[:1000])[:_LONGEST_REASON]


def plain_key(symptom: Symptom, topic: Topic) -> str:
    """A broken rule goes by its topic, and anything else by its symptom, such as a crash's exception."""
    if symptom.what == "refused" and topic == "format":
        return "refused"
    if symptom.how in ("wrong_small_blind", "wrong_big_blind", "wrong_straddle"):
        return "blinds out of place"
    is_of_oracles = symptom.what in ("departure", "dispute")
    return symptom if is_of_oracles or topic in ("format", "invariant", "crash", "protocol") else topic
