"""Naming a mistake: the misreading that explains it, once the target's answers have ruled out its rivals.

Throughout, `others` are the misreadings that other findings are about: the target is taken to have them too.
"""

from dataclasses import replace
from functools import partial
from itertools import chain, product
from math import inf

from misdeal.checking.predicting import Names, effect_of, gives_alone
from misdeal.checking.prefixes import goes_on
from misdeal.model.judgement import Judgement
from misdeal.model.outcome import Outcome
from misdeal.shrinking.order import size_of
from misdeal.triage.evidence import Evidence, Standing
from misdeal.triage.groups import Group, group_of
from misdeal.triage.mistake import Mistake
from misdeal.triage.questioning import LEAST_BORNE_OUT, TRIALS, Questioner
from misdeal.triage.retesting import Retests
from misdeal.triage.trials import Trials
from misdeal_oracles.misreadings import MISREADINGS, misreadings_in
from misdeal_oracles.names import Op
from misdeal_oracles.symptoms import Symptom
from misdeal_strategies.stream import Mix

_MOST_SYMPTOMS_TRIED = 3
Standings = dict[str, Standing]


class Namer:
    """Finds the misreading behind a mistake, and the smallest hand that shows it."""

    def __init__(self, retests: Retests, mix: Mix, spare: int | None) -> None:
        self.evidence = Evidence()
        self.questioner = Questioner(retests, self.evidence, spare)
        self.wrong_answers = 0
        self._retests, self._trials = retests, Trials(mix)
        self._catalogue = list(misreadings_in(mix.chosen))
        #: Misreadings that are not tried again.
        self.refuted: set[str] = set()
        #: For each name, the rivals that no request was found to tell it from.
        self._alike: dict[str, list[str]] = {}

    def receive(self, seen: Outcome) -> None:
        self.questioner.answers += 1
        self.wrong_answers += bool(seen.differences)
        self._trials.note(seen)
        self.evidence.add(seen)

    def name_for(self, mistake: Mistake, others: Names) -> str | None:
        """The misreading that explains the mistake and fits the run best, if that one is credible.

        Each round takes the best of the rivals. It is first tried on the target, which may change the
        ranking. When it comes up again it is dropped, named, or found to leave the matter undecided.
        """
        evidence, questioner, outcome = self.evidence, self.questioner, mistake.judged.outcome
        rivals, tried = self._rivals_for(mistake, others), set[str]()
        evidence.add(outcome, is_needed=True)
        while rivals:
            standings = evidence.standings(rivals, others, mistake.fault.what)
            best = standings[name := max(standings, key=standings.__getitem__)]
            if self._clears_a_rival(name, standings, others):
                continue
            equals = {each for each in standings if each != name and standings[each] == best}
            is_too_rare = all(each.explained < LEAST_BORNE_OUT for each in standings.values())
            if best.score <= 0 or (is_too_rare and not questioner.can_ask):
                return None
            if name not in tried and best.is_worth_trying:
                if self._outlasts_its_rivals(name, standings, others, outcome.case.op):
                    tried.add(name)
                    self._try_against_the_rules(name, others, mistake)
            elif best.explained < LEAST_BORNE_OUT or questioner.refuses_for_another_cause(
                name, outcome, others
            ):
                rivals.remove(name)
            elif questioner.refuses_what_it_allows(name, others):
                # The target still errs in the answers that it explains, so a far narrower name would mislead.
                rivals.remove(name)
                rivals = [it for it in rivals if 2 * len(evidence.explained_by(it, others)) > best.explained]
            elif equals.difference(self._alike.get(name, ())):
                # It ties with a rival that it has not been tried against.
                return None
            elif (in_full := evidence.standing(name, others, in_full=True)).is_credible:
                return name
            elif in_full.is_unrefuted or (equals and not in_full.exceptions):
                # It is not ruled out, so neither a narrower one nor its equal can be named.
                return None
            else:
                rivals.remove(name)
        return None

    def equals_of(self, name: str, others: Names) -> list[str]:
        """The rivals that no answer tells from a misreading."""
        standing = partial(self.evidence.standing, others=others, in_full=True)
        return [each for each in self._alike.get(name, ()) if standing(each) >= standing(name)]

    def smallest(self, name: str, others: Names) -> Group | None:
        """A group that shows the misreading's smallest hand, which takes one request for each that is tried.

        None if the target does more wrong there. If it is right there, the name is refuted.
        """
        starts, retests, oddest = self._starts_for(name, others), self._retests, inf
        symptoms = list(dict.fromkeys(each.fault.symptom for each in starts))[:_MOST_SYMPTOMS_TRIED]
        # If another bug shows there too, it may be avoided, though not by a hand that is much odder.
        for symptom, avoided in product(symptoms, dict.fromkeys((frozenset[str](), others))):
            cases = (each.judged.case for each in starts if each.fault.symptom == symptom)
            paths = (self._trials.ever_smaller(name, avoided, each, symptom) for each in cases)
            path = next(filter(None, paths), [])
            if not (path and retests.calls and retests.has_room) or size_of(path[-1]).oddities > oddest:
                continue
            oddest = min(oddest, size_of(path[-1]).oddities + 1)
            self.evidence.add(seen := retests.examiner.recall(path[-1]), is_needed=True)
            if self._refutes(seen, name, others, symptom):
                self.refuted.add(name)
                return None
            is_its_own = gives_alone(name, seen) and not effect_of(others, seen).refusal
            fault = is_its_own and (judged := retests.judged(seen)).fault(symptom)
            if fault and not self.questioner.refuses_for_another_cause(name, seen, others):
                return replace(group_of(judged, fault), shrunk=True)
        return None

    def _rivals_for(self, mistake: Mistake, others: Names) -> list[str]:
        """The misreadings that explain a mistake. Of equals the first wins, so those of its topic lead."""
        candidates = [each for each in self._catalogue if not (each in others or each in self.refuted)]
        rivals = [each for each in candidates if mistake.is_explained_by(frozenset([each]))]
        if others and not (rivals or mistake.is_explained_by(others)):
            # A small hand may need a second bug to get as far as it does.
            rivals = [each for each in candidates if mistake.is_explained_by(others | {each})]
        # Within a topic, the catalogue lists first the one that claims least.
        return sorted(rivals, key=lambda name: MISREADINGS[name].rule.topic != mistake.fault.topic)

    def _starts_for(self, name: str, others: Names) -> list[Mistake]:
        """The run's mistakes that the misreading explains, with the best to shrink from first."""
        topic, answers = MISREADINGS[name].rule.topic, self.evidence.explained_by(name, others)
        mistakes = (Mistake(Judgement(seen), fault) for seen in answers for fault in seen.differences)
        starts = [each for each in mistakes if each.is_explained_by(frozenset([name]))]
        # A hand that shows it under another rule may well show that rule's own bug.
        starts = [each for each in starts if each.topic in (topic, "refused")] or starts
        return sorted(starts, key=lambda each: (each.fault.topic != topic, each.rank))

    def _refutes(self, seen: Outcome, name: str, others: Names, symptom: Symptom) -> bool:
        """Whether the target is right on the misreading's smallest hand, and not thanks to another bug."""
        is_cancelled = symptom.what != "refused" and not effect_of(others | {name}, seen).is_refuted
        if seen.differences or is_cancelled or seen.skipped:
            return False
        is_in_doubt = seen.answer.status != "ok" and self.evidence.share_refused(frozenset())
        return not is_in_doubt or self.questioner.is_for_the_illegal_move(seen, self._retests.examiner.recall)

    def _clears_a_rival(self, name: str, standings: Standings, others: Names) -> bool:
        """Sets aside any doubtful refusals that keep an equally good rival behind, and says if it did.

        A hand that goes on after its illegal move may be refused for what follows, by another bug.
        """
        evidence, least = self.evidence, standings[name].explained
        rivals = (each for each, its in standings.items() if its.is_unrefuted and its.explained >= least)
        behind = (each for each in rivals if standings[each].exceptions > standings[name].exceptions)
        refusals = (seen for each in behind for seen in evidence.refusals_against(each, others))
        if (doubted := {seen for seen in refusals if goes_on(seen.case)}) and evidence.share_refused(others):
            evidence.inconclusive |= doubted
            return True
        return False

    def _outlasts_its_rivals(self, name: str, standings: Standings, others: Names, op: Op) -> bool:
        """Asks about hands on which it differs from each credible rival, until it has lost to one.

        Another bug's answers can put it ahead of a rival that is right, whether narrower or wider.
        """
        trials, questioner, alike = self._trials, self.questioner, self._alike.setdefault(name, [])
        standing = partial(self.evidence.standing, others=others)
        for rival in sorted(standings, key=standings.__getitem__, reverse=True):
            own, its = standing(name), standing(rival)
            if rival not in (name, *alike) and (its == own or (its.is_credible and questioner.can_ask)):
                beyond = trials.telling(name, others, op, rival) if own.explained >= its.explained else ()
                short_of = trials.telling(rival, others, op, name) if own.explained <= its.explained else ()
                telling = questioner.ask(beyond, 2) + questioner.ask(short_of, 2)
                alike += [rival] if its == own and not telling else []
                if not (own := standing(name)).is_worth_trying or standing(rival) > own:
                    return False
        return True

    def _try_against_the_rules(self, name: str, others: Names, mistake: Mistake) -> None:
        """Asks about hands on which it should show. For a rare one, they are made from the mistake's own."""
        case, trials, questioner = mistake.judged.case, self._trials, self.questioner
        if questioner.can_ask:
            # Two narrow bugs can pass for a wide one on a handful of hands.
            questioner.ask(trials.telling(name, others, case.op), questioner.most_trials)
        if questioner.can_ask and len(self.evidence.explained_by(name, others)) < TRIALS:
            path = trials.ever_smaller(name, others, case, mistake.fault.symptom)
            twins = trials.like(name, others, case, mistake.fault.symptom)
            questioner.ask(chain(path[:: -1 - len(path) // TRIALS], twins))
