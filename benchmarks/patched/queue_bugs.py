"""Thirty single mistakes for queue_parser.py. Each replaces a piece of its source that occurs once."""

PATCHES = {
    # The minimum raise
    "minimum_is_twice_the_bet": (
        "least = self.current + self.increment",
        "least = max(2 * self.current, self.increment)",
    ),
    "short_allin_refused": ("need(amount >= limits[0],", "need(amount >= self.current + self.increment,"),
    "short_allin_shrinks_the_increment": ("if full:", "if size > 0:"),
    "increment_carried_to_next_street": (
        "self.current, self.increment = 0, self.top_blind",
        "self.current = 0",
    ),
    "straddle_left_out_of_preflop_increment": (
        "self.increment = self.top_blind",
        "self.increment = self.big_blind",
    ),
    "exact_minimum_refused": ("amount >= limits[0]", "amount > limits[0] or amount == limits[1]"),
    "raise_size_includes_the_call": ("size = amount - self.current", "size = amount - p.bet"),
    "minimum_capped_at_deepest_rival": (
        "min(least, most), most",
        "min(least, most, max(self.current + 1, *(q.bet + q.stack for q in rivals))), most",
    ),
    # Reopening
    "any_allin_reopens": ("if full or amount", "if full or p.stack == 0 or amount"),
    "short_allins_never_add_up": (" or amount - q.acted_at >= self.increment", ""),
    "summed_allins_must_exceed_a_raise": ("q.acted_at >= self.increment", "q.acted_at > self.increment"),
    "short_allin_bars_players_yet_to_act": (
        "q.can_raise = True\n",
        "q.can_raise = True\n            else:\n                q.can_raise = False\n",
    ),
    "check_keeps_the_right_to_raise": ("p.can_raise = False", 'p.can_raise = word == "check"'),
    "raise_flag_not_reset_between_streets": (
        "p.bet, p.acted_at, p.can_raise = 0, 0, True",
        "p.bet, p.acted_at = 0, 0",
    ),
    "allin_word_skips_the_raise_flag": (
        '"not the whole stack")',
        '"not the whole stack")\n                p.can_raise = True',
    ),
    # Order of play and closing the betting
    "big_blind_loses_the_option": (
        "self.line_up(self.after(last.seat))",
        "self.line_up(self.after(last.seat)[:-1])",
    ),
    "straddle_ignored_in_the_order": ("self.after(last.seat)", "self.after(big.seat)"),
    "heads_up_button_first_after_the_flop": (
        "self.line_up(self.after(self.button))",
        "self.line_up(self.after(self.button)[:: -1 if len(self.players) == 2 else 1])",
    ),
    "last_funded_player_never_asked": (" and funded[0].bet >= max(p.bet for p in live)", ""),
    "short_allin_does_not_refill_the_queue": (
        "self.queue = deque(self.after(p.seat)[:-1])",
        "self.queue = deque(self.after(p.seat)[:-1]) if full else self.queue",
    ),
    # Amounts, blinds, antes and stacks
    "ante_counts_as_a_live_bet": ("p.bet = 0  # antes are dead money", "pass"),
    "short_blind_lowers_the_call": (
        "self.current = self.top_blind",
        "self.current = max(p.bet for p in self.players)",
    ),
    "to_call_not_capped_at_the_stack": ("min(self.current - p.bet, p.stack)", "self.current - p.bet"),
    "maximum_forgets_chips_already_bet": ("most = p.bet + p.stack", "most = p.stack"),
    "allin_amount_may_exceed_the_stack": ("amount == p.bet + p.stack", "amount >= p.bet + p.stack"),
    # Side pots and the showdown
    "folded_chips_left_out_of_pots": ("floor) for p in self.players)", "floor) for p in live)"),
    "pots_cut_at_folded_totals_too": ("{p.total for p in live}", "{p.total for p in self.players}"),
    "odd_chips_all_to_first_winner": ("(1 if i < odd else 0)", "(odd if i == 0 else 0)"),
    "short_allin_eligible_for_next_pot": ("p.total >= level", "p.total >= floor"),
    "wheel_is_not_a_straight": ("ranks = [5, 4, 3, 2, 1]", "pass"),
}
