"""The point of dispute: for each way in which a verdict can be wrong, a headline and the arithmetic."""

from collections.abc import Callable, Mapping
from itertools import pairwise
from typing import NamedTuple

from misdeal.explaining import betting, chips, quotes
from misdeal.explaining.layout import as_json, counted, in_one_line
from misdeal.explaining.objections import fault_of
from misdeal.explaining.story import Story, name, names
from misdeal_oracles import Ruling
from misdeal_oracles.betting import Hand, Move
from misdeal_oracles.comparing import Difference
from misdeal_oracles.fields import JsonObject
from misdeal_oracles.names import STREETS, Topic
from misdeal_oracles.replies import normal
from misdeal_oracles.symptoms import What
from misdeal_oracles.trace import hands_before_moves

_POT_SIZE = "pot_size is (street total - current bet) / (pot + to_call)."


class Point(NamedTuple):
    headline: str
    """What the target does, without a subject: "accepts a raise to 299 when the minimum is 300"."""
    lines: list[str]
    rule: str = ""
    entry: int | None = None
    """The entry in dispute, if it is not the last."""


class _Mismatch(NamedTuple):
    """A wrong field in the verdict on a legal request."""

    ruling: Ruling
    hand: Hand
    difference: Difference
    who: str

    @property
    def actual(self) -> str:
        return as_json(self.difference.actual, 30)

    @property
    def said(self) -> str:
        return f"{self.who} said {self.actual}."

    @property
    def not_expected(self) -> str:
        return f"{self.actual}, not {as_json(self.difference.expected, 30)}"

    def wrong_seats(self, field: str) -> list[int]:
        expected, actual = normal(field, self.difference.expected), normal(field, self.difference.actual)
        return [seat for seat in self.hand.table.seats if expected.get(str(seat)) != actual.get(str(seat))]

    def first_wrong_seat(self, field: str, phrase: str) -> str:
        for seat in self.wrong_seats(field):
            actual, expected = self.difference.actual.get(str(seat), 0), self.difference.expected[str(seat)]
            return f"{phrase.format(name(self.hand, seat))} {as_json(actual, 30)}, not {expected}"
        return f"gives {field} for a seat that is empty"


def _street(it: _Mismatch) -> Point:
    dealt = f"The board is {' '.join(it.hand.board)}" if it.hand.board else "No board card has been dealt"
    line = f"{dealt}, so the street is {STREETS[it.hand.street]}. {it.said}"
    return Point(f"says the street is {it.not_expected}", [line])


def _actor(it: _Mismatch) -> Point:
    headline = f"gives the turn to seat {it.actual}, not seat {it.hand.actor}"
    return Point(headline, [f"{betting.turn(it.hand)} {it.who} said seat {it.actual}."], quotes.ORDER)


def _to_call(it: _Mismatch) -> Point:
    short_blind = max(it.hand.bets.values()) < it.hand.current_bet
    line = f"{betting.price(it.hand)} {it.said}"
    return Point(f"says a call costs {it.not_expected}", [line], quotes.BLINDS if short_blind else "")


def _min_raise_to(it: _Mismatch) -> Point:
    headline = f"says the minimum {it.hand.opening_word} is {it.not_expected}"
    rule = quotes.ALL_IN_OR_FOLD if it.hand.table.variant.all_in_only else quotes.MINIMUM
    return Point(headline, [f"{betting.minimum(it.hand)} {it.said}"], rule)


def _max_raise_to(it: _Mismatch) -> Point:
    headline = f"says the largest {it.hand.opening_word} is {it.not_expected}"
    rule = quotes.POT_LIMIT if it.hand.limit else quotes.AMOUNTS
    return Point(headline, [f"{betting.maximum(it.hand)} {it.said}"], rule)


