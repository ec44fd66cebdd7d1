"""What the other games change at a drawn table. Plain hold'em takes no choice from here."""

from dataclasses import replace

from misdeal_oracles.names import BB_ANTE, OMAHA
from misdeal_oracles.table import Table
from misdeal_strategies.choices import Choices
from misdeal_strategies.limits import clamped
from misdeal_strategies.scope import Scope

# In big blinds, as the solver serves them.
BOMB_ANTES = (5, 6, 8)
_PUSHING_STACK = 8


def with_the_games_antes(choices: Choices, table: Table, scope: Scope) -> Table:
    table, limits = _with_antes(choices, table, scope), scope.limits
    return replace(table, ante=limits.nearest_ante(table.ante, table.big_blind)) if limits.antes_bb else table


def _with_antes(choices: Choices, table: Table, scope: Scope) -> Table:
    big_blind, (least, most) = table.big_blind, scope.limits.antes(table.big_blind)
    if not table.variant.has_blinds:
        usual = (*(times * big_blind for times in BOMB_ANTES), big_blind, big_blind + 1, big_blind // 2)
        ante = choices.between(1, 3 * big_blind) if choices.chance(0.2) else choices.pick(usual)
        return replace(table, ante=clamped(ante, (max(1, least), most)))
    if BB_ANTE in scope.options and choices.chance(0.7):
        usual = (big_blind, big_blind, big_blind, max(1, big_blind // 2), 2 * big_blind, 1)
        bb_ante = choices.between(1, 2 * big_blind) if choices.chance(0.25) else choices.pick(usual)
        table = replace(table, bb_ante=bb_ante, ante=table.ante if choices.chance(0.4) else least)
    if table.has_button_blind:
        has_ante = (
            "ante" not in scope.without and least <= big_blind <= most and (least or choices.chance(0.85))
        )
        table = replace(table, ante=big_blind if has_ante else least)
    return table


def stacks_to_push(choices: Choices, table: Table, deep: dict[int, int]) -> dict[int, int]:
    """Stacks for all-in-or-fold, which is played short, and mostly with equal ones."""
    owed, most = table.forced_bets(), 2 * _PUSHING_STACK * table.big_blind
    if choices.chance(0.35):
        return dict.fromkeys(deep, _PUSHING_STACK * table.big_blind)
    return deep if choices.chance(0.2) else {seat: owed[seat] + choices.between(1, most) for seat in deep}


def short_of_the_games_bets(choices: Choices, table: Table) -> dict[int, int]:
    """Now and then, a stack at the edge of a forced bet that this game treats in its own way."""
    ante, blind, bb_ante = table.ante, table.big_blind, table.bb_ante
    if bb_ante and choices.chance(0.3):
        edge = choices.pick((blind + bb_ante, blind, bb_ante)) + choices.pick((-1, 0, 1))
        left = choices.between(1, blind + bb_ante) if choices.chance(0.4) else max(1, edge)
        return {table.bb_seat: ante + left}
    if not table.variant.has_blinds and choices.chance(0.2):
        edges = (max(1, ante - 1), ante, ante + 1, choices.between(1, ante))
        return {choices.pick(table.seats): choices.pick(edges) for _ in range(choices.pick((1, 1, 2)))}
    if table.variant.name in OMAHA and choices.chance(0.2):
        blinds = {seat: owed for seat, owed in table.blinds().items() if seat != table.straddle_seat}
        seat = choices.pick(list(blinds))
        return {seat: max(1, ante + choices.between(0, max(0, blinds[seat] - 1)))}
    return {}
