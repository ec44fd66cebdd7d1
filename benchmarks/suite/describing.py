"""What the suite says of a case: why it is there, by which rule, and who bears its values out."""

from __future__ import annotations

import re
from collections import Counter
from functools import cache

import zoo
from misdeal.curation.mistakes import saved_for
from misdeal.model.question import digest
from misdeal.storage.cases import SavedCase
from misdeal_oracles.betting import Hand
from misdeal_oracles.comparing import differences
from misdeal_oracles.misreadings import MISREADINGS, rulebook
from misdeal_oracles.misreadings.rulebook import Rule
from misdeal_oracles.names import OMAHA, STREETS
from misdeal_oracles.objections import REASONS
from misdeal_oracles.reference import expectation
from misdeal_oracles.rules import OPEN_MATTERS
from misdeal_oracles.second_opinion import FIXED, second_opinion
from misdeal_oracles.table import DEEPEST_IN_BIG_BLINDS, LAST_SEAT
from misdeal_strategies import Case
from misdeal_strategies.features import features_of
from misdeal_strategies.scope import Scope
from misdeal_strategies.situations import situations_of
from misdeal_strategies.situations.decisions import decision_situations
from misdeal_strategies.situations.names import GAME_SITUATIONS, GROUPS
from suite.candidates import pool
from suite.faults import ZOO_FAULTS

_BY_REASON = {
    **dict.fromkeys(
        ("wrong_small_blind", "wrong_big_blind", "wrong_straddle", "straddle_needs_four"),
        rulebook.BLIND_SEATS,
    ),
    **dict.fromkeys(
        ("check_facing_bet", "board_too_early", "board_is_due", "after_the_end"), rulebook.CLOSING
    ),
    **dict.fromkeys(("nobody_to_act", "hand_unfinished"), rulebook.CLOSING),
    **dict.fromkeys(("over_stack", "wrong_allin_amount"), rulebook.STACK),
    **dict.fromkeys(("below_minimum", "not_above_bet"), rulebook.MINIMUM),
    "wrong_player_shown": rulebook.ORDER,
    "not_reopened": rulebook.REOPENING,
    "no_opponent": rulebook.RAISING,
    "over_pot_limit": rulebook.POT_LIMIT,
    "not_all_in": rulebook.ALL_IN_OR_FOLD,
}
_BY_GROUP = {
    "min_raise": rulebook.MINIMUM,
    "reopening": rulebook.ADDING_UP,
    "order": rulebook.ORDER,
    "amounts": rulebook.BLINDS,
    "side_pots": rulebook.POTS,
    "showdown": rulebook.RANKING,
    "bomb": rulebook.BOMB_POT,
    "aof": rulebook.ALL_IN_OR_FOLD,
    "shortdeck": rulebook.SHORT_DECK,
    "bb_ante": rulebook.BB_ANTE,
    **dict.fromkeys(OMAHA, rulebook.POT_LIMIT),
}
# A situation goes by the first of these words that it has, or else by its group.
_BY_WORD = {
    "odd chip": rulebook.ODD_CHIPS,
    "knockout": rulebook.KNOCKOUTS,
    "tie": rulebook.SPLITTING,
    "uncalled": rulebook.UNCALLED,
    "button blind": rulebook.BUTTON_BLIND,
    "option": rulebook.OPTION,
    "not asked": rulebook.CLOSING,
    "no decision": rulebook.CLOSING,
    "run out": rulebook.CLOSING,
    "opponent": rulebook.RAISING,
    "the call": rulebook.STACK,
    "call for less": rulebook.STACK,
    "on the street": rulebook.AMOUNTS,
    **dict.fromkeys(("one in hand", "would play", "any five cards"), rulebook.TWO_CARDS),
}
_OF_AN_ALL_IN = ("last player with chips not asked", "board run out with no betting")
_RULES = {
    name: next((rule for word, rule in _BY_WORD.items() if word in name), _BY_GROUP[group])
    for group, names in {**GROUPS, **GAME_SITUATIONS}.items()
    if group in _BY_GROUP
    for name in names
}


def described(case: Case, made_for: str) -> SavedCase:
    """`made_for` is the kind and name of a fault, if one with a name is why the case is there."""
    kind, _, name = made_for.partition(" ")
    op, request, ruling = case
    title, rule = _refusal(case) if ruling.status == "illegal" else _hand(case)
    if kind == "misreading":
        title, rule = saved_for(name, case).title, MISREADINGS[name].rule
    elif kind == "zoo":
        summary, topic = ZOO_FAULTS[name].summary, ZOO_FAULTS[name].topic
        rule = rule if rule.topic == topic else {**_BY_GROUP, "amounts": rulebook.AMOUNTS}.get(topic, rule)
        title = "catches a parser in which " + re.sub(r"^[A-Z](?!-)", lambda first: first[0].lower(), summary)
    witness = _witness(case)
    return SavedCase(
        title=title,
        topic=rule.topic,
        source=f"{rule.right} ({rule.source}). Machine-made, and borne out by {witness}.",
        op=op,
        request=request,
        expected=expectation(ruling),
        rules=ruling.rules,
        extra={
            "id": f"{rule.topic}-{digest(op, request, ruling.rules)}",
            **({"made_for": made_for} if kind else {}),
        },
    )


