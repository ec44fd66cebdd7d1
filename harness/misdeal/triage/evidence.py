"""How well a run's answers, right and wrong, bear out each misreading. No request is sent for this.

Throughout, `others` are the misreadings that other findings are about: the target is taken to have them too.
"""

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

# The sample is a run's first answers, which tell most, and a few more of each symptom.
_FIRST, _OF_A_SYMPTOM, _REST = 200, 10, 2000
# The odds, at most, that a name fits a target's refusals by luck. The catalogue has hundreds to try.
_LUCK = 1e-4
_MOST_EXCUSED = 1 / 8
# To save time, rivals are first sifted on so many wrong answers, and one is dropped that falls so far behind.
_PANEL, _LEAD = 20, 3


class Standing(NamedTuple):
    """How well one misreading fits. Of two, the greater is the better."""

    is_unrefuted: bool
    """Whether it explains some answer, and only refusals, which other bugs often cause, speak against it."""
    score: int
    """The answers that it explains, twice where it gives all of one, less those that it gets wrong."""
    explained: int
    """How many wrong answers it explains that the other misreadings do not."""
    exceptions: int
    """How many answers are right where it would be wrong."""
    is_credible: bool
    """Whether other bugs can account for its exceptions, and luck cannot account for its fit."""

    @property
    def is_worth_trying(self) -> bool:
        return self.is_credible or self.is_unrefuted


@dataclass
class _Record:
    """What one misreading makes of the first `read` answers of a list."""

    read: int = 0
    explained: list[Outcome] = field(default_factory=list)
    against: list[Outcome] = field(default_factory=list)
    astray: list[Outcome] = field(default_factory=list)
    """Where it asks for another value than the rules do, and the target gives neither."""


