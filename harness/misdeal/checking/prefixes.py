"""The decisions on the way to a request, each as a request of its own."""

from collections.abc import Iterable, Iterator
from functools import cache

from misdeal_oracles import Rules
from misdeal_oracles.trace import trace_of
from misdeal_strategies import Case
from misdeal_strategies.dealing import Deck
from misdeal_strategies.hands import ruled
from misdeal_strategies.loose_forms import LOOSE_FORMS
from misdeal_strategies.plain_cards import actor_cards
from misdeal_strategies.playing import Spot
from misdeal_strategies.writing import Draft, plain_entry, write_request


@cache
def reading_rules(rules: Rules) -> Rules:
    """Rules that follow a hand through any open matter but those of spelling, which we cannot write again."""
    return rules.permissive().updated({matter: rules[matter] for matter in LOOSE_FORMS})


def spots_of(case: Case, rules: Rules) -> list[Spot]:
    """The hand before the first entry and after each legal one, without any extra fields."""
    if (trace := trace_of(case.request, reading_rules(rules))) is None:
        return []
    dealt, entries = trace.end.board, tuple(plain_entry(step.entry) for step in trace.steps)
    variant = trace.end.table.variant
    deck = Deck([*dealt, *actor_cards(variant)], variant)
    board = (*dealt, *(deck.take(3 * place, place) for place in range(len(dealt), 5)))
    return [Spot(hand, entries[:count], board) for count, hand in enumerate(trace.hands)]


def decision_at(spot: Spot, seat: int) -> Draft:
    table = spot.hand.table
    deck = Deck(spot.board, table.variant)
    cards = tuple(deck.take(12 - place, 2) for place in range(table.variant.hole_cards))
    return Draft("decide", write_request(table, spot.entries, {seat: cards}))


def out_of_turn(spot: Spot) -> Iterator[tuple[int, Draft]]:
    """A decision for each seat that is not to act."""
    others = (seat for seat in spot.hand.table.seats if (seat,) != spot.hand.waiting[:1])
    return ((seat, decision_at(spot, seat)) for seat in others)


def decisions_in(spots: Iterable[Spot], rules: Rules) -> Iterator[Case]:
    return (ruled(decision_at(spot, spot.hand.actor), rules) for spot in spots if spot.hand.waiting)


def legal_part(illegal: Case) -> Case | None:
    """The last decision before the request goes wrong. None if the fault is in the table itself."""
    rules = illegal.ruling.rules
    part = next(decisions_in(reversed(spots_of(illegal, rules)), rules), None)
    return part if part and part.ruling.status == "ok" else None


def goes_on(illegal: Case) -> bool:
    """Whether more entries follow the illegal one."""
    entry = illegal.ruling.entry
    return entry is not None and entry + 1 < len(illegal.request["hand"]["actions"]["entries"])
