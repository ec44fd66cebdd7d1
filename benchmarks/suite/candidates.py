"""The cases from which the suite is chosen."""

from __future__ import annotations

import json
from collections.abc import Hashable, Iterable, Iterator
from functools import cache
from itertools import islice
from pathlib import Path

from misdeal.shrinking.order import size_of
from misdeal.storage.corpus import GOLDEN, bundled_root, load_case
from misdeal_oracles import Rules
from misdeal_oracles.betting import Hand
from misdeal_oracles.rules import DEFAULT_RULES
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.fitting import written_out
from misdeal_strategies.form_edits import EDITS
from misdeal_strategies.hands import ruled
from misdeal_strategies.limits import Limits
from misdeal_strategies.marks import marks_of
from misdeal_strategies.novelty import most_telling
from misdeal_strategies.opening import rare_cases
from misdeal_strategies.playing import Spot
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import plain_table
from misdeal_strategies.stream import Mix, Stream, cells_of
from misdeal_strategies.writing import Draft, write_request
from misdeal_strategies.wrong_forms import no_object, wrong_table
from misdeal_strategies.wrong_moves import conclude, illegal_neighbours, wrong_ending, wrong_pause

_TELLING = Path(__file__).parents[2] / "tests" / "oracles" / "telling_cases.json"
PLAIN = Scope(without=frozenset({"ante", "straddle", "format", "open"}), limits=Limits(players=(2, 6)))
_BOARD = ("2c", "7d", "9h", "Js", "3d")


def usable(drafts: Iterable[Draft], scope: Scope) -> list[Case]:
    """The smallest first."""
    cases = (ruled(draft, scope.rules) for draft in drafts)
    kept = (case for case in cases if case.ruling.status in ("ok", "illegal") and scope.admits(*case[1:]))
    return sorted(kept, key=size_of)


@cache
def wide_pool(scope: Scope) -> list[Case]:
    count = (
        16_000
        if scope == Scope()
        else 2000
        if scope.rules == DEFAULT_RULES or scope.chosen == {"nlhe"}
        else 1000
    )
    mix = Mix.of(scope, legal_edges=2, wrong_moves=2, wrong_forms=2)
    return usable((Draft(*case[:2]) for case, _ in islice(Stream("suite", mix), count)), scope)


@cache
def pool(scope: Scope) -> list[Case]:
    """The most telling of the wide pool. To search all of that for each fault would take an hour."""
    wide = wide_pool(scope)
    rare = [Draft(*case[:2]) for case in rare_cases(RandomChoices("suite"), Mix.of(scope))]
    best = islice(most_telling([marks_in(case) for case in wide]), 400 + len(wide) // 12)
    return sorted([*(wide[place] for place in best), *usable([*_rulings(), *rare], scope)], key=size_of)


@cache
def plain_pool() -> list[Case]:
    return [case for case in wide_pool(Scope()) if PLAIN.admits(*case[1:])]


def marks_in(case: Case) -> dict[Hashable, float]:
    """Each at the greater of its weights, for full verdicts and for a status alone."""
    cells = cells_of(case)
    full, bare = (marks_of(case, cells, fields) for fields in (["min_raise_to"], ()))
    # A run has many chances to meet a harmless field on each kind of entry, and the suite has one.
    harmless = {mark: 1.5 for mark in full if isinstance(mark, tuple) and mark[0] == "harmless"}
    return {mark: max(weight, bare[mark]) for mark, weight in full.items()} | harmless


@cache
def _rulings() -> list[Draft]:
    saved = map(load_case, sorted((bundled_root() / GOLDEN).glob("*.json")))
    return [Draft(each.op, written_out(each.request, DEFAULT_RULES)) for each in saved]


@cache
def known_hands() -> dict[str, Case]:
    """The catalogue's own test has one for each misreading, however narrow."""
    told = {
        name: (each, Rules().updated(each["rules"]))
        for name, each in json.loads(_TELLING.read_text()).items()
    }
    return {name: ruled(Draft(each["op"], each["request"]), rules) for name, (each, rules) in told.items()}


def spot_of(case: Case) -> Spot:
    """Of a legal case."""
    hand = case.ruling.hand
    assert hand is not None
    spare = hand.table.variant.spare_cards(set(hand.board).union(*hand.table.hole_cards.values()))
    board = (*hand.board, *islice(spare, 0, 5 * (5 - len(hand.board)), 5))
    return Spot(hand, tuple(case.request["hand"]["actions"]["entries"]), board)


def one_move_on(case: Case) -> Iterator[Draft]:
    """Each move at the edges of what is legal, on both sides. They turn a wrong value into a wrong status."""
    choices, spot = RandomChoices("suite"), spot_of(case)
    if not (hand := spot.hand).waiting:
        yield from (wrong_ending(choices, spot) for _ in range(4))
        return
    raises = (
        spot.after({"action": hand.opening_word, "amount": each}, each) for each in hand.raise_range or ()
    )
    for after in (spot.called(), spot.pushed(), *raises, *(each for _, each in illegal_neighbours(spot))):
        yield conclude(choices, after, go_on=False)
        if after.hand.board_due:
            yield from (wrong_pause(choices, after) for _ in range(3))


def broken_forms() -> list[Case]:
    """Each way to break the format, on the plainest request that has the field. All else in it is right."""
    choices, scope, drafts = RandomChoices("suite"), Scope(), []
    spots = list(_plain_spots())
    for place, edit in enumerate(EDITS):
        # An edit that is listed again has several shapes, so it starts at a larger table each time.
        for spot in spots[EDITS[:place].count(edit) :]:
            holders = spot.hand.waiting[:1] or spot.hand.live
            cards = dict(zip(holders, (("Ah", "Kh"), ("Qs", "Qd"), ("5c", "4s")), strict=False))
            request = write_request(spot.hand.table, map(dict, spot.entries), cards)
            draft = Draft("decide" if spot.hand.waiting else "settle", request)
            if edit(choices, request, spot) and usable([draft], scope):
                drafts.append(draft)
                break
    drafts += [wrong_table(choices, spots[0].hand.table, scope) for _ in range(32)]
    drafts += [no_object(choices, spots[0]) for _ in range(20)]
    return usable(drafts, scope)


def _plain_spots() -> Iterator[Spot]:
    tables = [plain_table(size, 10, 100) for size in (2, 3, 5)]
    starts = [Spot(Hand(table, DEFAULT_RULES), (), _BOARD) for table in tables]
    heads_up = starts[0]
    flop = heads_up.called().called().run_out()
    yield from starts
    yield Spot(Hand(plain_table(4, 10, 100).but(straddle_seat=3), DEFAULT_RULES), (), _BOARD)
    yield from (heads_up.called(), heads_up.after({"action": "raise", "amount": 20}, 20), heads_up.pushed())
    yield from (flop, flop.after({"action": "bet", "amount": 10}, 10), flop.called().called().run_out())
    yield flop.called().called().run_out().called().called().run_out()
    yield heads_up.pushed().called().run_out()