def _may_raise(it: _Mismatch) -> Point:
    hand, actor = it.hand, name(it.hand, it.hand.actor)
    why = f"{betting.right_to_raise(hand)} {betting.legal_moves(hand)}"
    if it.difference.how == "denied":
        headline = f"denies {actor} a {hand.opening_word} that the rules allow"
        is_short = hand.all_in < hand.minimum and hand.actor not in hand.acted_at
        rule = quotes.MINIMUM if is_short else quotes.REOPENING
        return Point(headline, [f"{why} {it.who} allowed no {hand.opening_word}."], rule)
    lines = [f"{why} {it.who} allowed a raise to {it.actual}."]
    if not hand.open_to_actor:
        return Point(f"lets {actor} raise though the betting is not reopened", lines, quotes.REOPENING)
    lacking = "every opponent is all-in" if hand.can_exceed_bet else "a call takes every chip"
    return Point(f"lets {actor} raise though {lacking}", lines)


def _pot(it: _Mismatch) -> Point:
    return Point(f"says the pot is {it.not_expected}", [f"{chips.whole_pot(it.hand)} {it.said}"])


def _stacks(it: _Mismatch) -> Point:
    lines = chips.stack_sums(it.hand, it.ruling, it.wrong_seats("stacks"))
    return Point(it.first_wrong_seat("stacks", "says {} has a stack of"), lines, _chips_rule(it.hand))


def _bets(it: _Mismatch) -> Point:
    bets = chips.payers(it.hand, it.hand.bets) or "none"
    line = f"The bets on this street, with blinds and without antes: {bets}."
    return Point(it.first_wrong_seat("bets", "says {}'s bet on this street is"), [line], _chips_rule(it.hand))


def _chips_rule(hand: Hand) -> str:
    is_past_the_blinds = hand.street or any(move.kind == "raise" for move in hand.moves)
    return quotes.AMOUNTS if is_past_the_blinds else quotes.BLINDS


def _pots(it: _Mismatch) -> Point:
    expected, actual = (normal("pots", pots) for pots in (it.difference.expected, it.difference.actual))
    right, wrong = (" + ".join(str(pot["amount"]) for pot in pots) or "0" for pots in (expected, actual))
    pairs = zip(expected, actual, strict=False)
    left_out = [seat for ours, theirs in pairs for seat in ours["seats"] if seat not in theirs["seats"]]
    if it.difference.how == "folded":
        headline = "leaves a player who has folded in a pot"
    elif right != wrong:
        headline = f"makes the pots {wrong}, not {right}"
    elif left_out:
        all_in = ", who is all-in," * (not it.hand.stacks[left_out[0]])
        headline = f"leaves {name(it.hand, left_out[0])}{all_in} out of a pot"
    else:
        headline = "has a player too many in a pot"
    return Point(headline, chips.layers(it.hand, it.ruling), quotes.POTS)


def _payout(it: _Mismatch) -> Point:
    lines = chips.layers(it.hand, it.ruling) + chips.stack_sums(it.hand, it.ruling, it.wrong_seats("stacks"))
    if it.difference.topic == "showdown":
        return Point(f"{_mispaid(it)}, at a showdown", lines, quotes.ranking(it.hand.table.variant))
    split = any(len(shares) > 1 for shares in it.ruling.settlement.shares)
    rule = quotes.SPLITTING if split else quotes.POTS
    return Point(_mispaid(it) + ", after a split pot" * split, lines, rule)


def _mispaid(it: _Mismatch) -> str:
    """Where the chips went, if that can be said in a few words."""
    expected, actual = (normal("stacks", each) for each in (it.difference.expected, it.difference.actual))
    gaps = {
        seat: (actual.get(str(seat)) or 0) - expected.get(str(seat), 0) for seat in it.wrong_seats("stacks")
    }
    seats, leaves = sorted(gaps, key=gaps.__getitem__), it.first_wrong_seat("stacks", "leaves {} with")
    if not gaps or None in actual.values() or any(gap % 1 for gap in gaps.values()):
        return leaves
    if total := int(sum(gaps.values())):
        whole = ", the whole pot" * (abs(total) == it.hand.pot)
        return f"{'creates' if total > 0 else 'loses'} {counted(abs(total), 'chip')}{whole}: {leaves}"
    loser, gainer, moved = name(it.hand, seats[0]), name(it.hand, seats[-1]), int(gaps[seats[-1]])
    gainer += "" if seats[-1] in it.hand.live else ", who has folded,"
    return f"pays {gainer} {counted(moved, 'chip')} of {loser}'s" if len(gaps) == 2 else leaves


