"""What is true of a hand, in one vocabulary.

The features that a run can leave out, the contexts that it counts in, the traits that shrinking removes and
the marks of a telling case are all selections of these. `situations` adds the finer states that have names.
Most facts are stored in findings as traits, so none may be reworded.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any

from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import WHEELS, Strength, has_two_sets
from misdeal_oracles.entries import WAGERS
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import BB_ANTE, PREFLOP
from misdeal_oracles.objections import REASONS
from misdeal_oracles.pots import Pot, Settlement
from misdeal_oracles.table import DEEPEST_IN_BIG_BLINDS, NO_SEAT, Table
from misdeal_strategies.plain_cards import are_plain

Fact = str

BIG_CHIPS = 10_000
BIG_STACK = 200_000

HAND_FIELDS = ("big_blind", "ante", "dealer_seat", "sb_seat", "bb_seat", "straddle_seat", "post_seats")
_PLAIN_PLAYER = {"seat_no", "stack", "hole_cards"}

OF_A_TABLE: Mapping[Fact, Callable[[Table], object]] = {
    "heads_up": lambda table: len(table.seats) == 2,
    "seat_gaps": lambda table: max(table.seats) >= len(table.seats),
    "listing_order": lambda table: list(table.stacks) != sorted(table.stacks),
    "button not in the lowest seat": lambda table: table.button != min(table.seats),
    "dead button": lambda table: table.dead_button != NO_SEAT,
    "button blind": lambda table: table.has_button_blind,
    "straddle": lambda table: table.straddled,
    "posts": lambda table: table.post_seats,
    # A bomb pot is nothing without its ante, so there it is no feature that could be left out.
    "ante": lambda table: table.ante and table.variant.has_blinds,
    "ante in any game": lambda table: table.ante,
    "short_blind": lambda table: any(
        table.stacks[seat] <= owed for seat, owed in table.forced_bets().items()
    ),
    "exact straddle": lambda table: table.straddled and _spare(table, table.straddle_seat) == 0,
    "short straddle": lambda table: table.straddled and _spare(table, table.straddle_seat) < 0,
    "least ante": lambda table: table.ante == 1,
    "least blind": lambda table: table.big_blind == 2,
    "big_chips": lambda table: table.big_blind > BIG_CHIPS,
    "blind above all chips": lambda table: table.big_blind > sum(table.stacks.values()),
    "least stack": lambda table: min(table.stacks.values()) == 1,
    "deepest stack": lambda table: max(table.stacks.values()) == DEEPEST_IN_BIG_BLINDS * table.big_blind,
    "large numbers": lambda table: max(table.stacks.values()) >= 2**15,
    "big_stacks": lambda table: max(table.stacks.values()) > BIG_STACK,
    "over 24 bits": lambda table: max(table.stacks.values()) > 2**24,
    "over 31 bits": lambda table: max(table.stacks.values()) >= 2**31,
}
_OF_A_RULING: Mapping[Fact, Callable[[Ruling], object]] = {
    "settle": lambda ruling: ruling.op == "settle",
    "open": lambda ruling: ruling.status == "open",
    "illegal": lambda ruling: ruling.status == "illegal",
    "format": lambda ruling: ruling.status == "illegal" and REASONS[ruling.reason] == "format",
    "all-in": lambda ruling: ruling.hand and not all(ruling.hand.stacks.values()),
}
_OF_THE_WRITING: Mapping[Fact, Callable[[Any, Table], object]] = {
    "extra_fields": lambda request, table: _has_extra_fields(request, table),
    "fields left out": lambda request, _: not request["hand"].keys() >= set(HAND_FIELDS),
    "least small blind": lambda request, _: request["hand"].get("small_blind") == 1,
}


def facts(request: Any, ruling: Ruling, among: Iterable[Fact]) -> list[Fact]:
    """Which of `among` hold for a request. Only those are worked out, as every case is asked about."""
    table = ruling.hand and ruling.hand.table

    def holds(fact: Fact) -> object:
        if fact in _OF_A_RULING:
            return _OF_A_RULING[fact](ruling)
        return table and (
            OF_A_TABLE[fact](table) if fact in OF_A_TABLE else _OF_THE_WRITING[fact](request, table)
        )

    return list(filter(holds, among))


def _spare(table: Table, seat: int) -> int:
    return table.stacks[seat] - table.forced_bets()[seat]


def plain_fields(table: Table) -> set[str]:
    """The fields of `hand` that are written for such a table."""
    of_the_game = (table.variant.named_by, BB_ANTE if table.bb_ante else "")
    return {*HAND_FIELDS, "players", "actions", *filter(None, of_the_game)}


def plain_keys(entry: JsonObject) -> tuple[str, ...]:
    return ("action", "amount") if str(entry.get("action")).lower() in WAGERS else ("action",)


def _has_extra_fields(request: Any, table: Table) -> bool:
    hand = request["hand"]
    if request.keys() - {"request_id", "hand"} or hand.keys() - plain_fields(table):
        return True
    entries = (entry for entry in hand["actions"]["entries"] if isinstance(entry, dict))
    return any(player.keys() - _PLAIN_PLAYER for player in hand["players"]) or any(
        entry.keys() - set(plain_keys(entry)) for entry in entries
    )


# Facts of the play. A count means "at least", so a hand has all the facts of a simpler one.


def last_street(hand: Hand) -> int:
    """The street of the decision, or else of the last move."""
    return hand.street if hand.waiting else hand.last_move.street if hand.moves else PREFLOP


STREET_FACTS: Sequence[Fact] = ("after the flop", "turn or river", "river")


def street_facts(hand: Hand) -> Sequence[Fact]:
    return STREET_FACTS[: last_street(hand)]


def betting_facts(hand: Hand, street: int) -> Iterator[Fact]:
    moves = [move for move in hand.moves if move.street == street]
    raises = [move for move in moves if move.kind == "raise"]
    shorts = sum(move.short for move in raises)
    yield from ("raise", "2 raises", "3 raises", "4 raises", "5 raises")[: len(raises)]
    yield from ("short all-in", "2 short all-ins", "3 short all-ins", "4 short all-ins")[:shorts]
    if len(raises) > shorts:
        yield "full raise"
    for move in moves:
        if move.kind == "fold":
            yield "fold"
        elif move.all_in and not move.short:
            yield "full all-in" if move.kind == "raise" else "all-in call"


def decision_facts(hand: Hand) -> Iterator[Fact]:
    if hand.all_in <= hand.minimum:
        yield "short actor"
    if deepest_opponent(hand) < hand.minimum:
        yield "short opponents"


def deepest_opponent(hand: Hand) -> int:
    """The largest street total that anyone but the actor can reach."""
    actor, bets, stacks = hand.waiting[0], hand.bets, hand.stacks
    return max([bets[seat] + stacks[seat] for seat in hand.live if seat != actor], default=0)


def with_chips(hand: Hand) -> list[int]:
    """The live seats that are not all-in, from the button's left."""
    return [seat for seat in hand.live if hand.stacks[seat]]


