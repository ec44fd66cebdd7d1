"""Forced bets: antes, blinds, the straddle and posts."""

from zoo.state import Hand, Player


def post_forced_bets(hand: Hand) -> None:
    if "blinds_posted_before_antes" in hand.faults:
        _post_blinds(hand)
        _post_antes(hand)
    else:
        _post_antes(hand)
        _post_blinds(hand)

    if hand.config.rules["short_blind"] == "posted" or "short_blind_lowers_call" in hand.faults:
        hand.current_bet = max(player.bet for player in hand.players)
    else:
        hand.current_bet = hand.largest_blind

    if "ante_counts_as_live" in hand.faults:
        for player in hand.players:
            player.bet += player.ante
            player.collected -= player.ante
        hand.current_bet += hand.ante


def _post_antes(hand: Hand) -> None:
    faults = hand.faults
    if "heads_up_ante_skipped" in faults and len(hand.players) == 2:
        return
    for player in hand.players:
        if "straddler_skips_ante" in faults and player is hand.straddler:
            continue
        player.ante = hand.ante if "short_ante_overdraws" in faults else min(hand.ante, player.stack)
        player.stack -= player.ante
        player.collected += player.ante


def _post_blinds(hand: Hand) -> None:
    if hand.small_blind_player:
        _post(hand, hand.small_blind_player, hand.small_blind)
    for player in (hand.big_blind_player, *hand.posters):
        _post(hand, player, hand.big_blind)
    if hand.straddler:
        _post(hand, hand.straddler, hand.largest_blind)


def _post(hand: Hand, player: Player, blind: int) -> None:
    if "short_blind_crashes" in hand.faults and player.stack < blind:
        raise ValueError(f"seat {player.seat} cannot pay its blind")
    player.pay(blind if "short_blind_overdraws" in hand.faults else min(blind, max(0, player.stack)))
