"""Every fault has a request on which it gives a wrong answer."""

import pytest

import zoo
from zoo.config import OPEN_MATTERS

TOPICS = {"min_raise", "reopening", "side_pots", "order", "amounts", "format", "crash"}
ACCEPT_OPEN_MATTERS = dict.fromkeys(OPEN_MATTERS, "accept")


def decide(*table, **fields):
    return "decide", table, fields


def settle(*table, **fields):
    return "settle", table, fields


# The notation is that of `build_request` in conftest.py.
WITNESSES = {
    "no_minimum": decide("D D*", "r150"),
    "minimum_twice_the_bet": decide("D* D", "r250 r400"),
    "increment_is_chips_added": decide("D* D", "r250 r400"),
    "increment_big_minus_small": decide("D D*", "r150"),
    "increment_never_grows": decide("D* D", "r300 r450"),
    "increment_carried_over": decide("D* D", "r400 c flop b150"),
    "short_allin_shrinks_increment": decide("120 D D*", "a120 r219"),
    "allin_extra_left_out": decide("120 D D*", "a120 r219"),
    "short_allin_refused": decide("199 D*", "a199"),
    "underraise_silently_corrected": decide("D D*", "r150"),
    "straddle_ignored_in_preflop_minimum": decide("D D* D D", "r399", straddle=True),
    "straddle_ignored_in_postflop_minimum": decide("D D D D*", "c c f x flop b150", straddle=True),
    "full_allin_leaves_increment": decide("260 D D*", "a260 r419"),
    "offer_below_minimum": decide("D* D"),
    "exact_minimum_refused": decide("D D*", "r200"),
    "one_chip_under_minimum_accepted": decide("D D*", "r199"),
    "summed_allins_become_increment": decide("175 201 D* 450", "c a175 a201 c r301"),
    "minimum_capped_by_opponent": decide("300 150*", "r199"),
    "short_opening_allin_completed": decide("D D* 101 D", "f c c x flop x a1 r100"),
    "increment_carried_into_river": decide("D* D", "c x flop x x turn b200 c river b100"),
    "river_minimum_doubled": decide("D* D", "c x flop x x turn x x river b101"),
    "increment_stuck_from_fourth_raise": decide("D D*", "r300 r500 r700 r950 r1150"),
    "ante_joins_straddle_increment": decide("D D* D D", "r400", ante=10, straddle=True),
    "check_raise_has_no_minimum": decide("D* D", "r200 c flop x b101 r201"),
    "option_raise_sized_as_bet": decide("D* D", "c r150"),
    "heads_up_open_counts_from_small_blind": decide("D D*", "r150"),
    "any_allin_reopens": decide("D D* 300", "r201 c a300 a10000"),
    "half_raise_reopens": decide("D D* 300", "r201 c a300 a10000"),
    "one_blind_reopens": decide("D D* 400", "r300 c a400 r600"),
    "short_allin_bars_unacted_players": decide("150 D D*", "a150 r350"),
    "limper_may_raise": decide("D 199 D*", "c a199 c r299"),
    "checker_may_raise": decide("D* D 101", "c c x flop x a1 c r101"),
    "allin_entry_skips_reopening": decide("D D* 300", "r201 c a300 a10000"),
    "raise_offered_without_chips": decide("60* D"),
    "raise_offered_without_opponent": decide("D* 100"),
    "short_allins_never_add_up": decide("175 201 D* 450", "c a175 a201 c r301"),
    "reopening_tracked_per_table": decide("D* D 225 D 300", "c c c c x flop b100 a125 c a200 c c r300"),
    "third_short_allin_closes": decide("320 350 D* D 260", "r200 a260 a320 a350 c r450"),
    "short_allin_cancels_full_raise": decide("D D* 450", "c r400 a450 r950"),
    "full_then_short_allin_reopens": decide("D D* 400 300", "a300 c c a400 r600"),
    "exact_full_allin_stays_closed": decide("D 200 D*", "c a200 c r350"),
    "summed_allins_must_exceed_increment": decide("D* D 250 300", "c c c x flop b100 a150 a200 c r300"),
    "one_chip_short_reopens": decide("D 199 D*", "c a199 c r299"),
    "any_allin_reopens_on_turn": decide("D* D 250", "c c x flop x x x turn b100 a150 c r250"),
    "big_blind_counts_as_acting": decide("199 D* D", "a199 c r10000"),
    "straddle_counts_as_acting": decide("D* 30 201 D", "c a201 a10000", straddle=True),
    "raises_capped_at_four": decide("D* D", "c r200 r300 r450 r600 r800"),
    "big_blind_option_lost": decide("D D*", "c"),
    "straddle_option_lost": decide("D D 60 D*", "c c", straddle=True),
    "straddle_ignored_in_order": decide("D* D D D", straddle=True),
    "allin_seat_asked": decide("D 5 D*", "c x flop"),
    "folded_seat_asked": decide("D D D*", "c f x flop"),
    "short_allin_left_unanswered": decide("D* 101", "c a101"),
    "run_out_stalls": decide("5 D*", "flop"),
    "check_facing_bet_accepted": decide("D D*", "x"),
    "early_board_accepted": decide("D D*", "flop"),
    "check_before_board_ignored": decide("D D*", "c x x flop"),
    "entry_after_end_ignored": settle("D D", "f x"),
    "heads_up_blinds_swapped": decide("D* D"),
    "heads_up_postflop_order_swapped": decide("D D*", "c x flop"),
    "check_facing_short_allin_accepted": decide("199 D D*", "c c x flop x x a99 x"),
    "last_player_asked_to_check": decide("5 D*"),
    "last_player_not_asked_to_call": decide("D* 300 400", "c a300 a400"),
    "option_lost_blind_versus_blind": decide("D D D*", "f c"),
    "three_handed_small_blind_opens": decide("D* D D"),
    "button_opens_when_two_remain": decide("D D D*", "c f x flop"),
    "aggressor_opens_river": decide("D D*", "r200 c flop x x turn x x river"),
    "flop_opens_after_straddler": decide("D 5 D* D", "r600 c c flop", straddle=True),
    "full_table_opens_at_seat_zero": decide("D D* D D D D D D D", "c f c c f f c c x flop"),
    "seat_eight_wraps_to_seat_zero": decide("D D D*", "c r10000", seats=(7, 8, 2)),
    "exact_call_not_all_in": decide("100 D* 300", "a100 c r200"),
    "short_blind_lowers_call": decide("D D* 30", "r150"),
    "short_blind_overdraws": decide("D* 5"),
    "ante_counts_as_live": decide("D D*", "r201", ante=25),
    "amount_read_as_raise_by": decide("D D*", "r100"),
    "amount_read_as_chips_added": decide("D D*", "r10000"),
    "amount_read_as_hand_total": decide("D* D", "c x flop b9901"),
    "allin_read_as_chips_behind": decide("D D*", "a9950"),
    "blind_charged_twice": decide("130 D*", "c"),
    "call_charged_twice": decide("D D*", "c r200 c flop x a9800"),
    "allin_call_refused": decide("5 D* D", "a5"),
    "allin_call_lowers_bet": decide("5 D D*", "a5 x"),
    "allin_amount_unchecked": decide("D D*", "a9950"),
    "short_call_overdraws": decide("20 D* 30", "c"),
    "overbet_accepted": decide("D D*", "r10001"),
    "overbet_cut_to_stack": decide("D D*", "r10001"),
    "maximum_omits_own_bet": decide("D D*", "r10000"),
    "negative_amount_accepted": decide("D D*", "r-200"),
    "folded_blind_refunded": settle("D D", "f"),
    "to_call_exceeds_stack": decide("60* D"),
    "pot_omits_street_bets": decide("D* D"),
    "pot_fraction_before_call": decide("D* D"),
    "pot_fraction_rounded": decide("D D* D", "c"),
    "whole_stack_raise_refused": decide("D D*", "r10000"),
    "one_chip_over_stack_accepted": decide("D D*", "r10001"),
    "exact_allin_call_refused": decide("100 D* D", "a100"),
    "raise_to_current_bet_read_as_call": decide("D D*", "r100"),
    "ante_can_be_bet_again": decide("D D*", "r9991", ante=10),
    "river_reraise_call_charged_twice": decide(
        "D D D*", "c c x flop x x x turn x x x river b100 r200 r300 c r400 c a9900"
    ),
    "blinds_posted_before_antes": decide("100* 60", ante=25),
    "heads_up_ante_skipped": decide("60* D", ante=25),
    "straddler_skips_ante": decide("D* D D D", "c c f a9975", ante=25, straddle=True),
    "stack_held_in_float32": decide("16777217 20000000*", "a16777217", big_blind=10_000),
    "stack_wraps_at_int32": decide("2147483648* 2000000000", big_blind=2_000_000),
    "short_ante_overdraws": decide("D* 5 D", ante=25),
    "pot_wraps_at_int32": decide("1500000000 1500000000 1500000000*", "a1500000000 c", big_blind=1_000_000),
    "uncalled_bet_kept": settle("D D", "f"),
    "refund_ignores_folded_chips": settle("30:5hKs D 175:4sJh", "a30 f Tc3sJs 7d 4h"),
    "no_side_pots": settle("D:3s7s 30:As9s 60:2h7h", "c AhThJs Kh Ts"),
    "folded_hand_eligible": settle("D D", "f"),
    "allin_player_dropped": settle("D:3s7s 30:As9s 60:2h7h", "c AhThJs Kh Ts"),
    "side_pot_refunded": settle("D:3s7s 30:As9s 60:2h7h", "c AhThJs Kh Ts"),
    "side_pot_to_main_winner": settle("D:6d9d D:AhAd 60:6cQc", "a10000 c AsKsQs Js Ts"),
    "dead_money_in_main_pot": settle("30:5hKs D 175:4sJh", "a30 f Tc3sJs 7d 4h"),
    "pots_include_open_street": decide("D* D"),
    "odd_chip_lost": settle("120:7hJc 5:Ac7c 500", "a120 f AsKsQs Js Ts"),
    "odd_chip_created": settle("120:7hJc 5:Ac7c 500", "a120 f AsKsQs Js Ts"),
    "odd_chip_to_lowest_seat": settle("120:7hJc 5:Ac7c 500", "a120 f AsKsQs Js Ts"),
    "tie_missed": settle("5:AcQh D:7h8h", "AsKsQs Js Ts"),
    "kickers_ignored": settle("D:QhTh 30:AcQs", "Qc7d8s 2c 4d"),
    "straight_beats_flush": settle("101:KhAs 5:6s2s 100:TsKs", "c 8h5h3h 4h 7s"),
    "knockout_by_main_pot_winner": settle("D:Kd3s 200:6dAh 60:KhAd", "r200 c 9cTh4s Ks Qh"),
    "one_uncalled_chip_kept": settle("101 D", "a101 f"),
    "odd_chip_starts_at_button": settle("120:7hJc 5:Ac7c 500", "a120 f AsKsQs Js Ts"),
    "odd_chips_to_one_winner": settle("D:KdQh D D:Qd8c D:6h5c", "c a10000 f c c AsKsQs Js Ts"),
    "pots_split_layer_by_layer": settle(
        "199 60:5s7h 30:6h5h 300:7d3s D:5d2s", "a275 c f 4s3c7c 4d 6d", ante=25
    ),
    "pots_merged_before_split": settle(
        "8:4c5c 8:AhKd 8:AdKh 3:4d5d 3:4h5h", "a3 c a8 c c flop turn river", big_blind=2
    ),
    "tie_split_flat": settle("D:6d9d D:AhAd 60:6cQc", "a10000 c AsKsQs Js Ts"),
    "ante_allin_wins_full_antes": settle("5:Qs5h D:Kh6h 60:6s4h", "2sAs7h 9s Ts", ante=10),
    "fourth_pot_merged": settle("250:Jh7s 30:5d6d 60:6cAs 5:7cAd 125:2cAc", "c a125 c 3s5s7h 5c 3c"),
    "third_tied_hand_missed": settle("D:6d9d D:AhAd 60:6cQc", "a10000 c AsKsQs Js Ts"),
    "shared_knockout_to_one_winner": settle("300:6s3d 100:5d6h D:3c4c", "a300 c c 2h2s3h Ah 7d"),
    "wheel_missed": settle("5:3sAd 300:Ah2s", "7c4s3h 2d 5c"),
    "wheel_ranked_ace_high": settle("175:6s7c 199:7h3h", "a175 c 2h3s5c Ad 4s"),
    "sixth_card_plays": settle("5:9s5d 300:9c4c", "TsQd3d 7s 7h"),
    "third_pair_cannot_kick": settle("D:9c3d 130:8c9h 400:Ts8h", "c a130 a400 c 8d6sQh Qd 9d"),
    "two_trips_no_full_house": settle("30:QsJs 175:QdJh 30:AcJd 250:8h8c", "a250 c c 3sTdTs Th 8s"),
    "flush_ranked_by_top_card": settle("60:5s4s 60:2s6h", "c 3s9sKh 6s 8s"),
    "straight_and_flush_combined": settle(
        "D:QhJs 150:8hTh 350:4hAh 125:3hJh", "c c a150 a350 c c 6h9hKh Ts 7h"
    ),
    "duplicate_card_accepted": decide("D D:2c3c", "c x flop"),
    "fraction_accepted": decide("D D*", [{"action": "raise", "amount": 200.5}]),
    "seat_gaps_mishandled": decide("D* D D", seats=(2, 4, 7)),
    "listing_order_trusted": decide("D* D D", listing=(0, 2, 1)),
    "unknown_field_refused": decide("D* D", table_name="Vega"),
    "zero_amount_refused": decide("D D*", [{"action": "call", "amount": 0}]),
    "entry_seat_refused": decide("D D*", [{"action": "call", "seat_no": 0}]),
    "optional_posts_required": decide("D* D", omit=["post_seats"]),
    "negative_ante_accepted": decide("D* D", ante=-10),
    "empty_stack_accepted": decide("D* D D 0"),
    "blind_seats_unchecked": decide("D* D D D", sb_seat=2, bb_seat=3),
    "unknown_word_skipped": decide("D* D", "wait"),
    "board_size_unchecked": decide("D D*", "c x 2c7d"),
    "second_hole_cards_accepted": decide("D* D:QsQd"),
    "wrong_hero_accepted": decide("D D*"),
    "duplicate_river_accepted": decide("D D*", "c x flop x x turn x x Js"),
    "three_handed_straddle_accepted": decide("D D* D", straddle_seat=0),
    "straddle_on_seat_zero_ignored": decide("D* D D D", seats=(6, 7, 8, 0), straddle=True),
    "exact_straddle_refused": decide("D* D D 200", straddle=True),
    "deepest_stack_refused": decide("200000* D"),
    "short_blind_crashes": decide("D* D 60"),
    "missing_amount_crashes": decide("D D*", [{"action": "raise"}]),
    "text_number_crashes": decide("D D*", [{"action": "raise", "amount": "pot"}]),
    "all_in_on_blinds_crashes": decide("5 D"),
    "fifth_pot_crashes": decide("400 D* 101 150 450 D", "a150 a450 r751 c c c flop"),
    "long_history_crashes": decide(
        "D D D D D D* D D D", "c c c c c c c c x flop" + " x" * 9 + " turn" + " x" * 9 + " river x x x x"
    ),
}


