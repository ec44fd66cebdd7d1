"""The traits of a case: its complications, and which of them could bear on a symptom."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence

from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.cards import WHEELS, Strength, has_two_sets
from misdeal_oracles.names import BB_ANTE, FAILURES, PREFLOP
from misdeal_oracles.objections import REASONS
from misdeal_oracles.pots import Dealer, Pot, Settlement
from misdeal_oracles.symptoms import Symptom, What
from misdeal_oracles.table import NO_SEAT
from misdeal_oracles.variants import GAMES, HOLDEM
from misdeal_strategies import Case
from misdeal_strategies.features import HAND_FIELDS, features_of
from misdeal_strategies.games import DEFAULT_GAMES, choices_needed
from misdeal_strategies.plain_cards import are_plain

_TABLE_FEATURES = frozenset({"ante", "straddle", "seat_gaps", "listing_order", "extra_fields"})

# The traits that few hands have. Shrinking gets rid of them first.
ODDITIES = _TABLE_FEATURES | {
    "fields left out",
    "large numbers",
    "posts",
    *(name for name in (*GAMES, BB_ANTE) if name != HOLDEM.name),
    "dead button",
    "button blind",
    "button not in the lowest seat",
    "turn or river",
    "7 players",
    "2 short all-ins",
    "particular cards",
    "particular cards that tie",
    "a wheel",
    "two sets",
}
_LARGE = 2**15

# For these the wrong step may lie anywhere in the hand, not only on its last street.
_ANYWHERE = ("refused", *FAILURES)
# The one absence that counts as a trait: many faults in raising need a street that has had no full raise.
NO_FULL_RAISE = "no full raise"
_OF_POTS = ("pots", "payout", "knockouts")
_OF_CLOSING = (
    "board_is_due",
    "after_the_end",
    "nobody_to_act",
    "hand_unfinished",
    "no_opponent",
    "offered:no_opponent",
    "offered:no_chips",
)


def traits_bearing_on(case: Case, symptom: Symptom) -> frozenset[str]:
    """The others would split one fault into many."""
    ruling, hand = case.ruling, case.ruling.hand
    what, how = symptom.what, symptom.how
    if what == "departure" or symptom.place or symptom.is_own_check:
        traits: Iterable[str] = ()
    elif hand is None or (what == "accepted" and REASONS[ruling.reason] == "format"):
        traits = (ruling.reason, "in the table" if hand is None else "in an entry") if ruling.reason else ()
    elif how in _OF_CLOSING:
        traits = _table_traits(case, hand) - {"short_blind"}
    elif what in _OF_POTS:
        traits = _pot_traits(case, hand, what)
    else:
        traits = traits_of(case, anywhere=what in _ANYWHERE)
        if not symptom.is_of_raising:
            traits -= {"full all-in", "all-in call"}
        elif "full raise" not in traits:
            traits.add(NO_FULL_RAISE)
        elif _is_short_of_a_reraise(hand):
            traits.add("short all-in after a re-raise")
    return frozenset(traits)


def traits_of(case: Case, *, anywhere: bool = False) -> set[str]:
    """Every complication in a case. Betting counts on the last street only, unless `anywhere`."""
    ruling, hand = case.ruling, case.ruling.hand
    traits = {ruling.reason} if ruling.reason else set()
    if hand is None:
        return traits
    traits |= _table_traits(case, hand)
    if ruling.op == "settle" and ruling.status == "ok":
        traits.update(_payout_traits(hand, ruling.settlement))
        if not anywhere:
            return traits
    street = hand.street if hand.waiting else hand.last_move.street if hand.moves else PREFLOP
    traits.update(("after the flop", "turn or river", "river")[:street])
    for each in range(street + 1):
        moves = [move for move in hand.moves if move.street == each]
        if anywhere or each == street:
            traits.update(_betting_traits(moves))
        else:
            traits.update(
                "earlier " + trait for trait in _betting_traits(moves) if trait in ("raise", "fold")
            )
    if hand.waiting and not anywhere:
        traits.update(_decision_traits(hand))
    return traits


def _table_traits(case: Case, hand: Hand) -> set[str]:
    table = hand.table
    traits = features_of(case.request, case.ruling) & {*_TABLE_FEATURES, "short_blind"}
    traits.update(f"{count} players" for count in range(5, len(table.seats) + 1))
    if not case.request["hand"].keys() >= set(HAND_FIELDS):
        traits.add("fields left out")
    if table.button != min(table.seats):
        traits.add("button not in the lowest seat")
    traits.update(name for name in choices_needed(case.request, case.ruling) if name not in DEFAULT_GAMES)
    if table.dead_button != NO_SEAT:
        traits.add("dead button")
    if table.has_button_blind:
        traits.add("button blind")
    if table.post_seats:
        traits.add("posts")
    if max(table.stacks.values()) >= _LARGE:
        traits.add("large numbers")
    if not all(hand.stacks.values()):
        traits.add("all-in")
    return traits


def _betting_traits(moves: Sequence[Move]) -> Iterator[str]:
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


def _is_short_of_a_reraise(hand: Hand) -> bool:
    """The counts of raises cannot tell two full raises and a short all-in from one and two."""
    short = [move.short for move in hand.moves if move.street == hand.street and move.kind == "raise"]
    return short.count(False) > 1 and short[-1]


def _decision_traits(hand: Hand) -> Iterator[str]:
    if hand.all_in <= hand.minimum:
        yield "short actor"
    if all(hand.reach(seat) < hand.minimum for seat in hand.live if seat != hand.actor):
        yield "short opponents"


def _pot_traits(case: Case, hand: Hand, what: What) -> set[str]:
    traits = _table_traits(case, hand) - {"short_blind", "all-in"}
    if case.op == "decide":
        return traits | set(_layer_traits(hand, Dealer(hand).pots_so_far()))
    settled = case.ruling.settlement
    if what == "pots":
        # Pots are cut before anyone's cards are looked at.
        return traits | set(_cutting_traits(hand, settled))
    traits.update(_payout_traits(hand, settled))
    # These are just ways to make a pot odd.
    oddness = {
        "ante",
        "dead money",
        "uncalled bet",
        *(trait for trait in traits if trait.endswith("players")),
    }
    return traits - oddness if "odd chip" in traits else traits


def _layer_traits(hand: Hand, pots: Sequence[Pot]) -> Iterator[str]:
    yield from ("side pot", "2 side pots", "3 side pots", "4 side pots")[: max(0, len(pots) - 1)]
    if any(seat not in hand.live for pot in pots for seat in pot.paid):
        yield "dead money"


def _cutting_traits(hand: Hand, settled: Settlement) -> Iterator[str]:
    yield from _layer_traits(hand, settled.pots)
    if settled.returned:
        yield "uncalled bet"


def _payout_traits(hand: Hand, settled: Settlement) -> Iterator[str]:
    yield from _cutting_traits(hand, settled)
    yield from ("tie", "three-way tie", "four-way tie")[: max(map(len, settled.shares), default=1) - 1]
    if any(pot.amount % len(shares) for pot, shares in zip(settled.pots, settled.shares, strict=True)):
        yield "odd chip"
    holdings = [hand.table.hole_cards[seat] for seat in settled.strengths]
    if holdings and not are_plain(hand.board, holdings):
        yield _card_trait([held + hand.board for held in holdings], list(settled.strengths.values()))


def _card_trait(hands: Sequence[tuple[str, ...]], strengths: Sequence[Strength]) -> str:
    """Just one, the rarest: evaluators have separate code for each of these."""
    best, second = sorted(strengths, reverse=True)[:2]
    if any(each in WHEELS and each[0] == best[0] for each in strengths):
        return "a wheel"
    if any(map(has_two_sets, hands)):
        return "two sets"
    return "particular cards that tie" if best == second else "particular cards"
