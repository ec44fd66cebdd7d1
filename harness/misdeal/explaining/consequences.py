"""How a known mistake leads to a wrong accept or refuse, which by itself shows nothing of the way there."""

from misdeal.explaining.mismatches import point_on_a_field
from misdeal.explaining.story import Story, name
from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.comparing import differences
from misdeal_oracles.reference import Reference

_FIELDS = ("street", "actor", "to_call", "min_raise_to", "max_raise_to", "stacks")


def consequence(reading: Reference, story: Story, entry: int | None) -> str:
    """What the misread hand has wrong just before `entry`, or at the end. Empty if that is nothing."""
    if story.ruling.hand is None:
        return ""
    fields = story.request["hand"]
    before = {"hand": {**fields, "actions": {"entries": fields["actions"]["entries"][:entry]}}}
    # A mistake can lead a hand into an open matter.
    wrong = reading.judge("decide", before, story.rules.permissive())
    if wrong.hand is None or wrong.entry is not None:
        return ""
    # The first step is the forced bets, so an entry's index is that of the step before it.
    does = _difference(story.steps[-1 if entry is None else entry].hand, wrong.hand)
    where = "At the end" if entry is None else f"Before entry {entry}"
    return f"{where}, a parser with that mistake {does}." if does else ""


def _difference(right: Hand, wrong: Hand) -> str:
    if not wrong.waiting:
        return "takes the betting to have closed" if right.waiting else ""
    if not right.waiting:
        return f"still waits for {name(right, wrong.actor)} to act"
    ruling = Ruling("decide", right)
    found = differences(ruling, {"status": "ok", **Ruling("decide", wrong).fields(_FIELDS)})
    # Who may raise is what the mistake's own words say.
    return ", and ".join(point_on_a_field(ruling, it).headline for it in found if it.what != "may_raise")
