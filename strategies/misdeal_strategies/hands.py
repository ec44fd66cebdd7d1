"""Starting a hand to play, with or without an open matter in it."""

from dataclasses import replace

from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand
from misdeal_oracles.reference import REFERENCE
from misdeal_oracles.table import Table
from misdeal_strategies.choices import Choices
from misdeal_strategies.loose_forms import LOOSE_FORMS, loose_form
from misdeal_strategies.plain_cards import plain_board
from misdeal_strategies.playing import Play, Spot, resize
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import draw_table, plainest_table, with_deep_stacks
from misdeal_strategies.styles import STYLES
from misdeal_strategies.writing import Case, Draft, legal_case
from misdeal_strategies.wrong_moves import conclude


def start_hand(choices: Choices, scope: Scope, *, matter: str = "", needs_decision: bool = False) -> Play:
    style, scope = choices.vary(STYLES), scope.of_some_game(choices)
    table = draw_table(choices, scope, fewest=style.fewest_players, shallow=style.shallow, matter=matter)
    return Play(choices, with_a_decision(table, scope) if needs_decision else table, scope, style)


def with_a_decision(table: Table, scope: Scope) -> Table:
    """This table, or one like it, at which somebody gets to act."""
    for each in (table, with_deep_stacks(table, scope.limits)):
        if first_spot(each, scope.rules).hand.waiting:
            return each
    return plainest_table(scope)


def first_spot(table: Table, rules: Rules) -> Spot:
    """The first decision, if there is any. In a bomb pot that is on the flop."""
    return Spot(Hand(table, rules), (), plain_board(table.variant)).run_out()


def ruled(draft: Draft, rules: Rules) -> Case:
    """A request with the ruling that a target is held to."""
    return Case(draft.op, draft.request, REFERENCE.judge(draft.op, draft.request, rules, for_target=True))


def matter_case(choices: Choices, matter: str, scope: Scope) -> Case:
    """A request that is right for a parser which accepts `matter`. It may, by chance, not raise it."""
    rules = scope.rules
    accepting = replace(scope, rules=rules.updated({matter: "accept"}))
    play = start_hand(choices, accepting, matter=matter, needs_decision=True).to_the_end()
    spot = choices.pick(play.decisions)
    if matter == "unanswerable_raise" and (raised := _unanswerable_raise(play.decisions[0])):
        return ruled(conclude(choices, raised), rules)
    if matter == "free_fold":
        spot = next((spot for spot in play.decisions if not spot.hand.to_call), spot)
        return ruled(conclude(choices, spot.folded()), rules)
    if "settle" not in scope.without and choices.chance(0.25):
        spot = play.spot
    if matter in LOOSE_FORMS:
        return ruled(loose_form(choices, spot, matter, rules), rules)
    op, request, _ = legal_case(choices, spot, scope.without)
    return ruled(Draft(op, request), rules)


def _unanswerable_raise(first: Spot) -> Spot | None:
    """The first player raises when no opponent could do more than call."""
    hand = first.hand.copy()
    for seat in hand.live:
        if seat != hand.actor and hand.reach(seat) > hand.current_bet > 0:
            resize(hand, seat, hand.current_bet)
    hand = Hand(hand.table, hand.rules)
    if not hand.waiting or hand.table.variant.all_in_only or hand.all_in < hand.minimum or not hand.may_raise:
        return None
    return first._replace(hand=hand).after({"action": "raise", "amount": hand.minimum}, hand.minimum)
