"""Naming a mistake: the misreading that gives it, once the target's own answers have ruled out its rivals."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from itertools import islice, product
from math import inf

from misdeal.checking.predicting import Names, effect_of, first_parting, gives_alone
from misdeal.checking.prefixes import goes_on, legal_part
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.model.question import question_key
from misdeal.shrinking.order import size_of
from misdeal.triage.evidence import Evidence, Standing
from misdeal.triage.groups import Group, group_of
from misdeal.triage.mistake import Mistake
from misdeal.triage.retesting import Retests
from misdeal.triage.trials import Trials
from misdeal_oracles.misreadings import MISREADINGS, misreadings_in
from misdeal_oracles.names import Op
from misdeal_strategies import Case
from misdeal_strategies.stream import Mix

_TRIALS, _MOST_TRIALS, _LEAST_BORNE_OUT = 6, 20, 3
_ANSWERS_FOR_A_TRIAL = 6
_MOST_TRIED_FOR_AN_ANSWER = 5
_MOST_SYMPTOMS_TRIED = 3
Standings = dict[str, Standing]


class Namer:
    def __init__(self, retests: Retests, mix: Mix, spare: int | None) -> None:
        """Its requests are at most a sixth of the run's, and `spare` more. With None it makes none."""
        self.evidence = Evidence()
        self.wrong_answers = self._answers = 0
        self._retests, self._spare, self._trials = retests, spare, Trials(mix)
        self._catalogue = list(misreadings_in(mix.chosen))
        #: Those that are not tried again.
        self.refuted: set[str] = set()
        self._asked: dict[bytes, Outcome] = {}
        #: For each name, the rivals that no request was found to tell it from.
        self._alike: dict[str, list[str]] = {}

    def receive(self, seen: Outcome) -> None:
        self._answers += not seen.skipped
        self.wrong_answers += bool(seen.differences)
        self._trials.note(seen)
        self.evidence.add(seen)

    def name_for(self, mistake: Mistake, others: Names) -> str | None:
        """Of the misreadings that give it, the one that fits the run best, if that one stands."""
        evidence, tried = self.evidence, set[str]()
        candidates = [each for each in self._catalogue if not (each in others or each in self.refuted)]
        rivals = [each for each in candidates if mistake.is_given_by(frozenset([each]))]
        if others and not (rivals or mistake.is_given_by(others)):
            # A small hand may need a second bug to get as far as it does.
            rivals = [each for each in candidates if mistake.is_given_by(others | {each})]
        evidence.add(mistake.judged.outcome, is_needed=True)
        # Of equals, the first is taken, so the catalogue lists first the one that claims least.
        rivals.sort(key=lambda name: MISREADINGS[name].rule.topic != mistake.fault.topic)
        while rivals:
            standings = evidence.standings(rivals, others, mistake.fault.what)
            best = max(standings, key=standings.__getitem__)
            if self._clears_a_rival(best, standings, others):
                continue
            equals = [name for name in standings if name != best and standings[name] == standings[best]]
            is_too_rare = all(each.given < _LEAST_BORNE_OUT for each in standings.values())
            if standings[best].merit <= 0 or (is_too_rare and not self._can_ask()):
                break
            if best not in tried and standings[best].is_worth_trying:
                if self._outlasts_its_rivals(best, standings, others, mistake.judged.case.op):
                    tried.add(best)
                    self._try_against_the_rules(best, others, mistake)
            elif standings[best].given < _LEAST_BORNE_OUT or self.refuses_for_another_cause(
                best, mistake.judged.outcome, others
            ):
                rivals.remove(best)
            elif self._refuses_the_very_move(best, others):
                # The target still errs where it gives the answers, and a far narrower name would mislead.
                rivals.remove(best)
                rivals = [
                    it for it in rivals if 2 * len(evidence.given_by(it, others)) > standings[best].given
                ]
            elif set(equals) - set(self._alike.get(best, ())):
                break
            elif (standing := evidence.standing(best, others, in_full=True)).stands:
                return best
            elif standing.is_flawless:
                # It is not ruled out, so no narrower one can be named either.
                break
            else:
                rivals.remove(best)
        return None

    def note_on_rivals(self, name: str) -> str:
        rivals = (each for each in self._alike.get(name, ()) if not self.evidence.tells_apart(name, each))
        alike = ", or one that ".join(MISREADINGS[each].does for each in islice(rivals, 2))
        return alike and f"These answers would fit just as well a parser that {alike}."

    def smallest(self, name: str, others: Names) -> Group | None:
        """Its smallest hand, which is found without the target. None if the target does more wrong there."""
        topic = MISREADINGS[name].rule.topic
        given = self.evidence.given_by(name, others)
        mistakes = (Mistake(Judgement(seen), fault) for seen in given for fault in seen.differences)
        starts = [each for each in mistakes if each.is_given_by(frozenset([name]))]
        # A hand that shows it under another rule may well show that rule's own bug.
        starts = [each for each in starts if each.topic in (topic, "refused")] or starts
        starts.sort(key=lambda each: (each.fault.topic != topic, each.rank))
        symptoms = list(dict.fromkeys(each.fault.symptom for each in starts))[:_MOST_SYMPTOMS_TRIED]
        oddest = inf
        # If another bug shows there too, it may be avoided, though not by a hand that is much odder.
        for symptom, avoided in product(symptoms, dict.fromkeys((frozenset[str](), others))):
            cases = (each.judged.case for each in starts if each.fault.symptom == symptom)
            paths = (self._trials.shrinking(name, avoided, each, symptom) for each in cases)
            path, retests = next(filter(None, paths), []), self._retests
            if not (path and retests.calls and retests.has_room) or size_of(path[-1]).oddities > oddest:
                continue
            oddest = min(oddest, size_of(path[-1]).oddities + 1)
            self.evidence.add(seen := retests.examiner.recall(path[-1]), is_needed=True)
            is_cancelled = symptom.what != "refused" and not effect_of(others | {name}, seen).is_refuted
            is_right = not (seen.differences or is_cancelled or seen.skipped)
            is_in_doubt = seen.answer.status != "ok" and self.evidence.share_refused(frozenset())
            if is_right and (not is_in_doubt or self._is_earned(seen, retests.examiner.recall)):
                self.refuted.add(name)
                return None
            is_its_own = gives_alone(name, seen) and not effect_of(others, seen).refusal
            fault = is_its_own and (judged := retests.judged(seen)).fault(symptom)
            if fault and not self.refuses_for_another_cause(name, seen, others):
                return replace(group_of(judged, fault), shrunk=True)
        return None

    def _clears_a_rival(self, name: str, standings: Standings, others: Names) -> bool:
        """One that gives as many answers must not lose by refusals of what follows the illegal move."""
        evidence, least = self.evidence, standings[name].given
        rivals = (each for each, its in standings.items() if its.is_flawless and its.given >= least)
        behind = (each for each in rivals if standings[each].exceptions > standings[name].exceptions)
        doubted = {
            it for each in behind for it in evidence.refusals_against(each, others) if goes_on(it.case)
        }
        if doubted and evidence.share_refused(others):
            evidence.unearned |= doubted
            return True
        return False

    def _is_earned(self, refusal: Outcome, ask: Callable[[Case], Outcome | None]) -> bool:
        """Whether it is for the illegal move. Another bug may refuse what comes before that, or after."""
        may_come_after = goes_on(refusal.case) and self.evidence.share_refused(frozenset())
        part = None if may_come_after else legal_part(refusal.case)
        before = ask(part) if part else None
        if may_come_after or (before and before.answer.status == "illegal"):
            self.evidence.unearned.add(refusal)
        return before is not None and before.answer.status == "ok"

    def refuses_for_another_cause(self, name: str, wrong: Outcome, others: Names = frozenset()) -> bool:
        """A refusal fits many causes. Where the misreading first goes wrong, the target must do the same.

        The `others` may have moved the turn by then, unless they refuse the hand by themselves.
        """
        retests, examiner = self._retests, self._retests.examiner

        def goes_another_way(beside: Names) -> bool:
            for turn, is_taken in first_parting(name, wrong.case, beside):
                if examiner.remembers(turn) or (retests.has_room and examiner.may_ask(turn)):
                    self.evidence.add(seen := examiner.recall(turn), is_needed=True)
                    if seen.answer.status == ("illegal" if is_taken else "ok"):
                        return True
            return False

        if not (wrong.answer.status == "illegal" and retests.calls and goes_another_way(frozenset())):
            return False
        return bool(effect_of(others, wrong).refusal) or goes_another_way(others)

    def _outlasts_its_rivals(self, name: str, standings: Standings, others: Names, op: Op) -> bool:
        """Asks where it parts from each rival that stands, and stops as soon as it has lost to one.

        Another bug's answers can put it ahead of a rival that is right, whether narrower or wider.
        """
        trials, alike = self._trials, self._alike.setdefault(name, [])
        standing = partial(self.evidence.standing, others=others)
        for rival in sorted(standings, key=standings.__getitem__, reverse=True):
            own, its = standing(name), standing(rival)
            if rival not in (name, *alike) and (its == own or (its.stands and self._can_ask())):
                beyond = trials.telling(name, others, op, rival) if own.given >= its.given else ()
                short_of = trials.telling(rival, others, op, name) if own.given <= its.given else ()
                telling = self._ask(beyond, 2) + self._ask(short_of, 2)
                alike += [rival] if its == own and not telling else []
                if not (own := standing(name)).is_worth_trying or standing(rival) > own:
                    return False
        return True

    def _try_against_the_rules(self, name: str, others: Names, mistake: Mistake) -> None:
        op, trials = mistake.judged.case.op, self._trials
        if self._can_ask():
            # Two narrow bugs can pass for a wide one on a handful of hands.
            self._ask(trials.telling(name, others, op), self._most_trials)
        if self._can_ask() and len(self.evidence.given_by(name, others)) < _TRIALS:
            path = trials.shrinking(name, others, mistake.judged.case, mistake.fault.symptom)
            self._ask(path[:: -1 - len(path) // _TRIALS])

    def _refuses_the_very_move(self, name: str, others: Names) -> bool:
        """Whether enough of the refusals that speak against it are earned."""
        enough = _LEAST_BORNE_OUT if self.evidence.share_refused(frozenset()) else 1
        refusals = self.evidence.refusals_against(name, others)[: self._most_trials]
        earned = (each for each in refusals if self._is_earned(each, lambda part: self._ask([part])[0]))
        return len([*islice(earned, enough)]) == enough

    @property
    def _most_trials(self) -> int:
        return min(max(_TRIALS, self._answers // 100), _MOST_TRIALS)

    def _can_ask(self) -> bool:
        most = -1 if self._spare is None else self._answers // _ANSWERS_FOR_A_TRIAL + self._spare
        return len(self._asked) < most and self._retests.has_room

    def _ask(self, cases: Iterable[Case], wanted: int = _TRIALS) -> list[Outcome | None]:
        """The answers join the evidence. A skip tells nothing, so the next case takes its place.

        None stands for a case that there was no room for.
        """
        tried: dict[bytes, Outcome | None] = {}
        for case in islice(cases, wanted * _MOST_TRIED_FOR_AN_ANSWER):
            if (key := question_key(case.op, case.request)) not in self._asked and self._can_ask():
                with self._retests.examiner.meter.on("naming"):
                    self._asked[key] = self._retests.examiner.recall(case)
                self.evidence.add(self._asked[key], is_needed=True)
            tried[key] = self._asked.get(key)
            if sum(not (seen and seen.skipped) for seen in tried.values()) == wanted:
                break
        return [*tried.values()]