class Evidence:
    """Keeps a run's answers. Rivals are ranked on a sample, and only the winner is held against the rest."""

    def __init__(self) -> None:
        self.right_answers = 0
        #: Refusals of illegal hands that another bug may have caused. They speak against nothing.
        self.inconclusive: set[Outcome] = set()
        self._sample: list[Outcome] = []
        self._rest: list[Outcome] = []
        self._sampled = Counter[str]()
        self._records: defaultdict[tuple[str, int], _Record] = defaultdict(_Record)

    def add(self, seen: Outcome, *, is_needed: bool = False) -> None:
        """Keeps an answer if there is room. One that `is_needed` always joins the sample."""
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

    def explained_by(self, name: str, others: Names) -> list[Outcome]:
        """The wrong answers of the sample that it explains, and the others do not."""
        return _needing(name, others, self._record(name, others, self._sample).explained)

    def refusals_against(self, name: str, others: Names) -> list[Outcome]:
        """Illegal requests that the target refused, and that the misreading would accept."""
        against = self._against(self._records_of(name, others, in_full=True))
        refused = (seen for seen in against if seen.answer.status == "illegal")
        return [seen for seen in refused if effect_of(others | {name}, seen).is_refuted]

    def standings(self, names: list[str], others: Names, what: What) -> dict[str, Standing]:
        """Ranks the rivals for a wrong `what`, without those that fall far behind an unrefuted one."""
        like = (seen for seen in self._sample if any(each.what == what for each in seen.differences))
        panel = [*islice((seen for seen in like if what not in _explained_by_any(others, seen)), _PANEL)]
        counts = {name: len(_needing(name, others, panel)) for name in names}
        found: dict[str, Standing] = {}
        for name in sorted(names, key=counts.__getitem__, reverse=True):
            if not any(its.is_unrefuted and counts[rival] > 2 * counts[name] for rival, its in found.items()):
                found[name] = self.standing(name, others)
        return {name: found[name] for name in names if name in found}

    def standing(self, name: str, others: Names, *, in_full: bool = False) -> Standing:
        """Weighs a misreading on the sample, or `in_full` on the rest too."""
        records, together = self._records_of(name, others, in_full=in_full), others | {name}
        explained = _needing(name, others, (seen for each in records for seen in each.explained))
        against_it_alone = self._against(records)
        against = [seen for seen in against_it_alone if effect_of(together, seen).is_refuted]
        # Another misreading may override it, for better and for worse. Two of the payout often do so,
        # even where a parser has both.
        if len(against) < len(against_it_alone) or (in_full and not are_of_pots(frozenset([name]))):
            explained = [seen for seen in explained if effect_of(together, seen).explains]
        # An answer that is wrong in a way of its own, such as chips that vanish, is spoilt by another bug.
        symptoms = {each.symptom for seen in explained for each in seen.differences}
        strays = [it for each in records for it in each.astray if it.differences[0].symptom in symptoms]
        astray = sum(not effect_of(together, seen).explains for seen in strays)
        is_unrefuted, refused = bool(explained) and _are_refusals(against), self.share_refused(together)
        # An unknown bug can cancel this one out about as often as it spoils answers: with none, never.
        tolerance = min(self._share_unexplained(name, others), _MOST_EXCUSED) if against else 0
        tolerance += 3 * min(refused, _MOST_EXCUSED) * is_unrefuted
        is_excused = len(against) <= tolerance * (len(explained) + len(against))
        # A target that refuses much for a reason of its own bears out any name that predicts refusals.
        could_be_luck = _are_refusals(explained) and (against or refused ** len(explained) > _LUCK)
        is_credible = is_excused and 2 * astray <= len(explained) and not could_be_luck
        missed = [*strays, *(seen for each in records for seen in each.against)]
        score = _score(name, others, explained, missed) - len(against)
        return Standing(is_unrefuted, score, len(explained), len(against), is_credible)

    def share_refused(self, names: Names) -> float:
        """The share of legal requests that the target refuses, leaving out those that `names` refuse."""
        legal = [seen for seen in self._sample[:_FIRST] if seen.case.ruling.status == "ok"]
        refused = [seen for seen in legal if seen.answer.status == "illegal"]
        left = sum(not _explained_by_any(names, seen) for seen in refused)
        return left / max(1, len(legal) - len(refused) + left)

    def _share_unexplained(self, name: str, others: Names) -> float:
        first, own = self._sample[:_FIRST], frozenset([name])
        wrong = (seen for seen in first if seen.differences and not effect_of(others, seen).is_exact)
        return sum(not effect_of(own, seen).is_exact for seen in wrong) / len(first)

    def _against(self, records: list[_Record]) -> list[Outcome]:
        return [seen for each in records for seen in each.against if seen not in self.inconclusive]

    def _records_of(self, name: str, others: Names, *, in_full: bool) -> list[_Record]:
        # To save time, several names each take a smaller part of the rest.
        rest = [self._record(name, others, self._rest, _REST // (1 + len(others)))] if in_full else []
        return [self._record(name, others, self._sample), *rest]

    def _record(self, name: str, others: Names, answers: list[Outcome], most: int | None = None) -> _Record:
        """Brings a misreading's record up to date with `answers`, but stops once it is plainly wrong."""
        record, names = self._records[name, id(answers)], frozenset([name])

        @cache
        def lets_pass(reason: str) -> bool:
            alike = [it for it in self._sample if it.case.ruling.reason == reason]
            passed = [it for it in alike if it.differences and not _explained_by_any(names | others, it)]
            return 3 * len(passed) > len(alike)

        for seen in answers[record.read : most]:
            if len(record.against) > (limit := _LEAD + len(record.explained)):
                refuting = sum(effect_of(names | others, it).is_refuted for it in self._against([record]))
                if refuting > limit:
                    break
            effect = effect_of(names, seen)
            record.read += 1
            # A target that lets a kind of move pass anyway does not refuse it for a misreading either.
            if not (effect.refusal and lets_pass(effect.refusal)):
                record.explained += [seen] if effect.explains else []
                record.against += [seen] if effect.is_refuted else []
                record.astray += [seen] if effect.alters and not (effect.explains or effect.refusal) else []
        return record


def _explained_by_any(names: Iterable[str], seen: Outcome) -> set[str]:
    """What is wrong in an answer that one of the misreadings explains by itself."""
    return {what for name in names for what in effect_of(frozenset([name]), seen).explains}


def _needing(name: str, others: Names, answers: Iterable[Outcome]) -> list[Outcome]:
    """The answers in which it explains something that none of the others does."""
    return [seen for seen in answers if _explained_by_any([name], seen) - _explained_by_any(others, seen)]


def _score(name: str, others: Names, explained: list[Outcome], missed: list[Outcome]) -> int:
    own, topic = frozenset([name]), MISREADINGS[name].rule.topic

    def takes_both(seen: Outcome) -> bool:
        """Whether a wrong answer is what it gives together with the others, and not what they do alone."""
        is_given = bool(seen.differences) and effect_of(own | others, seen).is_exact
        return is_given and not effect_of(others, seen).is_exact

    in_part = [seen for seen in explained if not effect_of(own, seen).is_exact]
    # A refusal is all of an answer, even where the misreading only leads the hand into an open matter.
    whole = len(explained) - sum(seen.answer.status != "illegal" for seen in in_part)
    # Another name can stretch it over a second rule, so an answer that takes both must be about its own.
    joint = sum(seen.differences[0].topic == topic and takes_both(seen) for seen in in_part)
    # Of two rivals, the one that needs no other bug to cover for it is the better.
    wrong = sum(seen.answer.status == "ok" and not takes_both(seen) for seen in missed)
    return len(explained) + whole + joint - 2 * wrong


def _are_refusals(answers: list[Outcome]) -> bool:
    return all(seen.answer.status == "illegal" for seen in answers)
