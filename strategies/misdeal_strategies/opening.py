"""The first cases of a run. Asking is dear, so many are drawn and the most telling go first."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache
from itertools import chain, islice

from misdeal_oracles.betting import Hand
from misdeal_oracles.comparing import differences
from misdeal_oracles.misreadings import misreadings_in
from misdeal_oracles.misreadings.catalogue import are_of_pots
from misdeal_oracles.misreadings.showing import EVERY_FIELD, verdict_with, wrong_with
from misdeal_strategies.choices import Choices, RandomChoices
from misdeal_strategies.duels import duels_of
from misdeal_strategies.hands import first_spot, ruled
from misdeal_strategies.marks import Marks, marks_of
from misdeal_strategies.novelty import most_telling
from misdeal_strategies.plain_cards import plain_board
from misdeal_strategies.playing import Spot
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import plainest_table
from misdeal_strategies.stream import Cells, Mix, Stream, cells_of
from misdeal_strategies.writing import Case, Draft, legal_case, shown_by

_WEIGHT_OF_A_MISREADING = 6


@lru_cache(maxsize=4)
def opening(seed: str, mix: Mix, count: int, candidates: int, *, thorough: bool) -> list[tuple[Case, Cells]]:
    """A run's first cases. `thorough` takes seconds more, to rule out each misreading by an early one."""
    without = mix.without | ({"settle"} if mix.settle_chance < 1 else set())
    rich = replace(mix, without=without, wrong_forms=3, wrong_moves=mix.wrong_moves + 1)
    drawn = list(islice(Stream(f"{seed}/opening", rich), candidates))
    drawn += [(case, cells_of(case)) for case in rare_cases(RandomChoices(seed), rich)]
    marks = [marks_of(case, cells, mix.fields) for case, cells in drawn]
    if thorough:
        _mark_misreadings([(drawn[place][0], marks[place]) for place in most_telling(marks)], rich)
    return [drawn[place] for place in islice(most_telling(marks), count)]


def rare_cases(choices: Choices, mix: Mix) -> Iterator[Case]:
    """Cases that the hands which are played reach too seldom."""
    for scope in map(mix.of_game, mix.games):
        cases = chain(
            _close_showdowns(choices, scope), _closings_below_the_bet(choices, scope), _walks(choices, scope)
        )
        yield from (case for case in cases if mix.admits(case.request, case.ruling))


def _close_showdowns(choices: Choices, scope: Scope) -> Iterator[Case]:
    table = plainest_table(scope, 2)
    for boards in duels_of(scope.variant).boards if "settle" not in scope.without else ():
        spot = Spot(Hand(table, scope.rules), (), choices.pick(boards)).run_out()
        while spot.hand.waiting:
            spot = spot.pushed().run_out() if scope.variant.all_in_only else spot.called().run_out()
        yield legal_case(choices, spot, scope.without)


def _closings_below_the_bet(choices: Choices, scope: Scope) -> Iterator[Case]:
    """Everyone else is all-in for a small blind, so its player is not asked to make up the big one.

    From accept or refuse, nothing else shows a parser that takes more from a stack than it holds.
    """
    sizes = (2, 3) if scope.variant.has_blinds and "illegal" not in scope.without else ()
    for table in (plainest_table(scope, size) for size in sizes):
        for ante in (table.ante, table.ante + table.small_blind):
            stacks = dict.fromkeys(table.stacks, ante + table.small_blind)
            stacks[table.sb_seat] = table.stacks[table.sb_seat]
            spot = Spot(
                Hand(table.but(ante=ante, stacks=stacks), scope.rules), (), plain_board(table.variant)
            )
            while spot.hand.waiting:
                spot = spot.called()
            yield ruled(Draft("decide", shown_by(choices, spot, table.sb_seat)), scope.rules)


def _walks(choices: Choices, scope: Scope) -> Iterator[Case]:
    """Everyone folds to the big blind, who is then asked all the same."""
    for size in (2, 3) if scope.variant.has_blinds and "illegal" not in scope.without else ():
        spot = first_spot(plainest_table(scope, size), scope.rules)
        while spot.hand.waiting:
            spot = spot.folded()
        yield ruled(Draft("decide", shown_by(choices, spot, *spot.hand.live)), scope.rules)


def _mark_misreadings(cases: list[tuple[Case, Marks]], mix: Mix) -> None:
    """Marks, for each misreading, the first case on which a parser with it would be seen to be wrong."""
    shows_pots = "settle" not in mix.without or "pots" in mix.fields
    sought = (name for name in misreadings_in(mix.chosen) if shows_pots or not are_of_pots(frozenset([name])))
    left = [name for name in sought if not name.endswith("_as_by_default")]
    for (op, request, ruling), marks in cases:
        if ruling.status == "open":
            continue
        fields = EVERY_FIELD if op == "settle" else mix.fields
        # Some cannot show in this target's answers. A look with all at once spares most cases one with each.
        together = verdict_with(frozenset(left), request, ruling, fields)
        if together is None or differences(ruling, together):
            shown = [name for name in left if wrong_with(name, request, ruling, fields)]
            marks.update(dict.fromkeys(shown, _WEIGHT_OF_A_MISREADING))
            left = [name for name in left if name not in shown]
