"""The verdict in its plain form, for the published schema. A target's reply is read more leniently."""

from typing import Annotated, Required, TypedDict

from msgspec import Meta

from misdeal.model.counts import Count
from misdeal_oracles.names import Status, Street

Seat = Annotated[str, Meta(pattern="^[0-9]+$")]
Seats = Annotated[list[Count], Meta(extra_json_schema={"uniqueItems": True})]


class Pot(TypedDict):
    amount: Count
    seats: Seats


class Offer(TypedDict, total=False):
    action: Required[str]
    amount: Count | None
    pot_size: float | None
    """(amount - current bet) / (pot + to_call)"""


class PastMove(TypedDict, total=False):
    action: Required[str]
    seat_no: int | None
    pot_size: float | None


class Verdict(TypedDict, total=False):
    """The answer to a request. Exactly the fields given are compared. A null list or map is left out."""

    status: Required[Status]
    """Only the reference says open: either answer passes."""
    reason: str | None
    """Free text from a target, and a stable name from the reference."""
    entry: Count | None
    """The index of the entry at fault."""
    street: Street
    actor: Count
    """The seat to act."""
    to_call: Count
    """Chips that a call adds, at most the stack."""
    min_raise_to: Count | None
    """A street total, or null if the actor may not bet or raise."""
    max_raise_to: Count | None
    """A street total, or null if the actor may not bet or raise."""
    pot: Count
    """Every chip put in so far, this street's bets included."""
    stacks: dict[Seat, Count] | None
    """Chips behind (decide) or final chips (settle), by seat."""
    bets: dict[Seat, Count] | None
    """This street's totals, by seat."""
    pots: list[Pot] | None
    """Main pot first. For decide, from antes and finished streets only."""
    offers: list[Offer] | None
    """Proposed moves. Each must be legal; the list need not be complete."""
    past_moves: list[PastMove] | None
    """The request's entries as the target read them."""
    knockouts: dict[Seat, Seats] | None
    """Each busted seat, to the seats that knocked it out."""