def _witness(case: Case) -> str:
    """The zoo's parser must agree in any event."""
    op, request, ruling = case
    opinion = second_opinion(op, request, ruling.rules).outcome
    if opinion == "disputes" or differences(ruling, zoo.parser(rules=ruling.rules.changes())(op, request)):
        raise AssertionError(f"the reference is disputed: find out who is wrong about {case!r}")
    if opinion == "agrees" and FIXED.keys().isdisjoint(ruling.rules.changes()):
        return "pokerkit"
    return f"the zoo's parser, as pokerkit {'departs from the rules' if opinion == 'departs' else 'abstains'}"


def _refusal(case: Case) -> tuple[str, Rule]:
    ruling = case.ruling
    if ruling.reason in OPEN_MATTERS:
        rule = Rule(
            REASONS[ruling.reason], f"The table refuses {OPEN_MATTERS[ruling.reason]}", "a pinned open matter"
        )
    else:
        rule = _BY_REASON.get(ruling.reason, rulebook.FORM)._replace(topic=REASONS[ruling.reason])
    if ruling.hand is None or rule.topic == "format":
        return f"refused: {ruling.message}", rule
    after = _rarest(decision_situations(ruling.hand))[:1] if ruling.hand.waiting else []
    return f"refused: {ruling.message} ({', '.join([*_setting(ruling.hand), *after])})", rule


def _hand(case: Case) -> tuple[str, Rule]:
    """A case is as small as it can be, so whatever is still unusual in it is why it is there."""
    ruling, hand = case.ruling, case.ruling.hand
    assert hand is not None
    # Most small showdowns are of an all-in and a call, which is not why they are there.
    situations = [name for name in situations_of(ruling) if name not in _OF_AN_ALL_IN]
    facts = _oddities(case, hand) | {name: _RULES[name] for name in _rarest(situations)[:2]}
    rule = next(iter(facts.values()), rulebook.ORDER)
    for name, value in ruling.rules.changes().items():
        rule = Rule(
            rule.topic, f"{name}={value}", "a pinned open matter" if name in OPEN_MATTERS else "a house rule"
        )
    if case.op == "settle":
        outcome = " and ".join(
            f"seat {seat} takes {chips}"
            for seat, chips in sorted(sum(map(Counter, ruling.settlement.shares), Counter()).items())
        )
        if len(hand.live) == 2:
            first, second = ("".join(hand.table.hole_cards[seat]) for seat in sorted(hand.live))
            outcome += f", for {first} against {second} on {''.join(hand.board)}"
    else:
        outcome = f"seat {hand.actor} may {f'call {hand.to_call}' if hand.to_call else 'check'}"
        least, most = hand.raise_range or (0, 0)
        sizes = f"{least} to {most}" if least < most else f"{most}, all-in"
        outcome += (
            ", and not raise" if not most else f", or make it {sizes}" if hand.raise_is_answerable else ""
        )
    return f"{'; '.join(list(facts)[:3])}: {outcome} ({', '.join(_setting(hand))})", rule


def _oddities(case: Case, hand: Hand) -> dict[str, Rule]:
    table, features = hand.table, features_of(*case[1:])
    stacks, raises = table.stacks.values(), sum(move.kind == "raise" for move in hand.moves)
    found = [
        ("extra_fields" in features, "fields that change nothing", rulebook.HARMLESS),
        ("post_seats" not in case.request["hand"], "no post_seats", rulebook.HARMLESS),
        ("listing_order" in features, "players listed out of order", rulebook.SEATING),
        (max(table.seats) >= LAST_SEAT, f"a player in seat {max(table.seats)}", rulebook.SEATING),
        ("seat_gaps" in features and max(table.seats) < LAST_SEAT, "an empty seat", rulebook.SEATING),
        (len(table.seats) > 5, f"a table of {len(table.seats)}", rulebook.ORDER),
        (
            max(stacks) >= DEEPEST_IN_BIG_BLINDS * table.big_blind,
            f"a stack of {max(stacks) // table.big_blind:,} big blinds",
            rulebook.WHOLE_CHIPS,
        ),
        ("big_stacks" in features, f"a stack of {max(stacks):,}", rulebook.WHOLE_CHIPS),
        (sum(stacks) < table.big_blind, "a big blind above all the chips at the table", rulebook.BLINDS),
        (min(stacks) == 1, "a stack of one chip", rulebook.BLINDS),
        (raises > 7, f"{raises} raises", rulebook.NO_CAP),
    ]
    return {words: rule for is_so, words, rule in found if is_so}


def _setting(hand: Hand) -> list[str]:
    table = hand.table
    words = [STREETS[hand.street], "heads-up" if len(table.seats) == 2 else f"{len(table.seats)} players"]
    words += [f"blinds {table.small_blind}/{table.big_blind}"] * table.variant.has_blinds
    return words + ["ante"] * table.has_antes + ["straddle"] * table.straddled


def _rarest(situations: list[str]) -> list[str]:
    return sorted(situations, key=lambda name: _frequencies()[name])


@cache
def _frequencies() -> Counter[str]:
    return Counter(name for case in pool(Scope()) for name in situations_of(case.ruling))