BOMB = {"game_mode_code": "bomb", "ante": 500}
AOF = {"game_mode_code": "aof"}
SHORT_DECK = {"game_type": "shortdeck"}
BUTTON_BLIND = {**SHORT_DECK, "sb_seat": -1, "bb_seat": 0, "ante": 100}
DEAD_BUTTON = {"seats": (0, 2, 3), "dealer_seat": 1}
# Each is asked in plo4, plo5 and plo6.
PLO_WITNESSES = {
    "plo_played_as_holdem": decide("D* D"),
    "plo_two_hole_cards_accepted": decide("D:AhKh D"),
    "plo_duplicates_sought_in_two_cards": decide("D:AhKhQhAh+2s3s D"),
    "plo_no_pot_limit": decide("D D*", "r1000"),
    "plo_pot_counted_before_call": decide("D D*", "r280"),
    "plo_raise_to_the_pot": decide("D D*", "r280"),
    "plo_call_ignores_own_bet": decide("D D*", "r350"),
    "plo_only_last_bet_counted": decide("D D*", "r280"),
    "plo_folded_chips_left_out": decide("D* D D", "c f r350"),
    "plo_allin_entry_skips_limit": decide("D D*", "a10000"),
    "plo_overbet_cut_to_pot": decide("D D*", "r1000"),
    "plo_maximum_ignores_stack": decide("250* D"),
    "plo_allin_offered_above_pot": decide("D* D"),
    "plo_exact_pot_refused": decide("D D*", "r300"),
    "plo_one_chip_over_pot_accepted": decide("D D*", "r301"),
    "plo_river_has_no_limit": decide("D* D", "c x flop x x turn x x river b500"),
    "plo_short_blind_counted_as_posted": decide("D D* 50", "r350"),
    "plo_short_blind_full_for_first_raise_only": decide("D* D 50", "r200 r700"),
    "plo_short_blind_full_after_flop": decide("D* D 50", "c c flop b300"),
    "plo_straddle_counted_as_big_blind": decide("D D* D D", "r750", straddle=True),
    "plo_antes_left_out": decide("D D*", "r320", ante=10),
    "plo_heads_up_small_blind_counted_as_big": decide("D D*", "r350"),
    "plo_only_last_side_pot_counted": decide("80 D D*", "c c x flop b280"),
    "plo_any_five_cards": settle("100:AhKh5h4h+5c4c 100:JdJc8s6s+QcKc", "c flop turn river"),
    "plo_one_hole_card_may_play": settle("100:AhKcQd2s+8c8d 100:JdJc2d2c+6s6d", "c 3h7h9h Jh 4c"),
    "plo_first_two_cards_play": settle("100:Ks4s9c9d+5s6s 100:AhAdKdQd+4c5c", "c flop turn river"),
    "plo_board_may_play": settle("100:2c2d3c3d+4c4d 100:9c9d8c8d+7c7d", "c AsKsQs Js Ts"),
}
GAME_WITNESSES = {
    "bomb_played_as_holdem": decide("D D* D", "flop", **BOMB),
    "bomb_preflop_round_played": decide("D D* D", "flop", **BOMB),
    "bomb_check_before_flop_ignored": decide("D D* D", "x flop", **BOMB),
    "bomb_flop_opens_after_big_blind": decide("D D* D", "flop", **BOMB),
    "bomb_heads_up_button_opens": decide("D D*", "flop", **BOMB),
    "bomb_exact_ante_not_all_in": decide("D 500 D*", "flop", **BOMB),
    "bomb_minimum_is_the_ante": decide("D* D", "flop b200", **BOMB),
    "bomb_flop_has_no_minimum": decide("D* D", "flop b50", **BOMB),
    "bomb_blinds_posted_too": decide("D* D", "flop a9500", **BOMB),
    "bomb_antes_left_out_of_pot": decide("D D*", "flop", **BOMB),
    "bomb_flop_allin_includes_ante": decide("D* D", "flop a9500", **BOMB),
    "bomb_short_ante_refused": decide("D 300 D*", "flop", **BOMB),
    "bomb_ante_cut_to_shortest_stack": decide("D* 300 D", "flop a9500", **BOMB),
    "bomb_short_ante_wins_full_antes": decide("D 300 D*", "flop", **BOMB),
    "bomb_all_in_on_antes_crashes": decide("D 300", "flop", **BOMB),
    "aof_played_as_holdem": decide("800 800*", "r300", **AOF),
    "aof_limp_accepted": decide("800 800* 800", "c", **AOF),
    "aof_small_raise_accepted": decide("800 800*", "r300", **AOF),
    "aof_push_that_calls_refused": decide("800 800 800*", "a800 a800", **AOF),
    "aof_push_leaves_out_blind": decide("800 800*", "a800", **AOF),
    "aof_limp_offered": decide("800* 800", **AOF),
    "aof_push_cut_to_effective_stack": decide("900 800*", "a900", **AOF),
    "aof_small_blind_may_complete": decide("800 800*", "c", **AOF),
    "aof_one_chip_behind_accepted": decide("800 800*", "r799", **AOF),
    "aof_push_includes_ante": decide("800 800*", "a790", ante=10, **AOF),
    "aof_minimum_as_in_holdem": decide("800* 800", **AOF),
    "aof_short_second_push_refused": decide("700 800 800*", "a700 a800", **AOF),
    "aof_check_read_as_fold": decide("800 800* 800", "x", **AOF),
    "aof_first_call_closes_betting": decide("800 800 800*", "a800 a800", **AOF),
    "aof_fifth_player_refused": decide("800 800 800 800* 800", **AOF),
    "plo5_fifth_card_never_plays": settle(
        "100:Ks4s5s9c9d 100:AhAdKdQd4c", "c flop turn river", game_type="plo5"
    ),
    "plo5_four_hole_cards_accepted": decide("D:AhKhQhTh D", game_type="plo5"),
    "plo5_eighth_player_refused": decide("D D D D* D D D D", game_type="plo5"),
    "plo6_sixth_card_never_plays": settle(
        "100:Ks4s5s6s9c9d 100:AhAdKdQd4c5c", "c flop turn river", game_type="plo6"
    ),
    "plo6_five_hole_cards_accepted": decide("D:AhKhQhTh8h D", game_type="plo6"),
    "plo6_seventh_player_refused": decide("D D D D* D D D", game_type="plo6"),
    "plo6_duplicate_sixth_card_accepted": decide("D:AhKhQhTh8hAh D", game_type="plo6"),
    "shortdeck_played_as_holdem": decide("D:2c3c D", **SHORT_DECK),
    "shortdeck_low_card_accepted": decide("D:2c3c D", **SHORT_DECK),
    "shortdeck_button_blind_refused": decide("D D* D", **BUTTON_BLIND),
    "shortdeck_five_accepted": decide("D:Ac5c D", **SHORT_DECK),
    "shortdeck_low_turn_or_river_accepted": decide("D D*", "c x 6c7d9h x x 2s", **SHORT_DECK),
    "shortdeck_button_blind_skips_ante": decide("D D*", "c a9900", **BUTTON_BLIND),
    "shortdeck_button_blind_adds_small_blind": decide("D 150* D", **BUTTON_BLIND),
    "shortdeck_button_blind_option_lost": decide("D* D D", "c c", **BUTTON_BLIND),
    "shortdeck_heads_up_button_blind_opens": decide("D D*", **BUTTON_BLIND),
    "shortdeck_full_house_beats_flush": settle("100:6h7h 100:AcAd", "c AhKhTh Kd 9s", **SHORT_DECK),
    "shortdeck_trips_beat_straight": settle("100:Tc6d 100:KcKs", "c 7h8s9c Kd Qh", **SHORT_DECK),
    "shortdeck_flush_beats_quads": settle("100:6h7h 100:KcKs", "c AhKhTh Kd 9s", **SHORT_DECK),
    "shortdeck_low_straight_missed": settle("100:Ac6d 100:KcKs", "c 7h8s9c Kd Qh", **SHORT_DECK),
    "shortdeck_low_straight_ranked_ace_high": settle("100:Ac6d 100:Tc6s", "c 7h8s9c Kd Qh", **SHORT_DECK),
    "shortdeck_low_straight_flush_missed": settle("100:Ah6h 100:KcKs", "c 7h8h9h Kd Kh", **SHORT_DECK),
    "bb_ante_played_as_holdem": decide("D* D", "c a9900", bb_ante=100),
    "bb_ante_counts_as_live": decide("D* D", "c a9900", bb_ante=100),
    "bb_ante_paid_by_everyone": decide("D D*", "a10000", bb_ante=100),
    "bb_ante_paid_by_button": decide("D D*", "a10000", bb_ante=100),
    "bb_ante_left_out_of_pot": decide("D* D", bb_ante=100),
    "bb_ante_refunded_on_fold": settle("D D", "r200 f", bb_ante=100),
    "bb_ante_paid_before_blind": decide("D* 150", bb_ante=100),
    "bb_ante_waived_when_short": decide("D 150*", "c", bb_ante=100),
    "bb_ante_skipped_heads_up": decide("D* D", "c a9900", bb_ante=100),
    "bb_ante_paid_by_straddler": decide("D* D D D", "c c c a10000", straddle=True, bb_ante=100),
    "bb_ante_replaces_own_ante": decide("D* D", "c a9890", ante=10, bb_ante=100),
    "bb_ante_overdraws": decide("D* 150", bb_ante=100),
    "bb_ante_returned_as_uncalled": settle("100:AsAd D:KsKd", "c flop turn river", bb_ante=100),
    "bb_ante_in_last_pot": decide("60 D* D", "c c x flop", bb_ante=100),
    "bb_ante_joins_pots_on_flop": decide("D* D", bb_ante=100),
    "dead_button_refused": decide("D* D D", **DEAD_BUTTON),
    "dead_button_needs_small_blind": decide("D D D*", sb_seat=-1, bb_seat=2, **DEAD_BUTTON),
    "dead_button_passes_to_next_player": decide("D D* D", "c c x flop", **DEAD_BUTTON),
    "dead_button_odd_chip_skips_first_seat": settle(
        "D 101:2c3c 101:2d3d", "f c AsKsQs Js Ts", ante=1, **DEAD_BUTTON
    ),
    "dead_button_past_last_player_crashes": decide("D D* D", "c", seats=(2, 0, 1), dealer_seat=5),
}
GAME_FAULTS = {name: fault for faults in zoo.GAME_FAULTS.values() for name, fault in faults.items()}
CASES = [pytest.param(name, witness, id=name) for name, witness in (WITNESSES | GAME_WITNESSES).items()] + [
    pytest.param(name, (op, table, {**fields, "game_type": game}), id=f"{name}-{game}")
    for name, (op, table, fields) in PLO_WITNESSES.items()
    for game in ("plo4", "plo5", "plo6")
]


