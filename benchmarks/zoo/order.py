"""Whose turn it is, and when the betting closes."""

from zoo.games import BOMB_POT
from zoo.state import FLOP, PREFLOP, RIVER, Hand, Player
from zoo.table import LAST_SEAT


def first_actor(hand: Hand) -> Player | None:
    if hand.game is BOMB_POT and hand.street == PREFLOP and "bomb_preflop_round_played" not in hand.faults:
        return None
    if _nobody_to_bet_against(hand):
        return None
    start = _first_position(hand) % len(hand.players)
    if "folded_seat_asked" in hand.faults and hand.players[start].folded:
        return hand.players[start]
    return _search(hand, start)


def next_actor(hand: Hand, previous: Player) -> Player | None:
    if _nobody_to_bet_against(hand):
        return None
    if "aof_first_call_closes_betting" in hand.faults and previous.last_move == "call" and hand.raises:
        return None
    start = hand.players.index(previous) + 1
    if "seat_eight_wraps_to_seat_zero" in hand.faults and previous.seat == LAST_SEAT:
        # If seat 0 is empty, the step past it also passes the player on the lowest seat.
        start += all(player.seat != 0 for player in hand.players)
    return _search(hand, start)


def _first_position(hand: Hand) -> int:
    faults, players = hand.faults, hand.players
    if hand.street == PREFLOP:
        if hand.straddler and "straddle_ignored_in_order" not in faults:
            return players.index(hand.straddler) + 1
        if "three_handed_small_blind_opens" in faults and len(players) == 3:
            return 0
        if "shortdeck_heads_up_button_blind_opens" in faults and hand.button_blind and len(players) == 2:
            return players.index(hand.button)
        return players.index(hand.big_blind_player) + 1

    if "heads_up_postflop_order_swapped" in faults and len(players) == 2:
        return players.index(hand.button)
    if "button_opens_when_two_remain" in faults and len(hand.live()) == 2 < len(players):
        return players.index(hand.button)
    if "aggressor_opens_river" in faults and hand.street == RIVER and hand.last_aggressor:
        return players.index(hand.last_aggressor)
    if "flop_opens_after_straddler" in faults and hand.street == FLOP and hand.straddler:
        return players.index(hand.straddler) + 1
    if "full_table_opens_at_seat_zero" in faults and len(players) == LAST_SEAT + 1:
        return min(range(len(players)), key=lambda position: players[position].seat)
    if "bomb_flop_opens_after_big_blind" in faults and hand.street == FLOP:
        return players.index(hand.big_blind_player) + 1
    if "bomb_heads_up_button_opens" in faults and len(players) == 2:
        return players.index(hand.button)
    if "dead_button_passes_to_next_player" in faults and hand.dead_button:
        return 1
    return 0


def _nobody_to_bet_against(hand: Hand) -> bool:
    faults, live = hand.faults, hand.live()
    if len(live) == 1:
        return True
    with_chips = [player for player in live if player.stack > 0]
    if len(with_chips) != 1:
        return not with_chips
    if "run_out_stalls" in faults and hand.street > PREFLOP:
        return False
    if "last_player_asked_to_check" in faults and hand.street == PREFLOP:
        return False
    if "last_player_not_asked_to_call" in faults and len(live) > 2:
        return True
    return all(player.bet <= with_chips[0].bet for player in live)


def _search(hand: Hand, start: int) -> Player | None:
    for player in hand.players[start:] + hand.players[:start]:
        if not player.folded and _must_act(hand, player):
            return player
    return None


def _must_act(hand: Hand, player: Player) -> bool:
    faults = hand.faults
    if player.stack <= 0:
        if "exact_call_not_all_in" in faults and player.last_move == "exact_call":
            return player.raises_seen < len(hand.raises)
        if "bomb_exact_ante_not_all_in" in faults and player.collected == hand.ante:
            return hand.street == FLOP and player.bet == 0 and player.last_move is None
        return "allin_seat_asked" in faults and hand.street > PREFLOP and player.last_move is None
    if player.last_move is None:
        return not _option_lost(hand, player)
    unanswered = hand.raises[player.raises_seen :]
    if "short_allin_left_unanswered" in faults:
        return any(made.full for made in unanswered)
    return bool(unanswered)


def _option_lost(hand: Hand, player: Player) -> bool:
    if hand.street > PREFLOP or player.bet < hand.current_bet:
        return False
    faults = hand.faults
    if player is hand.straddler:
        return "straddle_option_lost" in faults
    if "shortdeck_button_blind_option_lost" in faults and hand.button_blind:
        return True
    if "option_lost_blind_versus_blind" in faults and len(hand.players) > 2:
        return hand.opponents(player) == [hand.small_blind_player]
    return "big_blind_option_lost" in faults
