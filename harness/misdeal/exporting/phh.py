"""A case as a PHH hand history. It is replayed in pokerkit before it is handed over."""

from typing import Any

import pokerkit
import tomlkit

from misdeal.errors import MisdealError
from misdeal.explaining.story import positions
from misdeal.exporting.phh_replay import NotReplayed, how_to_load, replayed
from misdeal.exporting.subject import Subject
from misdeal_oracles.betting import Hand
from misdeal_oracles.names import OMAHA
from misdeal_oracles.table import NO_SEAT, Table
from misdeal_oracles.trace import Step, Trace

_LARGEST_TOML_INTEGER = 2**63 - 1
_CODES = {"shortdeck": "NS", **dict.fromkeys(OMAHA, "PO")}


def render(subject: Subject) -> str:
    ruling, hand = subject.ruling, subject.ruling.hand
    if ruling.status != "ok" or hand is None:
        pin = f" (try --rule {ruling.reason}=accept)" if ruling.status == "open" else ""
        raise MisdealError(f"PHH holds only legal hands, and this is {ruling.status}: {ruling.message}{pin}")
    if sum(hand.table.stacks.values()) > _LARGEST_TOML_INTEGER:
        raise MisdealError("PHH cannot express this case: its amounts do not fit in 64 bits")

    table = hand.table
    if not any(table.forced_bets().values()):
        raise MisdealError("PHH cannot express this case: it needs an ante or a blind")
    if set(table.post_seats) - {table.sb_seat, table.bb_seat, table.straddle_seat}:
        raise MisdealError(
            "PHH cannot express a post: as a blind it would change who acts first, and the negative blind "
            "that pokerkit takes for one is forbidden by the format. Export it as a request instead"
        )

    # PHH has one smallest bet for all streets. Where house rules give two, either may carry this hand.
    smallest = table.smallest_bet(hand.rules)
    min_bets = (table.largest_blind, table.big_blind) if table.variant.has_blinds else (smallest,)
    troubles = []
    for min_bet in dict.fromkeys(min_bets):
        text = _document(subject, hand, min_bet)
        try:
            state = replayed(text, table.variant)
        except NotReplayed as trouble:
            troubles.append(str(trouble))
        else:
            notes = how_to_load(table.variant) + _caveat(subject, hand, state)
            return f"{subject.account_as_comment()}\n{notes}\n{text}"
    raise MisdealError(f"PHH cannot express this case: {troubles[0]}. Export it as a request instead")


def _document(subject: Subject, hand: Hand, min_bet: int) -> str:
    table = hand.table
    assert subject.story.trace
    # pokerkit takes antes first, so where the blind comes first it is given only what is left for the ante.
    antes = dict.fromkeys(table.seats, table.ante) | {table.bb_seat: table.ante + hand.bb_ante}
    fields = {
        "variant": _CODES.get(table.variant.name, "NT"),
        # Trimming would hand a big-blind ante back, as a bet that nobody has matched.
        "ante_trimming_status": not table.bb_ante,
        "antes": _listed(table, antes),
        "blinds_or_straddles": _listed(table, table.blinds()),
        "min_bet": min_bet,
        "starting_stacks": [table.stacks[seat] for seat in table.seats],
        "actions": tomlkit.item(_actions(subject.story.trace)).multiline(True),
        "players": list(positions(table).values()),
        # PHH numbers seats from 1.
        "seats": [seat + 1 for seat in table.seats],
    }
    if subject.ruling.op == "settle":
        fields["finishing_stacks"] = [subject.ruling.settlement.stacks[seat] for seat in table.seats]
    return tomlkit.dumps(fields | _own_fields(hand, min_bet))


def _listed(table: Table, forced: dict[int, int]) -> list[int]:
    """Amounts in PHH's order. Heads-up, forced bets are listed from the button."""
    amounts = [forced.get(seat, 0) for seat in table.seats]
    return amounts[::-1] if len(amounts) == 2 else amounts


def _own_fields(hand: Hand, min_bet: int) -> dict[str, Any]:
    """What PHH has no place for, and `misdeal import` needs to arrive at the same request."""
    table, game = hand.table, hand.table.variant
    fields: dict[str, Any] = {}
    if game.all_in_only or not game.has_blinds:
        fields["_game"] = game.name
    if table.dead_button != NO_SEAT:
        fields["_dealer_seat"] = table.dead_button + 1
    # A big blind and a straddle would pass for the two blinds.
    if table.has_dead_small_blind and (table.straddled or not game.has_blinds):
        fields["_dead_small_blind"] = True
    if table.small_blind != table.big_blind // 2:
        fields["_small_blind"] = table.small_blind
    if not game.has_blinds and min_bet != table.big_blind:
        fields["_big_blind"] = table.big_blind
    if table.bb_ante and (table.ante or hand.bb_ante < table.bb_ante):
        fields["_bb_ante"] = table.bb_ante
    return fields


def _actions(trace: Trace) -> list[str]:
    end = trace.end
    player = {seat: f"p{place}" for place, seat in enumerate(end.table.seats, start=1)}
    cards = {
        seat: "".join(end.table.hole_cards.get(seat, ("??",) * end.table.variant.hole_cards))
        for seat in player
    }
    actions = [f"d dh {player[seat]} {cards[seat]}" for seat in player]
    # pokerkit has a round of betting before every flop, so in a bomb pot it is checked through.
    with_chips = [seat for seat in player if trace.start.stacks[seat]]
    if not end.table.variant.has_blinds and len(with_chips) > 1:
        actions += [f"{player[seat]} cc" for seat in with_chips]
    # The cards are turned up once no more betting is possible, which can be before the board is out.
    shows = [f"{player[seat]} sm {cards[seat]}" for seat in end.live if end.finished and len(end.live) > 1]
    for step in trace.steps:
        if move := step.move:
            actions.append(f"{player[move.seat]} {_word(step)}")
            continue
        if not step.after.waiting:
            actions, shows = actions + shows, []
        actions.append(f"d db {''.join(step.cards)}")
    return actions + shows


def _word(step: Step) -> str:
    move, before = step.after.last_move, step.before
    # In all-in-or-fold a player who covers everyone is all-in too, and pokerkit lets them only call.
    if move.kind == "raise" and (before.raise_is_answerable or not before.table.variant.all_in_only):
        return f"cbr {move.total}"
    return "f" if move.kind == "fold" else "cc"


def _caveat(subject: Subject, hand: Hand, state: pokerkit.State) -> str:
    """A remark if the same moves end otherwise in pokerkit, which may be the very thing that is reported."""
    seats = hand.table.seats
    stacks = subject.ruling.field("stacks")
    actor = seats.index(hand.actor) if hand.waiting else None
    if state.stacks == [stacks[str(seat)] for seat in seats] and state.actor_index == actor:
        return ""
    turn = "nobody" if state.actor_index is None else f"p{state.actor_index + 1}"
    return f"#\n# pokerkit ends otherwise: with stacks of {state.stacks}, and {turn} to act.\n"
