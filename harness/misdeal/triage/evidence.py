"""How well a run's answers, right and wrong, bear out each misreading."""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import NamedTuple

from misdeal.checking.predicting import Names, effect_of
from misdeal.model.outcome import Outcome
from misdeal_oracles.misreadings.catalogue import MISREADINGS, are_of_pots
from misdeal_oracles.symptoms import What

# Rivals are ranked on a sample, and only the best is held against the rest, of which several names take a
# share each. A run's first cases tell most.
_FIRST, _OF_A_SYMPTOM, _REST = 200, 10, 2000
# The odds, at most, that a name fits a target's refusals by luck. The catalogue has hundreds to try.
_LUCK = 1e-4
_MOST_EXCUSED = 1 / 8
# To save time, rivals are first sifted on so many wrong answers, and one is dropped that falls so far behind.
_PANEL, _LEAD = 20, 3


class Standing(NamedTuple):
    """Of a misreading, beside those that other findings are about. The greater is the better."""

    is_flawless: bool
    """Whether only refusals speak against it, which other bugs often cause."""
    merit: int
    """The answers that it is needed for, twice where it gives all of one, less all that it gets wrong."""
    given: int
    exceptions: int
    stands: bool

    @property
    def is_worth_trying(self) -> bool:
        return self.stands or self.is_flawless


@dataclass
class _Record:
    """Of one misreading, over the first so many answers of a list."""

    read: int = 0
    given: list[Outcome] = field(default_factory=list)
    against: list[Outcome] = field(default_factory=list)
    astray: list[Outcome] = field(default_factory=list)
    """Where it asks for another value than the rules do, and the target gives neither."""


