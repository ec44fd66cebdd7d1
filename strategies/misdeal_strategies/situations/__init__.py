"""The situations that the rules tell apart, and the contexts in which they arise."""

from misdeal_oracles import Ruling
from misdeal_oracles.names import BB_ANTE, STREETS
from misdeal_oracles.rules import OPEN_MATTERS
from misdeal_oracles.table import Table
from misdeal_oracles.variants import HOLDEM
from misdeal_strategies.facts import OF_A_TABLE
from misdeal_strategies.situations.decisions import decision_situations, forced_bet_situations
from misdeal_strategies.situations.endings import ending_situations
from misdeal_strategies.situations.names import SIZES, TABLE_CONTEXTS


def situations_of(ruling: Ruling) -> list[str]:
    """The named situations that a ruled request is in."""
    if ruling.status != "ok" or ruling.hand is None:
        return [f"{'open' if ruling.reason in OPEN_MATTERS else ruling.status}: {ruling.reason}"]
    forced = forced_bet_situations(ruling.hand.table)
    if ruling.op == "decide":
        return decision_situations(ruling.hand) + forced
    return [*ending_situations(ruling.hand, ruling.settlement), *forced]


def contexts_of(ruling: Ruling) -> list[str]:
    """The street, and what sets the table apart. A request whose table is unreadable has none."""
    hand = ruling.hand
    if hand is None:
        return []
    street = hand.street if ruling.op == "decide" or not hand.moves else hand.last_move.street
    return [STREETS[street], *table_contexts(hand.table)]


def table_contexts(table: Table) -> list[str]:
    names = [SIZES[len(table.seats)]]
    names += [name for name, fact in TABLE_CONTEXTS.items() if OF_A_TABLE[fact](table)]
    if table.variant is not HOLDEM:
        names.append(table.variant.name)
    if table.bb_ante:
        names.append(BB_ANTE)
    return names
