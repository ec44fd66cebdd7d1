"""Thirty mistakes for examples/python_parser.py. Each replaces a piece of its source that occurs once."""

_LIMITS = "return min(self.current_bet + self.increment, all_in), all_in"
_INCREMENT = "self.increment = max(self.increment, total - self.current_bet)"
_REOPENED = "self.current_bet - player.acted_at >= self.increment"
_IN_RANGE = 'require(least <= total <= most, "the amount is below the minimum or above the stack")'
_NEW_STREET = "self.current_bet, self.increment = 0, self.largest_blind"

PATCHES = {
    "no_minimum": (_LIMITS, "return self.current_bet + 1, all_in"),
    "bet_plus_big_blind": (_LIMITS, "return min(self.current_bet + self.largest_blind, all_in), all_in"),
    "doubles": (_LIMITS, "return min(max(2 * self.current_bet, self.largest_blind), all_in), all_in"),
    "short_all_in_refused": (_LIMITS, "return self.current_bet + self.increment, all_in"),
    "last_lift_is_increment": (_INCREMENT, "self.increment = total - self.current_bet"),
    "total_is_increment": (_INCREMENT, "self.increment = max(self.increment, total)"),
    "increment_kept": (_NEW_STREET, "self.current_bet = 0"),
    "half_bet_after_the_flop": (_NEW_STREET, f"{_NEW_STREET} // 2"),
    "amount_clamped": (_IN_RANGE, "total = min(max(total, least), most)"),
    "overbet": (_IN_RANGE, 'require(least <= total, "the amount is below the minimum")'),
    "always_reopened": (_REOPENED, "True"),
    "a_third_reopens": (_REOPENED, "3 * (self.current_bet - player.acted_at) >= self.increment"),
    "more_than_a_raise_reopens": (_REOPENED, "self.current_bet - player.acted_at > self.increment"),
    "never_opposed": ("return reopened and opposed and", "return reopened and"),
    "heads_up_blinds": ("zip(blinds, sizes, strict=True)", "zip(self.players, sizes, strict=False)"),
    "no_option": ("p.acted_at is None or p.bet <", "(p.acted_at is None and not p.bet) or p.bet <"),
    "button_opens": ("next_to_act(after=self.players[-1])", "next_to_act(after=self.players[-2])"),
    "straddle_not_in_order": ("next_to_act(after=blinds[-1])", "next_to_act(after=blinds[1])"),
    "last_player_asked": ("if len(able) == 1 and all(", "if False and all("),
    "free_check": ('require(owed == 0, "a check facing a bet")', "pass"),
    "ante_is_live": ("player.bet = 0  # Antes", "pass  # Antes"),
    "ante_not_in_pot": (
        "        sizes = [big_blind // 2,",
        "        self.pot = 0\n        sizes = [big_blind // 2,",
    ),
    "overdraws": ("chips = min(chips, player.stack)", "pass"),
    "raise_charged_in_full": (
        "self.pay(player, total - player.bet)",
        "player.bet = 0; self.pay(player, total)",
    ),
    "price_beyond_stack": ("min(self.current_bet - actor.bet, actor.stack)", "self.current_bet - actor.bet"),
    "all_in_unchecked": (
        "require(total == player.bet + player.stack, ",
        "total = player.bet + player.stack; (",
    ),
    "seat_eight_refused": ("0 <= seat <= 8", "0 <= seat < 8"),
    "no_river": ("require(self.street < 3,", "require(self.street < 2,"),
    "duplicate_cards": ("require(card not in self.cards,", "(card,"),
    "straddle_is_a_big_blind": ("big_blind, 2 * big_blind]", "big_blind, big_blind]"),
}
