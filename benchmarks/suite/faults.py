"""The faulty parsers that the suite is built to catch. No mutant of the zoo or the example is among them."""

from __future__ import annotations

import hashlib
from collections.abc import Callable, Collection, Iterator
from functools import cache, partial
from typing import NamedTuple

import zoo
from games import RUNS
from misdeal.curation.suite import settled_values
from misdeal_oracles import Rules
from misdeal_oracles.misreadings import MISREADINGS, misreadings_in
from misdeal_oracles.misreadings.showing import EVERY_FIELD, wrong_with
from misdeal_oracles.names import BB_ANTE, Op
from misdeal_oracles.variants import HOLDEM
from misdeal_strategies import Case
from mutating import Parser, mutants
from showing import shows


class Way(NamedTuple):
    """What a parser answers, and which fields it gives."""

    op: Op
    fields: frozenset[str]


BY_STATUS = Way("decide", frozenset())
BY_DECISION, BY_PAYOUT = Way("decide", EVERY_FIELD), Way("settle", frozenset(["stacks"]))
BY_SETTLEMENT = Way("settle", EVERY_FIELD)

_settled = cache(lambda ruling: frozenset([*settled_values(ruling), "offers"]))

_has_a_side_pot = cache(lambda ruling: len(ruling.field("pots")) > 1)
_TOPICS = {"cards": "showdown", "pots": "side_pots"}
ZOO_FAULTS = {name: each for group in (zoo.FAULTS, *zoo.GAME_FAULTS.values()) for name, each in group.items()}


class Fault(NamedTuple):
    kind: str
    """`misreading`, `zoo` or `mutant`."""
    name: str
    is_wrong: Callable[[Case, Collection[str]], object]
    topic: str = ""

    def may_show(self, case: Case, way: Way) -> bool:
        """It saves searching thousands of decisions for a fault in the ranking of hands, and the like."""
        if case.op != way.op or self.topic not in ("showdown", "side_pots"):
            return case.op == way.op
        if case.ruling.status != "ok" or way == BY_STATUS:
            return False
        return case.op == "settle" or (self.topic == "side_pots" and _has_a_side_pot(case.ruling))

    def shows(self, case: Case, way: Way) -> bool:
        """Only by values that an exported suite states, or by an offer."""
        if not self.may_show(case, way):
            return False
        return bool(self.is_wrong(case, way.fields and way.fields & _settled(case.ruling)))


def named_faults(game: str) -> Iterator[Fault]:
    """Each game may have code of its own, so hold'em's misreadings are sought in each."""
    for name, each in misreadings_in(frozenset([game])).items():
        if each.only_in or game == HOLDEM.name or not (game == BB_ANTE or name.endswith("_as_by_default")):
            yield Fault("misreading", name, partial(_misreads, name), each.rule.topic)
    groups = RUNS["dead_button" if game == HOLDEM.name else game][1]
    for name in (
        *(zoo.FAULTS if game == HOLDEM.name else ()),
        *(n for key in groups for n in zoo.GAME_FAULTS[key]),
    ):
        yield Fault("zoo", name, partial(shows, cache(partial(_zoo_with, name))), ZOO_FAULTS[name].topic)


def _misreads(name: str, case: Case, fields: Collection[str]) -> object:
    return wrong_with(name, case.request, case.ruling, fields)


def _zoo_with(name: str, rules: Rules) -> Parser:
    return zoo.parser([name], rules=rules.changes())


def mutant_faults() -> Iterator[Fault]:
    for mutant in mutants("reference"):
        if not mutant.excuse() and (program := mutant.program()):
            yield Fault(
                "mutant", mutant.name, partial(shows, program), _TOPICS.get(mutant.name.partition(".")[0], "")
            )


def fingerprint() -> str:
    """It changes with the catalogue and with what the reference does, but not with comments or messages."""
    names = [*sorted(MISREADINGS), *(each.name for each in mutants("reference"))]
    return hashlib.sha256("\n".join(names).encode()).hexdigest()[:16]