def _knockouts(it: _Mismatch) -> Point:
    seats = it.wrong_seats("knockouts")
    headline = (
        f"is wrong about who knocks out {names(it.hand, seats)}" if seats else "knocks out an empty seat"
    )
    return Point(
        headline, [*chips.layers(it.hand, it.ruling), chips.knockouts(it.hand, it.ruling)], quotes.KNOCKOUTS
    )


def _offered(offer: JsonObject) -> str:
    amount = f" {as_json(offer['amount'], 30)}" if offer["amount"] else ""
    return in_one_line(offer["action"], 20) + amount


_OFFER_FAULTS: Mapping[str, tuple[str, Callable[[Hand], str], str]] = {
    "below_minimum": ("below the minimum", betting.minimum, quotes.MINIMUM),
    "not_above_bet": ("no more than the current bet", betting.minimum, quotes.AMOUNTS),
    "not_reopened": ("though the betting is not reopened", betting.right_to_raise, quotes.REOPENING),
    "no_opponent": ("though every opponent is all-in", betting.right_to_raise, ""),
    "over_stack": ("more than the stack", betting.all_in_total, quotes.AMOUNTS),
    "wrong_allin_amount": ("which is not the stack", betting.all_in_total, quotes.AMOUNTS),
    "over_pot_limit": ("above the pot limit", betting.pot_limit, quotes.POT_LIMIT),
    "not_all_in": ("neither a fold nor all-in", betting.all_in_total, quotes.ALL_IN_OR_FOLD),
    "check_facing_bet": ("though there is a bet to call", betting.price, ""),
}


def _offer(it: _Mismatch) -> Point:
    offered = _offered(it.difference.actual)
    message = f"That is no legal move: {in_one_line(it.difference.expected)}."
    fault, why, rule = _OFFER_FAULTS.get(it.difference.how, ("which is no legal move", lambda _: message, ""))
    lines = [f"{it.who} offered {offered}. {why(it.hand)}", betting.legal_moves(it.hand)]
    return Point(f"offers {offered}, {fault}", lines, rule)


def _pot_size(it: _Mismatch) -> Point:
    hand, offer, fraction = it.hand, it.difference.actual, f"{it.difference.expected:.4f}"
    total = hand.all_in if offer["action"].lower() == "allin" else offer["amount"]
    given = as_json(round(offer["pot_size"], 4), 30)
    line = (
        f"For {_offered(offer)}, pot_size is ({total} - {hand.current_bet}) / ({hand.pot} + {hand.to_call}) "
        f"= {fraction}. {it.who} said {given}."
    )
    return Point(f"gives {_offered(offer)} a pot_size of {given}, not {fraction}", [line], _POT_SIZE)


def _past_seat(it: _Mismatch) -> Point:
    (place, right), (_, given) = it.difference.expected, it.difference.actual
    before = list(hands_before_moves(it.hand))[place]
    line = f"At move {place + 1} of the hand: {betting.turn(before)} {it.who} said seat {given}."
    return Point(f"puts move {place + 1} down to seat {given}, not seat {right}", [line], quotes.ORDER)


def _past_pot_size(it: _Mismatch) -> Point:
    (place, right), (_, given) = it.difference.expected, it.difference.actual
    before, total = list(hands_before_moves(it.hand))[place], it.hand.moves[place].total
    line = (
        f"For the {before.opening_word} of {total}, pot_size is ({total} - {before.current_bet}) / "
        f"({before.pot} + {before.to_call}) = {right:.4f}. {it.who} said {given:.4f}."
    )
    return Point(
        f"gives a past {before.opening_word} a pot_size of {given:.4f}, not {right:.4f}", [line], _POT_SIZE
    )


def _accepted(story: Story, who: str) -> Point:
    fault = fault_of(story)
    place = "The request" if story.ruling.entry is None else f"Entry {story.ruling.entry}"
    lines = [f"{place} is illegal, but {who[0].lower() + who[1:]} accepted it.", *fault.why]
    return Point(f"accepts {fault.what}", lines, fault.rule)