SIDE_POT_FACTS: Sequence[Fact] = ("side pot", "2 side pots", "3 side pots", "4 side pots")


def layer_facts(hand: Hand, pots: Sequence[Pot]) -> Iterator[Fact]:
    yield from SIDE_POT_FACTS[: max(0, len(pots) - 1)]
    if any(seat not in hand.live for pot in pots for seat in pot.paid):
        yield "dead money"


def cutting_facts(hand: Hand, settled: Settlement) -> Iterator[Fact]:
    yield from layer_facts(hand, settled.pots)
    if settled.returned:
        yield "uncalled bet"


def payout_facts(hand: Hand, settled: Settlement) -> Iterator[Fact]:
    yield from cutting_facts(hand, settled)
    yield from ("tie", "three-way tie", "four-way tie")[: widest_tie(settled) - 1]
    if any(odd_chips(settled)):
        yield "odd chip"
    holdings = [hand.table.hole_cards[seat] for seat in settled.strengths]
    if holdings and not are_plain(hand.board, holdings):
        yield _card_fact(hand, settled)


def widest_tie(settled: Settlement) -> int:
    """The most winners that any pot has."""
    return max(map(len, settled.shares), default=1)


def odd_chips(settled: Settlement) -> list[int]:
    """What an even split leaves over in each pot."""
    return [pot.amount % len(shares) for pot, shares in zip(settled.pots, settled.shares, strict=True)]


def made_hands(hand: Hand, settled: Settlement) -> list[Strength]:
    """The different hands at a showdown, the best first."""
    ranked = sorted(set(settled.strengths.values()), reverse=True)
    return [hand.table.variant.as_made(each, hand.rules) for each in ranked]


def _card_fact(hand: Hand, settled: Settlement) -> Fact:
    """The rarest fact about the cards at a showdown. Evaluators have separate code for each."""
    best, second = sorted(settled.strengths.values(), reverse=True)[:2]
    if any(each in WHEELS and each[0] == best[0] for each in settled.strengths.values()):
        return "a wheel"
    if any(has_two_sets(hand.table.hole_cards[seat] + hand.board) for seat in settled.strengths):
        return "two sets"
    return "particular cards that tie" if best == second else "particular cards"
