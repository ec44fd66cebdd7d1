"""Thirty single bugs for rounds_parser.py, each an (old, new) replacement in its source."""

PATCHES = {
    # The minimum raise.
    "min_raise_is_twice_the_bet": (
        "least = self.current_bet + self.min_raise",
        "least = max(2 * self.current_bet, self.min_raise)",
    ),
    "increment_is_the_raise_total": ("self.min_raise = lift", "self.min_raise = amount"),
    "raise_size_counts_the_call": ("lift = amount - self.current_bet", "lift = amount - player.bet"),
    "short_all_in_shrinks_increment": ("if lift >= self.min_raise:", "if lift > 0:"),
    "increment_carries_to_next_street": (
        "current_bet=0, min_raise=self.top_blind",
        "current_bet=0, min_raise=self.round.min_raise",
    ),
    "straddle_leaves_preflop_increment_at_big_blind": (
        "current_bet=self.top_blind, min_raise=self.top_blind",
        "current_bet=self.top_blind, min_raise=big_blind",
    ),
    "all_in_below_minimum_is_refused": (
        "return min(least, most), most",
        "return (least, most) if least <= most else None",
    ),
    "minimum_is_offered_but_not_enforced": ("limits[0] <= amount", "self.current_bet < amount"),
    # Reopening after short all-ins.
    "exact_full_raise_does_not_reopen": (
        "self.acted_at[player.seat] >= self.min_raise",
        "self.acted_at[player.seat] > self.min_raise",
    ),
    "any_all_in_reopens": (" or not self.is_open_to(player)", ""),
    "check_keeps_the_right_to_raise": (
        "if player.seat not in self.acted_at:",
        "if not self.acted_at.get(player.seat):",
    ),
    "short_all_ins_do_not_add_up": (
        "        self.current_bet = amount\n",
        "        else:\n"
        "            for seat, level in self.acted_at.items():\n"
        "                if self.current_bet - level < self.min_raise:\n"
        "                    self.acted_at[seat] = amount\n"
        "        self.current_bet = amount\n",
    ),
    "short_all_in_closes_raising_for_the_big_blind": (
        "            return True\n",
        "            short = 0 < self.current_bet - player.bet < self.min_raise\n"
        "            return player.bet < self.min_raise or not short\n",
    ),
    "allin_word_skips_the_reopening_check": (
        "                self.raise_to(player, amount)\n",
        "                self.acted_at.pop(player.seat, None)\n"
        + "                self.raise_to(player, amount)\n",
    ),
    # Order of play and closing the betting.
    "heads_up_button_acts_first_after_flop": ("first=0", "first=int(len(self.players) == 2)"),
    "straddler_acts_first": ("first = start + len(blinds)", "first = start + 2"),
    "big_blind_has_no_option": (
        "(player.seat not in self.acted_at or player.bet < self.current_bet)",
        "(player.bet < self.current_bet or not (self.current_bet or player.seat in self.acted_at))",
    ),
    "last_player_with_chips_is_asked_to_check": (
        "if len(active) == 1 and active[0].bet >= max(p.bet for p in contenders):",
        "if not active:",
    ),
    "fold_skips_the_next_player": (
        "player.status = Status.FOLDED",
        "player.status = Status.FOLDED\n            self.pointer += 1",
    ),
    "raise_allowed_when_all_opponents_are_all_in": (
        "any(p.status is Status.ACTIVE for p",
        "any(p.status is not Status.FOLDED for p",
    ),
    # Amounts, blinds, antes and stacks.
    "ante_counts_as_a_live_bet": (
        "            player.pay(ante)\n        self.pots.collect()\n",
        "            player.pay(ante)\n",
    ),
    "raise_charges_chips_already_in": ("player.pay(amount - player.bet)", "player.pay(amount)"),
    "to_call_is_not_capped_by_stack": (
        "min(self.round.current_bet - actor.bet, actor.stack)",
        "self.round.current_bet - actor.bet",
    ),
    "maximum_forgets_chips_already_in": ("most = player.bet + player.stack", "most = player.stack"),
    "exact_stack_call_is_not_all_in": (
        "player.pay(self.current_bet - player.bet)",
        "covered = player.stack >= self.current_bet - player.bet\n"
        "            player.pay(self.current_bet - player.bet)\n"
        "            player.status = Status.ACTIVE if covered else Status.ALL_IN",
    ),
    # Side pots and showdown.
    "no_side_pot_within_a_street": (
        "layer = min(p.bet for p in eligible)",
        "layer = max(p.bet for p in eligible)",
    ),
    "folded_chips_miss_the_pot": ("sum(min(p.bet, layer) for p in self.players)", "layer * len(eligible)"),
    "odd_chips_are_lost": ("share + (place < odd)", "share"),
    "wheel_is_not_a_straight": ("    if ranks == [12, 3, 2, 1, 0]:\n        ranks = [3, 2, 1, 0, -1]\n", ""),
    "kickers_are_ignored": (
        ".get(shape, 0), ranks",
        ".get(shape, 0), [r for r in ranks if counts[r] > 1] or ranks[:1]",
    ),
}
