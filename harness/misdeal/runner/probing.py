"""Working out which house rules a target plays, and how it decides the open matters."""

from collections.abc import Iterable, Iterator
from contextlib import closing, suppress
from dataclasses import replace
from itertools import islice, product
from typing import NamedTuple

from misdeal.checking.examiner import Examiner, open_examiner
from misdeal.checking.grading import fields_given
from misdeal.config.settings import Settings
from misdeal.errors import MisdealError, OutOfRequests
from misdeal.explaining.layout import listed
from misdeal.runner.limits import Edge, discover_limits, with_edges
from misdeal.runner.notations import MEANINGS, notation_of
from misdeal.runner.survey import survey, within_reach
from misdeal.storage import corpus
from misdeal.storage.cases import SavedCase
from misdeal.targets.meter import Meter
from misdeal.targets.translating import in_notation
from misdeal_oracles import Rules, judge
from misdeal_oracles.comparing import differences
from misdeal_oracles.rules import HOUSE_RULES, ONLY_IN, OPEN_MATTERS, house_rules_in
from misdeal_oracles.verdicts import Verdict
from misdeal_strategies import Case
from misdeal_strategies.choices import RandomChoices
from misdeal_strategies.fitting import fitted, written_out
from misdeal_strategies.hands import matter_case, ruled
from misdeal_strategies.scope import Scope
from misdeal_strategies.writing import Draft

_MATTER_PROBES, _FEWEST_PROBES = 24, 4
_NO_ROOM = "--max-requests left no room to ask"


class Evidence(NamedTuple):
    name: str
    value: str | None
    """None when the answers do not settle it."""
    detail: str


class Probed(NamedTuple):
    limits: list[Edge]
    notation: Evidence
    house_rules: list[Evidence]
    matters: list[Evidence]


def probe(settings: Settings, meter: Meter) -> Probed:
    """What `init` learns. What a cap on requests leaves no room for stays unsettled."""
    settings = within_reach(settings)
    examiner = open_examiner(settings, meter)
    with closing(examiner.target):
        without = survey(examiner, settings).mix.without
        edges = discover_limits(examiner)
        examiner.scope = replace(examiner.scope, limits=with_edges(settings.limits, edges))
        found: dict[str, Evidence] = {}
        with suppress(OutOfRequests):
            notation = notation_of(examiner, settings.notation)
            said = f"it reads an amount as {MEANINGS[notation]}" if notation else "its answers fit none"
            found["notation"] = Evidence("notation", notation, said)
            if notation and notation != settings.notation:
                examiner.health.target = in_notation(examiner.target, notation)
            _refuse_an_indifferent_target(examiner)
            played = probe_house_rules(examiner)
            found |= {each.name: each for each in played}
            rules = settings.rules.updated({each.name: each.value for each in played if each.value})
            scope = replace(examiner.scope, rules=rules, without=without)
            for place, matter in enumerate(OPEN_MATTERS):
                share = min(_MATTER_PROBES, examiner.meter.left / (len(OPEN_MATTERS) - place))
                found[matter] = _probe_matter(examiner, matter, scope, int(share))
    (notations, house_rules, matters) = (
        [found.get(name) or Evidence(name, None, _NO_ROOM) for name in names]
        for names in (["notation"], house_rules_in(settings.scope.chosen), OPEN_MATTERS)
    )
    return Probed(edges, notations[0], house_rules, matters)


def _golden() -> list[SavedCase]:
    return [each for each in corpus.bundled_files() if each.path and each.path.parent.name == corpus.GOLDEN]


def _in_scope(cases: Iterable[SavedCase], scope: Scope) -> Iterator[tuple[SavedCase, Case]]:
    """Each saved case fitted to the scope under its own rules, and its case under the run's rules."""
    for saved in cases:
        draft = Draft(saved.op, written_out(saved.request, scope.rules))
        if own := fitted(ruled(draft, saved.rules), replace(scope, rules=saved.rules)):
            yield replace(saved, request=own.request), ruled(Draft(own.op, own.request), scope.rules)


def _refuse_an_indifferent_target(examiner: Examiner) -> None:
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
    return [_weigh(name, best, answers) for name in house_rules_in(examiner.scope.chosen)]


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


def _best_fit(rules: Rules, names: list[str], answers: list[tuple[SavedCase, Verdict]]) -> Rules:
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


def _weigh(name: str, rules: Rules, answers: list[tuple[SavedCase, Verdict]]) -> Evidence:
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
        elif any(each.topic == saved.topic for value in values for each in wrong[value]):
            telling, neither = telling + 1, neither + 1
    if telling == 0:
        return Evidence(name, None, "its answers do not show this rule")
    for value in (value for value in values if len(sided[value]) == telling):
        follow = "the default" if value == values[0] else f"it, such as: {sided[value][0]}"
        return Evidence(name, value, f"{telling} of {telling} answers that show it follow {follow}")
    usual, *others = (f"{len(sided[value])} {value}" for value in values)
    counts = f"{usual.replace(' ', ' answers follow ')}, {', '.join(others)}, {neither} neither"
    return Evidence(name, None, f"{counts}: that is a bug, not a house rule")


def _probe_matter(examiner: Examiner, matter: str, scope: Scope, most: int) -> Evidence:
    if most < _FEWEST_PROBES:
        return Evidence(matter, None, _NO_ROOM)
    accepted = refused = other = 0
    cases = list(islice(_matter_cases(matter, scope), most))
    # Asked as open, a refusal raises no doubt that the target is up.
    undecided = [ruled(Draft(op, request), scope.rules.updated({matter: "open"})) for op, request, _ in cases]
    examiner.expect(undecided)
    for case, asked_as in zip(cases, undecided, strict=True):
        answer = examiner.examine(asked_as).answer
        is_wrong = bool(differences(case.ruling, answer.verdict))
        accepted += answer.status == "ok" and not is_wrong
        refused += answer.status == "illegal"
        other += is_wrong and answer.status != "illegal"
    asked = accepted + refused + other
    if asked == 0:
        return Evidence(matter, None, "it could not be asked")
    if asked in (accepted, refused):
        value = "accept" if accepted else "reject"
        return Evidence(matter, value, f"it {'accepted' if accepted else 'refused'} all {asked} requests")
    counts = {"accepted {}": accepted, "refused {}": refused, "read {} in another way": other}
    return Evidence(matter, None, "it " + listed(did.format(count) for did, count in counts.items() if count))


def _matter_cases(matter: str, scope: Scope) -> Iterator[Case]:
    """Requests that raise `matter` and nothing else, ruled on as if it were accepted."""
    choices = RandomChoices(matter)
    accepting, undecided = (scope.rules.updated({matter: value}) for value in ("accept", "open"))
    for _ in range(10 * _MATTER_PROBES):
        case = matter_case(choices, matter, replace(scope, rules=accepting))
        raised = ruled(Draft(case.op, case.request), undecided).ruling
        if scope.admits(case.request, raised) and case.ruling.status == "ok" and raised.reason == matter:
            yield case