def rules_for(name):
    needed = ("dead_button", "dead_small_blind") if name in zoo.GAME_FAULTS["dead_button"] else ()
    return dict.fromkeys(needed, "accept")


def ask(parse, op, request):
    try:
        return parse(op, request)
    except Exception:
        return {"status": "crash"}


def compared_fields(verdict):
    """What is left of a verdict once everything that may differ harmlessly is taken out."""
    fields = {name: value for name, value in verdict.items() if name not in ("reason", "offers", "pots")}
    fields["pots"] = {}
    for pot in verdict.get("pots", []):
        seats = frozenset(pot["seats"])
        fields["pots"][seats] = fields["pots"].get(seats, 0) + pot["amount"]
    return fields


def has_wrong_offer(verdict, correct):
    for offer in verdict.get("offers", []):
        if offer["action"] not in {other["action"] for other in correct["offers"]}:
            return True
        if offer["action"] in ("bet", "raise"):
            lift = offer["amount"] - max(correct["bets"].values())
            if offer["amount"] < correct["min_raise_to"]:
                return True
            if offer["pot_size"] != pytest.approx(lift / (correct["pot"] + correct["to_call"]), abs=1e-4):
                return True
    return False


def test_the_catalogue_is_large_and_varied():
    assert WITNESSES.keys() == zoo.FAULTS.keys()
    assert len(zoo.FAULTS) >= 100
    assert sum(fault.narrow for fault in zoo.FAULTS.values()) >= 35
    assert {fault.topic for fault in zoo.FAULTS.values()} == TOPICS


