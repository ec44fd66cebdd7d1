"""What a parser with given misreadings would answer, held against what the target did answer."""

from collections.abc import Collection
from functools import cache
from typing import NamedTuple
from weakref import WeakKeyDictionary

from misdeal.checking.prefixes import decision_at, spots_of
from misdeal.model.answer import Answer
from misdeal.model.outcome import Outcome
from misdeal_oracles import Rules, Ruling
from misdeal_oracles.comparing import Difference, differences, wrong_fields
from misdeal_oracles.misreadings import misread
from misdeal_oracles.misreadings.catalogue import are_of_pots
from misdeal_oracles.misreadings.showing import is_foreseen
from misdeal_oracles.symptoms import What
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case
from misdeal_strategies.hands import ruled
from misdeal_strategies.writing import Draft

Names = frozenset[str]
"""Of misreadings that are applied together."""

_LOST = [Difference("unknown", "", "format")]
_ACCEPTED = Answer.of({"status": "ok"})
_OF_STATUS = frozenset({"accepted", "refused"})
OF_THE_STATE = frozenset({"street", "actor", "bets", "stacks"})
"""Once one of these is wrong, the target is playing another hand than the one that was sent."""
_permissive = cache(Rules.permissive)


def misread_ruling(names: Names, asked: Draft | Case, rules: Rules, *, was_accepted: bool = False) -> Ruling:
    """The ruling under the misreadings. Where they lead into an open matter, an acceptance is followed."""
    if (
        isinstance(asked, Case)
        and asked.ruling.status == "ok"
        and asked.ruling.rules == rules
        and are_of_pots(names)
    ):
        return Ruling(asked.op, asked.ruling.hand, reading=misread(names))
    ruling = misread(names).judge(asked.op, asked.request, rules)
    if ruling.status == "open" and was_accepted:
        followed = misread(names).judge(asked.op, asked.request, _permissive(rules))
        # No house takes a raise with nobody to answer it, but while the matter is open a target may.
        return ruling if followed.reason == "no_opponent" else followed
    return ruling


def misses(names: Names, asked: Draft | Case, answer: Answer, rules: Rules) -> list[Difference]:
    """Where the reference, so misread, does not give this answer."""
    if answer.status not in ("ok", "illegal"):
        return _LOST
    try:
        ruling = misread_ruling(names, asked, rules, was_accepted=answer.status == "ok")
        return differences(ruling, _predictable(ruling, answer.verdict))
    except (ArithmeticError, LookupError, ValueError):
        # Misreadings reach states that the rules never do, such as a pot with nobody in it.
        return _LOST


def gives_alone(name: str, wrong: Outcome) -> bool:
    """Whether this misreading, with no other, gives the very answer. Only then is a finding named."""
    return effect_of(frozenset([name]), wrong).is_exact


def first_parting(name: str, case: Case, others: Names = frozenset()) -> list[tuple[Case, bool]]:
    """Decisions that show where a misreading parts from the `others`, each with whether it is accepted.

    These are the last that it changes nothing about, and each seat's where it first changes the turn.
    """
    names, rules, last_right = others | {name}, case.ruling.rules, list[tuple[Case, bool]]()
    for spot in spots_of(case, rules):
        turns = (ruled(decision_at(spot, seat), rules) for seat in spot.hand.table.seats)
        settled = (turn for turn in turns if turn.ruling.status != "open")
        taken = [(turn, not misses(names, turn, _ACCEPTED, rules)) for turn in settled]
        if any(is_taken == bool(misses(others, turn, _ACCEPTED, rules)) for turn, is_taken in taken):
            return last_right + taken
        last_right = [(turn, True) for turn, is_taken in taken if is_taken] or last_right
    return last_right


class Effect(NamedTuple):
    """What misreadings make of one answer. A bug that spoils some other field does not hide it."""

    explains: Collection[What] = ()
    """What is wrong by the rules, and right by them."""
    alters: Collection[What] = ()
    """What is wrong either way, though they ask for something else than the rules do."""
    is_refuted: bool = False
    """Whether the target was right about something that they get wrong."""
    is_exact: bool = False
    refusal: str = ""
    """Their reason, if they refuse a legal request."""


# Triage asks the same many times over. What is worked out is kept for as long as the answer is.
_effects = WeakKeyDictionary[Outcome, dict[Names, Effect]]()


def effect_of(names: Names, seen: Outcome) -> Effect:
    if not names:
        return Effect()
    if names not in (known := _effects.setdefault(seen, {})):
        known[names] = _effect_of(names, seen)
    return known[names]


def _effect_of(names: Names, seen: Outcome) -> Effect:
    case, answer = seen.case, seen.answer
    found = {each.what: each.expected for each in seen.differences if not each.symptom.is_own_check}
    if answer.status not in ("ok", "illegal") or case.ruling.status == "open":
        return Effect()
    is_of_pots = case.ruling.status == "ok" and (case.op == "settle" or "pots" in answer.verdict)
    if not is_of_pots and are_of_pots(names):
        return Effect()
    try:
        ruling = misread_ruling(names, case, case.ruling.rules, was_accepted=answer.status == "ok")
        verdict = _predictable(ruling, answer.verdict)
        missed = {each.what: each.expected for each in differences(ruling, verdict)}
        if missed == found or "protocol" in found:
            # Though wrong about whose turn it is, the target has let pass an entry that they refuse.
            were_legal = case.ruling.hand is not None and case.ruling.entry is None
            return Effect(is_refuted="accepted" in found and were_legal and ruling.entry is not None)
        if not missed or not _OF_STATUS.isdisjoint(found):
            is_exact = not missed and ruling.status == answer.status
            return Effect(explains=found.keys(), is_exact=is_exact, refusal=ruling.reason)
        if not _OF_STATUS.isdisjoint(missed):
            # An engine may round or pass over a move that the misreading refuses, or take anyone's cards.
            signs = {"street", "actor"} if ruling.entry is None else OF_THE_STATE
            if found.keys().isdisjoint((*signs, "pots", "payout")):
                return Effect(is_refuted=True, refusal=ruling.reason)
            return Effect(alters=found.keys(), refusal=ruling.reason)
        fields = wrong_fields(ruling, verdict) if found else {}
    except (ArithmeticError, LookupError, ValueError):
        return Effect()
    if not found or fields.keys() - wrong_fields(case.ruling, answer.verdict).keys():
        return Effect(alters=[what for what in found if missed.get(what) != found[what]], is_refuted=True)
    left = {each.what: each.expected for wrong in fields.values() for each in wrong} | missed
    return Effect(found.keys() - left.keys(), [what for what in found if left.get(what) != found[what]])


def _predictable(ruling: Ruling, verdict: Verdict) -> Verdict:
    """The verdict without what no misreading foretells, such as how a fraction of a chip is rounded."""
    if ruling.op == "settle" and ruling.status == "ok" and isinstance(stacks := verdict.get("stacks"), dict):
        foreseen = ruling.field("stacks").items()
        close = {seat: chips for seat, chips in foreseen if _is_nearly(stacks.get(seat), chips)}
        return {**verdict, "stacks": {**stacks, **close}} if close else verdict
    if "pots" in verdict and not is_foreseen("pots", ruling):
        return {name: value for name, value in verdict.items() if name != "pots"}
    return verdict


def _is_nearly(given: object, chips: float) -> bool:
    return isinstance(given, float) and isinstance(chips, float) and abs(given - chips) < 0.01
