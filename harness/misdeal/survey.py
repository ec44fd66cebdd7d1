"""The first few requests: does the target work at all, and how much does it reveal?"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from misdeal.errors import MisdealError
from misdeal.examining import Examiner, Outcome
from misdeal.settings import Settings
from misdeal.targets import features_beyond
from misdeal_oracles import Rules
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.seating import plain_table
from misdeal_strategies.stream import Mix
from misdeal_strategies.writing import Draft, write_request


class Survey(NamedTuple):
    canary: Case
    """A request that the target is known to answer."""
    mix: Mix


def survey(examiner: Examiner, settings: Settings) -> Survey:
    """Raises `MisdealError` if no plain request gets a verdict."""
    outcome = _first_answer(examiner, settings)
    without = settings.without | features_beyond(settings.target)
    ending = _plain(settings.rules, 3, "settle")
    settles = "settle" in without or not examiner.examine(ending).skipped
    reveals_minimum = "min_raise_to" in outcome.verdict
    mix = Mix(
        rules=settings.rules,
        without=without,
        # A few are still sent, and counted as skipped: the target may settle some hands and not others.
        settle_chance=1.0 if settles else 0.1,
        # Where the limits of a raise are not stated, only stepping over them shows where they lie.
        decisions=3 if reveals_minimum else 1,
        legal_edges=1 if reveals_minimum else 3,
        wrong_moves=1 if reveals_minimum else 3,
    )
    return Survey(outcome.case, mix)


def _first_answer(examiner: Examiner, settings: Settings) -> Outcome:
    for outcome in _probes(examiner):
        if outcome.answered:
            return outcome
    assert settings.target
    broken = outcome.verdict.get("reason") or outcome.differences[0].actual
    said = [line.strip() for line in str(outcome.verdict.get("stderr", "")).splitlines() if line.strip()]
    cause = next((line for line in reversed(said) if "Error" in line), said[-1] if said else "")
    if outcome.verdict.get("status") == "hang":
        cause = "does it flush its output after each line?" if settings.target.kind == "cmd" else ""
    detail = f" ({cause[:300]})" if cause and cause != broken else ""
    raise MisdealError(f"{settings.target.flags()} does not work: {broken}{detail}")


def _probes(examiner: Examiner) -> Iterator[Outcome]:
    for players in (3, 2, 6):
        case = _plain(examiner.rules, players, "decide")
        outcome = examiner.examine(case)
        if outcome.answered:
            # Asked again, because a program that answers once and exits does not work either.
            examiner.target.trust(case)
            outcome = examiner.examine(case)
        yield outcome


def _plain(rules: Rules, players: int, op: str) -> Case:
    table = plain_table(players, 100, 10_000)
    entries = [{"action": "fold"}] * (players - 1 if op == "settle" else 0)
    return ruled(
        Draft(op, write_request(table, entries, {table.after(table.bb_seat)[0]: ("Ah", "Kh")})), rules
    )
