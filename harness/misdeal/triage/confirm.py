"""Naming mistakes from evidence. A name stands once the target has passed the requests made to refute it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace
from itertools import islice

from misdeal.checking.predicting import Names, misses, unexplained
from misdeal.model.finding import Diagnosis
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.model.question import question_key
from misdeal.triage.examples import Member
from misdeal.triage.group import Group, group_of
from misdeal.triage.retesting import Retests
from misdeal.triage.search import WELL_BORNE_OUT, Evidence, rivals, smallest_explanation
from misdeal.triage.trials import Trials
from misdeal_oracles.misreadings import MISREADINGS
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies import Case
from misdeal_strategies.stream import Mix

_LEAST_BORNE_OUT = 3
_ANSWERS_FOR_A_TRIAL = 6
_TRIALS_FOR_A_RIVAL = 2


class Namer:
    def __init__(self, retests: Retests, mix: Mix, *, start: Names, spare: int | None) -> None:
        """Its requests are at most a sixth of the run's, and `spare` more. With None it makes none."""
        self._retests, self._rules = retests, mix.rules
        self._evidence, self._trials = Evidence(mix), Trials(mix)
        self._start, self._spare = start, spare
        self._names: Names = frozenset()
        self._received, self.wrong_answers = 0, 0
        self._asked: dict[bytes, Outcome] = {}
        self._paths: dict[str, tuple[Symptom, list[Case]]] = {}
        self._alike: dict[str, list[str]] = {}
        #: The places of the run's wrong answers that the gate let pass, and the misreadings behind them.
        self._passed: set[int] = set()
        self._old: set[str] = set()
        #: What was left unexplained when names were last sought, and how many answers there were.
        self._left: list[int] = []
        self._weighed = self._sought = 0

    @property
    def right_answers(self) -> int:
        return sum(place < self._weighed for place in self._evidence.right)

    def receive(self, judged: Judgement, *, is_rare: bool) -> None:
        seen, place = judged.outcome, len(self._evidence.answers)
        self._received += not seen.skipped
        self.wrong_answers += bool(seen.differences)
        self._trials.note(seen)
        self._evidence.add(seen, is_needed=is_rare)
        if seen.differences and not judged.is_regression and len(self._evidence.answers) > place:
            self._passed.add(place)

    def names(self, *, last: bool) -> Names:
        """They are sought again when an answer refutes them, or shows something new."""
        evidence = self._evidence
        is_stale = min([self._sought, *evidence.refuted.values()]) < self._weighed
        if self._weighed < len(evidence.answers) or (last and self._left and is_stale):
            left = evidence.unexplained(self._names)
            is_news = self._symptoms(left) - self._symptoms(self._left) or len(left) >= 2 * len(self._left)
            if left and (last or is_news or not set(left).difference(self._left).isdisjoint(evidence.right)):
                if last:
                    evidence.refuted.clear()
                self._seek()
                self._left, self._sought = evidence.unexplained(self._names), len(evidence.answers)
            self._weighed = len(evidence.answers)
            self._old = {
                name
                for name in self._names
                if self._passed and not self._passed.isdisjoint(evidence.explained_by(name, self._names))
            }
        return self._names

    def account_for(self, seen: Outcome, names: Names) -> tuple[list[str], set[Symptom] | None]:
        """The misreadings that an answer is put down to, and the symptoms that are left. None means all."""

        def missed(some: Names) -> list[str]:
            return [
                f"{each.what} {each.expected}" for each in misses(some, seen.case, seen.answer, self._rules)
            ]

        left = {each.symptom for each in seen.differences if each.symptom.is_own_check}
        if seen.case.ruling.status == "open":
            return [], None
        if whole := missed(names):
            left = {each.symptom for each in unexplained(names, seen, self._rules)}
        ordered = [name for name in MISREADINGS if name in names]
        needed = [name for name in ordered if len(names) == 1 or missed(names - {name}) != whole]
        owners = [name for name in needed if name not in self._old] or needed
        owners = owners or [name for name in ordered if missed(frozenset([name])) == whole][:1]
        return owners, left if owners else None

    def diagnosis(self, name: str) -> Diagnosis:
        alike = " or ".join(f'"{MISREADINGS[each].does}"' for each in self._alike.get(name, ())[:2])
        return Diagnosis(
            MISREADINGS[name].rule.topic, alike and f"No request was found that tells this from {alike}."
        )

    def example(self, name: str, first: Member) -> Group | None:
        """The smallest hand, which is found without the target. None if it does not show just this."""
        symptom, path = self._paths.get(name, (None, []))
        if symptom is None or self._spare is None or not self._retests.may_shrink(first[0]):
            return None
        outcome = self._asked.get(question_key(*path[-1][:2]))
        if outcome is None:
            return group_of(*first)
        judged = replace(self._retests, name=name).judged(outcome)
        if judged.faults and outcome.difference(symptom, however_deep=True):
            return Group(symptom=symptom, shown=judged, diagnosis=self.diagnosis(name), shrunk=True)
        return None

    def _symptoms(self, places: Iterable[int]) -> set[Symptom]:
        return {each.symptom for place in places for each in self._evidence.misses(self._names, place)}

    def _seek(self) -> None:
        evidence, barred = self._evidence, frozenset[str]()
        names = self._names | self._start
        while True:
            names, asked = smallest_explanation(evidence, names, barred), len(self._asked)
            doubtful = {name for name in sorted(names - self._start) if not self._withstands(name, names)}
            if len(self._asked) == asked and not doubtful:
                self._names = names
                return
            if len(self._asked) == asked:
                barred |= doubtful

    def _withstands(self, name: str, names: Names) -> bool:
        """Whether enough bears it out, and no rival is left. It stops at the first refutation."""
        evidence, trials, others = self._evidence, self._trials, names - {name}
        if name in self._names and len(evidence.explained_by(name, names)) >= WELL_BORNE_OUT:
            return not evidence.could_be_luck(others, names)
        path = self._path(name, names)
        if not self._try(path[-1:], names):
            return False
        if (lacking := WELL_BORNE_OUT - len(evidence.explained_by(name, names))) > 0 and self._can_ask():
            fresh = list(islice(trials.telling(names, others), lacking))
            if not self._try([*fresh, *path[:: 1 + len(path) // lacking]][:lacking], names):
                return False
        self._alike[name] = []
        for rival in rivals(evidence, name, names):
            instead = others | {rival}
            on_path = [case for case in path if trials.tell_apart(names, instead, case)]
            telling = list(islice(trials.telling(names, instead), _TRIALS_FOR_A_RIVAL)) or on_path[-1:]
            if not telling:
                self._alike[name].append(rival)
            elif not self._try(telling, names) or not any(
                question_key(*case[:2]) in self._asked for case in telling
            ):
                return False
        is_borne_out = len(evidence.explained_by(name, names)) >= _LEAST_BORNE_OUT
        return is_borne_out and not evidence.could_be_luck(others, names)

    def _path(self, name: str, names: Names) -> list[Case]:
        """From a wrong answer that it explains to its smallest hand."""
        if self._spare is None:
            return []
        if name not in self._paths:
            topic, evidence = MISREADINGS[name].rule.topic, self._evidence
            starts = [
                (
                    each.topic != topic,
                    each.what in ("offer", "refused"),
                    # A wrong field shows one move before a wrong move is accepted.
                    each.what == "accepted",
                    len(str(seen.case.request)),
                    place,
                    each.symptom,
                )
                for place in evidence.explained_by(name, names)
                for seen in [evidence.answers[place]]
                for each in evidence.misses(names - {name}, place)
            ]
            for *_, place, symptom in sorted(starts)[:20]:
                if path := self._trials.shrinking(name, names, evidence.answers[place].case, symptom):
                    self._paths[name] = symptom, path
                    break
        return self._paths[name][1] if name in self._paths else []

    def _can_ask(self) -> bool:
        is_allowed = (
            self._spare is not None
            and len(self._asked) < self._received // _ANSWERS_FOR_A_TRIAL + self._spare
        )
        return is_allowed and self._retests.has_room

    def _try(self, cases: Sequence[Case], names: Names) -> bool:
        """False at a right answer that should have been wrong. The answers join the evidence."""
        for case in cases:
            if (key := question_key(case.op, case.request)) in self._asked or not self._can_ask():
                continue
            with self._retests.examiner.meter.on("naming"):
                outcome = self._asked[key] = self._retests.examiner.examine(case)
            self._evidence.add(outcome, is_needed=True)
            if (
                outcome.answer.status in ("ok", "illegal")
                and not outcome.differences
                and misses(names, case, outcome.answer, self._rules)
            ):
                return False
        return True
