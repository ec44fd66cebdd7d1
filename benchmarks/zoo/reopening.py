"""Whether a player has the right to raise."""

from zoo.state import PREFLOP, TURN, Hand, Player, trailing_short_lifts

LIMIT_GAME_CAP = 4


def why_no_raise(hand: Hand, player: Player, *, by_allin_entry: bool = False) -> str | None:
    """The reason that `player` may not bet or raise, or None if they may."""
    faults = hand.faults
    if player.all_in_total <= hand.current_bet and "raise_offered_without_chips" not in faults:
        return "no_chips_to_raise"
    if "raises_capped_at_four" in faults and len(hand.raises) >= LIMIT_GAME_CAP:
        return "betting_capped"
    unchecked = by_allin_entry and "allin_entry_skips_reopening" in faults
    if not unchecked and not _betting_open_to(hand, player):
        return "betting_not_reopened"

    with_chips = [other for other in hand.opponents(player) if other.stack > 0]
    if not with_chips:
        return None if "raise_offered_without_opponent" in faults else "no_opponent_with_chips"
    if hand.config.rules["unanswerable_raise"] == "reject" and all(
        other.all_in_total <= hand.current_bet for other in with_chips
    ):
        return "unanswerable_raise"
    return None


def _betting_open_to(hand: Hand, player: Player) -> bool:
    if player.last_move is None and not _counted_as_having_acted(hand, player):
        return True
    faults = hand.faults
    since = hand.raises[player.raises_seen :]
    risen = sum(made.lift for made in since)
    any_full = any(made.full for made in since)

    if "short_allins_never_add_up" in faults:
        return any_full
    if "reopening_tracked_per_table" in faults:
        return any_full or sum(trailing_short_lifts(hand.raises)) >= hand.increment
    if "third_short_allin_closes" in faults and len(since) >= 3 and not any_full:
        return False
    if "short_allin_cancels_full_raise" in faults and (short := trailing_short_lifts(since)):
        return sum(short) >= hand.increment
    if "exact_full_allin_stays_closed" in faults and len(since) == 1 and since[0].all_in:
        return risen > hand.increment
    if "summed_allins_must_exceed_increment" in faults and not any_full:
        return risen > hand.increment
    return risen >= _rise_that_reopens(hand, player)


def _counted_as_having_acted(hand: Hand, player: Player) -> bool:
    faults = hand.faults
    if not hand.raises:
        return False
    if "short_allin_bars_unacted_players" in faults:
        return True
    if hand.street > PREFLOP:
        return False
    if player is hand.straddler:
        return "straddle_counts_as_acting" in faults
    return player is hand.big_blind_player and "big_blind_counts_as_acting" in faults


def _rise_that_reopens(hand: Hand, player: Player) -> int:
    faults = hand.faults
    if (
        "any_allin_reopens" in faults
        or ("any_allin_reopens_on_turn" in faults and hand.street == TURN)
        or ("checker_may_raise" in faults and player.last_move == "check")
        or ("limper_may_raise" in faults and player.last_move == "call" and player.raises_seen == 0)
        or ("full_then_short_allin_reopens" in faults and any(m.full and m.all_in for m in hand.raises))
    ):
        return 1
    if "half_raise_reopens" in faults:
        return (hand.increment + 1) // 2
    if "one_chip_short_reopens" in faults:
        return hand.increment - 1
    if "one_blind_reopens" in faults:
        return hand.largest_blind
    return hand.increment