def test_every_game_has_faults_of_its_own():
    assert list(zoo.GAME_FAULTS) == [
        "bomb",
        "aof",
        "plo",
        "plo5",
        "plo6",
        "shortdeck",
        "bb_ante",
        "dead_button",
    ]
    assert PLO_WITNESSES.keys() == zoo.GAME_FAULTS["plo"].keys()
    assert (GAME_WITNESSES | PLO_WITNESSES).keys() == GAME_FAULTS.keys()
    assert not GAME_FAULTS.keys() & zoo.FAULTS.keys()
    assert {fault.topic for fault in GAME_FAULTS.values()} <= TOPICS


def test_the_faults_of_other_games_leave_holdem_alone(build):
    correct, faulty = zoo.parser(), zoo.parser(GAME_FAULTS)
    for op, table, fields in WITNESSES.values():
        request = build(*table, **fields)
        assert faulty(op, request) == correct(op, request)


@pytest.mark.parametrize(("name", "witness"), CASES)
def test_a_fault_shows_on_its_witness(name, witness, build):
    fault, rules = (zoo.FAULTS | GAME_FAULTS)[name], rules_for(name)
    op, table, fields = witness
    request = build(*table, **fields)
    correct, faulty = zoo.parser(rules=rules)(op, request), ask(zoo.parser([name], rules=rules), op, request)

    assert (faulty["status"] == "crash") == (fault.topic == "crash")
    if fault.shows_in_status:
        assert op == "decide"
        assert ask(zoo.parser([name], rules=rules, status_only=True), op, request) != {
            "status": correct["status"]
        }
    elif compared_fields(faulty) == compared_fields(correct):
        assert has_wrong_offer(faulty, correct)
        assert not has_wrong_offer(correct, correct)


def test_no_witness_relies_on_an_open_matter(build):
    for name, (op, table, fields) in (case.values for case in CASES):
        request, rules = build(*table, **fields), rules_for(name)
        assert zoo.parser(rules=rules)(op, request).get("reason") not in OPEN_MATTERS, name
        for faults in ([], [name]):
            strict = ask(zoo.parser(faults, rules=rules), op, request)
            lenient = ask(zoo.parser(faults, rules=ACCEPT_OPEN_MATTERS), op, request)
            assert compared_fields(strict) == compared_fields(lenient), name
