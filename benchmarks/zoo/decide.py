"""The `decide` question: who must act, and what they may do."""

import sys
from typing import Any

from zoo.config import Refusal
from zoo.moves import all_in_amount, maximum_raise_to
from zoo.play import collect_bets
from zoo.pots import cut_pots, describe_pots
from zoo.reopening import why_no_raise
from zoo.sizing import minimum_raise_to
from zoo.state import PREFLOP, STREETS, Hand, Player
from zoo.values import to_int32


def decide(hand: Hand) -> dict[str, Any]:
    faults, actor = hand.faults, hand.actor
    if actor is None:
        raise Refusal("nobody_to_act")
    _check_whose_cards_are_shown(hand, actor)

    pot = _pot(hand)
    to_call = hand.current_bet - actor.bet if "to_call_exceeds_stack" in faults else hand.to_call(actor)
    offers = [_passive_offer(word) for word in (("fold", "call") if to_call else ("check",))]
    minimum = maximum = None
    if why_no_raise(hand, actor) is None:
        maximum = maximum_raise_to(hand, actor)
        minimum = min(minimum_raise_to(hand, actor), maximum)
        offers += _raise_offers(hand, actor, minimum, maximum, pot)
    bets = {str(player.seat): player.bet for player in hand.players}
    if "pots_include_open_street" in faults:
        collect_bets(hand)
    return {
        "street": STREETS[hand.street],
        "actor": actor.seat,
        "to_call": to_call,
        "min_raise_to": minimum,
        "max_raise_to": maximum,
        "pot": to_int32(pot) if "pot_wraps_at_int32" in faults else pot,
        "stacks": {str(player.seat): player.stack for player in hand.players},
        "bets": bets,
        "pots": describe_pots(cut_pots(hand)),
        "offers": offers,
    }


def _check_whose_cards_are_shown(hand: Hand, actor: Player) -> None:
    shown = [player for player in hand.players if player.hole_cards]
    if "second_hole_cards_accepted" in hand.faults and actor in shown:
        return
    if "wrong_hero_accepted" in hand.faults and len(shown) == 1:
        return
    if shown != [actor]:
        raise Refusal("hole_cards_not_the_actors")


def _pot(hand: Hand) -> int:
    if "pot_omits_street_bets" in hand.faults:
        return sum(player.collected for player in hand.players)
    return sum(player.collected + player.bet for player in hand.players)


def _passive_offer(word: str) -> dict[str, Any]:
    return {"action": word, "amount": 0, "pot_size": 0.0}


def _raise_offers(hand: Hand, actor: Player, minimum: int, maximum: int, pot: int) -> list[dict[str, Any]]:
    """The minimum, a third, half and all of the pot, and all-in, as far as each is legal."""
    faults = hand.faults
    word = "bet" if hand.street > PREFLOP and hand.current_bet == 0 else "raise"
    pot_after_call = pot + hand.to_call(actor)
    lowest = hand.current_bet + 1 if "offer_below_minimum" in faults else minimum
    totals = {minimum, *(hand.current_bet + pot_after_call // part for part in (3, 2, 1))}
    moves = [(word, total, total) for total in sorted(totals) if lowest <= total < maximum]
    moves.append(("allin", all_in_amount(hand, actor), actor.all_in_total))

    # An empty pot, or a lift beyond the range of a float, takes odd blinds or oversize stacks.
    base = max(1, pot if "pot_fraction_before_call" in faults else pot_after_call)
    offers = []
    for action, amount, total in moves:
        lift = total - hand.current_bet
        if lift <= sys.float_info.max:
            fraction = round(lift / base, 2) if "pot_fraction_rounded" in faults else lift / base
            offers.append({"action": action, "amount": amount, "pot_size": fraction})
    return offers