class Evidence:
    def __init__(self) -> None:
        self.right_answers = 0
        #: Right refusals that need not be for the illegal move. They show nothing.
        self.unearned: set[Outcome] = set()
        self._sample: list[Outcome] = []
        self._rest: list[Outcome] = []
        self._sampled = Counter[str]()
        self._records: defaultdict[tuple[str, int], _Record] = defaultdict(_Record)

    def add(self, seen: Outcome, *, is_needed: bool = False) -> None:
        symptoms = [each.symptom for each in seen.differences]
        is_telling = seen.case.ruling.status != "open" and all(each.what != "outside" for each in symptoms)
        if not is_telling or seen.answer.status not in ("ok", "illegal"):
            return
        is_rare = any(self._sampled[each] < _OF_A_SYMPTOM for each in symptoms)
        if is_needed and any(each.case[:2] == seen.case[:2] for each in self._sample):
            return
        if is_needed or is_rare or len(self._sample) < _FIRST:
            self._sample.append(seen)
            self._sampled.update(symptoms)
        elif len(self._rest) < _REST:
            self._rest.append(seen)
        else:
            return
        self.right_answers += not symptoms

    def given_by(self, name: str, others: Names) -> list[Outcome]:
        """The wrong answers of the sample that it is needed for."""
        return self._needed(name, others, self._record(name, others, self._sample).given)

    def refusals_against(self, name: str, others: Names) -> list[Outcome]:
        """Illegal requests that the target refused, and that it would accept."""
        against = self._against(self._records_of(name, others, in_full=True))
        refused = (seen for seen in against if seen.answer.status == "illegal")
        return [seen for seen in refused if effect_of(others | {name}, seen).is_refuted]

    def tells_apart(self, name: str, rival: str) -> bool:
        one, other = frozenset([name]), frozenset([rival])
        pairs = ((effect_of(one, seen), effect_of(other, seen)) for seen in (*self._sample, *self._rest))
        return any(ours.is_refuted != its.is_refuted or ours.is_exact != its.is_exact for ours, its in pairs)

    def standings(self, names: list[str], others: Names, what: What) -> dict[str, Standing]:
        """One that gives under half as many like answers as a flawless rival is not weighed any further."""
        like = (seen for seen in self._sample if any(each.what == what for each in seen.differences))
        panel = [*islice((seen for seen in like if what not in self._mended(others, seen)), _PANEL)]
        given = {name: len(self._needed(name, others, panel)) for name in names}
        found: dict[str, Standing] = {}
        for name in sorted(names, key=given.__getitem__, reverse=True):
            if not any(each.is_flawless and given[rival] > 2 * given[name] for rival, each in found.items()):
                found[name] = self.standing(name, others)
        return {name: found[name] for name in names if name in found}

    def standing(self, name: str, others: Names, *, in_full: bool = False) -> Standing:
        """A right answer where it would be wrong speaks against it, unless another bug cancelled it out.

        That can happen about as often as answers are wrong for unknown reasons: with no such bug, never.
        And a target that refuses much for a reason of its own bears out any name that predicts refusals.
        """
        records = self._records_of(name, others, in_full=in_full)
        given = self._needed(name, others, (seen for each in records for seen in each.given))
        together, refuting = others | {name}, self._against(records)
        against = [seen for seen in refuting if effect_of(together, seen).is_refuted]
        # Another misreading may override it, for better and for worse. Two of the payout often do so,
        # even where a parser has both.
        if len(against) < len(refuting) or (in_full and not are_of_pots(frozenset([name]))):
            given = [seen for seen in given if effect_of(together, seen).mends]
        # An answer that is wrong in a way of its own, such as chips that vanish, is spoilt by another bug.
        symptoms = {each.symptom for seen in given for each in seen.differences}
        strays = [it for each in records for it in each.astray if it.differences[0].symptom in symptoms]
        astray = sum(not effect_of(together, seen).mends for seen in strays)
        first, own = self._sample[:_FIRST], frozenset([name])
        unknown = (seen for seen in first if seen.differences and not effect_of(others, seen).is_exact)
        spoilt = sum(not effect_of(own, seen).is_exact for seen in unknown) if against else 0
        refused = self.share_refused(together)
        is_flawless = bool(given) and _are_refusals(against)
        tolerance = min(spoilt / len(first), _MOST_EXCUSED) + 3 * min(refused, _MOST_EXCUSED) * is_flawless
        is_excused = len(against) <= tolerance * (len(given) + len(against)) and 2 * astray <= len(given)
        could_be_luck = _are_refusals(given) and (against or refused ** len(given) > _LUCK)
        missed = [*strays, *(seen for each in records for seen in each.against)]
        merit = _merit(name, others, given, missed) - len(against)
        return Standing(is_flawless, merit, len(given), len(against), is_excused and not could_be_luck)

    def share_refused(self, names: Names) -> float:
        """Of the legal requests that these misreadings do not refuse."""
        legal = [seen for seen in self._sample[:_FIRST] if seen.case.ruling.status == "ok"]
        refused = [seen for seen in legal if seen.answer.status == "illegal"]
        left = sum(not self._mended(names, seen) for seen in refused)
        return left / max(1, len(legal) - len(refused) + left)

    def _against(self, records: list[_Record]) -> list[Outcome]:
        return [seen for each in records for seen in each.against if seen not in self.unearned]

    def _needed(self, name: str, others: Names, given: Iterable[Outcome]) -> list[Outcome]:
        return [seen for seen in given if self._mended([name], seen) - self._mended(others, seen)]

    def _mended(self, names: Iterable[str], seen: Outcome) -> set[str]:
        """By any of them alone."""
        return {what for name in names for what in effect_of(frozenset([name]), seen).mends}

    def _records_of(self, name: str, others: Names, *, in_full: bool) -> list[_Record]:
        rest = [self._record(name, others, self._rest, _REST // (1 + len(others)))] if in_full else []
        return [self._record(name, others, self._sample), *rest]

    def _record(self, name: str, others: Names, answers: list[Outcome], most: int | None = None) -> _Record:
        """Reading stops once it is plainly wrong."""
        record, names = self._records[name, id(answers)], frozenset([name])

        @cache
        def is_lax(reason: str) -> bool:
            alike = [it for it in self._sample if it.case.ruling.reason == reason]
            let_pass = [it for it in alike if it.differences and not self._mended(names | others, it)]
            return 3 * len(let_pass) > len(alike)

        for seen in answers[record.read : most]:
            if len(record.against) > (limit := _LEAD + len(record.given)):
                refuting = sum(effect_of(names | others, it).is_refuted for it in self._against([record]))
                if refuting > limit:
                    break
            effect = effect_of(names, seen)
            record.read += 1
            # A target that lets a kind of move pass anyway does not refuse it for a misreading either.
            if not (effect.refusal and is_lax(effect.refusal)):
                record.given += [seen] if effect.mends else []
                record.against += [seen] if effect.is_refuted else []
                record.astray += [seen] if effect.alters and not (effect.mends or effect.refusal) else []
        return record


def _merit(name: str, others: Names, given: list[Outcome], missed: list[Outcome]) -> int:
    own, topic = frozenset([name]), MISREADINGS[name].rule.topic

    def takes_both(seen: Outcome) -> bool:
        """Whether a wrong answer is what they give together, and not what the others do."""
        is_given = bool(seen.differences) and effect_of(own | others, seen).is_exact
        return is_given and not effect_of(others, seen).is_exact

    in_part = [seen for seen in given if not effect_of(own, seen).is_exact]
    # A refusal is all of an answer, even where the misreading only leads the hand into an open matter.
    whole = len(given) - sum(seen.answer.status != "illegal" for seen in in_part)
    # Another name can stretch it over a second rule, so an answer that takes both must be about its own.
    joint = sum(seen.differences[0].topic == topic and takes_both(seen) for seen in in_part)
    # Of two rivals, the one that needs no other bug to cover for it is the better.
    wrong = sum(seen.answer.status == "ok" and not takes_both(seen) for seen in missed)
    return len(given) + whole + joint - 2 * wrong


def _are_refusals(answers: list[Outcome]) -> bool:
    return all(seen.answer.status == "illegal" for seen in answers)
