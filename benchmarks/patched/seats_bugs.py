"""Thirty single bugs for seats_parser.py, each a replacement of source text that occurs once."""

PATCHES = {
    # The minimum raise
    "min_raise_is_twice_the_bet": (
        "return self.current_bet + self.last_full_raise",
        "return max(2 * self.current_bet, self.last_full_raise)",
    ),
    "raise_size_measured_from_own_bet": (
        "lift = total - self.current_bet",
        "lift = total - self.bets[i]",
    ),
    "short_all_in_shrinks_increment": (
        "if lift >= self.last_full_raise:",
        "if lift > 0:",
    ),
    "full_all_in_leaves_increment": (
        "self.last_full_raise = lift",
        "self.last_full_raise = self.last_full_raise if all_in else lift",
    ),
    "increment_carries_to_next_street": (
        "        self.last_full_raise = self.largest_blind  # the increment starts again\n",
        "",
    ),
    "straddle_ignored_in_preflop_increment": (
        "self.last_full_raise = self.largest_blind\n",
        "self.last_full_raise = self.big_blind\n",
    ),
    "exact_minimum_refused": (
        "total >= self.min_raise_to()",
        "total > self.min_raise_to()",
    ),
    "short_all_in_allowed_only_by_the_allin_word": (
        "                self.wager(i, total)\n",
        '                need(word == "allin" or total >= self.min_raise_to(), "below the minimum")\n'
        "                self.wager(i, total)\n",
    ),
    # Reopening after short all-ins
    "any_all_in_raise_reopens": (
        "level = self.acted_at[i]",
        "level = self.acted_at[i] if self.acted_at[i] == self.current_bet else None",
    ),
    "exact_full_raise_does_not_reopen": (
        "self.current_bet - level >= self.last_full_raise",
        "self.current_bet - level > self.last_full_raise",
    ),
    "checker_may_raise_short_opening_all_in": (
        "if level is None:",
        "if not level:",
    ),
    "short_all_ins_do_not_add_up": (
        "        self.pay(i, total - self.bets[i])\n",
        "        else:\n"
        "            self.acted_at = [at if at is None else at + lift for at in self.acted_at]\n"
        "        self.pay(i, total - self.bets[i])\n",
    ),
    "caller_may_reraise_short_all_in": (
        "self.acted_at[i] = self.current_bet",
        'self.acted_at[i] = None if word == "call" else self.current_bet',
    ),
    "closed_betting_still_allows_a_shove": (
        'need(self.may_raise(i), "may not raise")',
        'need(self.may_raise(i) or total == self.all_in_total(i), "may not raise")',
    ),
    # Order of play and closing the betting
    "straddle_does_not_move_first_actor": (
        "self.queue_after(blinds[-1][0])",
        "self.queue_after(bb)",
    ),
    "heads_up_button_first_after_flop": (
        "self.to_act = self.queue_after(0)",
        "self.to_act = self.queue_after(1 if self.n == 2 else 0)",
    ),
    "limped_pot_skips_blind_option": (
        '        elif word == "call":\n            self.pay(i, owed)\n',
        '        elif word == "call":\n            self.pay(i, owed)\n'
        "            if all(self.bets[j] == self.current_bet for j in self.to_act):\n"
        "                self.to_act = []\n",
    ),
    "short_all_in_needs_no_answer_from_earlier_callers": (
        "self.to_act = [j for j in self.queue_after(i) if j != i]",
        "if lift >= self.last_full_raise or lift == total:\n"
        "            self.to_act = [j for j in self.queue_after(i) if j != i]",
    ),
    "last_player_with_chips_asked_to_check": (
        "if len(funded) == 1 and self.bets[funded[0]] >= max(self.bets[i] for i in live):",
        "if not funded:",
    ),
    "all_in_call_restarts_the_round": (
        "self.pay(i, self.stacks[i])",
        "self.pay(i, self.stacks[i])\n                self.to_act = self.queue_after(i)",
    ),
    # Amounts, blinds, antes and stacks
    "blinds_posted_before_antes": (
        "self.pay(i, self.ante)",
        "self.pay(i, min(self.ante, max(self.stacks[i] - dict(blinds).get(i, 0), 0)))",
    ),
    "short_blind_lowers_the_price": (
        "self.current_bet = self.largest_blind",
        "self.current_bet = max(self.bets)",
    ),
    "to_call_not_capped_by_stack": (
        "min(self.current_bet - self.bets[i], self.stacks[i])",
        "self.current_bet - self.bets[i]",
    ),
    "max_raise_omits_chips_already_bet": (
        "top = self.all_in_total(i) if",
        "top = self.stacks[i] if",
    ),
    "pot_assumes_everyone_paid_a_full_ante": (
        '"pot": sum(self.invested),',
        '"pot": self.ante * self.n + sum(max(chips - self.ante, 0) for chips in self.invested),',
    ),
    # Side pots and showdown
    "folded_chips_all_go_to_main_pot": (
        "amount = sum(min(chips, cap) - min(chips, floor) for chips in self.invested)",
        "amount = sum(min(self.invested[i], cap) - min(self.invested[i], floor) for i in live)\n"
        "            if not pots:\n"
        "                amount += sum(chips for i, chips in enumerate(self.invested) if self.folded[i])",
    ),
    "short_all_in_eligible_for_next_side_pot": (
        "if self.invested[i] >= cap]",
        "if self.invested[i] >= floor]",
    ),
    "odd_chip_goes_to_lowest_seat_number": (
        "winners.sort(key=lambda i: (i - 1) % self.n)",
        "winners.sort(key=lambda i: self.seats[i])",
    ),
    "odd_chips_vanish": (
        "share + (place < odd)",
        "share",
    ),
    "wheel_ranks_as_ace_high_straight": (
        "ranks = [3, 2, 1, 0, -1]",
        "ranks = [12, 11, 10, 9, 8]",
    ),
}
