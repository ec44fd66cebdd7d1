"""The first few requests: does the target work at all, and how much does it reveal?"""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import NamedTuple

from misdeal.checking.examiner import Examiner
from misdeal.checking.grading import fields_given
from misdeal.config.settings import Settings, TargetSpec
from misdeal.errors import MisdealError
from misdeal.model.outcome import Outcome
from misdeal.targets.adapter import holds_hand
from misdeal.targets.opening import features_beyond
from misdeal.targets.secrets import Secrets
from misdeal.targets.translating import Translation
from misdeal_oracles import Rules
from misdeal_oracles.comparing import differences
from misdeal_oracles.objections import Unsupported
from misdeal_oracles.table import Table
from misdeal_strategies import Case
from misdeal_strategies.features import HOLE_CARDS
from misdeal_strategies.hands import first_spot, ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.seating import plainest_table
from misdeal_strategies.stream import Mix
from misdeal_strategies.writing import Draft, write_request


class Survey(NamedTuple):
    mix: Mix
    refuses_all: bool = False
    """Whether it refused every plain request."""


def survey(examiner: Examiner, settings: Settings, *, is_old_build: bool = False) -> Survey:
    """Asks a few plain hands, to learn what to generate. Raises `MisdealError` if none gets a verdict."""
    spec = settings.against if is_old_build else settings.target
    assert spec
    outcome = _best_answer(
        examiner, spec, f"--against {spec.as_old_build()}" if is_old_build else spec.flags()
    )
    accepted = outcome.answer.status == "ok"
    examiner.health.trust(outcome.case, accepted)
    for name, path in examiner.target.wire.unmatched_fields.items() if accepted else ():
        # Null there means that no raise is allowed, so a wrong path would look like a bug in reopening.
        if name in ("min_raise_to", "max_raise_to"):
            raise MisdealError(never_matches(name, path, "a hand in which the first player may raise"))
    without, first = settings.without | features_beyond(spec), examiner.scope.of_game(settings.games[0])
    settles = "settle" in without or not examiner.examine(_folded_round(first)).skipped
    reveals_minimum = "min_raise_to" in outcome.answer.verdict
    mix = Mix.of(
        examiner.scope,
        without=without,
        # A few are still sent, and counted as skipped: the target may settle some hands and not others.
        settle_chance=1.0 if settles else 0.1,
        # Where the limits of a raise are not stated, only stepping over them shows where they lie.
        decisions=3 if reveals_minimum else 1,
        legal_edges=1 if reveals_minimum else 3,
        wrong_moves=1 if reveals_minimum else 3,
        fields=frozenset(fields_given(outcome)) if accepted else frozenset(),
    )
    return Survey(mix, outcome.answer.status == "illegal")


def within_reach(settings: Settings) -> Settings:
    """The settings without the kinds of request that the adapter would not get across."""
    if not (settings.target and (translation := Translation.of(settings, Secrets())).writes):
        return settings
    table, lost = plainest_table(settings.scope.of_game(settings.games[0])), set[str]()
    cases = [opening_case(table, settings.rules, suit) for suit in "ds"]
    with suppress(Unsupported):
        sent = [translation.request_for(case) for case in cases]
        if not holds_hand(sent[0], cases[0].request["hand"]):
            lost |= {"format", "open"}
        if len({re.sub(r"misdeal-\w+", "", repr(each)) for each in sent}) == 1:
            lost.add(HOLE_CARDS)
    return replace(settings, without=settings.without | lost)


def never_matches(name: str, path: str, where: str) -> str:
    return f"[reply.fields] {name} = {path!r} matched nothing in {where}: correct the path, or remove it"


def _best_answer(examiner: Examiner, spec: TargetSpec, name: str) -> Outcome:
    """An acceptance, or else a skip, or else a refusal."""
    answers = []
    for outcome in _probes(examiner):
        if outcome.answer.status == "ok":
            return outcome
        answers += [outcome] if outcome.answered else []
    if answers:
        return max(answers, key=lambda each: each.skipped)
    broken = outcome.answer.reason or differences(outcome.case.ruling, outcome.answer.verdict)[0].actual
    said = [line.strip() for line in outcome.answer.stderr.splitlines() if line.strip()]
    cause = next((line for line in reversed(said) if "Error" in line), said[-1] if said else "")
    if outcome.answer.status == "hang":
        cause = "does it flush its output after each line?" if spec.kind == "cmd" else ""
    detail = f" ({cause[:300]})" if cause and cause != broken else ""
    raise MisdealError(f"{name} does not work: {broken}{detail}")


def _probes(examiner: Examiner) -> Iterator[Outcome]:
    scopes = map(examiner.scope.of_game, examiner.scope.games)
    plain = (plainest_table(scope, size) for scope in scopes for size in (3, 2, 6))
    tables = {(table.variant, len(table.seats)): table for table in plain}
    for table in tables.values():
        outcome = examiner.examine(case := opening_case(table, examiner.rules))
        if outcome.answered:
            examiner.target.trust(case)
            if not examiner.target.remote:
                # One more, because a program that answers once and exits does not work either.
                outcome = examiner.examine(opening_case(table, examiner.rules, "s"))
        yield outcome


def opening_case(table: Table, rules: Rules, suit: str = "d") -> Case:
    """The first decision of a hand."""
    hand, entries, _ = first_spot(table, rules)
    cards = tuple(rank + suit for rank in "QJTKA9"[: table.variant.hole_cards])
    shown = dict.fromkeys(hand.waiting[:1], cards)
    return ruled(Draft("decide", write_request(table, entries if hand.waiting else (), shown)), rules)


def _folded_round(scope: Scope) -> Case:
    table = plainest_table(scope)
    entries = [{"action": "fold"}] * (len(table.seats) - 1)
    if not table.variant.has_blinds:
        entries = [*first_spot(table, scope.rules).pushed().entries, *entries]
    return ruled(Draft("settle", write_request(table, entries, {})), scope.rules)
