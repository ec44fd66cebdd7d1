"""Which situations a run could reach, given its games and what it does without."""

from collections.abc import Collection, Iterable, Mapping

from misdeal_oracles.names import OMAHA
from misdeal_oracles.objections import REASONS
from misdeal_oracles.rules import DEFAULT_RULES, OPEN_MATTERS, Rules
from misdeal_oracles.variants import GAMES
from misdeal_strategies.games import DEFAULT_GAMES
from misdeal_strategies.situations.names import AT_THE_END, GAME_SITUATIONS, GROUPS, TWO_LEFT

_ON_THE_ANTE = ("short ante", "all-in for exactly the ante")
_ON_A_FORCED_BET = (
    *_ON_THE_ANTE,
    *("short small blind", "short big blind", "all-in for exactly the blind", "no decision at all"),
)
_NEVER_IN: Mapping[str, Collection[str]] = {
    "bomb": {
        *("short small blind", "short big blind", "all-in for exactly the blind", "blind against blind"),
        *("option to check or raise", "option after a short all-in", "closed to a limper"),
        *("illegal: wrong_straddle", "illegal: straddle_needs_four", "open: posts", "open: short_straddle"),
        "open: unanswerable_raise",
    },
    # Nobody acts twice, or after the flop.
    "aof": {
        *(name for name in GROUPS["reopening"] if name.startswith(("closed", "reopened", "still", "raise"))),
        *("raise of exactly the minimum", "raise above the minimum", "short opening all-in"),
        *("short all-in after a full raise", "larger increment on an earlier street"),
        *("option to check or raise", "open: free_fold", "open: unanswerable_raise", "folded seat skipped"),
        *("option after a short all-in", "three or more side pots", *TWO_LEFT),
        *(f"illegal: {reason}" for reason in ("check_facing_bet", "board_too_early", "below_minimum")),
        *(f"illegal: {reason}" for reason in ("not_reopened", "not_above_bet", "over_stack", "no_opponent")),
    },
    **dict.fromkeys(OMAHA, ("the board plays", "a board that plays is beaten")),
    "shortdeck": {
        "won with the wheel",
        *("flush against straight", "full house against flush", "four of a kind against full house"),
    },
}


def needing_less_than(stack_bb: float) -> tuple[str, ...]:
    """The situations that such stacks rule out, unless a large ante or a straddle makes up the difference."""
    return (*_ON_A_FORCED_BET, "closed to a limper", "last player with chips not asked") * (stack_bb > 2)


def groups_within(
    without: Collection[str], chosen: Collection[str] = DEFAULT_GAMES, rules: Rules = DEFAULT_RULES
) -> dict[str, list[str]]:
    """By group, the situations that are not plainly ruled out."""
    by_feature: Mapping[str, Iterable[str]] = {
        "settle": (*AT_THE_END, "illegal: hand_unfinished", "illegal: showdown_cards_missing"),
        "open": GROUPS["open"],
        "ante": _ON_THE_ANTE,
        "short_blind": _ON_A_FORCED_BET,
        "illegal": [f"illegal: {reason}" for reason in REASONS],
        "format": [f"illegal: {reason}" for reason, topic in REASONS.items() if topic == "format"],
    }
    ruled_out = {name for feature in without for name in by_feature.get(feature, ())}
    # What is accepted is played as any other legal hand.
    ruled_out |= {f"open: {matter}" for matter in OPEN_MATTERS if getattr(rules, matter) == "accept"}
    ruled_out |= set() if rules.underraise == "reject" else {"illegal: below_minimum"}
    ruled_out |= set.intersection(*(set(_NEVER_IN.get(game, ())) for game in chosen if game in GAMES))
    of_games = {
        "omaha" if name in OMAHA else name: own for name, own in GAME_SITUATIONS.items() if name in chosen
    }
    # Until that matter is accepted, such a raise is open, or refused as the matter.
    illegal = (*GROUPS["illegal"], *["illegal: no_opponent"] * (rules.unanswerable_raise == "accept"))
    groups = {
        group: [name for name in names if name not in ruled_out]
        for group, names in {**GROUPS, "illegal": illegal, **of_games}.items()
    }
    return {group: names for group, names in groups.items() if names}
