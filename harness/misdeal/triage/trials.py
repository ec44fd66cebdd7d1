"""Requests that are made to put a misreading to the test, and its smallest hand."""

from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice
from typing import NamedTuple

from misdeal.checking.predicting import Names, misses
from misdeal.checking.prefixes import decisions_in, spots_of
from misdeal.model.answer import Answer
from misdeal.model.outcome import Outcome
from misdeal.shrinking.reducer import shrink
from misdeal.shrinking.search import Terms
from misdeal_oracles.comparing import differences
from misdeal_oracles.misreadings.showing import verdict_with
from misdeal_oracles.names import Op
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.facts import facts
from misdeal_strategies.features import OF_A_HAND
from misdeal_strategies.stream import Mix, Stream
from misdeal_strategies.twins import KINDS, twins_of

_CANDIDATES = 1000
_OFFLINE_CALLS = 1000


class _Candidate(NamedTuple):
    moves: int
    case: Case
    shows: dict[tuple[str, frozenset[str] | None], bool]
    """For a misreading, in an answer with these fields."""


@lru_cache(maxsize=32)
def _candidates(mix: Mix) -> list[_Candidate]:
    drawn = (case for case, _ in islice(Stream("trials", mix), _CANDIDATES))
    return [_Candidate(len(case.ruling.hand.moves) if case.ruling.hand else 0, case, {}) for case in drawn]


class Trials:
    """Makes requests for a misreading, without asking anyone. They go by the fields that the target gives."""

    def __init__(self, mix: Mix) -> None:
        self._mix, self._rules = mix, mix.rules
        self._given: dict[Op, frozenset[str]] = {}
        #: Features of a hand, such as an ante: those that no answered hand had, and those of skipped ones.
        self._unanswered, self._skipped = set(OF_A_HAND) - {"settle"}, set[str]()

    def note(self, seen: Outcome) -> None:
        _, request, ruling = seen.case
        if ruling.status == "ok" and (features := facts(request, ruling, self._unanswered)):
            if seen.skipped:
                self._skipped.update(features)
            else:
                self._unanswered = self._unanswered.difference(features)
        if seen.answer.status == "ok":
            self._given[seen.case.op] = self._given.get(seen.case.op, frozenset()).union(seen.answer.verdict)

    def _fields(self, op: Op) -> frozenset[str] | None:
        """The fields that the target gives. None for a kind of request that it is not known to answer."""
        return self._given.get(op, self._mix.fields if op == "decide" else None)

    def answer(self, names: Names, case: Case) -> Answer | None:
        """What the target would say if it had these misreadings."""
        fields = self._fields(case.op)
        verdict = None if fields is None else verdict_with(names, case.request, case.ruling, fields)
        return Answer.of(verdict) if verdict else None

    def telling(self, name: str, others: Names, op: Op, rival: str | None = None) -> Iterator[Case]:
        """Cases on which it shows, and where beside the `others` neither the rules nor the `rival` agree.

        A hand that it refuses is cut off where that begins, or any later bug's refusal would bear it out.
        """
        one, other, rules = others | {name}, others | {rival} if rival else others, self._rules

        def tells(case: Case) -> Answer | None:
            answer = self.answer(one, case)
            differs = answer and misses(other, case, answer, rules) and self.answer(other, case)
            return answer if differs else None

        without = self._mix.without | {"open"} | self._skipped & self._unanswered
        candidates = _candidates(replace(self._mix, without=without, fields=frozenset()))
        # Another bug's refusal would decide for the wrong one of two, and short hands give it least room.
        for candidate in sorted(candidates, key=lambda each: each.moves) if rival else candidates:
            case = candidate.case
            if case.op == op and self._shows(name, candidate) and (answer := tells(case)):
                spots = spots_of(case, rules) if answer.status == "illegal" else ()
                yield next(filter(tells, decisions_in(spots, rules)), case)

    def _shows(self, name: str, candidate: _Candidate) -> bool:
        _, case, shows = candidate
        if (key := (name, self._fields(case.op))) not in shows:
            answer = self.answer(frozenset([name]), case)
            shows[key] = bool(answer and differences(case.ruling, answer.verdict))
        return shows[key]

    def ever_smaller(self, name: str, others: Names, case: Case, symptom: Symptom) -> list[Case]:
        """Ever smaller cases that should show the misreading, and no other. Empty if `case` should not."""
        shows = partial(self._shows_alone, name, others, symptom)
        if path := [case] if shows(case) else []:
            shrink(case, shows, Terms(scope=self._mix, calls=_OFFLINE_CALLS), path.append)
        return path

    def like(self, name: str, others: Names, case: Case, symptom: Symptom) -> Iterator[Case]:
        """Cases that differ from this one in one field, and should show the misreading too."""
        twins = (twin for kind in KINDS for twin in twins_of(case, kind, self._mix))
        return filter(partial(self._shows_alone, name, others, symptom), twins)

    def _shows_alone(self, name: str, others: Names, symptom: Symptom, case: Case) -> bool:
        own = frozenset([name])
        answer = self.answer(own, case)
        if answer is None or all(
            each.symptom != symptom for each in differences(case.ruling, answer.verdict)
        ):
            return False
        is_alone = others <= own or not misses(others | own, case, answer, self._rules)
        return is_alone and bool(misses(others - own, case, answer, self._rules))
