"""Checking one player's move and moving the chips."""

from typing import Any

from zoo.config import Refusal
from zoo.pot_limit import hold_to_pot_limit
from zoo.reopening import why_no_raise
from zoo.sizing import is_undersized, minimum_raise_to, record_raise
from zoo.state import FLOP, PREFLOP, RIVER, Hand, Player
from zoo.values import read_number

PASSIVE_WORDS = ("fold", "check", "call")
WORDS = (*PASSIVE_WORDS, "bet", "raise", "allin")


def make_move(hand: Hand, player: Player, word: str, entry: dict[str, Any]) -> None:
    if word == "fold":
        if not hand.to_call(player):
            hand.config.meet("free_fold")
        fold(hand, player)
    elif word == "check":
        _check(hand, player)
    elif word == "call":
        if not hand.to_call(player):
            hand.config.meet("loose_words")
        call(hand, player)
    elif word == "allin":
        _all_in(hand, player, read_amount(hand, entry))
    else:
        if (word == "bet") != (hand.street > PREFLOP and hand.current_bet == 0):
            hand.config.meet("loose_words")
        _bet_or_raise(hand, player, _street_total(hand, player, read_amount(hand, entry)))
    player.raises_seen = len(hand.raises)


def read_amount(hand: Hand, entry: dict[str, Any]) -> int:
    given = entry["amount"] if "missing_amount_crashes" in hand.faults else entry.get("amount")
    amount = read_number(given, hand.config)
    return abs(amount) if "negative_amount_accepted" in hand.faults else amount


def _street_total(hand: Hand, player: Player, amount: int) -> int:
    faults = hand.faults
    if "amount_read_as_raise_by" in faults:
        return hand.current_bet + amount
    if "amount_read_as_chips_added" in faults:
        return player.bet + amount
    if "amount_read_as_hand_total" in faults:
        return amount - (player.collected - player.ante)
    return amount


def fold(hand: Hand, player: Player) -> None:
    if "folded_blind_refunded" in hand.faults and player.last_move is None:
        player.pay(-player.bet)
    if "bb_ante_refunded_on_fold" in hand.faults and player is hand.big_blind_player:
        player.stack += hand.dead_money
        hand.dead_money = 0
    player.folded = True
    player.last_move = "fold"


def _check(hand: Hand, player: Player) -> None:
    faults = hand.faults
    waved_through = "check_facing_bet_accepted" in faults or (
        "check_facing_short_allin_accepted" in faults and hand.current_bet < hand.increment
    )
    if hand.to_call(player) and not waved_through:
        raise Refusal("check_facing_bet")
    player.last_move = "check"


def call(hand: Hand, player: Player) -> None:
    faults = hand.faults
    if (
        ("blind_charged_twice" in faults and player.last_move is None)
        or ("call_charged_twice" in faults and player.last_move is not None)
        or ("river_reraise_call_charged_twice" in faults and hand.street == RIVER and len(hand.raises) >= 3)
    ):
        _forget_bet(player)
    owed = hand.current_bet - player.bet
    chips = owed if "short_call_overdraws" in faults else hand.to_call(player)
    player.pay(chips)
    player.last_move = "call" if chips else "check"
    if "exact_call_not_all_in" in faults and player.stack == 0 and chips == owed:
        player.last_move = "exact_call"


def _forget_bet(player: Player) -> None:
    """Leave the chips in the pot, but stop counting them toward the current bet."""
    player.collected += player.bet
    player.bet = 0


def _all_in(hand: Hand, player: Player, amount: int) -> None:
    faults, total = hand.faults, player.all_in_total
    if amount != all_in_amount(hand, player) and "allin_amount_unchecked" not in faults:
        raise Refusal("allin_is_not_the_stack")
    if total > hand.current_bet:
        _raise_to(hand, player, total, by_allin_entry=True)
        return
    if "allin_call_refused" in faults or ("exact_allin_call_refused" in faults and total == hand.current_bet):
        raise Refusal("does_not_exceed_bet")
    call(hand, player)
    if "allin_call_lowers_bet" in faults:
        hand.current_bet = player.bet


def all_in_amount(hand: Hand, player: Player) -> int:
    """The amount that an `allin` entry or offer carries."""
    faults = hand.faults
    if (
        hand.config.rules["allin_amount"] == "chips_behind"
        or "allin_read_as_chips_behind" in faults
        or "aof_push_leaves_out_blind" in faults
    ):
        return player.stack
    if "aof_push_includes_ante" in faults or (
        "bomb_flop_allin_includes_ante" in faults and hand.street == FLOP
    ):
        return player.all_in_total + player.ante
    return player.all_in_total


def _bet_or_raise(hand: Hand, player: Player, total: int) -> None:
    faults = hand.faults
    if "overbet_cut_to_stack" in faults:
        total = min(total, player.all_in_total)
    if "raise_to_current_bet_read_as_call" in faults and total == hand.current_bet > 0:
        call(hand, player)
        return
    if total <= hand.current_bet:
        raise Refusal("does_not_exceed_bet")
    if total > _largest_total_allowed(hand, player) and "overbet_accepted" not in faults:
        raise Refusal("exceeds_stack")
    _raise_to(hand, player, total, by_allin_entry=False)


def _largest_total_allowed(hand: Hand, player: Player) -> int:
    faults = hand.faults
    if "whole_stack_raise_refused" in faults:
        return player.all_in_total - 1
    if "one_chip_over_stack_accepted" in faults:
        return player.all_in_total + 1
    if "ante_can_be_bet_again" in faults:
        return player.all_in_total + player.ante
    return maximum_raise_to(hand, player)


def maximum_raise_to(hand: Hand, player: Player) -> int:
    return player.stack if "maximum_omits_own_bet" in hand.faults else player.all_in_total


def _raise_to(hand: Hand, player: Player, total: int, *, by_allin_entry: bool) -> None:
    if reason := why_no_raise(hand, player, by_allin_entry=by_allin_entry):
        raise Refusal(reason)
    if hand.game.omaha:
        total = hold_to_pot_limit(hand, player, total, by_allin_entry=by_allin_entry)
    if is_undersized(hand, player, total):
        total = _correct_undersized(hand, player, total)
    if total <= hand.current_bet:
        call(hand, player)
    else:
        put_in_raise(hand, player, total)


def put_in_raise(hand: Hand, player: Player, total: int) -> None:
    added = total - player.bet
    player.pay(added)
    player.last_move = "raise"
    record_raise(hand, player, added)


def _correct_undersized(hand: Hand, player: Player, total: int) -> int:
    minimum = min(minimum_raise_to(hand, player), player.all_in_total)
    if "underraise_silently_corrected" in hand.faults or hand.config.rules["underraise"] == "lifted":
        return minimum
    if hand.config.rules["underraise"] == "reject":
        raise Refusal("below_minimum")
    opens_street = hand.street > PREFLOP and hand.current_bet == 0
    return minimum if opens_street or 2 * (total - hand.current_bet) >= hand.increment else hand.current_bet
