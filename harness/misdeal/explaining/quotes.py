"""The rules as an explanation quotes them. They are numbered as in docs/rules.md."""

from misdeal_oracles.names import OMAHA
from misdeal_oracles.variants import Variant

BLINDS = (
    "Rule 1: antes are paid first, then blinds, and a short stack pays what it has. "
    "The current bet is the largest blind in full."
)
ORDER = (
    "Rule 2: the seat after the largest blind acts first preflop, and the seat after the button later. "
    "Folded and all-in seats are skipped."
)
MINIMUM = (
    "Rules 3 and 4 (TDA 2024 rule 43): the minimum is the current bet plus the last full bet or raise "
    "of the street, or else plus the largest blind. Only an all-in may be less."
)
REOPENING = (
    "Rule 5 (TDA 2024 rule 47): a player who has acted may raise only if the bet has since risen by "
    "a full raise. Short all-ins add up."
)
CLOSING = (
    "Rule 6: betting closes when everyone with chips has acted and matched the bet, "
    "or when the only player with chips has nothing to match."
)
GOING_ROUND = (
    "Rules 2 and 6: the turn goes clockwise, past folded and all-in seats, until everyone with chips "
    "has acted and matched the bet."
)
POTS = (
    "Rule 7: uncalled chips go back, and pots are cut at the live players' totals. "
    "Folded chips fall into the layers they reach."
)
SPLITTING = (
    "Rule 8 (TDA 2024 rule 21; Robert's Rules): each pot is split by itself among its best hands. "
    "Odd chips go one each to its winners, from the button's left."
)
RANKING = "Rule 8: a pot goes to the best five cards among those who can win it, and equal hands share it."
KNOCKOUTS = "Rule 9: a player left with nothing is knocked out by the winners of their last pot."
AMOUNTS = (
    "An amount is the player's total on the street afterwards. Blinds count toward it, and antes do not."
)
CHIPS_BEHIND = "With allin_amount=chips_behind, its amount is the chips behind."
POT_LIMIT = (
    "Pot-limit (Robert's Rules, section 14; TDA 2024 rule 54): the largest total is the current bet plus "
    "the pot after calling it. Not even an all-in may be more."
)
ALL_IN_OR_FOLD = "In all-in-or-fold, those are the only two moves."
_RANKINGS = {
    **dict.fromkeys(OMAHA, "An Omaha hand is exactly two hole cards and three from the board."),
    "shortdeck": "In short deck a flush beats a full house, and A-6-7-8-9 is the lowest straight.",
}


def ranking(variant: Variant) -> str:
    return f"{RANKING} {_RANKINGS.get(variant.name, '')}".strip()
