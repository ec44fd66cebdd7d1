"""Working out which house rules a target plays, and telling them from bugs that look like them."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice, product
from typing import NamedTuple

from misdeal.checking.examiner import Examiner
from misdeal.checking.grading import fields_given
from misdeal.checking.predicting import Names, misses
from misdeal.errors import MisdealError
from misdeal.model.answer import Answer
from misdeal.shrinking.order import size_of
from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase
from misdeal_oracles import Rules, judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.misreadings import misreadings_in
from misdeal_oracles.misreadings.showing import verdict_with
from misdeal_oracles.rules import DEFAULT_RULES, HOUSE_RULES, ONLY_IN, house_rules_in
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case
from misdeal_strategies.fitting import fitted, written_out
from misdeal_strategies.hands import ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.stream import Mix, Stream
from misdeal_strategies.writing import Draft

_Answers = list[tuple[SavedCase, Verdict]]
_CANDIDATES = 1000
_A_BUG = "that is a bug, so no house rule is assumed"


class Evidence(NamedTuple):
    name: str
    value: str | None
    """None when the answers do not settle it."""
    detail: str


def _golden() -> list[SavedCase]:
    return [each for each in corpus.bundled_files() if each.path and each.path.parent.name == corpus.GOLDEN]


def _in_scope(cases: Iterable[SavedCase], scope: Scope) -> Iterator[tuple[SavedCase, Case]]:
    """Each saved case fitted to the scope under its own rules, and its case under the run's rules."""
    for saved in cases:
        draft = Draft(saved.op, written_out(saved.request, scope.rules))
        if own := fitted(ruled(draft, saved.rules), replace(scope, rules=saved.rules)):
            yield replace(saved, request=own.request), ruled(Draft(own.op, own.request), scope.rules)


def refuse_an_indifferent_target(examiner: Examiner) -> None:
    """Raises if the target gives one answer to everything, which would fit some house rules by chance."""
    answers = set()
    for _, case in _in_scope(_golden(), examiner.scope):
        outcome = examiner.examine(case)
        status = outcome.answer.status
        if outcome.answered and not outcome.skipped:
            answers.add(status)
        if len(answers) > 1 or (status == "ok" and fields_given(outcome)):
            return
    does = {"ok": "accepts every request, legal or not,", "illegal": "refuses every request,"}
    raise MisdealError(
        f"the target {does[str(answers.pop())] if answers else 'skips every request,'} so it shows no house "
        "rules and nothing was written: check how it is called, and how its replies are mapped"
    )


def probe_house_rules(examiner: Examiner) -> list[Evidence]:
    """Which value of each house rule the target plays, with the other rules as they best fit."""
    written_for_one = (saved for saved in _golden() if saved.rules.changes().keys() & HOUSE_RULES)
    asked = list(_in_scope(written_for_one, examiner.scope))
    examiner.expect(case for _, case in asked)
    answers = [(saved, _verdict_on(saved, case, examiner)) for saved, case in asked]
    # A game's own rule bears on no other, so it is left out of a search that doubles with each.
    best = _best_fit(examiner.rules, [name for name in HOUSE_RULES if name not in ONLY_IN], answers)
    weighed = [_weigh(name, best, answers) for name in house_rules_in(examiner.scope.chosen)]
    played = best.updated({each.name: each.value for each in weighed if each.value})
    departures = [each.name for each in weighed if each.value not in (None, DEFAULT_RULES[each.name])]
    cases = _short_cases_first(replace(examiner.scope, rules=played)) if departures else []
    bugs = {name: _lookalike(name, played, answers, cases, examiner) for name in departures}
    return [bugs.get(each.name) or each for each in weighed]


def _verdict_on(saved: SavedCase, case: Case, examiner: Examiner) -> Verdict:
    """The target's verdict. In another notation the request depends on the rule, so both forms are tried."""
    outcome = examiner.examine(case)
    if outcome.answer.sent is None:
        return outcome.answer.verdict
    own = ruled(Draft(case.op, case.request), saved.rules)
    second = examiner.target.answer(own)
    wrong, wrong_by_own = len(outcome.differences), len(differences(own.ruling, second.verdict))
    if wrong == wrong_by_own and second.sent != outcome.answer.sent:
        # Each rule fits the request that was written for it, which tells nothing.
        return {"status": "unsupported"}
    return second.verdict if wrong_by_own < wrong else outcome.answer.verdict


