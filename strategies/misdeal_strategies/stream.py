"""An endless stream of cases for volume, steered toward the situations seen least."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from dataclasses import dataclass
from dataclasses import fields as declared
from typing import Any, NamedTuple

from misdeal_oracles.names import PREFLOP, STREETS
from misdeal_oracles.rules import OPEN_MATTERS
from misdeal_oracles.table import NO_SEAT
from misdeal_oracles.verdicts import FIELDS
from misdeal_strategies.branching import Branches
from misdeal_strategies.choices import RandomChoices, weighted
from misdeal_strategies.facts import with_chips
from misdeal_strategies.hands import matter_case, ruled, start_hand
from misdeal_strategies.loose_forms import LOOSE_FORMS
from misdeal_strategies.playing import Play, Spot
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import FORCED_BET_MATTERS
from misdeal_strategies.situations import contexts_of, situations_of, table_contexts
from misdeal_strategies.situations.decisions import decision_situations, forced_bet_situations
from misdeal_strategies.writing import Case, Draft, legal_case
from misdeal_strategies.wrong_forms import Forms, no_object, wrong_table
from misdeal_strategies.wrong_moves import (
    legal_edge,
    wrong_decision,
    wrong_ending,
    wrong_pause,
    wrong_run_out,
)


class Cells(NamedTuple):
    """What a case counts towards: each of its situations, in each of its contexts."""

    situations: Sequence[str] = ()
    contexts: tuple[str, ...] = ()


_Named = Sequence[tuple[Spot, list[str]]]
"""The decisions of a hand, each with its situations."""
ANYWHERE = ""
"""The context that counts a situation as a whole."""
# A dead button comes from `form_edits`, which moves the button without regard to the size of the table.
_MATTERS = tuple(matter for matter in OPEN_MATTERS if matter != "dead_button")


@dataclass(frozen=True, kw_only=True)
class Mix(Scope):
    """What to take from each hand that is played."""

    decisions: int = 3
    legal_edges: int = 1
    wrong_moves: int = 1
    wrong_forms: int = 1
    settle_chance: float = 1.0
    every_decision: bool = False
    """Take every decision and its branches, not the best few. They cost little to write, but find less."""
    fields: frozenset[str] = frozenset(FIELDS["decide"])
    """Those that the target gives with a decision."""

    @classmethod
    def of(cls, scope: Scope, **shares: Any) -> Mix:
        return cls(**{each.name: getattr(scope, each.name) for each in declared(Scope)} | shares)


def cells_of(case: Case) -> Cells:
    return Cells(situations_of(case.ruling), (ANYWHERE, *contexts_of(case.ruling)))


class _Steering:
    """Prefers the decisions whose situations it has chosen least: at all, on this street, at this size."""

    def __init__(self) -> None:
        self._worth: defaultdict[Hashable, dict[str, float]] = defaultdict(dict)

    def choose(self, named: _Named, count: int) -> list[int]:
        """The places in `named` of the `count` best, in order of play."""
        if not named:
            return []
        table, worth = named[0][0].hand.table, self._worth
        size, anywhere = len(table.seats), worth[ANYWHERE]
        contexts = [(worth[name, table.straddled], worth[size, name == STREETS[PREFLOP]]) for name in STREETS]
        scores = []
        for spot, names in named:
            by_street, by_size = contexts[spot.hand.street]
            score = 0.0
            for name in names:
                score += anywhere.get(name, 1.0) + by_street.get(name, 1.0) + by_size.get(name, 1.0)
            scores.append(score)
        chosen = sorted(range(len(named)), key=scores.__getitem__, reverse=True)[:count]
        for index in chosen:
            spot, names = named[index]
            for values in (anywhere, *contexts[spot.hand.street]):
                for name in names:
                    # A situation that has been chosen n times is worth 1 / (n + 1).
                    was = values.get(name, 1.0)
                    values[name] = was / (1 + was)
        return sorted(chosen)


class Stream:
    """Cases from one seed, each with the cells that it falls in."""

    def __init__(self, seed: str, mix: Mix) -> None:
        self._choices = RandomChoices(seed)
        self._mix, self._forms = mix, Forms(self._choices)
        self._legal, self._edges, self._illegal = _Steering(), _Steering(), _Steering()
        # A loose form has many shapes, and most other matters have one.
        self._pinned = weighted(
            {name: 1 + 2 * (name in LOOSE_FORMS) for name in OPEN_MATTERS if mix.rules[name] != "open"}
        )
        self._forced_bets = [matter for matter in FORCED_BET_MATTERS if mix.rules[matter] == "accept"]
        if "extra_fields" in mix.without and "odd_blinds" in self._forced_bets:
            # An odd small blind is written in a field of its own.
            self._forced_bets.remove("odd_blinds")

    def __iter__(self) -> Iterator[tuple[Case, Cells]]:
        while True:
            play = self._play()
            table = play.spot.hand.table
            named = [(spot, decision_situations(spot.hand)) for spot in play.decisions]
            decisions = self._decisions(named, play.spot, forced_bet_situations(table), table_contexts(table))
            # Decisions are in scope as they are made, unless limits and features leave too little room.
            if self._mix.limits.ranges or table.has_button_blind:
                decisions = (each for each in decisions if self._mix.admits(*each[0][1:]))
            yield from decisions
            for case in self._others(play, named):
                if self._mix.admits(case.request, case.ruling):
                    yield case, cells_of(case)

    def _play(self) -> Play:
        """A forced bet that the house accepts changes the whole hand, so it gets whole hands of its own."""
        choices = self._choices
        matter = choices.pick(self._forced_bets) if self._forced_bets and choices.chance(0.25) else ""
        return start_hand(choices, self._mix, matter=matter).to_the_end()

    def _decisions(
        self, named: _Named, end: Spot, forced: list[str], contexts: list[str]
    ) -> Iterator[tuple[Case, Cells]]:
        chosen: Sequence[int] = range(len(named))
        if not self._mix.every_decision:
            chosen = self._legal.choose(named, min(self._mix.decisions, (len(named) + 2) // 3))
            if named and self._choices.chance(0.5):
                # One at random too: a bug need not lie in a situation that has a name.
                chosen = sorted({*chosen, self._choices.pick((0, self._choices.between(0, len(named) - 1)))})
        by_street = [(ANYWHERE, street, *contexts) for street in STREETS]
        for index in chosen:
            spot, names = named[index]
            cells = Cells(names + forced, by_street[spot.hand.street])
            yield legal_case(self._choices, spot, self._mix.without), cells
        if self._mix.every_decision and named:
            branches = Branches(self._choices, end, illegal="illegal" not in self._mix.without)
            for spot, _ in named:
                for case in branches.of(spot, end.entries[len(spot.entries)]):
                    hand, reason = case.ruling.hand, case.ruling.reason
                    assert hand
                    names = [f"illegal: {reason}"] if reason else decision_situations(hand) + forced
                    yield case, Cells(names, by_street[hand.street])

    def _best(self, steering: _Steering, named: _Named, count: int) -> list[int]:
        """With every decision taken, there are so many hands that two looks do as well as a search."""
        if not (self._mix.every_decision and named):
            return steering.choose(named, count)
        pairs = ([self._choices.between(0, len(named) - 1) for _ in range(2)] for _ in range(count))
        return [max(pair, key=lambda place: len(named[place][1])) for pair in pairs]

    def _others(self, play: Play, named: _Named) -> Iterator[Case]:
        choices, mix = self._choices, self._mix
        without = mix.without
        settles = "settle" not in without and choices.chance(mix.settle_chance)
        if settles and (len(play.spot.hand.live) > 1 or choices.chance(0.7)):
            yield legal_case(choices, play.spot, without)
            if len(play.spot.hand.live) > 2 and choices.chance(0.5):
                yield legal_case(choices, play.spot, without)
        for index in self._best(self._edges, named, mix.legal_edges):
            edge = legal_edge(choices, named[index][0])
            if edge.hand.waiting or settles:
                yield legal_case(choices, edge, without)
        if "open" not in without and choices.chance(0.12):
            yield matter_case(choices, choices.vary(_MATTERS), mix)
        for _ in range(math.ceil(len(self._pinned) / 6) if self._pinned and choices.chance(0.5) else 0):
            yield matter_case(choices, choices.vary(self._pinned), mix)
        if "illegal" not in without:
            drafts = self._wrong_moves(play, named) + (
                self._wrong_forms(play) if "format" not in without else []
            )
            yield from (ruled(draft, mix.rules) for draft in drafts if settles or draft.op == "decide")

    def _wrong_moves(self, play: Play, named: _Named) -> list[Draft]:
        choices, mix = self._choices, self._mix
        drafts = [
            wrong_decision(choices, named[i][0]) for i in self._best(self._illegal, named, mix.wrong_moves)
        ]
        if play.decisions and choices.chance(0.3):
            drafts.append(wrong_decision(choices, choices.pick(play.decisions)))
        run_outs = [spot for spot in play.pauses if len(with_chips(spot.hand)) < 2]
        if run_outs and choices.chance(0.15 * mix.wrong_moves if len(play.decisions) > 4 else 0.8):
            drafts.append(wrong_run_out(choices, choices.pick((run_outs[0], *run_outs[:2]))))
        if not play.spot.hand.table.variant.has_blinds and choices.chance(0.2):
            drafts.append(wrong_pause(choices, play.pauses[0]))
        if play.pauses and choices.chance(0.12):
            drafts.append(wrong_pause(choices, choices.pick(play.pauses)))
        if choices.chance(0.5 if len(play.spot.hand.live) == 1 else 0.12 * mix.wrong_moves):
            drafts.append(wrong_ending(choices, play.spot))
        return drafts

    def _wrong_forms(self, play: Play) -> list[Draft]:
        choices, mix, drafts = self._choices, self._mix, []
        for _ in range(mix.wrong_forms if choices.chance(0.6) else 0):
            if choices.chance(0.15) and play.spot.hand.table.sb_seat != NO_SEAT:
                drafts.append(wrong_table(choices, play.spot.hand.table, mix))
            else:
                finished = not play.decisions or choices.chance(0.2)
                drafts.append(self._forms.broken(play.spot if finished else choices.pick(play.decisions)))
        if play.decisions and choices.chance(0.015 * mix.wrong_forms):
            drafts.append(no_object(choices, play.decisions[0]))
        return drafts
