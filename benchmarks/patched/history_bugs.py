"""Thirty single mistakes for history_parser.py. Each replaces a piece of its source that occurs once."""

PATCHES = {
    # The minimum raise
    "minimum_is_always_one_blind_more": ("self.price() + self.step()", "self.price() + self.unit"),
    "minimum_leaves_out_the_allin_extra": (
        "return self.price() + self.step()",
        (
            "base, level, step = 0, 0, self.unit\n"
            "        for m in self.log:\n"
            '            if m.kind == "blind" or m.price - level >= step:\n'
            "                base, step = m.price, max(step, m.price - level)\n"
            "            level = m.price\n"
            "        return max(base + step, level + 1)"
        ),
    ),
    "step_measured_from_last_full_raise": (
        "            level = move.price\n",
        '                level = move.price\n            elif move.kind == "blind":\n'
        "                level = move.price\n",
    ),
    "postflop_step_forgets_the_straddle": (
        "step, level = self.unit, 0",
        "step, level = (self.bb if self.board else self.unit), 0",
    ),
    "first_step_is_big_blind_minus_small": (
        'move.kind == "raise" and move.price - level >= step',
        'move.kind == "blind" or move.price - level >= step',
    ),
    "short_allin_needs_the_allin_word": (
        "self.minimum() and to != reach",
        'self.minimum() and action != "allin"',
    ),
    "minimum_not_checked_on_opening_bets": (
        "if to < self.minimum()",
        "if to < (self.minimum() if price else 1)",
    ),
    "level_follows_the_last_wager": ("level = move.price", "level = move.to"),
    # Reopening
    "half_a_raise_reopens": ("mine[-1].price >= self.step()", "mine[-1].price >= self.step() / 2"),
    "one_blind_more_reopens": (".price >= self.step()", ".price >= self.unit"),
    "reopening_measured_from_first_turn": ("mine[-1]", "mine[0]"),
    "only_the_raiser_is_barred": ("if not mine:", 'if not mine or mine[-1].kind != "raise":'),
    "posting_a_blind_counts_for_reopening": (
        "mine = self.turns(seat)",
        "mine = [m for m in self.log if m.seat == seat] if self.price() > self.unit else self.turns(seat)",
    ),
    "only_the_latest_raise_can_reopen": (
        "self.price() - mine[-1].price",
        "self.price() - max(m.price for m in self.log if m.price < self.price())",
    ),
    "two_short_allins_always_reopen": (
        "return self.price() - mine",
        "since = {m.price for m in self.log if m.price > mine[-1].price}\n"
        "        return len(since) > 1 or self.price() - mine",
    ),
    # Order of play and closing the betting
    "postflop_starts_at_the_button": ("if self.log else self.dealer", "if self.log else self.dealer - 1"),
    "folds_forgotten_on_the_next_street": ("for log in self.streets for m in log", "for m in self.log"),
    "lone_player_must_match_a_short_blind": (
        "all(self.wager(s) <= self.wager(able[0]) for s in alive)",
        "self.wager(able[0]) >= self.price()",
    ),
    "lone_player_asked_during_a_run_out": ("if len(able) == 1 and", "if len(able) == 1 and self.log and"),
    "raise_allowed_when_all_rivals_are_allin": ("return answerable and ", "return "),
    # Amounts, blinds, antes and stacks
    "short_stack_pays_the_full_ante": ("min(self.ante, self.start[seat])", "self.ante"),
    "blind_fitted_to_stack_before_the_ante": ("min(size, self.behind(seat))", "min(size, self.start[seat])"),
    "allin_for_less_lowers_the_price": ('Move(seat, "call", to, price)', 'Move(seat, "call", to, to)'),
    "allin_for_exactly_the_call_is_a_raise": ("to <= price", "to < price"),
    "pot_leaves_out_folded_players": (
        "sum(hand.spent(s) for s in hand.start)",
        "sum(hand.spent(s) for s in hand.contenders())",
    ),
    # Side pots and the showdown
    "uncalled_bet_measured_against_live_players": (
        "sorted(hand.spent(s) for s in hand.start)[-2]",
        "sorted(hand.spent(s) for s in (alive if len(alive) > 1 else hand.start))[-2]",
    ),
    "no_side_pots": ("cap = min(", "cap = max("),
    "odd_chips_by_seat_number": ("in takers[:", "in sorted(takers)[:"),
    "third_pair_taken_as_the_kicker": ("grouped[2], max(grouped[4:])", "grouped[2], grouped[4]"),
    "flushes_compared_by_top_card_only": ("*suited[:5]", "suited[0]"),
}