def _best_fit(rules: Rules, names: list[str], answers: _Answers) -> Rules:
    """The house rules under which the fewest answers are wrong, and of those the nearest to the defaults."""
    mixes = (
        dict(zip(names, values, strict=True)) for values in product(*(HOUSE_RULES[name] for name in names))
    )
    best, fewest = rules, len(answers) + 1
    for mix in sorted(map(rules.updated, mixes), key=lambda mix: len(mix.changes())):
        wrong = (1 for saved, verdict in answers if differences(judge(saved.op, saved.request, mix), verdict))
        if (count := sum(islice(wrong, fewest))) < fewest:
            best, fewest = mix, count
    return best


def _weigh(name: str, rules: Rules, answers: _Answers) -> Evidence:
    values = HOUSE_RULES[name]
    sided: dict[str, list[str]] = {value: [] for value in values}
    neither = telling = 0
    for saved, verdict in answers:
        if name not in saved.rules.changes():
            continue
        wrong = {
            value: differences(judge(saved.op, saved.request, rules.updated({name: value})), verdict)
            for value in values
        }
        best = [value for value in values if len(wrong[value]) == min(map(len, wrong.values()))]
        if len(best) < len(values):
            telling += 1
            for value in best:
                # A case that was written for the value is the best example of it.
                sided[value].insert(
                    0 if saved.rules[name] == value else telling, f"{saved.title} ({saved.id})"
                )
        # A target that refuses what every value allows would seem to play the strictest of them.
        elif any(each.topic == saved.topic or each.what == "refused" for each in chain(*wrong.values())):
            telling, neither = telling + 1, neither + 1
    if telling == 0:
        return Evidence(name, None, "its answers do not show this rule")
    for value in (value for value in values if len(sided[value]) == telling):
        follow = "the default" if value == values[0] else f"it, such as: {sided[value][0]}"
        return Evidence(name, value, f"{telling} of {telling} answers that show it follow {follow}")
    counts = ", ".join(f"{len(sided[value])} for {value}" for value in values)
    return Evidence(name, None, f"its answers are {counts}, {neither} for neither: {_A_BUG}")


def _short_cases_first(scope: Scope) -> list[Case]:
    """A short hand leaves another bug least room to decide the answer."""
    stream = Stream("house rules", Mix.of(replace(scope, without=scope.without | {"open"})))
    return sorted((case for case, _ in islice(stream, _CANDIDATES)), key=size_of)


def _lookalike(
    name: str, rules: Rules, answers: _Answers, cases: list[Case], examiner: Examiner
) -> Evidence | None:
    """A misreading that gives the same answers as this house rule, and that the target follows instead."""
    usual = rules.updated({name: DEFAULT_RULES[name]})
    its_own = [(saved, verdict) for saved, verdict in answers if name in saved.rules.changes()]
    fields = frozenset[str]().union(*(verdict for _, verdict in its_own))
    cases = [case for case in cases if case.op == its_own[0][0].op]
    given = [(Draft(saved.op, saved.request), Answer.of(verdict)) for saved, verdict in its_own]
    given = [(asked, answer) for asked, answer in given if answer.status != "unsupported"]

    def tells_apart(names: Names, case: Case) -> bool:
        verdict = verdict_with(names, case.request, judge(case.op, case.request, usual), fields)
        return bool(verdict and differences(case.ruling, verdict))

    for misreading in misreadings_in(examiner.scope.chosen).values():
        names = frozenset([misreading.name])
        is_alike = not any(misses(names, asked, answer, usual) for asked, answer in given)
        if is_alike and (case := next(filter(partial(tells_apart, names), cases), None)):
            answer = examiner.recall(case).answer
            if differences(case.ruling, answer.verdict) and not misses(names, case, answer, usual):
                said = f"some answers follow {rules[name]}, but it answers as if it {misreading.does}"
                return Evidence(name, None, f"{said}: {_A_BUG}")
    return None
