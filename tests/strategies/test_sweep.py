from itertools import product

from misdeal_oracles import judge
from misdeal_strategies.situations.decisions import decision_situations
from misdeal_strategies.stream import Mix
from misdeal_strategies.sweep import Bounds, visits
from shorthand import hand


def state(played):
    chips = tuple(
        (played.stacks[seat], played.bets[seat]) if seat in played.live else None
        for seat in played.table.seats
    )
    return played.street, played.actor, played.minimum, played.may_raise, chips


def by_brute_force(stacks, moves=""):
    """Every decision that any sequence of words leads to, with the reference alone to say what is legal."""
    ruling = judge("decide", hand(stacks, moves, big_blind=2))
    if ruling.entry is not None or ruling.hand.finished:
        return
    if not ruling.hand.waiting:
        yield from by_brute_force(stacks, f"{moves} {('2c7d9h', 'Js', 'Kd')[ruling.hand.street]}")
        return
    yield state(ruling.hand)
    wagers = (
        f"{word}:{amount}" for word in ("bet", "raise", "allin") for amount in range(1, max(stacks) + 1)
    )
    for move in ("fold", "check", "call", *wagers):
        yield from by_brute_force(stacks, f"{moves} {move}")


def test_merging_states_loses_none():
    tables = [*product(range(1, 5), repeat=2), *product(range(1, 4), repeat=3)]
    expected = {each for stacks in tables for each in by_brute_force(stacks)}
    swept = {
        state(visit.spot.hand)
        for bounds in (Bounds(2, 4), Bounds(3, 3))
        for visit in visits(bounds, Mix())
        if visit.legal and visit.spot.hand.waiting
    }
    assert swept == expected


def test_the_default_bounds_reach_cumulative_reopening():
    hands = (visit.spot.hand for visit in visits(Bounds(), Mix(without=frozenset({"illegal"}))))
    assert any(
        each.waiting and "reopened by short all-ins adding up" in decision_situations(each) for each in hands
    )