def _refused(story: Story, topic: Topic, who: str, entry: int | None) -> Point:
    """Why a refused hand is legal: at `entry` if that is known, or else where `topic` points."""
    opening = f"The request is legal, but {who[0].lower() + who[1:]} refused it."
    last = story.steps[-1]
    # The account above reads the same however a request is spelled, and the spelling may be the cause.
    as_written = [f"  request = {as_json(story.request, 600)}"] if topic == "format" else []
    if as_written and entry is None:
        return Point("refuses a legal hand", [opening, *as_written])
    steps = [(before.hand, step) for before, step in pairwise(story.steps) if entry in (None, step.entry)]
    suspects = [
        each for each in steps if each[1].seat is not None and _bears_on(topic, each[1].hand.last_move)
    ]
    if entry is not None and not suspects:
        ((hand, step),) = steps
        lines = [opening, f"Entry {entry} ({step.text}) is legal. {betting.turn(hand)}", *as_written]
        event = step.text if hand.waiting else f"the {STREETS[step.hand.street]} is dealt"
        return Point(
            f"refuses a legal hand once {event}", lines, "" if hand.waiting else quotes.CLOSING, entry
        )
    if not suspects:
        hand = last.hand
        where = f"in which {name(hand, hand.actor)} is to act" if hand.waiting else "that is ready to be paid"
        where += f" on the {STREETS[hand.street]}" if hand.waiting and hand.street else ""
        rule = quotes.CLOSING if not hand.waiting else quotes.GOING_ROUND if hand.acted_at else quotes.ORDER
        return Point(f"refuses a legal hand {where}", [f"{opening} {betting.turn(hand)}"], rule)

    hand, step = suspects[-1]
    move = step.hand.last_move
    if topic == "amounts" and move.kind == "raise" and hand.limit:
        why, rule = [betting.maximum(hand)], quotes.POT_LIMIT
    elif topic == "amounts":
        why, rule = [(betting.all_in_total if move.all_in else betting.legal_moves)(hand)], quotes.AMOUNTS
    elif topic == "reopening":
        why, rule = [betting.right_to_raise(hand), betting.minimum(hand)], quotes.REOPENING
    else:
        why, rule = [betting.minimum(hand)], quotes.MINIMUM
    edges = {
        ("min_raise", hand.minimum): ", exactly the minimum",
        ("amounts", hand.limit): ", exactly the pot",
    }
    exact = edges.get((topic, move.total), "")
    lines = [opening, " ".join([f"At entry {step.entry}, {step.text}.", *why]), *as_written]
    return Point(f"refuses a legal hand in which {step.text}{exact}", lines, rule, step.entry)


def _bears_on(topic: Topic, move: Move) -> bool:
    return topic not in ("order", "state") and (move.kind == "raise" or (topic == "amounts" and move.all_in))


_WORDINGS: Mapping[What, Callable[[_Mismatch], Point]] = {
    "street": _street,
    "actor": _actor,
    "to_call": _to_call,
    "min_raise_to": _min_raise_to,
    "max_raise_to": _max_raise_to,
    "may_raise": _may_raise,
    "pot": _pot,
    "stacks": _stacks,
    "bets": _bets,
    "pots": _pots,
    "payout": _payout,
    "knockouts": _knockouts,
    "offer": _offer,
    "pot_size": _pot_size,
    "past_seat": _past_seat,
    "past_pot_size": _past_pot_size,
}


def point_of(story: Story, difference: Difference, topic: Topic, who: str, entry: int | None) -> Point:
    """The point of a difference. `who` is "The parser" or "pokerkit"; `entry` is the refused one."""
    if difference.what == "accepted":
        return _accepted(story, who)
    if difference.what == "refused":
        return _refused(story, topic, who, entry)
    return point_on_a_field(story.ruling, difference, who)


def point_on_a_field(ruling: Ruling, difference: Difference, who: str = "The parser") -> Point:
    assert ruling.hand is not None
    return _WORDINGS[difference.what](_Mismatch(ruling, ruling.hand, difference, who))
