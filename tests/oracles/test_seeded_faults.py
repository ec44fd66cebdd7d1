"""No departure may hide a bug in the reference: with a step of it replaced, the oracles must differ."""

from functools import cache
from itertools import combinations, islice

import pytest

from misdeal_oracles.betting import Hand
from misdeal_oracles.cards import TWO_PAIR, WHEELS, strength
from misdeal_oracles.pots import Dealer
from misdeal_oracles.reference import Reference
from misdeal_oracles.second_opinion import second_opinion
from misdeal_strategies.stream import Mix, Stream


def with_steps(**steps):
    return type("Faulty", (Reference,), {"hand": type("FaultyHand", (Hand,), steps)})()


def dealing(**steps):
    return type("Faulty", (Reference,), {"dealer": type("FaultyDealer", (Dealer,), steps)})()


def reopening(rule):
    """`rule` is given the hand, how far the bet has risen since the actor acted, and the street's raises."""

    def open_to_actor(hand):
        raises = [move for move in hand.moves if move.kind == "raise" and move.street == hand.street]
        acted_at = hand.acted_at.get(hand.actor)
        return acted_at is None or rule(hand, hand.current_bet - acted_at, raises)

    return with_steps(open_to_actor=property(open_to_actor))


def after(step, change):
    def faulty(hand, *arguments):
        getattr(Hand, step)(hand, *arguments)
        change(hand)

    return with_steps(**{step: faulty})


def playing(**rules):
    return with_steps(__init__=lambda hand, table, ours: Hand.__init__(hand, table, ours.updated(rules)))


def ranking(rank):
    return dealing(made_hand=lambda _, cards: rank(cards))


def ask_the_last_player_before_the_flop(hand):
    waiting = [seat for seat in hand.live if hand.stacks[seat] and seat not in hand.acted_at]
    if hand.street == 0 and len(hand.live) > 1 and not hand.waiting:
        hand.waiting = tuple(waiting)


def pay_side_pots_from_the_button(dealer, pots, winners):
    return Dealer.shares(dealer, pots, [*winners[:1], *(seats[::-1] for seats in winners[1:])])


def without_folded_chips(hand):
    return {seat: chips * (seat in hand.live) for seat, chips in Hand.contributions(hand).items()}


def without_a_wheel(cards):
    return max(each for each in map(strength, combinations(cards, 5)) if each not in WHEELS)


# The first six make the reference wrong in just the way that pokerkit is.
FAULTS = {
    "a first short all-in reopens": reopening(
        lambda hand, risen, raises: risen >= hand.increment or all(move.short for move in raises)
    ),
    "a third short all-in closes": reopening(
        lambda hand, risen, raises: risen >= hand.increment and sum(move.short for move in raises) < 3
    ),
    "a short blind lowers the price": playing(short_blind="posted"),
    "odd chips go to one seat": playing(odd_chips="first_winner"),
    "the last player is asked": after("call", ask_the_last_player_before_the_flop),
    "odd chips of side pots start at the button": dealing(shares=pay_side_pots_from_the_button),
    "an exact full raise does not reopen": reopening(lambda hand, risen, _: risen > hand.increment),
    "half a raise reopens": reopening(lambda hand, risen, _: risen >= hand.increment / 2),
    "a short all-in shrinks the increment": after(
        "raise_to", lambda hand: setattr(hand, "increment", hand.last_move.lift)
    ),
    "a short blind shrinks the increment": after(
        "__init__", lambda hand: setattr(hand, "increment", max(1, *hand.bets.values()))
    ),
    "a straddle does not count after the flop": playing(postflop_min_bet="big_blind"),
    "one chip under the minimum passes": with_steps(
        is_enough=lambda hand, total: total >= hand.minimum - 1 or total == hand.all_in
    ),
    "the button opens later streets": after(
        "deal", lambda hand: setattr(hand, "waiting", hand.waiting[::-1])
    ),
    "an uncalled bet is kept": dealing(uncalled=lambda *_: {}),
    "folded chips miss the pots": with_steps(contributions=without_folded_chips),
    "the wheel is missed": ranking(without_a_wheel),
    "a kicker is ignored": ranking(
        lambda cards: strength(cards)[: 3 if strength(cards)[0] == TWO_PAIR else None]
    ),
}


@cache
def batch(number):
    mix = Mix(without=frozenset({"format", "open"}))
    return [case for case, _ in islice(Stream(f"seeded/{number}", mix), 250)]


def cases():
    """Drawn only as far as a fault needs."""
    return (case for number in range(40) for case in batch(number))


def stated(ruling):
    """What pokerkit has a say on. It has no limits for a raise that nobody can answer."""
    unanswerable = ruling.status == "ok" and ruling.op == "decide" and not ruling.hand.raise_is_answerable
    silent = ("offers", "knockouts", *(["min_raise_to"] if unanswerable else []))
    if ruling.status == "ok" and len(ruling.hand.live) == 1:
        silent += ("pots",)
    return {name: value for name, value in ruling.verdict().items() if name not in silent}


@pytest.mark.parametrize("fault", FAULTS)
def test_the_cross_check_catches_a_faulty_reference(fault):
    faulty = FAULTS[fault].judge
    # pokerkit is slow, so it is asked only where the fault shows. There it must catch it every time.
    wronged = (case for case in cases() if stated(faulty(case.op, case.request)) != stated(case.ruling))
    showing = (case for case in wronged if "ok" in (case.ruling.status, faulty(case.op, case.request).status))
    outcomes = [
        second_opinion(case.op, case.request, reference=FAULTS[fault]).outcome for case in islice(showing, 3)
    ]
    assert "disputes" in outcomes
    assert set(outcomes) <= {"disputes", "abstains"}
