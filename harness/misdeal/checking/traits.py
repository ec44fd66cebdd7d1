"""The traits of a case: the facts that complicate it, and which of them could bear on a symptom."""

from collections.abc import Iterable

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import CATEGORIES
from misdeal_oracles.names import BB_ANTE, FAILURES, RIVER
from misdeal_oracles.objections import REASONS
from misdeal_oracles.pots import Dealer
from misdeal_oracles.symptoms import Symptom, What
from misdeal_oracles.trace import trace_of
from misdeal_oracles.variants import GAMES, HOLDEM
from misdeal_strategies import Case
from misdeal_strategies.facts import (
    SIDE_POT_FACTS,
    Fact,
    betting_facts,
    cutting_facts,
    decision_facts,
    facts,
    last_street,
    layer_facts,
    made_hands,
    payout_facts,
    street_facts,
)
from misdeal_strategies.games import DEFAULT_GAMES, choices_needed

_ODD_TABLES = (
    "ante",
    "straddle",
    "seat_gaps",
    "listing_order",
    "extra_fields",
    "fields left out",
    "large numbers",
    "posts",
    "dead button",
    "button blind",
    "button not in the lowest seat",
)
PARTICULAR_CARDS = ("particular cards", "particular cards that tie", "a wheel", "two sets")
# The traits that few hands have. Shrinking gets rid of them first.
ODDITIES = frozenset(_ODD_TABLES) | {
    *(name for name in (*GAMES, BB_ANTE) if name != HOLDEM.name),
    "turn or river",
    "7 players",
    "2 short all-ins",
    *PARTICULAR_CARDS,
}

# For these the wrong step may lie anywhere in the hand, not only on its last street.
_ANYWHERE = ("refused", *FAILURES)
# The one absence that counts as a trait: many faults in raising need a street that has had no full raise.
NO_FULL_RAISE = "no full raise"
_WAYS_ALL_IN = {"full all-in", "all-in call"}
# These mostly tell how a hand went on until a bug could show, and not what sets the bug off.
_INCIDENTAL = {*_WAYS_ALL_IN, *SIDE_POT_FACTS, "after the flop", "dead money", "uncalled bet"}
OF_POTS = ("pots", "payout", "knockouts")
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
    """The traits that could matter to a symptom. The others would split one fault into many."""
    ruling, hand = case.ruling, case.ruling.hand
    what, how = symptom.what, symptom.how
    if what == "departure" or symptom.place or symptom.is_own_check:
        traits: Iterable[str] = ()
    elif hand is None or (what == "accepted" and REASONS[ruling.reason] == "format"):
        traits = (ruling.reason, "in the table" if hand is None else "in an entry") if ruling.reason else ()
    elif how in _OF_CLOSING:
        traits = _table_traits(case, hand, "all-in")
    elif what in OF_POTS:
        traits = _pot_traits(case, hand, what)
    else:
        traits = traits_of(case, anywhere=what in _ANYWHERE)
        if not symptom.is_of_raising:
            traits -= _WAYS_ALL_IN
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
    traits |= _table_traits(case, hand, "all-in", "short_blind")
    if ruling.op == "settle" and ruling.status == "ok":
        traits.update(payout_facts(hand, ruling.settlement))
        if not anywhere:
            return traits
    traits.update(street_facts(hand))
    last = last_street(hand)
    for street in range(last + 1):
        betting = betting_facts(hand, street)
        if anywhere or street == last:
            traits.update(betting)
        else:
            traits.update("earlier " + fact for fact in betting if fact in ("raise", "fold"))
    if hand.waiting and not anywhere:
        traits.update(decision_facts(hand))
    return traits


def whole_hand_facts(case: Case) -> frozenset[str]:
    return frozenset(traits_of(case, anywhere=True) - _INCIDENTAL - {case.ruling.reason})


def rare_facts(case: Case, traits: frozenset[str]) -> frozenset[str]:
    """What shrinking leaves only where a bug needs it: large numbers, a made hand, or `allin` for a call."""
    ruling = case.ruling
    if ruling.hand is None or "large numbers" in traits:
        return traits & {"large numbers"}
    if not traits.isdisjoint(PARTICULAR_CARDS):
        best = made_hands(ruling.hand, ruling.settlement)[0]
        return frozenset([CATEGORIES[best[0]]])
    trace = trace_of(case.request, ruling.rules)
    calls = (step for step in (trace.steps if trace else ()) if step.move and step.move.kind == "call")
    return frozenset("allin for a call" for step in calls if step.entry["action"].lower() == "allin")


def _table_traits(case: Case, hand: Hand, *also: Fact) -> set[str]:
    return {
        *facts(case.request, case.ruling, _ODD_TABLES + also),
        *(f"{count} players" for count in range(5, len(hand.table.seats) + 1)),
        *(name for name in choices_needed(case.request, case.ruling) if name not in DEFAULT_GAMES),
    }


def _is_short_of_a_reraise(hand: Hand) -> bool:
    """Whether a short all-in ends a street that had two full raises, which no count of raises shows."""
    short = [move.short for move in hand.moves if move.street == hand.street and move.kind == "raise"]
    return short.count(False) > 1 and short[-1]


def _pot_traits(case: Case, hand: Hand, what: What) -> set[str]:
    traits = _table_traits(case, hand)
    all_in = next((move.street for move in hand.moves if move.all_in), RIVER)
    if hand.moves and hand.last_move.street > all_in:
        traits.add("play after an all-in")
    if case.op == "decide":
        return traits | set(layer_facts(hand, Dealer(hand).pots_so_far()))
    settled = case.ruling.settlement
    if what == "pots":
        # Pots are cut before anyone's cards are looked at.
        return traits | set(cutting_facts(hand, settled))
    traits.update(payout_facts(hand, settled))
    # These are just ways to make a pot odd.
    oddness = {"ante", "dead money", "uncalled bet", *(each for each in traits if each.endswith("players"))}
    return traits - oddness if "odd chip" in traits else traits
